"""Categorical ratings by several raters, from wide or long input, as the distinct rows with their counts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.about import About, Cells, Members, names_of
from pybridge.inputs.categories import Coded, Scale, encode, given_scale, own_scale, shared_scale, whole_numbers
from pybridge.inputs.columns import Array, Column, Unchecked
from pybridge.inputs.contingency import on_scales
from pybridge.inputs.frames import gather
from pybridge.inputs.long_ratings import long_rows
from pybridge.inputs.patterns import by_rater_and_code, distinct_rows
from pybridge.inputs.ratings import rater_names, wide_columns
from pybridge.inputs.rows import counts_of
from pybridge.limits import MAX_INSTRUMENTS, MAX_RATING_CELLS


@dataclass(slots=True)
class PanelRatings:
    """`codes` has a row per rater and a column per kind of subject: 0 for missing, and the levels from 1 on."""

    codes: Array
    people: Array
    counts: Array  # by rater and code
    raters: list[str]
    levels: list[Any]
    weights: Array
    about: About
    members: Callable[[], Members]
    notes: tuple[str, ...] = ()

    def cells(self) -> Cells:
        def rebuild(people: Array) -> PanelRatings:
            return replace(self, people=people, counts=by_rater_and_code(self.codes, people, len(self.levels) + 1))

        return Cells([self.people], rebuild, self.members)


def read_panel(ratings: Any, data: Any, freq: Unchecked, weights: Any, levels: Any) -> PanelRatings:
    if data is None and freq is None and (coded := _coded_at_once(ratings)):
        names = kept = [str(number) for number in range(1, len(coded) + 1)]
        people = None
    else:
        names, columns = wide_columns(ratings, data, freq, grouped=True)
        if len(names) > MAX_INSTRUMENTS:
            raise InputError(
                f"ratings has {len(names):,} columns, over the limit of {MAX_INSTRUMENTS}. Subjects go in rows."
            )
        people = counts_of(columns.pop("freq")) if "freq" in columns else None
        filled = {name: own for name, own in zip(names, columns.values(), strict=True) if not _is_empty(own)}
        kept, coded = list(filled), list(map(encode, filled.values()))
    panel = _panel(kept, coded, people, weights, levels)
    if (data is None or ratings is None) and not isinstance(ratings, np.ndarray | list | tuple):
        _check_no_identifier(panel)
    if idle := [name for name in names if name not in panel.raters]:
        panel.notes += (f"Left out, for having rated nobody: {', '.join(idle)}.",)
    return panel


def _coded_at_once(table: Any) -> list[Coded] | None:
    """The columns of an array of whole numbers. Other input, and whatever may be wrong, is read column by column."""
    if type(table) is not np.ndarray or table.ndim != 2 or table.dtype.char not in "dbhilqBHILQ":
        return None
    if not (len(table) and 2 <= table.shape[1] <= MAX_INSTRUMENTS and (one := whole_numbers("ratings", table, {}))):
        return None
    return [Coded(f"rater {number}", own, one.offset, one.labels, False) for number, own in enumerate(one.values.T, 1)]


def _is_empty(column: Column) -> bool:
    values = column.values
    return len(values) > 0 and values[0] != values[0] and bool(np.isnan(values).all())


def _check_no_identifier(panel: PanelRatings) -> None:
    """Where every column is taken as a rater, one of patient numbers would ruin the result unseen."""
    used = (panel.counts > 0).sum(axis=1).tolist()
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


def _scale(coded: list[Coded], used: Array, levels: Any) -> Scale:
    if levels is not None:
        occurring = [one.labels[i] for one, own in zip(coded, used, strict=True) for i in own.nonzero()[0]]
        return given_scale(levels, "ratings", list(dict.fromkeys(occurring)))
    if coded[0].name == coded[1].name:  # the long form has one column
        return own_scale(coded[0], used.any(axis=0))
    if all(one.labels is coded[0].labels for one in coded) and used.all():  # so there is nothing to reconcile
        return own_scale(coded[0], used[0])
    scales = [(one.name, own_scale(one, own[: len(one.labels)])) for one, own in zip(coded, used, strict=True)]
    # The widest goes first, since two raters of few subjects may well have no category in common.
    return shared_scale(*zip(*sorted(scales, key=lambda own: -len(own[1].levels)), strict=True))


def _weighted(scale: Scale, weights: Any, levels: Any) -> tuple[list[Any], Array, tuple[str, ...]]:
    """The levels, their weights and any notes. A pair's table settles them, so that they are cohen_kappa's."""
    same = np.eye(len(scale.levels))
    if weights is None:
        return scale.levels, same, ()
    whole = Coded("ratings", same, 0, scale.levels, scale.ordered)
    pair = on_scales(same.astype(np.int64), whole, whole, weights, levels, True)
    return pair.row_levels, pair.weights, pair.notes


def _panel(names: list[str], coded: list[Coded], freq: Array | None, weights: Any, levels: Any) -> PanelRatings:
    if len(coded) < 2:
        raise InputError("No subject has two ratings.")
    codes, people, kind_of_row = distinct_rows(coded, freq)
    counts = by_rater_and_code(codes, people, max([len(one.labels) for one in coded]) + 1)
    scale = _scale(coded, counts[:, 1:] > 0, levels)
    rated, n_dropped = codes.any(axis=0), 0
    if freq is not None:
        rated &= people > 0
    if np.count_nonzero(rated) < len(rated):
        n_dropped, codes, people = int(people.dot(~rated)), codes.compress(rated, axis=1), people[rated]
    n, totals = int(people.sum()), counts.sum(axis=1).tolist()
    if sum(totals) == n:
        raise InputError("No subject has two ratings.")
    levels, weights, notes = _weighted(scale, weights, levels)
    if recoded := [rater for rater, one in enumerate(coded) if one.labels != levels]:
        for rater in recoded:
            codes[rater] = (coded[rater].positions(levels) + 1).take(codes[rater])
        counts = by_rater_and_code(codes, people, len(levels) + 1)
    if not all(totals):
        active = np.flatnonzero(totals)
        codes, counts, names = codes[active], counts[active], [names[rater] for rater in active]

    def members() -> Members:
        kinds = kind_of_row()
        kept = np.flatnonzero(rated[kinds])
        return Members(kept, (rated.cumsum() - 1)[kinds[kept]], None if freq is None else freq[kept])

    about = About(n, n_dropped, rater_names(names))
    return PanelRatings(codes, people, counts, names, levels, weights, about, members, notes)
