"""A case's people, read from the user's columns without the native engine's help."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.given import given
from pybridge.r.columns import RColumn


def _number(label: object) -> float:
    try:
        return float({"true": 1, "false": 0}.get(str(label).lower(), label))  # type: ignore[arg-type]
    except ValueError:
        return math.nan


def _scores(column: RColumn) -> Array:
    numbers = np.array([_number(level) for level in column.levels])
    if not column.levels or not np.isfinite(numbers).all():
        return column.values
    return np.append(np.nan, numbers)[np.nan_to_num(column.values).astype(int)]


def _is_case(column: RColumn, values: Array, positive: Any) -> Array:
    codes, names = dict(column.labels), {code: name for name, code in column.labels}
    found = np.unique(values).tolist()
    spelt = [column.levels[int(value) - 1] if column.levels else names.get(value, str(value)) for value in found]
    coded = [codes.get(name, _number(name)) for name in spelt] if column.levels else found
    if positive is None:
        return values == found[coded.index(1) if set(coded) <= {0, 1} else -1]
    nearness = [
        (name == positive, code == _number(positive), name.lower().split() == str(positive).lower().split())
        for name, code in zip(spelt, coded, strict=True)
    ]
    return values == found[nearness.index(max(nearness))]


def people(case: Case, *roles: str) -> list[Array]:
    """Who is a case, and these scores: a row for each person who has them all."""
    arguments = given(case.job, "ref", *roles, "freq")
    table = np.array([arguments["ref"].values, *(_scores(arguments[role]) for role in roles)])
    if "freq" in arguments:
        table = table.repeat(arguments["freq"].values.astype(int), axis=1)
    ref, *scores = table[:, ~np.isnan(table).any(axis=0)]
    return [_is_case(arguments["ref"], ref, arguments.get("positive")), *scores]


def _classes(case: Case) -> tuple[Array, Array]:
    is_case, scores = people(case, "test")
    return np.sort(scores[~is_case]), np.sort(scores[is_case])


def classes(case: Case) -> tuple[Array, Array]:
    """The sorted scores of controls and of cases, a row per person."""
    return case.once(_classes)


def _tallies(case: Case) -> list[Counter[float]]:
    return [Counter(scores.tolist()) for scores in classes(case)]


def tallies(case: Case) -> list[Counter[float]]:
    return case.once(_tallies)
