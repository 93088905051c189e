"""Basic statistics of counts per score."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from pybridge.cutpoints.zones import Zones
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts


def moments(scores: Array, counts: Array, n: int) -> tuple[float, float]:
    """The mean and the sample standard deviation."""
    if n == 0:
        return math.nan, math.nan
    weights = counts.astype(float)
    origin = scores[weights.argmax()]  # a score of this class, so that a constant class has no spread at all
    deviations = scores - origin
    shift = deviations.dot(weights) / n
    deviations -= shift
    unit = max(-deviations[0], deviations[-1]) or 1.0
    deviations /= unit
    deviations *= deviations
    return float(origin + shift), float(unit * np.sqrt(deviations.dot(weights) / (n - 1)))


def doubled_wins(controls: Array, cases: Array) -> int:
    """Twice the number of pairs in which the case scores higher, a tie counting half."""
    return 2 * int(cases.dot(controls.cumsum())) - int(cases.dot(controls))


def auc(controls: Array, cases: Array, direction: str) -> float:
    pairs = 2 * int(controls.sum()) * int(cases.sum())
    wins = doubled_wins(controls, cases)
    return (wins if direction == "<" else pairs - wins) / pairs if pairs else math.nan


def resolve_direction(counts: ScoreCounts, direction: str = "auto") -> str:
    """The direction in which the AUC is at least one half. The means settle an AUC of exactly that."""
    if direction != "auto":
        return direction
    lead: float = doubled_wins(counts.controls, counts.cases) - counts.n0 * counts.n1
    if lead == 0:
        lead = counts.scores.dot(counts.cases * counts.n0 - counts.controls * counts.n1)
    return "<" if lead >= 0 else ">"


def sign_of(direction: str) -> float:
    """The factor between scores and oriented scores."""
    return 1.0 if direction == "<" else -1.0


def unorient(low: Any, high: Any, direction: str) -> tuple[Any, Any]:
    """Bounds on the oriented scale as bounds on the real one."""
    return (low, high) if direction == "<" else (0.0 - high, 0.0 - low)


def stretches(counts: ScoreCounts, zones: Zones) -> Iterator[tuple[int, slice]]:
    """Each zone's decision, and the positions of its scores."""
    start = 0
    for segment in zones.segments():
        stop = int(counts.scores.searchsorted(segment.end, "right" if segment.includes_end else "left"))
        yield segment.decision, slice(start, stop)
        start = stop


def zone_counts(counts: ScoreCounts, zones: Zones) -> dict[str, Array]:
    """Controls and cases in the negative, uncertain and positive zones."""
    totals = np.zeros((2, 3), np.int64)
    for decision, span in stretches(counts, zones):
        totals[0, decision] += counts.controls[span].sum()
        totals[1, decision] += counts.cases[span].sum()
    return {"controls": totals[0], "cases": totals[1]}


def inside(counts: ScoreCounts, lower: float, upper: float) -> slice:
    """The positions of the scores from `lower` to `upper`."""
    return slice(int(counts.scores.searchsorted(lower)), int(counts.scores.searchsorted(upper, "right")))


def threshold_table(counts: ScoreCounts, direction: str) -> dict[str, Array]:
    """What each score would do as a threshold, itself positive."""
    order = slice(None, None, -1 if direction == "<" else 1)
    tp, fp = counts.cases[order].cumsum()[order], counts.controls[order].cumsum()[order]
    return {
        "threshold": counts.scores,
        "controls": counts.controls,
        "cases": counts.cases,
        "tp": tp,
        "fp": fp,
        "sensitivity": tp / counts.n1,
        "specificity": (counts.n0 - fp) / counts.n0,
    }


def youden_gains(controls: Array, cases: Array) -> Array:
    """Youden's J times n0 * n1 for each oriented score as the threshold, along the last axis."""
    steps = controls * cases.sum(axis=-1, keepdims=True) - cases * controls.sum(axis=-1, keepdims=True)
    gains = steps.cumsum(axis=-1)
    gains -= steps
    return gains


def best_cuts(counts: ScoreCounts, direction: str) -> tuple[list[float], float]:
    """The thresholds with the largest Youden's J, the most sensitive first, and that J."""
    oriented = counts.oriented(direction)
    gains = youden_gains(oriented.controls, oriented.cases)
    best = int(gains.max())
    return (oriented.scores[np.flatnonzero(gains == best)] * sign_of(direction)).tolist(), best / (
        counts.n0 * counts.n1
    )
