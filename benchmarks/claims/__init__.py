"""Simulations of what the results claim, a module per topic."""
