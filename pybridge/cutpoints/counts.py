"""Basic statistics of counts per score."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from pybridge.cutpoints.zones import Zones
from pybridge.inputs.blocks import blocks, totals_before
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts


def moments(scores: Array, counts: Array, n: int) -> tuple[float, float]:
    """The mean and the sample standard deviation."""
    if n == 0:
        return math.nan, math.nan
    origin = scores[counts.argmax()]  # a score of this class, so that a constant class has no spread at all
    parts = blocks(len(scores))
    shift = sum((scores[own] - origin).dot(counts[own]) for own in parts) / n
    unit = max(origin - scores[0] + shift, scores[-1] - origin - shift) or 1.0
    square = sum((((scores[own] - origin - shift) / unit) ** 2).dot(counts[own]) for own in parts)
    return float(origin + shift), float(unit * np.sqrt(square / (n - 1)))


def auc(counts: ScoreCounts, direction: str) -> float:
    return counts.doubled_wins(direction) / (2 * counts.n0 * counts.n1 or math.nan)


def resolve_direction(counts: ScoreCounts, direction: str = "auto") -> str:
    """The direction in which the AUC is at least one half. The means settle an AUC of exactly that."""
    if direction != "auto":
        return direction
    lead: float = counts.doubled_wins() - counts.n0 * counts.n1
    if lead == 0:
        lead = counts.scores.dot(counts.cases * counts.n0 - counts.controls * counts.n1)
    return "<" if lead >= 0 else ">"


def sign_of(direction: str) -> float:
    """The factor between scores and oriented scores."""
    return 1.0 if direction == "<" else -1.0


def towards_cases(direction: str) -> slice:
    """What puts ascending scores in order from the controls' end to the cases'."""
    return slice(None, None, 1 if direction == "<" else -1)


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


def best_cuts(counts: ScoreCounts, direction: str) -> tuple[list[float], float]:
    """The thresholds with the largest Youden's J, the most sensitive first, and that J."""
    order = towards_cases(direction)
    scores, controls, cases = counts.scores[order], counts.controls[order], counts.cases[order]
    cuts: list[float] = []
    best = before = 0
    for own in blocks(len(scores)):
        gains = before + totals_before(controls[own] * counts.n1 - cases[own] * counts.n0)  # J times n0 * n1
        gains, before = gains[:-1], gains[-1]
        if (top := int(gains.max())) > best:
            cuts, best = [], top
        cuts += scores[own][gains == best].tolist()
    return cuts, best / (counts.n0 * counts.n1)
