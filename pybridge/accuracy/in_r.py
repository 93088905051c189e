"""The R programs that the methods of accuracy share."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.core.job import Job
from pybridge.cutpoints.programs import AREA_INTERVAL, AUC_VARIANCE
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields
from pybridge.parity.given import given
from pybridge.parity.tolerances import closed_form
from pybridge.r.columns import RFrame, text
from pybridge.r.programs import AS_SCORE, IS_CASE, beside

IS_POSITIVE = beside(__file__, "is_positive.R", calls=(AS_SCORE, IS_CASE))
ROC_CURVE = beside(__file__, "roc_curve.R", "pROC")
AUC_LIMITS = beside(__file__, "auc_limits.R", "pROC", calls=(AREA_INTERVAL,))
EQUAL_AREAS = beside(__file__, "equal_areas.R", calls=(AUC_VARIANCE,))
AREA_DIFFERENCE = beside(__file__, "area_difference.R", "pROC", calls=(EQUAL_AREAS, AUC_LIMITS))
_LAST_DIGITS = 1e-15
CORRECTED = "pROC; base R where corrected"


def label(value: Any) -> Any:
    """A label or a number as R takes it. None, within a pair, is NA."""
    return np.nan if value is None else value if isinstance(value, int | float | np.number | np.bool_) else text(value)


def of_areas(case: Case, name: str, size: Array) -> Any:
    """A test statistic divides the last digits of two areas by a standard error, which near an area of 1 is tiny."""
    if not name.endswith(("z", "p_value", "p_holm", "chi_square")):
        return closed_form(case, name, size)
    errors = case.r["pairs.std_error" if "pairs.std_error" in case.r else "std_error"]
    return closed_form(case, name, size) + _LAST_DIGITS * np.maximum(size, 1) / errors[errors > 0].min(initial=1)


def with_several(job: Job[Any], argument: str, kind: str, *others: str) -> Fields:
    """The user's arguments, one of which is several columns. Only their names are the native engine's."""
    arguments = dict(job.call.arguments)
    several = arguments.pop(argument)
    if hasattr(several, "keys") and not hasattr(several, "name"):
        columns = [several[name] for name in several]
    elif isinstance(several, np.ndarray):
        columns = list(several.reshape(len(several), -1).T)
    else:
        listed = isinstance(several, list | tuple) and (
            arguments.get("data") is not None or not np.isscalar(several[0])
        )
        columns = list(several) if listed else [several]
    roles = {f"{kind} {number + 1}": column for number, column in enumerate(columns)}
    raw = given(job, "ref", *others, *roles, instead=arguments | roles)
    frame = RFrame(tuple(raw.pop(role)._replace(name=job.data.about.columns[role]) for role in roles))
    return {"ref": raw["ref"], argument: frame, **raw}
