"""A table of counts that the user made."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.categories import Coded
from pybridge.inputs.columns import Array, Column
from pybridge.inputs.contingency import Contingency, on_scales, per_instrument
from pybridge.inputs.rows import counts_of
from pybridge.inputs.weights import is_frame, matrix
from pybridge.limits import MAX_PEOPLE


def read_table(table: Any, weights: Any, levels: Any, square: bool, n_obs: int | None = None) -> Contingency:
    """A table of counts. A DataFrame is aligned by its labels; anything else is taken by position."""
    cells = matrix("table", table)
    if n_obs is not None:
        scaled = cells * options.whole_number("n_obs", n_obs, 1, MAX_PEOPLE) / (cells.sum() or 1)
        cells = np.where(np.abs(scaled - scaled.round()) < 1e-6, scaled.round(), scaled)
    counts: Array = counts_of(Column("table", cells.ravel())).reshape(cells.shape)
    if not counts.any():
        raise InputError("table is empty: all its counts are zero.")
    if is_frame(table) and not all(map(is_unlabelled, table.axes)):
        sums = counts[:-1, :-1].sum(axis=0), counts[:-1, :-1].sum(axis=1)
        if (
            isinstance(table.index[-1], str)
            and all(map(np.array_equal, sums, (counts[-1, :-1], counts[:-1, -1]), strict=True))
            and counts[-1, -1] == sums[0].sum()
        ):
            raise InputError("table includes its totals. Leave out the last row and column.")
        if any(map(is_unlabelled, table.axes)):
            raise InputError("table has labels on one axis only. Label both, or pass .to_numpy() to go by position.")
        if levels is None and np.shape(weights) == counts.shape and not is_frame(weights):
            weights = type(table)(matrix("weights", weights), *table.axes)  # laid out as the table is
        rows, row_order = _axis("the table's rows", table.index)
        columns, column_order = _axis("its columns", table.columns)
        padded = np.pad(counts, (0, 1))
        return on_scales(padded[row_order[:, None], column_order], rows, columns, weights, levels, square)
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
    return on_scales(counts, rows, columns, weights, None, square, in_steps=True)


def _axis(name: str, axis: Any) -> tuple[Coded, Array]:
    """The categories of a labelled axis, and where each stands in it; -1 for an unused one that it leaves out."""
    labels = axis.tolist()
    if not axis.is_unique or axis.hasnans:
        raise InputError(f"{name} must have different labels, none missing, not {options.listing(labels)}.")
    ordered, numeric = (getattr(axis, "ordered", False), all(isinstance(label, int | float) for label in labels))
    scale = axis.categories.tolist() if ordered else sorted(labels) if numeric else labels
    return Coded(name, np.zeros(0), 0, scale, ordered or numeric), axis.get_indexer(scale)


def is_unlabelled(axis: Any) -> bool:
    """Whether an axis is absent, as in an array or a list, or is pandas' default count."""
    return (
        axis is None
        or callable(axis)
        or (type(axis).__name__ == "RangeIndex" and axis.name is None and axis.start == 0)
    )
