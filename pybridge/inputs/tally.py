"""The one pass over rows: distinct scores with a count per class."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pybridge.inputs.columns import Array

_CHUNK = 1 << 15  # rows whose temporaries stay in the processor's cache


@dataclass(slots=True)
class ScoreCounts:
    """Ascending distinct scores, each held by someone, and the controls and cases who have them."""

    scores: Array
    controls: Array
    cases: Array
    n0: int
    n1: int

    @staticmethod
    def of(scores: Array, controls: Array, cases: Array) -> ScoreCounts:
        """From counts in which some scores may have nobody."""
        held = (controls + cases).nonzero()[0]
        return ScoreCounts(scores[held], controls[held], cases[held], int(controls.sum()), int(cases.sum()))

    def oriented(self, direction: str) -> ScoreCounts:
        """Mirrored if need be, so that cases are the high end."""
        if direction == "<":
            return self
        return ScoreCounts(-self.scores[::-1], self.controls[::-1], self.cases[::-1], self.n0, self.n1)

    def without_rows(self) -> ScoreCounts:
        """The counts alone, which is all that a result may keep of a sample."""
        return ScoreCounts(self.scores, self.controls, self.cases, self.n0, self.n1)

    def is_integer(self) -> bool:
        return bool((self.scores == np.floor(self.scores)).all())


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
    cells = cells.astype(np.int64, copy=False)
    return ScoreCounts.of(scores, cells[::2], cells[1::2])


def _tally_integers(is_case: Array, scores: Array, freq: Array | None, low: int, width: int) -> ScoreCounts | None:
    """Counts by binning, or None once a score turns out to be fractional."""
    cells = np.zeros(2 * width)
    step = max(_CHUNK, 4 * width)
    for start in range(0, len(scores), step):
        rows = slice(start, start + step)
        keys = scores[rows].astype(np.intp)
        if scores.dtype.kind == "f" and (keys != scores[rows]).any():
            return None
        if low:
            keys -= low
        keys += keys
        keys += is_case[rows]
        cells += np.bincount(keys, None if freq is None else freq[rows], 2 * width)
    return _from_cells(np.arange(width, dtype=float) + low, cells)


def _tally_by_sorting(is_case: Array, scores: Array) -> ScoreCounts:
    # Sorting values is far faster than sorting positions, and a stable sort merges two sorted runs in one pass.
    n1 = int(np.count_nonzero(is_case))
    n0 = len(scores) - n1
    runs = np.empty(len(scores))
    scores.compress(~is_case, out=runs[:n0])
    scores.compress(is_case, out=runs[n0:])
    runs[:n0].sort()
    runs[n0:].sort()
    order = runs.argsort(kind="stable")
    runs = runs.take(order)
    cases = np.greater_equal(order, n0, out=order)
    is_last = np.append(runs[1:] != runs[:-1], True)
    if is_last.all():
        return ScoreCounts(runs, 1 - cases, cases, n0, n1)
    ends = is_last.nonzero()[0]
    cases = np.diff(cases.cumsum(out=cases)[ends], prepend=0)
    return ScoreCounts(runs[ends], np.diff(ends, prepend=-1) - cases, cases, n0, n1)
