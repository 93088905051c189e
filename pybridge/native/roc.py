"""The ROC curve, its area with DeLong's interval, and the Youden cut."""

from __future__ import annotations

import math
from functools import partial

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts
from pybridge.native.counts import auc, resolve_direction, sign_of, threshold_table, zone_counts
from pybridge.native.inference import wald
from pybridge.results.cutpoints import Roc, Youden
from pybridge.results.zones import Zones


def roc(counts: ScoreCounts, *, direction: str, alpha: float) -> Roc:
    direction = resolve_direction(counts, direction)
    area = auc(counts.controls, counts.cases, direction)
    notes: tuple[str, ...] = ()
    if min(counts.n0, counts.n1) < 2:
        std_error, notes = math.nan, ("The interval needs at least two controls and two cases.",)
    else:
        std_error = math.sqrt(
            _placement_variance(counts.controls, counts.n0, counts.cases, counts.n1)
            + _placement_variance(counts.cases, counts.n1, counts.controls, counts.n0)
        )
    if std_error == 0:
        notes = ("DeLong's variance is zero here, so the interval has no width and understates the doubt.",)
    ci_low, ci_high = wald(area, std_error, alpha, 0.0, 1.0)
    return Roc(
        auc=area,
        ci_low=ci_low,
        ci_high=ci_high,
        std_error=std_error,
        direction=direction,
        table=partial(threshold_table, counts.without_rows(), direction),
        notes=notes,
    )


def _placement_variance(own: Array, n_own: int, other: Array, n_other: int) -> float:
    """The variance of one class's mean placement among the other class."""
    placements = other.cumsum()
    placements += placements
    placements -= other
    deviations = placements - int(placements.dot(own)) / n_own
    deviations *= deviations
    return float(deviations.dot(own)) / (4 * n_other**2 * n_own * (n_own - 1))


def youden_gains(controls: Array, cases: Array) -> Array:
    """Youden's J times n0 * n1 for each oriented score as the threshold, along the last axis."""
    steps = controls * cases.sum(axis=-1, keepdims=True) - cases * controls.sum(axis=-1, keepdims=True)
    gains = steps.cumsum(axis=-1)
    gains -= steps
    return gains


def youden(counts: ScoreCounts, *, direction: str) -> Youden:
    direction = resolve_direction(counts, direction)
    oriented = counts.oriented(direction)
    gains = youden_gains(oriented.controls, oriented.cases)
    best = int(gains.max())
    optima = (oriented.scores[np.flatnonzero(gains == best)] * sign_of(direction)).tolist()
    zones = Zones.single(optima[0], direction)
    table = zone_counts(counts, zones)
    return Youden(
        direction=direction,
        counts=table,
        threshold=optima[0],
        thresholds=tuple(sorted(optima)),
        j=best / (counts.n0 * counts.n1),
        sensitivity=int(table["cases"][-1]) / counts.n1,
        specificity=int(table["controls"][0]) / counts.n0,
        notes=(f"{len(optima)} thresholds tie; the most sensitive is used.",) if len(optima) > 1 else (),
        _zones=zones,
    )
