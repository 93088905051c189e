"""The connection to R. The programs that it runs stand beside their methods."""
