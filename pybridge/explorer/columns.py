"""Which columns of a file can be the diagnosis or the score, and why the others cannot."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pybridge.errors import InputError
from pybridge.files.cells import Role
from pybridge.files.reading import Reader
from pybridge.inputs.columns import Column
from pybridge.inputs.labels import label_codes
from pybridge.inputs.reference import case_indicator

_FEW_LABELS = 20  # with no more, a column may be a diagnosis with stray labels or spellings


class Offer(NamedTuple):
    """The columns that can play one part."""

    columns: dict[str, Column]
    notes: dict[str, list[str]]  # what reading each had to repair
    refused: dict[str, str]


def offers(reader: Reader) -> tuple[Offer, Offer]:
    """The diagnoses and the scores, each read as a command reads it."""
    with reader.opened([], whole=True) as table:
        as_found = reader.columns(table, {}, "any")[0]

        def offer(role: Role, check: Callable[[Column], None]) -> Offer:
            found = Offer({}, {}, {})
            for name, cells in as_found.items():
                try:
                    if not isinstance(cells, Column):
                        raise InputError(f"Column {name!r} holds neither numbers nor labels.")
                    if role == "category":  # first, since a measurement is slow to read as labels
                        _check_few(_present(cells))
                    columns, notes = reader.columns(table, {name: role})
                    check(_present(columns[name]))
                    found.columns[name], found.notes[name] = columns[name], notes
                except InputError as error:
                    found.refused[name] = str(error)
            return found

        diagnoses, scores = offer("category", _check_diagnosis), offer("score", _check_score)
        for found, needed in ((diagnoses, "the diagnosis"), (scores, "the test score")):
            if not found.columns:
                raise InputError("\n".join([f"No column can be {needed}.", *found.refused.values()]))
    return diagnoses, scores


def labels_of(column: Column) -> list[object]:
    """Those that occur."""
    return label_codes(_present(column))[1]


def _present(column: Column) -> Column:
    missing = column.missing()
    present = column.take(None if missing is None else np.flatnonzero(~missing))
    if not len(present.values):
        raise InputError(f"Column {column.name!r} is empty.")
    return present


def _check_few(column: Column) -> None:
    if (n := len(np.unique(column.values))) > _FEW_LABELS:
        raise InputError(f"Column {column.name!r} has {n:,} values, and a diagnosis has two.")


def _check_diagnosis(column: Column) -> None:
    first, *others = labels_of(column)
    if not others:
        raise InputError(f"Column {column.name!r} has only {first!r}, and a diagnosis has two values.")
    case_indicator(column, first)


def _check_score(column: Column) -> None:
    if (n := len(np.unique(column.numeric().values))) < 3:
        advice = " For a yes-or-no test, use pybridge accuracy." * (n == 2)
        raise InputError(f"Column {column.name!r} has {n} value{'s' * (n > 1)}, and a score has more than two.{advice}")
