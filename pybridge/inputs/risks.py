"""Risks, or two scores, for each person, with their true class."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.about import About, Cells, Members, case_label, names_of
from pybridge.inputs.columns import Array, Column, Unchecked
from pybridge.inputs.count_tables import is_unlabelled
from pybridge.inputs.frames import gather
from pybridge.inputs.labels import label_codes
from pybridge.inputs.options import listing, plain
from pybridge.inputs.positives import Reading, by_label
from pybridge.inputs.reference import case_indicator, case_notes, check_two_classes
from pybridge.inputs.rows import check_range, complete_rows, counts_of
from pybridge.inputs.weights import matrix
from pybridge.limits import MAX_CATEGORIES

MOVES = ("down", "unchanged", "up")


@dataclass(slots=True)
class Paired:
    is_case: Array
    first: Array
    second: Array
    freq: Array | None
    n0: int
    n1: int
    about: About = field(default_factory=About)
    kept: Array | None = None
    notes: tuple[str, ...] = ()

    def cells(self) -> Cells:
        order = self.is_case.argsort(kind="stable")
        is_case, first, second = self.is_case[order], self.first[order], self.second[order]
        people = np.ones(len(order), np.intp) if self.freq is None else self.freq[order]

        def rebuild(people: Array) -> Paired:
            n1 = int(people.dot(is_case))
            return Paired(is_case, first, second, people, int(people.sum()) - n1, n1)

        strata = np.split(people, [int((~is_case).sum())])
        return Cells(strata, rebuild, lambda: Members(self.kept, order.argsort(), self.freq, self.is_case))


@dataclass(slots=True)
class Moves:
    """Controls and cases (the columns) whose risk went down, stayed and went up."""

    counts: Array
    notes: tuple[str, ...] = ()

    @property
    def about(self) -> About:
        return About(int(self.counts.sum()), n_cases=int(self.counts[:, 1].sum()))

    def cells(self) -> Cells:
        return Cells(list(self.counts.T), lambda people: Moves(people.reshape(2, 3).T))


@dataclass(slots=True)
class Risks:
    """Each person's risk by one model or more. A yes-or-no test has the risks 0 and 1."""

    is_case: Array
    models: dict[str, Array]
    freq: Array | None = None
    about: About = field(default_factory=About)
    kept: Array | None = None
    notes: tuple[str, ...] = ()

    def cells(self) -> Cells:
        def rebuild(people: Array) -> Risks | None:
            return Risks(self.is_case, self.models, people) if 0 < people.dot(self.is_case) < people.sum() else None

        # One stratum, since calibration and net benefit vary with the number of cases too.
        people = np.ones(len(self.is_case), np.intp) if self.freq is None else self.freq
        return Cells([people], rebuild, lambda: Members(self.kept, np.arange(len(people)), self.freq))


def read_paired(
    ref: Unchecked, scores: dict[str, Unchecked], data: Any, freq: Unchecked, positive: Any, risks: bool
) -> Paired:
    read = read_scored(ref, scores, data, freq, positive, _risks if risks else _scores)
    (first, second), n1 = read.models.values(), read.about.n_cases or 0
    return Paired(read.is_case, first, second, read.freq, read.about.n - n1, n1, read.about, read.kept, read.notes)


def read_risk(ref: Unchecked, risk: Unchecked, data: Any, freq: Unchecked, positive: Any) -> Risks:
    return read_scored(ref, {"risk": risk}, data, freq, positive, _risks)


def read_models(
    ref: Unchecked, models: Mapping[str, Unchecked], data: Any, freq: Unchecked, positive: Any, label: Any
) -> Risks:
    """Risks or yes-or-no tests by name. `label` is the positive result of the tests that have labels."""
    meanings: dict[str, None] = {}

    def values(column: Column) -> Array:
        if all(isinstance(level, int | float) for level in column.levels or ()):
            return _risks(column)
        if len(labels := label_codes(column)[1]) > 2:
            raise column.not_numbers(column.levels or labels)
        is_positive, meaning = by_label(column, Reading(test_positive=label), column, None)
        meanings[meaning] = None
        return is_positive.astype(float)

    roles = {f"model {number}": risks for number, risks in enumerate(models.values(), 1)}
    read = read_scored(ref, roles, data, freq, positive, values)
    read.models = dict(zip(models, read.models.values(), strict=True))
    columns = {**read.about.columns, **dict(zip(roles, models, strict=True))}
    reading = tuple(f"A result of {meaning} counted as positive." for meaning in meanings if meaning)
    read.about = replace(read.about, columns=columns, reading=reading)
    return read


def read_scored(
    ref: Unchecked,
    scores: dict[str, Unchecked],
    data: Any,
    freq: Unchecked,
    positive: Any,
    values: Callable[[Column], Array],
) -> Risks:
    rows = complete_rows(gather(data, {"ref": ref, **scores, "freq": freq}))
    truth = rows.columns["ref"]
    is_case = case_indicator(truth, positive)
    n1 = rows.count(is_case)
    check_two_classes(truth.name, rows.n - n1, n1)
    models = {name: values(rows.columns[name]) for name in scores}
    about = rows.about(names_of({"ref": ref, **scores}), case_label(truth, is_case), n1)
    return Risks(is_case, models, rows.freq, about, rows.kept, case_notes(truth, is_case, positive))


def _scores(column: Column) -> Array:
    values = column.numeric().values
    check_range(column.name, values)
    return values.astype(float, copy=False)


def _risks(column: Column) -> Array:
    values = column.numeric().values
    low, high = check_range(column.name, values)
    if low < 0 or high > 1:
        way_out = (
            "If these are log odds, turn them into probabilities."
            if low < 0
            else "If these are percentages, divide them by 100."
            if high <= 100
            else "A score needs a model that turns it into a risk."
        )
        raise InputError(f"{column.name} must hold risks from 0 to 1, but has {low if low < 0 else high:g}. {way_out}")
    return values.astype(float, copy=False)


def risk_cuts(given: Any) -> tuple[float, ...]:
    cuts = options.ascending("cuts", given)
    if cuts[0] <= 0 or cuts[-1] >= 1:
        wrong = cuts[0] if cuts[0] <= 0 else cuts[-1]
        raise InputError(f"A cut is a risk above 0 and below 1, not {wrong:g}. Divide percentages by 100.")
    if len(cuts) >= MAX_CATEGORIES:
        raise InputError(f"cuts makes more than the limit of {MAX_CATEGORIES} categories. Use step.")
    return cuts


_SPELLINGS = {
    "down": 0, "unchanged": 1, "same": 1, "up": 2,
    **dict.fromkeys(("controls", "control", "nonevents", "non-events", "0", "false"), 0),
    **dict.fromkeys(("cases", "case", "events", "1", "true"), 1),
}  # fmt: skip


def _order(labels: Any, names: tuple[str, ...]) -> Any:
    """Where each of `names` stands on an axis. Labels that we do not know must not be taken by position."""
    if is_unlabelled(labels):
        return slice(None)
    places = [_SPELLINGS.get(plain(label), -1) for label in labels]
    if sorted(places) != list(range(len(names))):
        raise InputError(f"table has the labels {listing(labels)} where {listing(names)} belong. Rename them.")
    return np.argsort(places)


def read_moves(table: Any) -> Moves:
    cells = matrix("table", table)
    if cells.shape != (3, 2):
        raise InputError(
            f"table must have the rows down, unchanged and up, and the columns controls and cases, "
            f"not the shape {cells.shape}."
        )
    cells = cells[_order(getattr(table, "index", None), MOVES)]
    cells = cells[:, _order(getattr(table, "columns", None), ("controls", "cases"))]
    counts = counts_of(Column("table", cells.ravel())).reshape(3, 2)
    check_two_classes("table", *counts.sum(axis=0).tolist())
    return Moves(counts)
