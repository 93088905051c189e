"""The search for the cut, in whole numbers, so that a tie never depends on rounding."""

from __future__ import annotations

import math
from functools import partial

import numpy as np

from pybridge.cutpoints import exact
from pybridge.cutpoints.counts import resolve_direction, sign_of, zone_counts
from pybridge.cutpoints.cutpoint.result import Cutpoint
from pybridge.cutpoints.single_cut import intervals
from pybridge.cutpoints.zones import NEGATIVE, Zones
from pybridge.errors import InputError
from pybridge.inputs.blocks import totals_before
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts


def cutpoint(
    counts: ScoreCounts,
    *,
    direction: str,
    alpha: float = 0.05,
    min_sensitivity: float | None = None,
    min_specificity: float | None = None,
    cost_ratio: float | None = None,
    prevalence: float | None = None,
) -> Cutpoint:
    direction = resolve_direction(counts, direction)
    order = slice(None, None, int(sign_of(direction)))
    # The controls and cases who are negative with each score as the threshold, and last with none.
    tn, fn = (totals_before(people[order]) for people in (counts.controls, counts.cases))
    if min_sensitivity is not None:
        highest = fn.searchsorted(counts.n1 - exact.at_least(min_sensitivity, counts.n1), "right") - 1
        best = int(tn.searchsorted(tn[highest]))
    elif min_specificity is not None:
        lowest = tn.searchsorted(exact.at_least(min_specificity, counts.n0))
        if lowest == len(counts.scores):
            raise InputError(
                f"No cut reaches a specificity of {min_specificity:g}. The strictest, at "
                f"{counts.scores[order][-1]:g}, gives {tn[-2] / counts.n0:.4g}, since controls have that score too."
            )
        best = int(fn[:-1].searchsorted(fn[lowest], "right")) - 1
    else:
        assert cost_ratio is not None
        best = _cheapest(tn, fn, cost_ratio, prevalence)
    if best < len(counts.scores):
        threshold = float(counts.scores[order][best])
        zones = Zones.single(threshold, direction)
    else:
        threshold, zones = math.inf * sign_of(direction), Zones((), (NEGATIVE,))
    people = zone_counts(counts, zones)
    return Cutpoint(
        direction=direction,
        counts=people,
        threshold=threshold,
        sensitivity=int(counts.n1 - fn[best]) / counts.n1,
        specificity=int(tn[best]) / counts.n0,
        table=partial(intervals, people, alpha, traded=cost_ratio is not None),
        zones=zones,
    )


def _cheapest(tn: Array, fn: Array, cost_ratio: float, prevalence: float | None) -> int:
    miss, alarm = exact.fraction(cost_ratio)
    if prevalence is not None:
        ill, well = exact.odds(prevalence)
        miss, alarm = miss * ill * int(tn[-1]), alarm * well * int(fn[-1])
    weight = miss / alarm
    costs = fn * weight
    costs -= tn
    close = np.flatnonzero(costs <= costs.min() + 1e-14 * (tn[-1] + min(fn[-1] * weight, tn[-1])))
    return min(close.tolist(), key=lambda cut: int(fn[cut]) * miss - int(tn[cut]) * alarm)
