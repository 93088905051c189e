"""The one pass over rows: distinct scores with a count per class."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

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
    def joined[T](count: Callable[[T], ScoreCounts], stretches: Sequence[T], most: int) -> ScoreCounts:
        """The counts of ascending stretches, which together have at `most` so many scores."""
        if len(stretches) == 1:
            return count(stretches[0])
        scores, controls, cases = np.empty(most), np.empty(most, np.int64), np.empty(most, np.int64)
        size = n0 = n1 = 0
        for part in map(count, stretches):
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

    def listed_cells(self) -> Array:
        """The places, among the controls and then the cases per score, that a resample keeps a number for."""
        people = np.concatenate([self.controls, self.cases])
        mostly_empty = 2 * len(self.scores) >= self.n0 + self.n1
        return np.flatnonzero(people) if mostly_empty else np.arange(len(people))

    def is_integer(self) -> bool:
        return all((self.scores[own] == np.floor(self.scores[own])).all() for own in blocks(len(self.scores)))


def tally(is_case: Array, scores: Array, freq: Array | None, low: float, high: float) -> ScoreCounts:
    if low.is_integer() and 0 <= high - low <= max(len(scores), 1024) and max(-low, high) < 2**53:
        counts = _tally_integers(is_case, scores, freq, int(low), int(high - low) + 1)
        if counts is not None:
            return counts
    scores = scores.astype(float, copy=False)
    if freq is None and (counts := _tally_by_sorting(is_case, scores, max(-low, high))):
        return counts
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


def _tally_by_sorting(is_case: Array, scores: Array, largest: float) -> ScoreCounts | None:
    """Sorting numbers is far faster than sorting positions, so the class rides in the lowest bit of its score.

    Scores that are scaled to under 2 have a bit to spare. None if that loses digits, some 300 powers of ten down.
    """
    unit, keys = 2.0 ** max(math.frexp(largest)[1] - 1, 0), np.empty(len(scores), np.int64)
    with np.errstate(under="ignore"):
        for rows in blocks(len(keys)):
            scaled = scores[rows] / unit + 0.0  # without -0.0
            if (scaled * unit != scores[rows]).any():
                return None
            np.bitwise_or(_ordered(scaled.view(np.int64)) << 1, is_case[rows], out=keys[rows])
    keys.sort()
    starts = [0, *keys.searchsorted(keys[BLOCK::BLOCK] & ~1), len(keys)]  # so that ties stay together
    stretches = [keys[start:stop] for start, stop in pairwise(starts) if start < stop]
    return ScoreCounts.joined(partial(_counted, unit=unit), stretches, len(keys))


def _ordered(bits: Array) -> Array:
    """The bits of floats as integers that are in the floats' order, and back."""
    return bits ^ (bits >> 63 & (2**63 - 1))


def _counted(keys: Array, unit: float) -> ScoreCounts:
    scores, cases = _ordered(keys >> 1).view(float) * unit, keys & 1
    n1, is_last = int(cases.sum()), np.append(scores[1:] != scores[:-1], True)
    if is_last.all():
        return ScoreCounts(scores, 1 - cases, cases, len(keys) - n1, n1)
    ends = is_last.nonzero()[0]
    cases = np.diff(cases.cumsum(out=cases)[ends], prepend=0)
    return ScoreCounts(scores[ends], np.diff(ends, prepend=-1) - cases, cases, len(keys) - n1, n1)
