"""What the R counterparts of logistic models share: the user's table as it is, and formulas about its columns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.columns import Array
from pybridge.inputs.formula import WORDS, Terms
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields
from pybridge.parity.given import check_matrix
from pybridge.r.columns import r_frame, text
from pybridge.r.programs import IS_CASE, beside

LOGISTIC = beside(__file__, "logistic.R")
RISKS = beside(__file__, "model_risks.R")
MODELS = (
    beside(__file__, "model_cohort.R", calls=(IS_CASE,)),
    beside(__file__, "fit_formula.R", calls=(LOGISTIC,)),
    beside(__file__, "nested_test.R", calls=(RISKS,)),
    beside(__file__, "model_terms.R"),
    beside(__file__, "people_per_level.R"),
)
FITTED = 1e-7


def label(value: Any) -> str:
    """A label as R's `as.character` would give it."""
    return f"{float(value):.15g}" if isinstance(value, Real | np.bool_) else text(value)


def model_data(arguments: Mapping[str, Any], outcome: str, predictors: Sequence[str]) -> Fields:
    """The outcome and then the predictors as the user gave them, with what the user said of their labels."""
    data = r_frame(arguments["data"], [outcome, *predictors])
    widths = (max(len(column.levels), 1) for column in data.columns)
    check_matrix("glm", 5 * len(data.columns[0].values) * sum(widths))
    reference, positive = arguments.get("reference") or {}, arguments.get("positive")
    return {
        "data": data,
        "positive": None if positive is None else label(positive),
        "reference_of": [predictors.index(name) + 1 for name in reference] or None,
        "reference": [label(level) for level in reference.values()] or None,
    }


def r_terms(terms: Terms, predictors: Sequence[str], labels: list[str]) -> str:
    """The terms as R code, in which a column is x1, x2 and so on. Each label is added to `labels`, and looked up."""
    if strange := terms.strange_words():
        raise InputError(f"R has no counterpart of {strange[0]!r} in {terms}. Add a column with the values instead.")
    words = []
    for kind, spelling, space in terms.tokens:
        if kind == "label":
            labels.append(text(spelling))
            words.append(f"{space}labels[{len(labels)}]")
        elif kind == "column":
            words.append(f"{space}x{predictors.index(spelling) + 1}")
        else:
            words.append(space + (WORDS[spelling][1] if kind == "word" else spelling))
    return "".join(words).strip() or "1"


def fitted(case: Case, name: str, size: Array) -> Any:
    """The tolerance where both engines iterate."""
    return FITTED * np.maximum(size, 1)
