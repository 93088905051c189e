"""Two instruments' ratings as a table of counts, with the weight of agreement in each cell."""

from __future__ import annotations

import sys
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.categories import Coded, Scale, given_scale, own_scale, shared_scale
from pybridge.inputs.columns import Array, Column, counts_of
from pybridge.limits import MAX_CATEGORIES, MAX_PEOPLE

_CHUNK = 1 << 15


@dataclass(slots=True)
class Contingency:
    counts: Array
    row_levels: list[Any]
    column_levels: list[Any]
    weights: Array
    n_dropped: int = 0
    rows: tuple[Coded, Coded, Array | None] | None = None  # the ratings and their frequencies, if there are any
    scheme: str | None = None  # the name of the weights, if they have one, for R to build its own

    def provenance(self) -> dict[str, Any]:
        return {"n": int(self.counts.sum()), "n_dropped": self.n_dropped}

    def subset(self, rows: Array) -> Contingency:
        """The table of some of the rows, on the same scales."""
        assert self.rows is not None
        a, b, freq = self.rows
        a, b = a._replace(values=a.values.take(rows)), b._replace(values=b.values.take(rows))
        freq = None if freq is None else freq.take(rows)
        joint = _joint_counts(a, b, freq)
        counts = _arrange(joint[1:, 1:], a, b, self.row_levels, self.column_levels)
        return replace(self, counts=counts, n_dropped=int(joint.sum() - counts.sum()), rows=(a, b, freq))


@dataclass(slots=True)
class Tables:
    """Several tables, each under its key: pairs of instruments, subgroups, or both."""

    key_names: tuple[str, ...]
    tables: dict[tuple[Any, ...], Contingency]
    n: int
    n_dropped: int
    complete: Array | None = None  # for a panel with missing ratings, the rows that have none

    def provenance(self) -> dict[str, Any]:
        return {"n": self.n, "n_dropped": self.n_dropped}


def _joint_counts(a: Coded, b: Coded, freq: Array | None) -> Array:
    """Counts by label, with a first row and column for missing."""
    height, width = len(a.labels) + 1, len(b.labels) + 1
    cells = np.zeros(height * width)
    step = max(_CHUNK, 4 * len(cells))
    for start in range(0, len(a.values), step):
        rows = slice(start, start + step)
        keys = np.multiply(a.values[rows], width, dtype=np.intp, casting="unsafe")
        np.add(keys, b.values[rows], out=keys, dtype=np.intp, casting="unsafe")
        keys += (1 - a.offset) * width + 1 - b.offset
        cells += np.bincount(keys, None if freq is None else freq[rows], len(cells))
    return cells.astype(np.int64).reshape(height, width)


def _arrange(counts: Array, a: Coded, b: Coded, row_levels: list[Any], column_levels: list[Any]) -> Array:
    if a.labels == row_levels and b.labels == column_levels:
        return counts
    arranged = np.zeros((len(row_levels) + 1, len(column_levels) + 1), np.int64)
    arranged[a.positions(row_levels)[1:, None], b.positions(column_levels)[1:]] = counts
    return arranged[:-1, :-1]  # unused labels landed in the spare last row and column


def cross(
    a: Coded, b: Coded, freq: Array | None, weights: Any, levels: Any, square: bool, allow_empty: bool = False
) -> Contingency:
    """The table of two columns of ratings."""
    joint = _joint_counts(a, b, freq)
    if not (allow_empty or joint[1:, 1:].any()):
        raise InputError(f"No row has a value for {a.name} and {b.name}.")
    table = _labelled(joint[1:, 1:], a, b, weights, levels, square)
    table.n_dropped, table.rows = int(joint.sum() - table.counts.sum()), (a, b, freq)
    return table


def _labelled(counts: Array, a: Coded, b: Coded, weights: Any, levels: Any, square: bool) -> Contingency:
    used = counts.any(axis=1), counts.any(axis=0)
    scheme = "identity" if weights is None else None
    if isinstance(weights, str):
        scheme = weights = options.choice("weights", weights, ("linear", "quadratic"))
    elif weights is not None and not _is_frame(weights):
        weights = matrix("weights", weights)
    if levels is None:
        scales = [own_scale(a, used[0]), own_scale(b, used[1])]
    else:
        levels = options.sequence("levels", levels)
        own_levels = levels if not square and per_instrument(levels) else (levels, levels)
        scales = [
            given_scale(own, coded.name, [coded.labels[i] for i in occurs.nonzero()[0]])
            for own, coded, occurs in zip(own_levels, (a, b), used, strict=True)
        ]
    if _is_frame(weights):
        if levels is None:
            scales = [
                given_scale(axis.tolist(), coded.name, own_scale(coded._replace(declared=False), occurs).levels)
                for axis, coded, occurs in zip(weights.axes, (a, b), used, strict=True)
            ]
        if square:
            scales[1] = given_scale(scales[0].levels, "weights", scales[1].levels)
        weights = matrix("weights", weights.reindex(index=scales[0].levels, columns=scales[1].levels))
    own_shape = (len(scales[0].levels), len(scales[1].levels))
    if square or not isinstance(weights, np.ndarray) or weights.shape != own_shape:
        scales = [scales[0] if scales[0] == scales[1] else shared_scale((a.name, b.name), scales)] * 2
    rows, columns = scales
    return Contingency(
        _arrange(counts, a, b, rows.levels, columns.levels),
        rows.levels,
        columns.levels,
        _weights(weights, rows, columns, square),
        scheme=scheme,
    )


def read_table(table: Any, weights: Any, levels: Any, square: bool, n_obs: int | None = None) -> Contingency:
    """A table of counts. A DataFrame is aligned by its labels; anything else is taken by position."""
    cells = matrix("table", table)
    if n_obs is not None:
        scaled = cells * options.whole_number("n_obs", n_obs, 1, MAX_PEOPLE) / (cells.sum() or 1)
        cells = np.where(np.abs(scaled - scaled.round()) < 1e-6, scaled.round(), scaled)
    counts: Array = counts_of(Column("table", cells.ravel())).reshape(cells.shape)
    if not counts.any():
        raise InputError("table is empty: all its counts are zero.")
    if _is_frame(table) and not all(map(is_unlabelled, table.axes)):
        sums = counts[:-1, :-1].sum(axis=0), counts[:-1, :-1].sum(axis=1)
        if (
            isinstance(table.index[-1], str)
            and all(map(np.array_equal, sums, (counts[-1, :-1], counts[:-1, -1])))
            and counts[-1, -1] == sums[0].sum()
        ):
            raise InputError("table includes its totals. Leave out the last row and column.")
        if any(map(is_unlabelled, table.axes)):
            raise InputError("table has labels on one axis only. Label both, or pass .to_numpy() to go by position.")
        if levels is None and np.shape(weights) == counts.shape and not _is_frame(weights):
            weights = type(table)(matrix("weights", weights), *table.axes)  # laid out as the table is
        rows, row_order = _axis("the table's rows", table.index)
        columns, column_order = _axis("its columns", table.columns)
        padded = np.pad(counts, (0, 1))
        return _labelled(padded[row_order[:, None], column_order], rows, columns, weights, levels, square)
    if counts.shape[0] != counts.shape[1] and (square or isinstance(weights, str | None)):
        way_out = "Label it as a DataFrame" if square else "Say with weights how far each pair of categories agrees"
        raise InputError(f"table has {counts.shape[0]} rows and {counts.shape[1]} columns. {way_out}.")
    levels = None if levels is None else options.sequence("levels", levels)
    names = [
        list(range(size) if own is None else options.sequence("levels", own, size))
        for own, size in zip(
            levels if levels and per_instrument(levels) else (levels, levels), counts.shape, strict=True
        )
    ]
    rows, columns = (Coded("table", counts, 0, labels, True) for labels in names)
    return _labelled(counts, rows, columns, weights, None, square)


def _axis(name: str, axis: Any) -> tuple[Coded, Array]:
    """The categories of a labelled axis, and where each stands in it; -1 for an unused one that it leaves out."""
    labels = axis.tolist()
    if not axis.is_unique or axis.hasnans:
        raise InputError(f"{name} must have different labels, none missing, not {options.listing(labels)}.")
    ordered, numeric = (
        getattr(axis, "ordered", False),
        all(isinstance(label, int | float) for label in labels),
    )
    scale = axis.categories.tolist() if ordered else sorted(labels) if numeric else labels
    return Coded(name, np.zeros(0), 0, scale, ordered or numeric), axis.get_indexer(scale)


def is_unlabelled(axis: Any) -> bool:
    """Whether an axis is absent, as in an array or a list, or is pandas' default count."""
    return (
        axis is None
        or callable(axis)
        or (type(axis).__name__ == "RangeIndex" and axis.name is None and axis.start == 0)
    )


def per_instrument(levels: Any) -> bool:
    return levels is not None and len(levels) == 2 and all(isinstance(own, list | tuple | range) for own in levels)


def _is_frame(value: Any) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def matrix(name: str, value: Any) -> Array:
    try:
        cells = np.array(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        cells = np.zeros(0)
    if cells.ndim != 2 or not cells.size or not np.isfinite(cells).all():
        raise InputError(f"{name} must be a table of numbers, with a value in every cell.")
    if max(cells.shape) > MAX_CATEGORIES:
        raise InputError(f"{name} has more than the limit of {MAX_CATEGORIES} categories.")
    return cells


def _weights(weights: Any, rows: Scale, columns: Scale, square: bool) -> Array:
    shape = (len(rows.levels), len(columns.levels))
    if weights is None or (isinstance(weights, str) and shape[0] < 3):
        return np.eye(shape[0])
    if not (rows.ordered and columns.ordered):
        raise InputError(
            f"weights need an order, and the categories {options.listing(rows.levels)} have none that is "
            "certain. Pass levels in order, or use ordered categoricals."
        )
    if isinstance(weights, str):
        distances = np.abs(np.subtract.outer(np.arange(shape[0]), np.arange(shape[0]))) / (shape[0] - 1)
        return 1 - (distances if weights == "linear" else distances**2)
    if weights.shape != shape:
        raise InputError(f"weights has the shape {weights.shape}, but the table of categories has {shape}.")
    if square and not weights.diagonal().any() and weights.min() == 0 < weights.max():
        return 1 - weights / weights.max()  # weights of disagreement
    if weights.min() < 0 or weights.max() > 1 or (square and (weights.diagonal() != 1).any()):
        diagonal = ", with 1 on the diagonal (or be distances, with 0 there)" if square else ""
        raise InputError(f"weights must be from 0 to 1{diagonal}.")
    return weights
