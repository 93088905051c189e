"""Numeric ratings of subjects by raters, in a table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.about import About, Cells, Members
from pybridge.inputs.columns import Array, Column, Unchecked
from pybridge.inputs.frames import column_names, gather, is_local
from pybridge.inputs.options import sequence
from pybridge.inputs.rows import check_range
from pybridge.limits import MAX_RATERS_INCOMPLETE


@dataclass(slots=True)
class Ratings:
    """A row per subject and a column per rater, with NaN for missing. No row or column is empty."""

    values: Array
    raters: list[str]
    complete: bool
    n_compared: int  # the subjects with two ratings
    n_dropped: int
    kept: Array | None = None
    names: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    @property
    def about(self) -> About:
        return About(len(self.values), self.n_dropped, self.names)

    def cells(self) -> Cells:
        return Cells(
            [np.ones(len(self.values), np.intp)],
            lambda people: checked_ratings(self.values.repeat(people, axis=0), self.raters, False),
            lambda: Members(self.kept, np.arange(len(self.values))),
        )


def rater_names(raters: Sequence[str]) -> dict[str, str]:
    """The columns by role, unless they are only numbered."""
    named = {f"rater {number}": name for number, name in enumerate(raters, 1)}
    return named if not all(map(str.isdigit, raters)) else {}


def wide_columns(
    ratings: Any, data: Any, freq: Unchecked = None, *, grouped: bool = False
) -> tuple[list[str], dict[str, Column]]:
    """The raters' names and columns: those of a table, or those of `data` that `ratings` names."""
    if data is None and isinstance(ratings, np.ndarray | list | tuple):
        table: Array = ratings if isinstance(ratings, np.ndarray) else np.array(ratings, dtype=object)
        if table.ndim != 2:
            raise InputError("ratings must be a table: a row per subject, with a value for each rater.")
        names, table = list(range(1, table.shape[1] + 1)), table.copy(order="F")  # each column is read often
        wanted: dict[str, Any] = {f"rater {name}": table[:, name - 1] for name in names}
    else:
        if data is None:
            data, ratings = ratings, None
        if ratings is None:
            ratings = [name for name in column_names(data) if not (isinstance(freq, str) and name == freq)]
        names = list(sequence("ratings", ratings))
        wanted = {f"column {name!r}": name for name in names}
    if len(wanted) < max(len(names), 2):
        raise InputError(f"ratings needs at least two raters, each in its own column, but has {names!r}.")
    return [str(name) for name in names], gather(data, {**wanted, "freq": freq}, grouped=grouped)


def read_wide(ratings: Any, data: Any, complete_only: bool) -> Ratings:
    if isinstance(ratings, list | tuple) and ratings and hasattr(ratings[0], "iloc"):
        raise InputError("A list holds rows, one per subject. For columns, pass a DataFrame or a dict of them.")
    table = _numeric_table(ratings) if data is None else None
    if table is not None:
        names = [str(label) for label in (ratings if is_local(ratings) else range(1, table.shape[1] + 1))]
    else:
        names, columns = wide_columns(ratings, data)
        if len({column.scale_labels() for column in columns.values()}) > 1:
            raise InputError("The raters' ordered categories differ. Give every column the same levels.")
        table = np.array([column.numeric().values for column in columns.values()], dtype=float).T
    checked = checked_ratings(table, names, complete_only)
    if not isinstance(ratings, np.ndarray | list | tuple) and (ratings is None or data is None):
        _check_no_identifier(table, names)
    return checked


def _check_no_identifier(table: Array, names: list[str]) -> None:
    """Where every column is taken as a rater, one of patient numbers would ruin the result unseen.

    Its whole numbers all differ, and two signs show: it counts, spreads more, spreads far more, follows no rater.
    """
    rows = table[:2000]
    distinct = [len(np.unique(x)) == len(x) > 4 and (x == np.floor(x)).all() for x in rows.T]
    if not any(distinct) or (all(distinct) and np.ptp(np.sort(rows, axis=0), axis=1).max() == 0):  # rankings
        return
    for j in np.flatnonzero(distinct):
        own, others = rows[:, j], np.ma.masked_invalid(np.delete(rows, j, axis=1))
        mean = others.mean(axis=1)
        counts = np.ptp(own) < len(own) or (len(own) > 9 and (np.diff(own) > 0).all())
        follows = abs((own - own.mean()) @ (mean - mean.mean()).filled(0)) > 0.7 * mean.count() * own.std() * mean.std()
        if sum(map(bool, (counts, own.std() > 3 * others.std(), own.std() > 30 * others.std(), not follows))) > 1:
            raise InputError(
                f"Column {names[j]!r} looks like an identifier. Name the raters' columns: as ratings beside data=, "
                "or after FILE."
            )


def _numeric_table(ratings: Any) -> Array | None:
    """The table as one array, where it is plain numbers already."""
    if isinstance(ratings, list | tuple):
        try:
            ratings = np.array(ratings)
        except ValueError:
            return None
    elif is_local(ratings) and hasattr(ratings, "dtypes"):
        if ratings.attrs.get("suspects") or not all(isinstance(dtype, np.dtype) for dtype in ratings.dtypes.to_numpy()):
            return None
        ratings = ratings.to_numpy()
    if type(ratings) is np.ndarray and ratings.ndim == 2 and ratings.dtype.kind in "biuf":
        return ratings.astype(float, copy=False)
    return None


def checked_ratings(table: Array, raters: list[str], complete_only: bool) -> Ratings:
    length, n_cells, n_compared, kept = len(table), table.size, len(table), None
    lowest = table.min(initial=np.inf)
    if np.isnan(lowest):
        rated = ~np.isnan(table.T, order="C")  # NumPy is slow over a short last axis
        active, per_subject = rated.any(axis=1), rated.sum(axis=0, dtype=np.int32)
        kept = np.flatnonzero(per_subject >= (max(int(active.sum()), 1) if complete_only else 1))
        if len(kept) < length:
            table, per_subject = table.take(kept, axis=0), per_subject.take(kept)
        if not active.all():
            table, raters = table.compress(active, axis=1), list(compress(raters, active))
        n_cells, n_compared = int(per_subject.sum()), int(np.count_nonzero(per_subject > 1))
        lowest = np.fmin.reduce(table, None, initial=np.inf)
    check_design(len(table), len(raters), n_cells)
    check_range("ratings", np.array([lowest, np.fmax.reduce(table, None)]))
    return Ratings(table, raters, n_cells == table.size, n_compared, length - len(table), kept, rater_names(raters))


def check_design(n: int, k: int, n_cells: int) -> None:
    if n < 2 or k < 2:
        raise InputError(f"An ICC needs at least two subjects and two raters, but has {n} and {k}.")
    if n_cells < n * k and min(n, k) > MAX_RATERS_INCOMPLETE:
        raise InputError(f"With missing cells the limit is {MAX_RATERS_INCOMPLETE} raters, not {k:,}.")
    if n_cells < n + k:
        raise InputError(
            f"{n_cells} ratings of {n} subjects by {k} raters leave nothing to estimate the "
            "error from. More subjects need ratings from several raters."
        )
