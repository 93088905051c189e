"""The ROC curve in UncertainInterval, with pROC's interval."""

from __future__ import annotations

import math

import scipy

from pybridge.cutpoints.differences import AUC_OVERFLOW, DIRECTION
from pybridge.cutpoints.in_r import SOURCES, observed, program, rows
from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.cuts import concordance, oriented
from pybridge.cutpoints.roc.result import Roc
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields


def _oracle(case: Case) -> Fields:
    _, controls, cases = oriented(case)
    variance = 0.0
    for own, other in ((controls, cases), (cases, controls)):
        placements = (other.searchsorted(own) + other.searchsorted(own, "right")) / (2 * len(other))
        variance += placements.var(ddof=1) / len(own)
    area, margin = (concordance(controls, cases), scipy.stats.norm.isf(case.options["alpha"] / 2) * math.sqrt(variance))
    interval = {"ci_low": max(area - margin, 0), "ci_high": min(area + margin, 1)}
    return (
        cuts.threshold_table(case, "table")
        | interval
        | {"auc": area, "std_error": math.sqrt(variance), "direction": case.once(cuts.direction)}
    )


COUNTERPART = Counterpart(
    program(__file__, "roc.R", "pROC", calls=()),
    Roc,
    rows,
    None,
    (DIRECTION, AUC_OVERFLOW),
    _oracle,
    observed,
    sources={"ci_*": "pROC", "std_error": "pROC", **SOURCES},
)
