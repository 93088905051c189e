"""The one pass over rows: distinct scores with a count per class."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from pybridge.inputs.blocks import BLOCK, blocks, running
from pybridge.inputs.columns import Array


@dataclass(slots=True)
class ScoreCounts:
    """Ascending distinct scores, each held by someone, and the controls and cases who have them."""

    scores: Array
    controls: Array
    cases: Array
    n0: int
    n1: int
    _wins: int | None = field(default=None, init=False, repr=False, compare=False)

    @staticmethod
    def of(scores: Array, controls: Array, cases: Array) -> ScoreCounts:
        """From counts in which some scores may have nobody."""
        held = (controls + cases > 0).nonzero()[0]
        return ScoreCounts(scores[held], controls[held], cases[held], int(controls.sum()), int(cases.sum()))

    @staticmethod
    def joined(parts: Iterable[ScoreCounts], most: int) -> ScoreCounts:
        """From ascending stretches, which together have at `most` so many scores."""
        scores, controls, cases = np.empty(most), np.empty(most, np.int64), np.empty(most, np.int64)
        size = n0 = n1 = 0
        for part in parts:
            own = slice(size, size + len(part.scores))
            scores[own], controls[own], cases[own] = part.scores, part.controls, part.cases
            size, n0, n1 = own.stop, n0 + part.n0, n1 + part.n1
        for column in (scores, controls, cases):
            column.resize(size, refcheck=False)
        return ScoreCounts(scores, controls, cases, n0, n1)

    def part(self, span: slice) -> ScoreCounts:
        controls, cases = self.controls[span], self.cases[span]
        return ScoreCounts(self.scores[span], controls, cases, int(controls.sum()), int(cases.sum()))

    def doubled_wins(self, direction: str = "<") -> int:
        """Twice the number of pairs in which the case scores higher or, for ">", lower. A tie counts half."""
        if self._wins is None:
            up_to = sum(int(self.cases[rows].dot(controls)) for rows, controls in running(self.controls))
            self._wins = 2 * up_to - int(self.cases.dot(self.controls))
        return self._wins if direction == "<" else 2 * self.n0 * self.n1 - self._wins

    def oriented(self, direction: str) -> ScoreCounts:
        """Mirrored if need be, so that cases are the high end."""
        if direction == "<":
            return self
        return ScoreCounts(-self.scores[::-1], self.controls[::-1], self.cases[::-1], self.n0, self.n1)

    def without_rows(self) -> ScoreCounts:
        """The counts alone, which is all that a result may keep of a sample."""
        return ScoreCounts(self.scores, self.controls, self.cases, self.n0, self.n1)

    def is_integer(self) -> bool:
        return all((self.scores[own] == np.floor(self.scores[own])).all() for own in blocks(len(self.scores)))


def tally(is_case: Array, scores: Array, freq: Array | None, low: float, high: float) -> ScoreCounts:
    if low.is_integer() and 0 <= high - low <= max(len(scores), 1024) and max(-low, high) < 2**53:
        counts = _tally_integers(is_case, scores, freq, int(low), int(high - low) + 1)
        if counts is not None:
            return counts
    scores = scores.astype(float, copy=False)
    if freq is None:
        return _tally_by_sorting(is_case, scores)
    distinct, position = np.unique(scores, return_inverse=True)
    return _from_cells(distinct, np.bincount(2 * position + is_case, freq, 2 * len(distinct)))


def _from_cells(scores: Array, cells: Array) -> ScoreCounts:
    return ScoreCounts.of(scores, *cells.astype(np.int64, copy=False).reshape(-1, 2).T)


def _tally_integers(is_case: Array, scores: Array, freq: Array | None, low: int, width: int) -> ScoreCounts | None:
    """Counts by binning, or None once a score turns out to be fractional."""
    cells, narrow = np.zeros(2 * width, np.int64), np.min_scalar_type(-2 * (abs(low) + width))
    for rows in blocks(len(scores)):
        keys = scores[rows].astype(narrow)
        if scores.dtype.kind == "f" and (keys != scores[rows]).any():
            return None
        if low:
            keys -= low
        keys += keys
        keys += is_case[rows].view(np.int8)
        np.add.at(cells, keys.astype(np.intp), 1 if freq is None else freq[rows])
    return _from_cells(np.arange(width, dtype=float) + low, cells)


def split_by_class(is_case: Array, values: Array, controls: Array, cases: Array) -> None:
    """Fill `controls` and `cases` with their values."""
    for rows in blocks(len(values)):
        of_controls, of_cases = values[rows].compress(~is_case[rows]), values[rows].compress(is_case[rows])
        controls[: len(of_controls)], cases[: len(of_cases)] = of_controls, of_cases
        controls, cases = controls[len(of_controls) :], cases[len(of_cases) :]


def _tally_by_sorting(is_case: Array, scores: Array) -> ScoreCounts:
    """Sorting values is far faster than sorting positions, so each class is sorted alone, and the two are merged."""
    n1 = int(np.count_nonzero(is_case))
    classes = np.empty(len(scores) - n1), np.empty(n1)
    split_by_class(is_case, scores, *classes)
    for own in classes:
        own.sort()
    if len(scores) <= BLOCK:
        return _merged(*classes)
    edges = np.unique(np.concatenate([own[:: BLOCK // 2] for own in classes]))[1:]
    stretches = (np.split(own, own.searchsorted(edges)) for own in classes)
    return ScoreCounts.joined(map(_merged, *stretches), len(scores))


def _merged(of_controls: Array, of_cases: Array) -> ScoreCounts:
    runs, n0, n1 = np.concatenate([of_controls, of_cases]), len(of_controls), len(of_cases)
    order = runs.argsort(kind="stable")  # which merges two sorted runs in one pass
    runs = runs.take(order)
    cases = np.greater_equal(order, n0, out=order)
    is_last = np.append(runs[1:] != runs[:-1], True)
    if is_last.all():
        return ScoreCounts(runs, 1 - cases, cases, n0, n1)
    ends = is_last.nonzero()[0]
    cases = np.diff(cases.cumsum(out=cases)[ends], prepend=0)
    return ScoreCounts(runs[ends], np.diff(ends, prepend=-1) - cases, cases, n0, n1)
