"""The comparison of the two engines: tolerances, known differences, and the oracles that settle them."""
