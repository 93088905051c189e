"""Analyses of several steps, built from the public functions."""
