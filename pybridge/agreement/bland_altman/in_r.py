"""The limits of agreement in base R, and `DescTools::CCC`."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.agreement.bland_altman.result import BlandAltman
from pybridge.agreement.in_r import MLS_LIMITS
from pybridge.core.job import Job
from pybridge.core.table import ESTIMATE
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.given import given
from pybridge.parity.tolerances import CLOSED_FORM
from pybridge.r.programs import AS_SCORE, beside

SECOND_ORDER = 1e-9  # the errors of a slope and of the concordance rest on residuals, which have lost digits


def _arguments(job: Job[Any]) -> Fields:
    return given(job, "a", "b", "subject")


def _lost_digits(case: Case) -> float:
    """How far the measurements lie from zero, in thousands of their differences' SD, and at least 1."""
    size = 1.0 if case.options["log"] else np.nanmax(np.abs(_arguments(case.job)["a"].values))
    return max(size / (1000 * case.r["sd"][0]), 1) if case.r["sd"][0] else 1


def _tolerance(case: Case, name: str, size: Array) -> Any:
    if name == "sd" or name.startswith("table."):  # in the unit of the measurements, whatever that is
        return CLOSED_FORM * np.nanmax(np.abs([case.r[f"table.{end}"] for end in ESTIMATE]))
    rounding = SECOND_ORDER if name.startswith(("trends.", "ccc_ci")) else CLOSED_FORM * case.once(_lost_digits)
    return rounding * np.maximum(size, 1)


COUNTERPART = Counterpart(
    beside(__file__, "bland_altman.R", "DescTools", calls=(AS_SCORE, MLS_LIMITS)),
    BlandAltman,
    _arguments,
    tolerance=_tolerance,
    sources={"ccc": "DescTools", "ccc_*": "DescTools or, for the jackknife, base R", "*": "base R"},
)
