"""Two scores or risks for each person, with their true class."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.about import About, Cells, Members, case_label, names_of
from pybridge.inputs.columns import Array, Column, Vector
from pybridge.inputs.count_tables import is_unlabelled
from pybridge.inputs.frames import gather
from pybridge.inputs.options import listing, plain
from pybridge.inputs.reference import case_indicator, case_notes, check_two_classes
from pybridge.inputs.rows import check_range, complete_rows, counts_of
from pybridge.inputs.weights import matrix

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


def read_paired(ref: Vector, scores: dict[str, Vector], data: Any, freq: Vector, positive: Any, risks: bool) -> Paired:
    columns = gather(data, {"ref": ref, **scores, "freq": freq})
    rows = complete_rows(columns | {name: columns[name].numeric() for name in scores})
    is_case = case_indicator(rows.columns["ref"], positive)
    n1 = int(np.count_nonzero(is_case) if rows.freq is None else rows.freq.dot(is_case))
    check_two_classes(columns["ref"].name, rows.n - n1, n1)
    pair, notes = [], case_notes(rows.columns["ref"], is_case, positive)
    for name in scores:
        column = rows.columns[name]
        low, high = check_range(column.name, column.values)
        if risks and (low < 0 or high > 1):
            raise InputError(
                f"{column.name} must hold risks from 0 to 1, but has {low if low < 0 else high:g}. "
                "Divide percentages by 100, and turn log odds into probabilities."
            )
        pair.append(column.values.astype(float, copy=False))
    about = About(
        rows.n, rows.n_dropped, names_of({"ref": ref, **scores}), case_label(rows.columns["ref"], is_case), n1
    )
    return Paired(is_case, pair[0], pair[1], rows.freq, rows.n - n1, n1, about, rows.kept, notes)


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
