"""`quality.threshold` in R."""

from __future__ import annotations

import numpy as np

from pybridge.cutpoints.differences import DIRECTION
from pybridge.cutpoints.in_r import observed, program, without_alpha
from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.cuts import concordance, oriented
from pybridge.cutpoints.oracles.rule import rule_follows
from pybridge.cutpoints.quality_threshold.result import Quality
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.sample import Sample
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields


def _thresholds(fields: Fields, sample: Sample, options: Fields) -> Fields:
    lower, upper, direction = options["threshold"], options["threshold_upper"], fields["direction"]
    zones = Zones.single(lower, direction) if upper is None else Zones.interval(lower, upper, direction)
    return {"threshold": lower, "threshold_upper": upper, "zones": zones}


def _oracle(case: Case) -> Fields:
    sign, *classes = oriented(case)
    low, high = case.options["threshold"], case.options["threshold_upper"]
    if high is None:
        parts = [(x[x < sign * low], x[:0], x[x >= sign * low]) for x in classes]
    else:
        low, high = sorted([sign * low, sign * high])
        parts = [(x[x < low], x[(x >= low) & (x <= high)], x[x > high]) for x in classes]
    return cuts.indices(*([len(zone) for zone in zones] for zones in parts)) | {
        "direction": case.once(cuts.direction),
        "auc": concordance(*(np.concatenate(zones[::2]) for zones in parts)),
    }


COUNTERPART = Counterpart(
    program(__file__, "quality_threshold.R"),
    Quality,
    without_alpha,
    _thresholds,
    (DIRECTION,),
    _oracle,
    observed,
    rule_follows=rule_follows,
)
