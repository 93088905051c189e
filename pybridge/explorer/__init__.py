"""A page on which to try the cut-point methods, on a file or on two normal distributions."""
