"""Two-graph ROC: the scores between the thresholds that reach a sensitivity and a specificity."""

from __future__ import annotations

import math

from pybridge.core.inference import normal_quantile
from pybridge.cutpoints import exact
from pybridge.cutpoints.counts import resolve_direction, sign_of, unorient, zone_counts
from pybridge.cutpoints.crossing import normal_fits
from pybridge.cutpoints.tg_roc.result import TwoGraphRoc
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.blocks import place_of
from pybridge.inputs.tally import ScoreCounts


def tg_roc(
    counts: ScoreCounts, *, se_criterion: float, sp_criterion: float, model: str, direction: str = "auto"
) -> TwoGraphRoc:
    if model == "binormal":
        mu0, sd0, mu1, sd1 = normal_fits(counts)
        if direction == "auto":
            direction = "<" if mu0 <= mu1 else ">"
        low = sign_of(direction) * mu1 - normal_quantile(se_criterion) * sd1
        high = sign_of(direction) * mu0 + normal_quantile(sp_criterion) * sd0
    else:
        direction = resolve_direction(counts, direction)
        oriented = counts.oriented(direction)
        may_miss = counts.n1 - exact.at_least(se_criterion, counts.n1)
        low = float(oriented.scores[place_of(oriented.cases, may_miss, "right")])
        clears = int(place_of(oriented.controls, exact.at_least(sp_criterion, counts.n0))) + 1
        high = float(oriented.scores[clears]) if clears < len(oriented.scores) else math.nan
    notes: tuple[str, ...] = ()
    if math.isnan(high):
        notes = ("No score reaches the specificity criterion, so there is no such bound and nobody is positive.",)
    elif low >= high:
        notes = ("The bounds cross: one cut between them meets both criteria, and no score is intermediate.",)
    lower, upper = unorient(low, high, direction)
    zones = Zones.interval(lower, upper, direction, inclusive=False)
    return TwoGraphRoc(
        lower=lower,
        upper=upper,
        direction=direction,
        counts=zone_counts(counts, zones),
        se_criterion=se_criterion,
        sp_criterion=sp_criterion,
        model=model,
        notes=notes,
        zones=zones,
    )
