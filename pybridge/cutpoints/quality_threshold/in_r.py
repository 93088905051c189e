"""`quality.threshold` in R."""

from __future__ import annotations

import math

import numpy as np

from pybridge.cutpoints.differences import DIRECTION
from pybridge.cutpoints.in_r import INDICES, SOURCES, observed, paired_rows, program
from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.cuts import concordance, oriented
from pybridge.cutpoints.oracles.rule import rule_follows
from pybridge.cutpoints.quality_threshold.result import Quality
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.sample import Sample
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields


def _zones(fields: Fields, sample: Sample, options: Fields) -> Fields:
    lower, upper, direction = fields["threshold"], fields["threshold_upper"], fields["direction"]
    if math.isnan(upper):
        return {"threshold_upper": None, "zones": Zones.single(lower, direction)}
    return {"zones": Zones.interval(lower, upper, direction)}


def _oracle(case: Case) -> Fields:
    sign, *classes = oriented(case)
    low, high = case.options["threshold"], case.options["threshold_upper"]
    if high is None:
        parts = [(x[x < sign * low], x[:0], x[x >= sign * low]) for x in classes]
    else:
        low, high = sorted([sign * low, sign * high])
        parts = [(x[x < low], x[(x >= low) & (x <= high)], x[x > high]) for x in classes]
    controls, cases = ([len(zone) for zone in zones] for zones in parts)
    return cuts.indices(controls, cases, case.options["alpha"]) | {
        "direction": case.once(cuts.direction),
        "auc": concordance(*(np.concatenate(zones[::2]) for zones in parts)),
    }


COUNTERPART = Counterpart(
    program(__file__, "quality_threshold.R", calls=(INDICES,)),
    Quality,
    paired_rows,
    _zones,
    (DIRECTION,),
    _oracle,
    observed,
    rule_follows=rule_follows,
    sources={"intervals.*": "base R", **SOURCES},
)
