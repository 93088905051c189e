"""Columns whose values name something: a subject, a site, a category."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.columns import Array, Column
from pybridge.limits import MAX_GROUPS


def label_codes(column: Column) -> tuple[Array, list[Any]]:
    """Codes from 0 and the labels that occur, in their own order, for a column without missing values."""
    values = column.values
    if values.dtype.kind in "iu" and int(values.max()) - int(values.min()) <= 4 * len(values):
        low = values.min()
        offsets = values.astype(np.intp) - int(low)
        occurs = np.bincount(offsets) > 0
        distinct, codes = occurs.nonzero()[0] + int(low), (occurs.cumsum() - 1).take(offsets)
    else:
        distinct, codes = np.unique(values, return_inverse=True)
    if column.levels is None:
        return codes, plain_numbers(distinct)
    labels = [column.levels[code] for code in distinct.tolist()]
    if column.ordered or column.categorical:
        return codes, labels
    order = sorted(range(len(labels)), key=lambda code: sort_key(labels[code]))
    return np.argsort(order).take(codes), [labels[code] for code in order]


def plain_numbers(values: Array) -> list[Any]:
    """Whole numbers as integers, which a missing value elsewhere in the column had made floats."""
    if values.dtype.kind == "f" and (np.abs(values) < 2**53).all() and (values == np.floor(values)).all():
        values = values.astype(np.int64)
    return values.tolist()


def sort_key(label: Any) -> tuple[bool, Any]:
    """Numbers as numbers, before all else as text."""
    return (False, label) if isinstance(label, int | float) else (True, str(label))


def group_rows(column: Column) -> dict[Any, Array]:
    """The positions of each group's rows. A row without a group is in none."""
    missing = column.missing()
    present = np.arange(len(column.values)) if missing is None else np.flatnonzero(~missing)
    if not len(present):
        raise InputError(f"No row has a value for {column.name}.")
    codes, labels = label_codes(column.take(present))
    if len(labels) > MAX_GROUPS:
        raise InputError(f"{column.name} has {len(labels):,} groups, over the limit of {MAX_GROUPS:,}.")
    order = present.take(codes.astype(np.int16).argsort(kind="stable"))
    return dict(zip(labels, np.split(order, np.bincount(codes).cumsum()[:-1]), strict=True))
