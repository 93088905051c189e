"""Categorical ratings by several raters, from wide or long input, as the distinct rows with their counts."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.about import About, Cells, Members, names_of
from pybridge.inputs.categories import Coded, Scale, encode, given_scale, own_scale, shared_scale
from pybridge.inputs.columns import Array, Column, Unchecked
from pybridge.inputs.contingency import on_scales
from pybridge.inputs.frames import gather
from pybridge.inputs.long_ratings import long_rows
from pybridge.inputs.ratings import rater_names, wide_columns
from pybridge.inputs.rows import counts_of
from pybridge.limits import MAX_INSTRUMENTS, MAX_RATING_CELLS

_FEW_PATTERNS = 1 << 16


@dataclass(slots=True)
class PanelRatings:
    """`codes` has a row per rater and a column per kind of subject: 0 for missing, and the levels from 1 on."""

    codes: Array
    people: Array
    raters: list[str]
    levels: list[Any]
    weights: Array
    about: About
    members: Callable[[], Members]
    notes: tuple[str, ...] = ()

    def cells(self) -> Cells:
        return Cells([self.people], lambda people: replace(self, people=people), self.members)


def read_panel(ratings: Any, data: Any, freq: Unchecked, weights: Any, levels: Any) -> PanelRatings:
    names, columns = wide_columns(ratings, data, freq, grouped=True)
    if len(names) > MAX_INSTRUMENTS:
        raise InputError(
            f"ratings has {len(names):,} columns, over the limit of {MAX_INSTRUMENTS}. Subjects go in rows."
        )
    people = counts_of(columns.pop("freq")) if "freq" in columns else None
    coded = {name: encode(own) for name, own in zip(names, columns.values(), strict=True) if not _is_empty(own)}
    panel = _panel(list(coded), list(coded.values()), people, weights, levels)
    if (data is None or ratings is None) and not isinstance(ratings, np.ndarray | list | tuple):
        _check_no_identifier(panel)
    idle = [name for name in names if name not in panel.raters]
    return replace(panel, notes=panel.notes + (f"Left out, for having rated nobody: {', '.join(idle)}.",) * bool(idle))


def _is_empty(column: Column) -> bool:
    values = column.values
    return len(values) > 0 and values[0] != values[0] and bool(np.isnan(values).all())


def _check_no_identifier(panel: PanelRatings) -> None:
    """Where every column is taken as a rater, one of patient numbers would ruin the result unseen."""
    used = [int(np.count_nonzero(np.bincount(own)[1:])) for own in panel.codes]
    for name, size in zip(panel.raters, used, strict=True):
        if size == panel.about.n >= max(2 * min(used), 6):
            raise InputError(f"Column {name!r} looks like an identifier. Name the raters' columns, beside data=.")


def read_long_panel(
    data: Any, subject: Unchecked, rater: Unchecked, score: Unchecked, weights: Any, levels: Any
) -> PanelRatings:
    wanted = {"score": score, "subject": subject, "rater": rater}
    columns = gather(data, wanted)
    rows = long_rows(columns)
    k, n = len(rows.raters), len(rows.subjects)
    if k > MAX_INSTRUMENTS or k * n > MAX_RATING_CELLS // 8:
        raise InputError(
            f"{n:,} subjects by {k:,} raters is over the limit of {MAX_INSTRUMENTS} raters and "
            f"{MAX_RATING_CELLS // 8:,} cells."
        )
    one, cells = encode(rows.score), rows.rater * n + rows.subject
    table = np.full(k * n, -1, np.int32)
    table[cells] = np.arange(len(cells))
    if (repeated := table[cells] != np.arange(len(cells))).any():
        row = repeated.argmax()
        raise InputError(
            f"Subject {rows.subjects[rows.subject[row]]!r} has two ratings from rater "
            f"{rows.raters[rows.rater[row]]!r}. Keep one or, to compare a rater's rounds, name each round as a rater."
        )
    table[cells] = one.values.astype(np.int64) - one.offset
    coded = [one._replace(values=own, offset=0) for own in table.reshape(k, n)]
    panel = _panel([str(name) for name in rows.raters], coded, None, weights, levels)
    return replace(panel, about=About(panel.about.n, rows.n_dropped, names_of(wanted)))


def _distinct_rows(coded: list[Coded], people: Array | None) -> tuple[list[Coded], Array, Callable[[], Array]]:
    """Each kind of row once, with its count, and a way to the kind of each row."""
    sizes, length = [len(one.labels) + 1 for one in coded], len(coded[0].values)
    if math.prod(sizes) > max(length, _FEW_PATTERNS):
        return coded, np.ones(length, np.int64) if people is None else people, lambda: np.arange(length)
    keys = np.zeros(length, np.int64)
    for one, size in zip(coded, sizes, strict=True):
        keys *= size
        np.add(keys, one.values, out=keys, dtype=np.int64, casting="unsafe")
        keys -= one.offset - 1
    counts = np.bincount(keys, people).astype(np.int64, copy=False)
    kinds = ((counts if people is None else np.bincount(keys)) > 0).nonzero()[0]
    rows = [one._replace(values=own, offset=1) for one, own in zip(coded, np.unravel_index(kinds, sizes), strict=True)]
    return rows, counts[kinds], lambda: kinds.searchsorted(keys)


def _scale(coded: list[Coded], levels: Any) -> Scale:
    used = [one.occurs() for one in coded]
    if levels is not None:
        occurring = [one.labels[i] for one, occurs in zip(coded, used, strict=True) for i in occurs.nonzero()[0]]
        return given_scale(levels, "ratings", list(dict.fromkeys(occurring)))
    if len({one.name for one in coded}) == 1:  # the long form has one column
        return own_scale(coded[0], np.any(used, axis=0))
    # The widest goes first, since two raters of few subjects may well have no category in common.
    scales = sorted(zip(coded, map(own_scale, coded, used), strict=True), key=lambda own: -len(own[1].levels))
    return shared_scale([one.name for one, _ in scales], [own for _, own in scales])


def _panel(names: list[str], coded: list[Coded], freq: Array | None, weights: Any, levels: Any) -> PanelRatings:
    if len(coded) < 2:
        raise InputError("No subject has two ratings.")
    coded, people, kind_of_row = _distinct_rows(coded, freq)
    counted = coded if freq is None else [one._replace(values=one.values[people > 0]) for one in coded]
    scale = _scale(counted, levels)
    if not scale.levels:
        raise InputError("No subject has two ratings.")
    # A pair's table settles the weights, so that they are the same as cohen_kappa's.
    whole = Coded("ratings", people, 0, scale.levels, scale.ordered)
    pair = on_scales(np.eye(len(scale.levels), dtype=np.int64), whole, whole, weights, levels, True)
    codes = np.empty((len(coded), len(people)), np.intp)
    for own, one in zip(codes, coded, strict=True):
        np.add(one.codes(pair.row_levels), 1, out=own)
    n_ratings = (codes > 0).sum(axis=0, dtype=np.int16) * (people > 0)
    if n_ratings.max() < 2:
        raise InputError("No subject has two ratings.")
    rated = n_ratings > 0
    n_dropped = int(people.dot(~rated))
    if not rated.all():
        codes, people = codes.compress(rated, axis=1), people[rated]
    active = codes.any(axis=1)
    raters = [name for name, own in zip(names, active, strict=True) if own]

    def members() -> Members:
        kinds = kind_of_row()
        kept = np.flatnonzero(rated[kinds])
        return Members(kept, (rated.cumsum() - 1)[kinds[kept]], None if freq is None else freq[kept])

    about = About(int(people.sum()), n_dropped, rater_names(raters))
    return PanelRatings(
        codes if active.all() else codes[active],
        people,
        raters,
        pair.row_levels,
        pair.weights,
        about,
        members,
        pair.notes,
    )
