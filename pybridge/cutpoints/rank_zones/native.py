"""Likelihood ratios in a moving window of ranks, pooled until they are in order."""

from __future__ import annotations

import math

import numpy as np

from pybridge.cutpoints.counts import auc, resolve_direction, zone_counts
from pybridge.cutpoints.ordering import in_order, ordered_ends
from pybridge.cutpoints.rank_zones.result import RankZones
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.tally import ScoreCounts

_STEPS = 1000


def rank_zones(counts: ScoreCounts, *, decision_odds: float, direction: str) -> RankZones:
    direction = resolve_direction(counts, direction)
    order, n0, n1 = slice(None, None, 1 if direction == "<" else -1), counts.n0, counts.n1
    # The window shrinks with more people, and with less overlap, where the odds change faster from rank to rank.
    overlap = 1 - auc(counts.controls, counts.cases, direction)
    reach = int(_STEPS * overlap**0.5 * (4 * n0 * n1 / (n0 + n1)) ** -0.2)
    below0, below1 = (np.append(0, people[order]).cumsum() for people in (counts.controls, counts.cases))
    # Both classes weigh the same in the ranks, which are whole numbers up to 4 * n0 * n1 so that ties are exact.
    weight_below = below0 * float(n1) + below1 * float(n0)
    ranks = weight_below[1:] + weight_below[:-1]
    first_scores = ranks.searchsorted(np.arange(-reach, _STEPS + reach + 1) * (4.0 * n0 * n1) / _STEPS)
    f0, f1 = (below[first_scores[2 * reach + 1 :]] - below[first_scores[:_STEPS]] for below in (below0, below1))
    stop, start = (int(first_scores[reach + step]) for step in ordered_ends(f0, f1, n1, n0, decision_odds))
    zones = Zones.of_scale(counts.scores, in_order(len(ranks), stop, start)[order])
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
