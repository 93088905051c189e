"""Two measurements of one quantity, in pairs, of which a subject may have several."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.about import About, Cells, Members, names_of
from pybridge.inputs.columns import Array, Unchecked
from pybridge.inputs.frames import gather
from pybridge.inputs.labels import label_codes
from pybridge.inputs.rows import check_range, complete_rows

_FEWEST = 3


@dataclass(slots=True)
class Measurements:
    a: Array
    b: Array
    subject: Array | None  # from 0 on; None if each pair has a subject of its own
    about: About
    kept: Array | None = None
    notes: tuple[str, ...] = ()

    def cells(self) -> Cells:
        n, subject = len(self.a), self.subject
        if subject is None:
            return Cells([np.ones(n, np.intp)], self._with_pairs, lambda: Members(self.kept, np.arange(n)))
        return Cells([np.ones(subject.max() + 1, np.intp)], self._with_subjects)

    def _with_pairs(self, copies: Array) -> Measurements | None:
        enough = copies.sum() >= _FEWEST
        return Measurements(self.a.repeat(copies), self.b.repeat(copies), None, self.about) if enough else None

    def _with_subjects(self, copies: Array) -> Measurements:
        assert self.subject is not None
        times = copies[self.subject]
        rows = np.arange(len(times)).repeat(times)
        copy = np.arange(len(rows)) - (times.cumsum() - times)[rows]
        return Measurements(
            self.a[rows], self.b[rows], (copies.cumsum() - copies)[self.subject[rows]] + copy, self.about
        )


def read_measurements(data: Any, a: Unchecked, b: Unchecked, subject: Unchecked | None, log: bool) -> Measurements:
    wanted = {"a": a, "b": b} | ({} if subject is None else {"subject": subject})
    columns = gather(data, wanted)
    for column in (columns["a"], columns["b"]):
        if column.scale_labels():
            raise InputError(f"{column.name} holds categories, whose differences have no unit. Use cohen_kappa.")
    rows = complete_rows(columns | {name: columns[name].numeric() for name in "ab"})
    values = []
    for column in (rows.columns["a"], rows.columns["b"]):
        if check_range(column.name, column.values)[0] <= 0 and log:
            row = int(np.argmax(column.values <= 0))
            raise InputError(
                f"The log scale needs values above zero, but {column.name} has {column.values[row]:g} at position "
                f"{row if rows.kept is None else rows.kept[row]}."
            )
        values.append(np.log(column.values, dtype=float) if log else column.values.astype(float, copy=False))
    codes, n = None, rows.n
    if subject is not None:
        codes, labels = label_codes(rows.columns["subject"])
        n = len(labels)
    if n < _FEWEST:
        raise InputError(f"Limits of agreement need at least {_FEWEST} subjects with both measurements, not {n}.")
    about = rows.about(names_of(wanted))
    return Measurements(values[0], values[1], codes if n < rows.n else None, about, rows.kept)
