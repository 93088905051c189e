"""Ratings in long form, a row each: few of many raters per subject, or several ratings by one rater."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.about import About, Cells, names_of
from pybridge.inputs.columns import Array, Column, Unchecked
from pybridge.inputs.frames import gather
from pybridge.inputs.labels import label_codes
from pybridge.inputs.ratings import Ratings, check_design, checked_ratings
from pybridge.inputs.rows import check_range, complete_rows
from pybridge.limits import MAX_RATING_CELLS

SPARSE = 8  # cells per rating, beyond which a list of the ratings is smaller than their table


class LongRows(NamedTuple):
    """The rows that have a subject, a rater and a score; the first two as positions among their labels."""

    subject: Array
    rater: Array
    score: Column
    subjects: list[Any]
    raters: list[Any]
    n_dropped: int  # the subjects without any rating, and the rows that name no subject


def long_rows(columns: Mapping[str, Column]) -> LongRows:
    rows = complete_rows(columns)
    (subject, subjects), (rater, raters) = (label_codes(rows.columns[name]) for name in ("subject", "rater"))
    n_dropped = 0
    if rows.n_dropped:
        named = complete_rows({"subject": columns["subject"]})
        n_dropped = named.n_dropped + len(label_codes(named.columns["subject"])[1]) - len(subjects)
    return LongRows(subject, rater, rows.columns["score"], subjects, raters, n_dropped)


@dataclass(slots=True)
class RatedCells:
    """An entry for each subject and rater who met, in the order of the subjects."""

    subject: Array
    rater: Array
    mean: Array
    count: Array
    square: Array  # the sum of squares about the mean
    raters: list[str]
    n_dropped: int = 0
    names: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return int(self.subject[-1]) + 1, len(self.raters)

    @property
    def about(self) -> About:
        return About(self.shape[0], self.n_dropped, self.names)

    @property
    def n_compared(self) -> int:
        return int(np.count_nonzero(np.bincount(self.subject, self.count) > 1))

    def table(self) -> Array:
        """The means, with a row per subject and NaN for missing."""
        n, k = self.shape
        if n * k > MAX_RATING_CELLS:
            raise InputError(f"{n:,} subjects by {k:,} raters is over the limit of {MAX_RATING_CELLS:,} cells.")
        table = np.full((n, k), np.nan)
        table[self.subject, self.rater] = self.mean
        return table

    def cells(self) -> Cells:
        return Cells([np.ones(self.shape[0], np.intp)], self.with_subjects)

    def with_subjects(self, copies: Array) -> RatedCells:
        """With each subject so many times, and checked."""
        sizes = np.bincount(self.subject)
        starts, sizes = (sizes.cumsum() - sizes).repeat(copies), sizes.repeat(copies)
        subject = np.arange(len(sizes)).repeat(sizes)
        rows = np.arange(len(subject)) + (starts - (sizes.cumsum() - sizes))[subject]
        active, rater = np.unique(self.rater[rows], return_inverse=True)
        check_design(len(sizes), len(active), len(rows))
        raters = [self.raters[j] for j in active]
        return RatedCells(subject, rater, self.mean[rows], self.count[rows], self.square[rows], raters)


def read_long(
    data: Any, subject: Unchecked, rater: Unchecked, score: Unchecked, complete_only: bool
) -> Ratings | RatedCells:
    wanted = {"score": score, "subject": subject, "rater": rater}
    columns = gather(data, wanted)
    rows = long_rows(columns | {"score": columns["score"].numeric()})
    n, k, raters = len(rows.subjects), len(rows.raters), [str(label) for label in rows.raters]
    keys, scores, n_dropped = rows.subject * k + rows.rater, rows.score.values.astype(float, copy=False), rows.n_dropped
    del rows  # as large as the input
    ratings: Ratings | RatedCells
    if n * k <= SPARSE * len(keys) and np.bincount(keys).max() == 1:
        table = np.full(n * k, np.nan)
        table[keys] = scores
        ratings = checked_ratings(table.reshape(n, k), raters, complete_only)
    else:
        ratings = _cells(keys, scores, raters, complete_only)
    return replace(ratings, n_dropped=ratings.n_dropped + n_dropped, names=names_of(wanted))


def _cells(keys: Array, scores: Array, raters: list[str], complete_only: bool) -> RatedCells:
    check_range("ratings", scores)
    order = keys.argsort(kind="stable")
    keys, scores = keys.take(order), scores.take(order)
    del order
    is_first = np.append(True, keys[1:] != keys[:-1])
    if is_first.all():
        summary = scores, np.broadcast_to(1, len(keys)), np.broadcast_to(0.0, len(keys))
    elif len(raters) == 1:
        raise InputError("All ratings are by one rater. For that rater's reliability, pass the occasion as the rater.")
    else:
        keys, summary = keys[is_first], _summarised(scores, is_first.nonzero()[0])
    subject, rater = np.divmod(keys, len(raters))
    cells = RatedCells(subject, rater, *summary, raters)
    if complete_only:
        complete = np.bincount(cells.subject) == len(raters)
        return replace(cells.with_subjects(complete.astype(np.intp)), n_dropped=int((~complete).sum()))
    check_design(*cells.shape, len(keys))
    return cells


def _summarised(scores: Array, starts: Array) -> tuple[Array, Array, Array]:
    """The mean, the length and the sum of squares of each run of scores."""
    count, first = np.diff(starts, append=len(scores)), scores.take(starts)
    offsets = scores - first.repeat(count)  # so that equal repeats have no spread, not even from rounding
    shift = np.add.reduceat(offsets, starts) / count
    offsets -= shift.repeat(count)
    return first + shift, count, np.add.reduceat(offsets**2, starts)
