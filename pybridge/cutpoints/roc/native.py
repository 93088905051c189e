"""The ROC curve's area, with DeLong's interval."""

from __future__ import annotations

import math
from functools import partial

from pybridge.core.inference import wald
from pybridge.cutpoints.counts import auc, resolve_direction, threshold_table
from pybridge.cutpoints.roc.result import Roc
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts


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
