"""Areas under ROC curves with DeLong's covariances, from each person's place among the other class."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pybridge.cutpoints.area import placement_variances
from pybridge.cutpoints.counts import auc
from pybridge.inputs.blocks import BLOCK, blocks
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts


@dataclass
class Areas:
    """Some areas, each with its numbers of controls and cases, and the independent sources of their error.

    A source is one class of one sample: its number of people, and a matrix that, times its transpose, is its part of
    the covariance. Markers that are nearly alike cancel in these matrices, where their covariances would not.
    """

    auc: Array
    n0: Array
    n1: Array
    sources: list[tuple[int, Array]]
    paired: bool

    @cached_property
    def covariance(self) -> Array:
        return np.sum([gram(root) for _, root in self.sources], axis=0)

    @cached_property
    def contrast_parts(self) -> list[tuple[int, Array]]:
        """Each source's people, and its part of the covariance of the later areas less the first."""
        return [
            (n, np.sum([gram(root[1:, own] - root[0, own]) for own in blocks(root.shape[1], len(root))], axis=0))
            for n, root in self.sources
        ]

    def take(self, chosen: Sequence[int]) -> Areas:
        rows = list(chosen)
        if rows == list(range(len(self.auc))):
            return self
        sources = self.sources if self.paired else [self.sources[2 * row + side] for row in rows for side in (0, 1)]
        return Areas(self.auc[rows], self.n0[rows], self.n1[rows], [(n, x[rows]) for n, x in sources], self.paired)


def gram(root: Array) -> Array:
    """A matrix times its transpose. For a few long rows, products of pairs are faster than BLAS's general product."""
    return root @ root.T if len(root) > 3 else np.array([[a.dot(b) for b in root] for a in root])


def ranking(scores: Array) -> tuple[Array, Array]:
    """The rows in ascending order, and which of them is the last with its score.

    Sorting numbers is several times faster than sorting positions, so each row's position rides in the low bits of its
    rounded score. The rows that round alike are then put in order by their true scores.
    """
    bits, low = len(scores).bit_length(), scores.min()
    width, keys, is_last = (scores.max() - low) or 1, np.empty(len(scores), np.int64), np.ones(len(scores), bool)
    for own in blocks(len(keys)):
        rounded = ((scores[own] - low) / width * 2.0 ** (62 - bits)).astype(np.int64)
        np.bitwise_or(rounded << bits, np.arange(own.start, own.stop), out=keys[own])
    keys.sort()
    for own in blocks(len(keys) - 1):
        is_last[own] = keys[own] ^ keys[1:][own] >= 1 << bits
    order = np.bitwise_and(keys, (1 << bits) - 1, out=keys)
    for own in _stretches(is_last):
        rows, closing = order[own], is_last[own]
        alike = np.flatnonzero(~(closing & np.append(True, closing[:-1])))
        values = scores.take(rows.take(alike))
        if (values[1:] < values[:-1]).any():
            exact = values.argsort()
            rows[alike], values = rows.take(alike.take(exact)), values.take(exact)
        closing[alike[:-1]] = values[1:] != values[:-1]
    return order, is_last


def _stretches(is_last: Array) -> Iterator[slice]:
    """Blocks that keep ties together."""
    start = 0
    while start < len(is_last):
        stop = min(start + BLOCK, len(is_last))
        stop += int(is_last[stop - 1 :].argmax())
        yield slice(start, stop)
        start = stop


def _to_concordances(scores: Array, people: Array | None, first_case: int, n1: int) -> int:
    """Overwrite each score with twice the people of the other class with whom it is in order; a tie counts half.

    The controls come first. Returns the sum over the cases.
    """
    order, is_last = ranking(scores)
    controls_before = cases_before = wins = 0
    for own in _stretches(is_last):
        rows, closing = order[own], is_last[own]
        is_case = rows >= first_case
        cases = is_case.astype(np.int64) if people is None else is_case * people.take(rows)
        controls = (1 if people is None else people.take(rows)) - cases
        # For a case, the controls below it; for a control, the cases above it.
        below = _doubled_below(controls, closing) + 2 * controls_before
        above = 2 * (n1 - cases_before) - _doubled_below(cases, closing)
        scores[rows] = (above + is_case * (below - above)).astype(float)
        wins += int(below.dot(cases))
        controls_before += int(controls.sum())
        cases_before += int(cases.sum())
    return wins


def _doubled_below(people: Array, is_last: Array) -> Array:
    """For each row that has nobody itself, twice the people below it, and once those who tie with it."""
    upto = people.cumsum()
    if is_last.all():
        return upto + upto
    ends = is_last.nonzero()[0]
    through = upto.take(ends)
    return (through + np.append(0, through[:-1])).repeat(np.diff(ends, prepend=-1))


def _split_by_class(is_case: Array, values: Array, controls: Array, cases: Array) -> None:
    """Fill `controls` and `cases` with their values."""
    for rows in blocks(len(values)):
        of_controls, of_cases = values[rows].compress(~is_case[rows]), values[rows].compress(is_case[rows])
        controls[: len(of_controls)], cases[: len(of_cases)] = of_controls, of_cases
        controls, cases = controls[len(of_controls) :], cases[len(of_cases) :]


def paired_areas(
    is_case: Array, markers: Sequence[Array], freq: Array | None, directions: Sequence[str]
) -> tuple[Areas, list[str]]:
    """The areas of markers of the same people, and the direction that each was taken in."""
    first_case = len(is_case) - int(np.count_nonzero(is_case))
    sides = slice(first_case), slice(first_case, None)
    people = None if freq is None else np.concatenate([freq[~is_case], freq[is_case]])
    n0, n1 = sizes = [len(is_case[side]) if people is None else int(people[side].sum()) for side in sides]
    roots, pairs, areas, taken = np.empty((len(markers), len(is_case))), 2 * n0 * n1, [], []
    for root, scores, given in zip(roots, markers, directions, strict=True):
        _split_by_class(is_case, scores, *(root[side] for side in sides))
        wins = _to_concordances(root, people, first_case, n1)
        taken.append(given if given != "auto" else "<" if 2 * wins >= pairs else ">")
        wins = wins if taken[-1] == "<" else pairs - wins
        areas.append(wins / pairs)
        for side, n, other in zip(sides, sizes, sizes[::-1], strict=True):
            own = root[side]
            if taken[-1] == ">":
                np.subtract(2 * other, own, out=own)
            own -= wins / n
            own *= 1 / (2 * other * math.sqrt(n * (n - 1))) if n > 1 else math.nan
    if people is not None:
        roots *= np.sqrt(people)
    sources = [(n, roots[:, side]) for n, side in zip(sizes, sides, strict=True)]
    return Areas(np.array(areas), np.full(len(areas), float(n0)), np.full(len(areas), float(n1)), sources, True), taken


def independent_areas(groups: Sequence[ScoreCounts], direction: str) -> Areas:
    """The areas of one marker in groups of different people."""
    sources = []
    for row, group in enumerate(groups):
        for n, variance in zip((group.n0, group.n1), placement_variances(group), strict=True):
            root = np.zeros((len(groups), 1))
            root[row] = math.sqrt(variance)
            sources.append((n, root))
    n0, n1 = np.array([(group.n0, group.n1) for group in groups], float).T
    return Areas(np.array([auc(group, direction) for group in groups]), n0, n1, sources, False)
