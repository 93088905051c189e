"""The nearest decisions that run negative, uncertain, positive along a scale."""

from __future__ import annotations

import numpy as np

from pybridge.cutpoints import exact
from pybridge.cutpoints.zones import NEGATIVE, POSITIVE, UNCERTAIN
from pybridge.inputs.columns import Array


def ordered_ends(f0: Array, f1: Array, weight0: int, weight1: int, decision_odds: float) -> tuple[int, int]:
    """Where the negative scores stop and the positive ones start, on a scale whose high end is the cases'.

    A score's odds are f1 * weight1 / (f0 * weight0). Pooling neighbours until the odds only rise, and holding them
    against the limit, comes to this: each zone is the shortest run from its end with the largest excess over the limit.
    """
    above, below = exact.fraction(decision_odds)
    largest = int(max(f0.sum(), f1.sum())) * max(weight0, weight1) * max(above, below)
    f0, f1 = exact.widen(f0, largest), exact.widen(f1, largest)
    start = len(f0) - _best_run((f1 * (weight1 * below) - f0 * (weight0 * above))[::-1])
    if decision_odds < 1:
        return start, start
    return _best_run(f0 * (weight0 * below) - f1 * (weight1 * above)), start


def in_order(length: int, stop: int, start: int) -> Array:
    """A decision per score: negative before `stop`, and positive from `start`."""
    return np.array([NEGATIVE, UNCERTAIN, POSITIVE], np.int8).repeat([stop, start - stop, length - start])


def _best_run(excess: Array) -> int:
    totals = excess.cumsum()
    last = int(totals.argmax())
    return last + 1 if totals[last] > 0 else 0
