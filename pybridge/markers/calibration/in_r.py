"""Calibration by `rms::val.prob`, `glm` and `lowess`."""

from __future__ import annotations

from pybridge.accuracy.in_r import AUC_LIMITS, ROC_CURVE
from pybridge.markers.calibration.result import Calibration
from pybridge.markers.in_r import fitted
from pybridge.parity.counterpart import Counterpart
from pybridge.parity.given import given
from pybridge.r.programs import COMPLETE_SAMPLE, beside

_CURVE = beside(__file__, "calibration_curve.R")
COUNTERPART = Counterpart(
    beside(__file__, "calibration.R", "rms", calls=(COMPLETE_SAMPLE, ROC_CURVE, AUC_LIMITS, _CURVE)),
    Calibration,
    lambda job: given(job, "ref", "risk", "freq"),
    lambda fields, *_: {"robust": bool(fields["robust"])},
    tolerance=fitted,
    sources={
        "table.estimate": "glm, rms::val.prob and pROC",
        "table.*": "glm, pROC and base R",
        "p_value": "glm",
        "curve.observed": "lowess",
        "*": "base R",
    },
)
