"""The ROC curve in UncertainInterval, with pROC's interval."""

from __future__ import annotations

import math

from pybridge.cutpoints.differences import AUC_OVERFLOW, DIRECTION
from pybridge.cutpoints.in_r import SOURCES, observed, program
from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.cuts import concordance, oriented
from pybridge.cutpoints.programs import AREA_INTERVAL
from pybridge.cutpoints.roc.result import PARTIAL, Roc
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.given import given
from pybridge.r.programs import beside


def _oracle(case: Case) -> Fields:
    _, controls, cases = oriented(case)
    direction = case.once(cuts.direction)
    fields = cuts.threshold_table(case, "table") | {"auc": concordance(controls, cases), "direction": direction}
    if case.r and case.r["direction"][0] != direction:  # the interval of the other direction is the mirror image
        fields |= {"ci_low": 1 - case.r["ci_high"], "ci_high": 1 - case.r["ci_low"]}
    elif case.r:
        fields |= {name: case.r[name] for name in ("ci_low", "ci_high")}
    return fields


COUNTERPART = Counterpart(
    program(__file__, "roc.R", "pROC", calls=(AREA_INTERVAL, beside(__file__, "partial_area.R", "pROC"))),
    Roc,
    lambda job: given(job, "ref", "test", "freq", "cluster"),
    lambda fields, sample, options: {} if "partial" in options else dict.fromkeys(PARTIAL),
    (DIRECTION, AUC_OVERFLOW._replace(predicts=lambda case: {"auc": math.nan})),
    _oracle,
    observed,
    sources={
        "ci_*": "pROC and base R",
        "std_error": "pROC and base R",
        "interval": "base R",
        "partial_auc": "pROC",
        "partial_ci_*": "base R",
        **SOURCES,
    },
)
