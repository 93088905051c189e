"""The best cut as a result."""

from __future__ import annotations

from functools import partial

from pybridge.cutpoints.counts import best_cuts, resolve_direction, zone_counts
from pybridge.cutpoints.single_cut import intervals
from pybridge.cutpoints.youden.result import Youden
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.tally import ScoreCounts


def youden(counts: ScoreCounts, *, direction: str, alpha: float = 0.05) -> Youden:
    direction = resolve_direction(counts, direction)
    optima, j = best_cuts(counts, direction)
    zones = Zones.single(optima[0], direction)
    table = zone_counts(counts, zones)
    return Youden(
        direction=direction,
        counts=table,
        threshold=optima[0],
        thresholds=tuple(sorted(optima)),
        j=j,
        sensitivity=int(table["cases"][-1]) / counts.n1,
        specificity=int(table["controls"][0]) / counts.n0,
        table=partial(intervals, table, alpha, traded=True),
        notes=(f"{len(optima)} thresholds tie; the most sensitive is used.",) if len(optima) > 1 else (),
        zones=zones,
    )
