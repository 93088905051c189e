"""Likelihood ratios in a moving window of ranks, pooled until they are in order."""

from __future__ import annotations

import math

import numpy as np

from pybridge.cutpoints.counts import auc, resolve_direction, towards_cases, zone_counts
from pybridge.cutpoints.ordering import in_order, ordered_ends
from pybridge.cutpoints.rank_zones.result import RankZones
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.blocks import people_before, running
from pybridge.inputs.tally import ScoreCounts

_STEPS = 1000


def rank_zones(counts: ScoreCounts, *, decision_odds: float, direction: str) -> RankZones:
    direction = resolve_direction(counts, direction)
    order, n0, n1 = towards_cases(direction), counts.n0, counts.n1
    # The window shrinks with more people, and with less overlap, where the odds change faster from rank to rank.
    overlap = 1 - auc(counts, direction)
    reach = int(_STEPS * overlap**0.5 * (4 * n0 * n1 / (n0 + n1)) ** -0.2)
    controls, cases = counts.controls[order], counts.cases[order]
    # Both classes weigh the same in the ranks, which are whole numbers up to 4 * n0 * n1 so that ties are exact.
    steps = np.arange(-reach, _STEPS + reach + 1) * (4.0 * n0 * n1) / _STEPS
    first_scores = np.zeros(len(steps), np.intp)
    for (own, upto0), (_, upto1) in zip(running(controls), running(cases), strict=True):
        ranks = (2 * upto0 - controls[own]) * float(n1) + (2 * upto1 - cases[own]) * float(n0)
        first_scores += ranks.searchsorted(steps)
    below = (people_before(people, first_scores) for people in (controls, cases))
    f0, f1 = (people[2 * reach + 1 :] - people[:_STEPS] for people in below)
    stop, start = (int(first_scores[reach + step]) for step in ordered_ends(f0, f1, n1, n0, decision_odds))
    zones = Zones.of_scale(counts.scores, in_order(len(cases), stop, start)[order])
    lower, upper = sorted(counts.scores[order][[stop, start - 1]].tolist()) if stop < start else (math.nan, math.nan)
    return RankZones(
        lower=lower,
        upper=upper,
        direction=direction,
        counts=zone_counts(counts, zones),
        decision_odds=decision_odds,
        window=reach / _STEPS,
        notes=() if stop < start else ("No score is uncertain, so there are no bounds.",),
        zones=zones,
    )
