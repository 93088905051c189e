"""The limits of agreement in base R, and `DescTools::CCC`."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.agreement.bland_altman.result import BlandAltman
from pybridge.agreement.in_r import MLS_LIMITS
from pybridge.core.job import Job
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.given import check_matrix, given
from pybridge.parity.tolerances import CLOSED_FORM
from pybridge.r.programs import AS_SCORE, beside

SECOND_ORDER = 1e-9  # the errors of a slope and of the concordance rest on residuals, which have lost digits


def _arguments(job: Job[Any]) -> Fields:
    if job.data.subject is not None:
        check_matrix("jackknife", len(job.data.a) * int(job.data.subject.max()))
    return given(job, "a", "b", "subject")


def _tolerance(case: Case, name: str, size: Array) -> Any:
    if name == "sd" or name.startswith("table."):  # in the unit of the measurements, whatever that is
        return CLOSED_FORM * np.abs([case.r["table.ci_low"], case.r["table.ci_high"]]).max()
    return (SECOND_ORDER if name.startswith(("trends.", "ccc_ci")) else CLOSED_FORM) * np.maximum(size, 1)


COUNTERPART = Counterpart(
    beside(__file__, "bland_altman.R", "DescTools", calls=(AS_SCORE, MLS_LIMITS)),
    BlandAltman,
    _arguments,
    tolerance=_tolerance,
    sources={"ccc": "DescTools", "ccc_*": "DescTools or, for repeated pairs, base R", "*": "base R"},
)
