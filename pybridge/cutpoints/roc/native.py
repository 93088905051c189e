"""The ROC curve and its area."""

from __future__ import annotations

import functools
import math
from typing import Any

from pybridge.cutpoints.area import area_interval
from pybridge.cutpoints.counts import auc, resolve_direction, threshold_table
from pybridge.cutpoints.roc.partial import partial_area
from pybridge.cutpoints.roc.result import Roc
from pybridge.inputs.sample import Sample
from pybridge.inputs.tally import ScoreCounts


def roc(
    counts: ScoreCounts, *, direction: str, alpha: float, interval: str, partial: tuple[float, float] | None = None
) -> Roc:
    direction = resolve_direction(counts, direction)
    area = auc(counts, direction)
    clusters = counts.clusters if isinstance(counts, Sample) else None
    found = area_interval(counts, area, clusters, interval, alpha)
    part: dict[str, Any] = partial_area(counts, direction, partial, clusters, alpha) if partial else {}
    notes: tuple[str, ...] = ()
    if math.isnan(found.std_error):
        notes = ("The standard error needs at least two independent controls and two cases.",)
    elif found.std_error == 0 and found.interval != "newcombe":
        notes = ("DeLong's variance is zero here, so the interval has no width and understates the doubt.",)
    return Roc(
        auc=area,
        direction=direction,
        table=functools.partial(threshold_table, counts.without_rows(), direction),
        notes=notes,
        **found._asdict(),
        **part,
    )
