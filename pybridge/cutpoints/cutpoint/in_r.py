"""The choice among pROC's cuts."""

from __future__ import annotations

import math
from typing import Any

from pybridge.cutpoints.cutpoint.result import Cutpoint
from pybridge.cutpoints.in_r import observed, rows
from pybridge.cutpoints.oracles.rule import rule_follows
from pybridge.cutpoints.programs import AREA, SINGLE_CUT
from pybridge.cutpoints.zones import NEGATIVE, Zones
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.r.programs import COMPLETE_SAMPLE, beside


def _single(fields: Fields, sample: Any, options: Fields) -> Fields:
    threshold = fields["threshold"]
    return {"zones": Zones((), (NEGATIVE,)) if math.isinf(threshold) else Zones.single(threshold, fields["direction"])}


COUNTERPART = Counterpart(
    beside(__file__, "cutpoint.R", "pROC", calls=(COMPLETE_SAMPLE, AREA, SINGLE_CUT)),
    Cutpoint,
    rows,
    _single,
    tolerance=observed,
    rule_follows=rule_follows,
    sources={"n": "base R", "n_*": "base R", "table.ci_*": "base R", "*": "pROC"},
)
