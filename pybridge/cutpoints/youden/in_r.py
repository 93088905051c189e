"""The best cut in pROC, and where it is wrong."""

from __future__ import annotations

import numpy as np
import scipy

from pybridge.cutpoints.differences import direction_by, tied_youden, youden_cut
from pybridge.cutpoints.in_r import SOURCES, observed, rows
from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.rule import rule_follows
from pybridge.cutpoints.programs import SINGLE_CUT
from pybridge.cutpoints.youden.result import Youden
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.sample import Sample
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.known import KnownDifference
from pybridge.r.programs import COMPLETE_SAMPLE, beside


def _single(fields: Fields, sample: Sample, options: Fields) -> Fields:
    return {"zones": Zones.single(fields["threshold"], fields["direction"])}


def _oracle(case: Case) -> Fields:
    fields, alpha = cuts.youden(case), case.options["alpha"]
    (tn, _, fp), (fn, _, tp) = fields["counts.controls"], fields["counts.cases"]
    tests = [scipy.stats.binomtest(right, right + wrong) for right, wrong in ((tp, fn), (tn, fp))]
    return fields | {
        "table.estimate": [test.statistic for test in tests],
        "table.ci_low": [test.proportion_ci(1 - alpha / 10).low for test in tests],
        "table.ci_high": [test.proportion_ci(1 - alpha).high for test in tests],
    }


_DIFFERENCES = (
    direction_by(lambda case, scores: np.median(scores)),
    KnownDifference(
        "youden-tie",
        "Rounding decides which of several equally good cuts it reports.",
        "Reports them all, and uses the most sensitive.",
        ("threshold", "thresholds", "sensitivity", "specificity", "counts.*", "table.*"),
        tied_youden,
        assumes=lambda case: youden_cut(case, "threshold"),
        predicts=lambda case: {
            "thresholds": np.intersect1d(case.r["thresholds"], case.once(cuts.youden)["thresholds"])
        },
    ),
)
COUNTERPART = Counterpart(
    beside(__file__, "youden.R", "pROC", calls=(COMPLETE_SAMPLE, SINGLE_CUT)),
    Youden,
    rows,
    _single,
    _DIFFERENCES,
    _oracle,
    observed,
    rule_follows=rule_follows,
    sources={"table.ci_*": "base R", **SOURCES, "*": "pROC"},
)
