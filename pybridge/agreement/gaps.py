"""psych's weights count only the values that a pair of raters used. Ours follow the values themselves."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields, counterpart_of
from pybridge.parity.known import KnownDifference
from pybridge.r.columns import RColumn


def raw(case: Case) -> Fields:
    return counterpart_of(case.job).prepare(case.job)


def is_plain(case: Case, columns: Iterable[object]) -> bool:
    """Whether these are columns of numbers with named weights, which R users hand to psych as they are."""
    numbers = all(isinstance(column, RColumn) and column.kind == "numeric" for column in columns)
    arguments = case.once(raw)
    return (
        numbers
        and isinstance(arguments.get("weights"), str)
        and not arguments.keys() & {"levels", "by", "cuts_a", "cuts_b"}
    )


def table_of_numbers(case: Case, a: Array, b: Array) -> tuple[Array, Array]:
    """The counts and the weights of two raters."""
    people = case.once(raw)["freq"].values if "freq" in case.once(raw) else np.ones(len(a))
    kept = ~np.isnan(a + b) & (people > 0)
    values, codes = np.unique([a[kept], b[kept]], return_inverse=True)
    counts = np.zeros((len(values),) * 2)
    np.add.at(counts, tuple(codes.reshape(2, -1)), people[kept])
    places = np.arange(len(values)) if case.options.get("closed_gaps") else values
    distances = np.abs(places[:, None] - places) ** (1 if case.options["weights"] == "linear" else 2)
    return counts, 1 - distances / (distances.max(initial=0) or 1)


def kappa_of_numbers(case: Case, a: Array, b: Array) -> float:
    counts, weights = table_of_numbers(case, a, b)
    chance = counts.sum(axis=1) @ (1 - weights) @ counts.sum(axis=0)
    return 1 - counts.sum() * (counts * (1 - weights)).sum() / chance if chance else math.nan


def closed_gaps(fields: tuple[str, ...], applies: Callable[[Case], object]) -> KnownDifference:
    return KnownDifference(
        "kappa-closed-gaps",
        "Puts the numbers that a pair of raters used a step apart each, which closes the gap at an unused point.",
        "Without `levels`, numbers are as far apart as their values.",
        fields,
        lambda case: not case.error and applies(case),
        assumes=lambda case: {"closed_gaps": True},
        deliberate=True,
    )
