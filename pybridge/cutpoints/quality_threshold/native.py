"""The indices of those who get a decision."""

from __future__ import annotations

import math

from pybridge.cutpoints.counts import auc, inside, resolve_direction, zone_counts
from pybridge.cutpoints.indices import index_fields
from pybridge.cutpoints.quality_threshold.result import Quality
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.tally import ScoreCounts


def quality_threshold(
    counts: ScoreCounts, *, threshold: float, threshold_upper: float | None, direction: str, alpha: float
) -> Quality:
    direction = resolve_direction(counts, direction)
    if threshold_upper is None:
        zones, area = Zones.single(threshold, direction), auc(counts, direction)
    else:
        zones = Zones.interval(threshold, threshold_upper, direction)
        area = _auc_outside(counts, inside(counts, threshold, threshold_upper), direction)
    return Quality(
        threshold=threshold,
        threshold_upper=threshold_upper,
        direction=direction,
        zones=zones,
        **index_fields(zone_counts(counts, zones), area, alpha),
    )


def _auc_outside(counts: ScoreCounts, uncertain: slice, direction: str) -> float:
    low, high = counts.part(slice(uncertain.start)), counts.part(slice(uncertain.stop, None))
    across = low.n0 * high.n1 if direction == "<" else low.n1 * high.n0
    wins = low.doubled_wins(direction) + high.doubled_wins(direction) + 2 * across
    return wins / (2 * (low.n0 + high.n0) * (low.n1 + high.n1) or math.nan)
