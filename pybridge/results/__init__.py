"""What the functions return. Both engines fill the same types."""
