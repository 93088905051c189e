"""`pROC::roc.test`, with the correction for small samples in base R."""

from __future__ import annotations

from pybridge.accuracy.compare_auc.result import AucComparison
from pybridge.accuracy.in_r import AREA_DIFFERENCE, CORRECTED, ROC_CURVE, of_areas
from pybridge.parity.counterpart import Counterpart
from pybridge.parity.given import given
from pybridge.r.programs import COMPLETE_SAMPLE, beside

COUNTERPART = Counterpart(
    beside(__file__, "compare_auc.R", calls=(COMPLETE_SAMPLE, ROC_CURVE, AREA_DIFFERENCE)),
    AucComparison,
    lambda job: given(job, "ref", "a", "b", "freq"),
    tolerance=of_areas,
    sources={
        "auc_*": "pROC",
        "difference": "pROC",
        "z": "pROC",
        "ci_*": CORRECTED,
        "p_value": CORRECTED,
        "*": "base R",
    },
)
