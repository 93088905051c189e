"""Two scores or risks for each person, with their true class."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.columns import Array, Column, Vector, check_range, complete_rows, counts_of
from pybridge.inputs.contingency import matrix
from pybridge.inputs.frames import gather
from pybridge.inputs.reference import case_indicator, check_two_classes

MOVES = ("down", "unchanged", "up")


@dataclass(slots=True)
class Paired:
    is_case: Array
    first: Array
    second: Array
    freq: Array | None
    n0: int
    n1: int
    n_dropped: int = 0
    kept: Array | None = None

    def provenance(self) -> dict[str, Any]:
        return {"n": self.n0 + self.n1, "n_dropped": self.n_dropped}


@dataclass(slots=True)
class Moves:
    """Controls and cases (the columns) whose risk went down, stayed and went up."""

    counts: Array

    def provenance(self) -> dict[str, Any]:
        return {"n": int(self.counts.sum())}


def read_paired(ref: Vector, scores: dict[str, Vector], data: Any, freq: Vector, positive: Any, risks: bool) -> Paired:
    columns = gather(data, {"ref": ref, **scores, "freq": freq})
    rows = complete_rows(columns | {name: columns[name].numeric() for name in scores})
    is_case = case_indicator(rows.columns["ref"], positive)
    n1 = int(np.count_nonzero(is_case) if rows.freq is None else rows.freq.dot(is_case))
    check_two_classes(columns["ref"].name, rows.n - n1, n1)
    pair = []
    for name in scores:
        column = rows.columns[name]
        low, high = check_range(column.name, column.values)
        if risks and (low < 0 or high > 1):
            raise InputError(
                f"{column.name} must hold risks from 0 to 1, but has {low if low < 0 else high:g}. "
                "Divide percentages by 100, and turn log odds into probabilities."
            )
        pair.append(column.values.astype(float, copy=False))
    return Paired(is_case, pair[0], pair[1], rows.freq, rows.n - n1, n1, rows.n_dropped, rows.kept)


def read_moves(table: Any) -> Moves:
    if hasattr(table, "reindex"):  # a labelled table is aligned by its labels
        table = table.reindex(index=MOVES) if set(table.index) == set(MOVES) else table
        table = table[["controls", "cases"]] if set(table.columns) == {"controls", "cases"} else table
    cells = matrix("table", table)
    if cells.shape != (3, 2):
        raise InputError(
            f"table must have the rows down, unchanged and up, and the columns controls and cases, "
            f"not the shape {cells.shape}."
        )
    counts = counts_of(Column("table", cells.ravel())).reshape(3, 2)
    check_two_classes("table", *counts.sum(axis=0).tolist())
    return Moves(counts)
