"""Checks of the options that the measures of agreement share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Matrix

type Weights = Literal["linear", "quadratic"] | Matrix | None
type Test = Literal["auto", "exact", "chi2"]
type Interval = Literal["auto", "score", "wald"]

Z_95 = 1.96  # as the limits of agreement and the minimal detectable change are defined


def check_source(table: Any, needed: Sequence[Any], others: Sequence[Any]) -> None:
    if any(value is None for value in needed) if table is None else any(v is not None for v in (*needed, *others)):
        raise InputError("Give either two columns of ratings, a and b, or a table of counts as table=.")


def is_long(ratings: Any, data: Any, subject: Any, rater: Any, score: Any) -> bool:
    given = [value is not None for value in (subject, rater, score)]
    if all(given) and (ratings is None or data is None):
        return True
    if any(given) or (ratings is None and data is None):
        raise InputError("Give either ratings (a column per rater), or all of subject, rater and score.")
    return False


def significance(test: Test, alpha: float) -> dict[str, Any]:
    return {"test": options.choice("test", test, Test), "alpha": options.probability("alpha", alpha)}


def weights_name(weights: Weights) -> str | None:
    """For the wording. The weights themselves come with the checked input."""
    if isinstance(weights, str):
        return options.choice("weights", weights, ("linear", "quadratic"))
    return None if weights is None else "user-defined"
