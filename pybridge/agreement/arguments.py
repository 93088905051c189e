"""Checks of the options that the measures of categorical agreement share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Matrix

Weights: TypeAlias = Literal["linear", "quadratic"] | Matrix | None
Test: TypeAlias = Literal["auto", "exact", "chi2"]


def check_source(table: Any, needed: Sequence[Any], others: Sequence[Any]) -> None:
    if any(value is None for value in needed) if table is None else any(v is not None for v in (*needed, *others)):
        raise InputError("Give either two columns of ratings, a and b, or a table of counts as table=.")


def significance(test: Test, alpha: float) -> dict[str, Any]:
    return {"test": options.choice("test", test, Test), "alpha": options.probability("alpha", alpha)}
