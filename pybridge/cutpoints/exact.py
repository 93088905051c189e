"""Comparisons of counts with limits, decided in whole numbers so that a tie never depends on rounding."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np

from pybridge.inputs.columns import Array


@lru_cache(maxsize=256)
def fraction(value: float) -> tuple[int, int]:
    """The fraction that someone meant by a float: 9/10 by 0.9, and 11/9 by 0.55 / (1 - 0.55)."""
    simple = Fraction(value).limit_denominator(10**6)
    meant = simple if math.isclose(simple, value, rel_tol=2e-15) else Fraction(repr(value))
    return meant.numerator, meant.denominator


def odds(probability: float) -> tuple[int, int]:
    numerator, denominator = fraction(probability)
    return numerator, denominator - numerator


def at_least(share: float, n: int) -> int:
    """The fewest of n people who make up the share."""
    numerator, denominator = fraction(share)
    return -(-n * numerator // denominator)


def widen(counts: Array, largest_product: int) -> Array:
    """Counts as Python integers, where a product could overflow 64 bits."""
    return counts if largest_product < 2**62 else counts.astype(object)


def excess(a: Array, p: int, b: Array, q: int, largest: int) -> Array:
    """Numbers with the sign of a*p - b*q, for counts up to `largest`."""
    if largest * max(p, q) < 2**63:
        difference = a * p
        difference -= b * q
        return difference
    left, right = a * (p / max(p, q)), b * (q / max(p, q))
    difference = left - right
    close = np.abs(difference) <= 1e-14 * left
    difference[close] = np.sign(a[close].astype(object) * p - b[close].astype(object) * q)
    return difference
