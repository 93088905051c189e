"""Areas under ROC curves with DeLong's covariances, from each person's place among the other class."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pybridge.cutpoints.area import placement_variance
from pybridge.cutpoints.counts import auc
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
    keys = ((scores - low) / ((scores.max() - low) or 1) * 2.0 ** (62 - bits)).astype(np.int64)
    keys <<= bits
    keys |= np.arange(len(keys))
    keys.sort()
    order = keys & ((1 << bits) - 1)
    keys >>= bits
    is_last = np.append(keys[1:] != keys[:-1], True)
    del keys
    alike = np.flatnonzero(~(is_last & np.append(True, is_last[:-1])))
    values = scores.take(order.take(alike))
    if (values[1:] < values[:-1]).any():
        exact = values.argsort()
        order[alike], values = order.take(alike.take(exact)), values.take(exact)
    is_last[alike[:-1]] = values[1:] != values[:-1]
    return order, is_last


def concordances(is_case: Array, scores: Array, freq: Array | None, n1: int) -> Array:
    """Per row, twice the number of people of the other class with whom it is in order; a tie counts half."""
    order, is_last = ranking(scores)
    is_case = is_case.take(order)
    people: Any = 1 if freq is None else freq.take(order)
    cases_upto: Array = (is_case if freq is None else is_case * people).cumsum()
    controls_upto: Array = (np.arange(1, len(order) + 1) if freq is None else np.cumsum(people)) - cases_upto
    for upto in (cases_upto, controls_upto):
        if is_last.all():
            upto += upto
        else:
            ends = is_last.nonzero()[0]
            through = upto.take(ends)
            upto[:] = (through + np.append(0, through[:-1])).repeat(np.diff(ends, prepend=-1))
    # For a case, the controls below it; for a control, the cases above it.
    np.subtract(2 * n1, cases_upto, out=cases_upto)
    controls_upto -= cases_upto
    controls_upto *= is_case
    controls_upto += cases_upto
    cases_upto[order] = controls_upto
    return cases_upto


def paired_areas(
    is_case: Array, markers: Sequence[Array], freq: Array | None, directions: Sequence[str]
) -> tuple[Areas, list[str]]:
    """The areas of markers of the same people, and the direction that each was taken in."""
    members = [(~is_case).nonzero()[0], is_case.nonzero()[0]]
    people = [None if freq is None else freq.take(rows) for rows in members]
    n0, n1 = sizes = [len(rows) if own is None else int(own.sum()) for rows, own in zip(members, people, strict=True)]
    roots = [np.empty((len(markers), len(rows))) for rows in members]
    pairs, areas, taken = 2 * n0 * n1, [], []
    for number, (scores, given) in enumerate(zip(markers, directions, strict=True)):
        in_order = concordances(is_case, scores, freq, n1)
        controls, cases = in_order.take(members[0]), in_order.take(members[1])
        del in_order
        wins = int(cases.sum() if people[1] is None else cases.dot(people[1]))
        taken.append(given if given != "auto" else "<" if 2 * wins >= pairs else ">")
        if taken[-1] == ">":
            controls, cases, wins = 2 * n1 - controls, 2 * n0 - cases, pairs - wins
        areas.append(wins / pairs)
        for root, own, weights, n, other in zip(roots, (controls, cases), people, sizes, sizes[::-1], strict=True):
            np.subtract(own, wins / n, out=root[number])
            root[number] *= 1 / (2 * other * math.sqrt(n * (n - 1))) if n > 1 else math.nan
            if weights is not None:
                root[number] *= np.sqrt(weights)
    controls, cases = np.full(len(areas), float(n0)), np.full(len(areas), float(n1))
    return Areas(np.array(areas), controls, cases, list(zip(sizes, roots, strict=True)), True), taken


def independent_areas(groups: Sequence[ScoreCounts], direction: str) -> Areas:
    """The areas of one marker in groups of different people."""
    sources = []
    for row, group in enumerate(groups):
        classes = ((group.controls, group.n0), (group.cases, group.n1))
        for own, other in (classes, classes[::-1]):
            root = np.zeros((len(groups), 1))
            root[row] = math.sqrt(placement_variance(*own, *other)) if min(group.n0, group.n1) > 1 else math.nan
            sources.append((own[1], root))
    areas = np.array([auc(group.controls, group.cases, direction) for group in groups])
    n0, n1 = np.array([(group.n0, group.n1) for group in groups], float).T
    return Areas(areas, n0, n1, sources, False)
