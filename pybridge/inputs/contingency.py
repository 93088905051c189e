"""Two instruments' ratings as a table of counts, with the weight of agreement in each cell."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.about import About, Cells, Members
from pybridge.inputs.blocks import blocks
from pybridge.inputs.categories import Coded, given_scale, own_scale, shared_scale
from pybridge.inputs.columns import Array
from pybridge.inputs.weights import agreement_weights, is_frame, matrix, places_of


@dataclass(slots=True)
class Contingency:
    counts: Array
    row_levels: list[Any]
    column_levels: list[Any]
    weights: Array
    n_dropped: int = 0
    rows: tuple[Coded, Coded, Array | None] | None = None  # the ratings and their frequencies, if there are any
    names: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    gaps: Mapping[str, int] = field(default_factory=dict)
    reading: tuple[str, ...] = ()

    @property
    def about(self) -> About:
        return About(int(self.counts.sum()), self.n_dropped, self.names, gaps=self.gaps, reading=self.reading)

    def cells(self) -> Cells:
        def rebuild(people: Array) -> Contingency:
            return replace(self, counts=people.reshape(self.counts.shape))

        return Cells([self.counts.ravel()], rebuild, self.rows and partial(self._members, *self.rows))

    def _members(self, a: Coded, b: Coded, freq: Array | None) -> Members:
        rows, columns = a.codes(self.row_levels), b.codes(self.column_levels)
        kept = np.flatnonzero((rows >= 0) & (columns >= 0))
        return Members(kept, (rows * len(self.column_levels) + columns)[kept], None if freq is None else freq[kept])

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
    about: About
    whole: Contingency | None = None  # the one pair's table over all its groups
    notes: tuple[str, ...] = ()

    def cells(self) -> Cells:
        raise InputError("bootstrap takes one pair of instruments, without groups.")


def _joint_counts(a: Coded, b: Coded, freq: Array | None) -> Array:
    """Counts by label, with a first row and column for missing."""
    height, width = len(a.labels) + 1, len(b.labels) + 1
    cells = np.zeros(height * width, np.int64)
    for rows in blocks(len(a.values)):
        keys = np.multiply(a.values[rows], width, dtype=np.intp, casting="unsafe")
        np.add(keys, b.values[rows], out=keys, dtype=np.intp, casting="unsafe")
        keys += (1 - a.offset) * width + 1 - b.offset
        np.add.at(cells, keys, 1 if freq is None else freq[rows])
    return cells.reshape(height, width)


def _arrange(counts: Array, a: Coded, b: Coded, row_levels: list[Any], column_levels: list[Any]) -> Array:
    if a.labels == row_levels and b.labels == column_levels:
        return counts
    arranged = np.zeros((len(row_levels) + 1, len(column_levels) + 1), np.int64)
    arranged[a.positions(row_levels)[1:, None], b.positions(column_levels)[1:]] = counts
    return arranged[:-1, :-1]  # unused labels landed in the spare last row and column


def cross(a: Coded, b: Coded, freq: Array | None, weights: Any, levels: Any, square: bool) -> Contingency:
    """The table of two columns of ratings."""
    joint = _joint_counts(a, b, freq)
    if not joint[1:, 1:].any():
        raise InputError(f"No row has a value for {a.name} and {b.name}.")
    table = on_scales(joint[1:, 1:], a, b, weights, levels, square)
    table.n_dropped, table.rows = int(joint.sum() - table.counts.sum()), (a, b, freq)
    if table.n_dropped:
        table.gaps = {role: int(n) for role, n in (("a", joint[0].sum()), ("b", joint[:, 0].sum())) if n}
    return table


def on_scales(
    counts: Array, a: Coded, b: Coded, weights: Any, levels: Any, square: bool, in_steps: bool = False
) -> Contingency:
    """With `in_steps`, as with `levels`, categories that are numbers count by their order and not by their values."""
    used = counts.any(axis=1), counts.any(axis=0)
    if isinstance(weights, str):
        weights = options.choice("weights", weights, ("linear", "quadratic"))
    elif weights is not None and not is_frame(weights):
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
    if is_frame(weights):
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
        scales = [shared_scale((a.name, b.name), scales)] * 2
    rows, columns = scales
    in_steps = in_steps or levels is not None
    steps = np.diff(places_of(rows.levels)) if isinstance(weights, str) and not in_steps else np.zeros(0)
    uneven = f"Weights follow the uneven steps between {options.listing(rows.levels)}. For equal steps, pass levels."
    return Contingency(
        _arrange(counts, a, b, rows.levels, columns.levels),
        rows.levels,
        columns.levels,
        agreement_weights(weights, rows, columns, square, in_steps),
        notes=(uneven,) if len(steps) and np.ptp(steps) > 1e-9 * np.abs(steps).max() else (),
    )


def per_instrument(levels: Any) -> bool:
    return levels is not None and len(levels) == 2 and all(isinstance(own, list | tuple | range) for own in levels)
