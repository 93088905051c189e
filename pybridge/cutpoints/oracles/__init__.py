"""Slow, plain answers straight from the definitions, for the fields on which R is known to be wrong.

They share no arithmetic with either engine. A known difference is granted only where the native value
equals the oracle's, so it can never hide a fault of ours.
"""
