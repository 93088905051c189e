"""The ROC curve and its area."""

from __future__ import annotations

import math
from functools import partial

from pybridge.cutpoints.area import area_interval
from pybridge.cutpoints.counts import auc, resolve_direction, threshold_table
from pybridge.cutpoints.roc.result import Roc
from pybridge.inputs.sample import Sample
from pybridge.inputs.tally import ScoreCounts


def roc(counts: ScoreCounts, *, direction: str, alpha: float, interval: str) -> Roc:
    direction = resolve_direction(counts, direction)
    area = auc(counts.controls, counts.cases, direction)
    found = area_interval(counts, area, counts.clusters if isinstance(counts, Sample) else None, interval, alpha)
    notes: tuple[str, ...] = ()
    if math.isnan(found.std_error):
        notes = ("The standard error needs at least two independent controls and two cases.",)
    elif found.std_error == 0 and found.interval != "newcombe":
        notes = ("DeLong's variance is zero here, so the interval has no width and understates the doubt.",)
    return Roc(
        auc=area,
        direction=direction,
        table=partial(threshold_table, counts.without_rows(), direction),
        notes=notes,
        **found._asdict(),
    )
