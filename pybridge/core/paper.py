"""Estimates as a paper prints them."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any

import numpy as np

from pybridge.core.table import Printed, Table
from pybridge.inputs.about import shortlist

INDICES = {
    "prevalence": "Prevalence",
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "ppv": "Positive predictive value",
    "npv": "Negative predictive value",
    "lr_positive": "Positive likelihood ratio",
    "lr_negative": "Negative likelihood ratio",
    "dor": "Diagnostic odds ratio",
    "accuracy": "Accuracy",
}
UNDEFINED = "not estimable"


def _form(finite: Callable[[float], str]) -> Callable[[float], str]:
    @wraps(finite)
    def form(value: float) -> str:
        return finite(value) if math.isfinite(value) else UNDEFINED if math.isnan(value) else _infinity(value)

    return form


def _infinity(value: float) -> str:
    return "infinity" if value > 0 else "minus infinity"


def number(value: Any, digits: int = 4) -> str:
    """Any value, with so many significant digits if it is not whole."""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if not isinstance(value, float):
        return "" if value is None else str(value)
    if not math.isfinite(value):
        return UNDEFINED if math.isnan(value) else _infinity(value)
    if value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return f"{value:.{digits}g}" if abs(value) < 10**digits - 1 else f"{value:.{digits + 4}g}"


def score(value: float) -> str:
    """With the digits that a rule's wording has."""
    return number(value, 6)


@_form
def share(value: float) -> str:
    """A percentage with one decimal, or with more if it would else pass for 0% or 100%."""
    gap = min(abs(value), abs(1 - value))
    return f"{value:.{min(max(1, math.ceil(-math.log10(200 * gap))), 12) if gap > 0 else 0}%}"


def given_share(value: float) -> str:
    """A percentage that the user chose, with the digits that it has."""
    return f"{100 * value:.10g}%"


@_form
def points(value: float) -> str:
    return f"{100 * value:z.1f}"


@_form
def area(value: float) -> str:
    return f"{value:z.3f}"


@_form
def ratio(value: float) -> str:
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value))) if value else 0}f}"


def with_interval(form: Callable[[float], str], estimate: float, low: float, high: float, level: str = "") -> str:
    """Such as "80.0% (66.2% to 89.1%)". The first interval of a text names its `level`."""
    if math.isnan(estimate):
        return UNDEFINED
    limits = "no interval" if math.isnan(low + high) else f"{level and f'{level} CI '}{form(low)} to {form(high)}"
    return f"{'infinite' if math.isinf(estimate) else form(estimate)} ({limits})"


def p_value(p: float) -> str:
    """The number alone, for a table."""
    if math.isnan(p):
        return UNDEFINED
    return "< 0.001" if p < 0.001 else f"{p:.3f}" if p < 0.1 else f"{p:.2f}" if p < 0.995 else "> 0.99"


def p_is(p: float) -> str:
    return f"p {'= ' if 0.001 <= p < 0.995 else ''}{p_value(p)}"


def side(direction: str) -> str:
    """How cases score."""
    return "higher" if direction == "<" else "lower"


def direction_text(*given: str) -> str:
    """How an analysis knew which end of each scale means disease, from its option `direction`."""
    if "auto" in given:
        return "Whether high or low scores counted as positive was taken from the data."
    sides = list(map(side, given))
    return f"Cases were taken in advance to score {sides[0] if len(set(sides)) == 1 else f'{joined(sides)}, in turn'}."


def joined(items: Sequence[str]) -> str:
    return shortlist(items, len(items))


def rows_of(table: Table) -> dict[Any, dict[str, Any]]:
    """Each row's cells under its label or, without labels, its position."""
    columns = {name: values.tolist() for name, values in table.columns.items()}
    labels = range(len(table)) if table.labels is None else table.labels.tolist()
    return {label: {name: cells[row] for name, cells in columns.items()} for row, label in enumerate(labels)}


def cell(form: Callable[[float], str], row: Mapping[str, Any], column: str = "estimate", level: str = "") -> str:
    """A row's estimate with its interval, which is in `ci_low` and `ci_high` unless the column has its own."""
    prefix = f"{column}_" if f"{column}_ci_low" in row else ""
    return with_interval(form, row[column], row[f"{prefix}ci_low"], row[f"{prefix}ci_high"], level)


def span(form: Callable[[float], str], row: Mapping[str, Any]) -> str:
    """A row's interval alone."""
    return f"{form(row['ci_low'])} to {form(row['ci_high'])}"


def printed(header: Sequence[str], rows: Sequence[Sequence[Any]], n_labels: int = 1) -> Table:
    """A table to read, from its rows."""
    columns = {name: np.array([row[place] for row in rows], object) for place, name in enumerate(header)}
    return Printed(columns, header[0], n_labels)
