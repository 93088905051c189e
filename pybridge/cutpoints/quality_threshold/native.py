"""The indices of those who get a decision."""

from __future__ import annotations

from pybridge.cutpoints.counts import auc, inside, resolve_direction, zone_counts
from pybridge.cutpoints.indices import index_fields
from pybridge.cutpoints.quality_threshold.result import Quality
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.tally import ScoreCounts


def quality_threshold(
    counts: ScoreCounts, *, threshold: float, threshold_upper: float | None, direction: str, alpha: float
) -> Quality:
    direction = resolve_direction(counts, direction)
    controls, cases = counts.controls, counts.cases
    if threshold_upper is None:
        zones = Zones.single(threshold, direction)
    else:
        zones = Zones.interval(threshold, threshold_upper, direction)
        controls, cases = controls.copy(), cases.copy()
        uncertain = inside(counts, threshold, threshold_upper)
        controls[uncertain] = cases[uncertain] = 0
    return Quality(
        threshold=threshold,
        threshold_upper=threshold_upper,
        direction=direction,
        zones=zones,
        **index_fields(zone_counts(counts, zones), auc(controls, cases, direction), alpha),
    )
