"""The R engine. Each method is a short R function in `programs/` and an `Adapter`."""
