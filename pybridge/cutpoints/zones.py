"""A division of the score line into negative, uncertain and positive zones."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pybridge.inputs.columns import Array

DECISIONS = ("negative", "uncertain", "positive")
NEGATIVE, UNCERTAIN, POSITIVE, UNDEFINED = range(4)


class Segment(NamedTuple):
    decision: int
    start: float
    end: float
    includes_start: bool
    includes_end: bool


class Zones(NamedTuple):
    """Ascending cuts, and the decisions below the first cut, on it, between it and the next, and so on."""

    cuts: tuple[float, ...]
    decisions: tuple[int, ...]

    @staticmethod
    def single(threshold: float, direction: str) -> Zones:
        """Positive from the threshold on."""
        if math.isnan(threshold):
            return Zones((), (UNCERTAIN,))
        below, above = _ends(direction)
        return Zones((threshold,), (below, POSITIVE, above))

    @staticmethod
    def interval(lower: float, upper: float, direction: str, inclusive: bool = True) -> Zones:
        """Uncertain between the bounds. Where a bound is NaN or infinite, nobody is decided on that side."""
        if lower > upper or (lower == upper and not inclusive):
            return Zones.single((lower + upper) / 2, direction)
        below, above = _ends(direction)
        if lower == upper:
            return Zones((lower,), (below, UNCERTAIN, above))
        start = () if not math.isfinite(lower) else (below, UNCERTAIN if inclusive else below)
        end = () if not math.isfinite(upper) else (UNCERTAIN if inclusive else above, above)
        return Zones(tuple(cut for cut in (lower, upper) if math.isfinite(cut)), (*start, UNCERTAIN, *end))

    @staticmethod
    def around(lower: float, upper: float, direction: str, centre: float) -> Zones:
        """The interval or, where none was found, one cut at the point that it would have surrounded."""
        return Zones.single(centre, direction) if math.isnan(lower) else Zones.interval(lower, upper, direction)

    @staticmethod
    def of_scale(scale: Array, decisions: Array) -> Zones:
        """From a decision per score. Uncertain runs, and then positive ones, end at their own scores."""
        cuts: list[float] = []
        codes = [int(decisions[0])]
        for last in (decisions[1:] != decisions[:-1]).nonzero()[0].tolist():
            left, right = int(decisions[last]), int(decisions[last + 1])
            closed_left = left == UNCERTAIN or (left == POSITIVE and right == NEGATIVE)
            cut = float(scale[last if closed_left else last + 1])
            if cuts and cuts[-1] == cut:
                codes[-1] = right
            else:
                cuts.append(cut)
                codes += [left if closed_left else right, right]
        return Zones(tuple(cuts), tuple(codes))

    @staticmethod
    def of_segments(segments: Sequence[Segment]) -> Zones:
        cuts: list[float] = []
        codes = [segments[0].decision]
        for previous, segment in pairwise(segments):
            if cuts and cuts[-1] == segment.start:
                codes[-1] = segment.decision
            else:
                cuts.append(segment.start)
                codes += [segment.decision if segment.includes_start else previous.decision, segment.decision]
        return Zones(tuple(cuts), tuple(codes))

    def segments(self) -> Iterator[Segment]:
        """The stretches of the line that have one decision."""
        edges = (-math.inf, *self.cuts, math.inf)
        first = 0
        for piece, decision in enumerate(self.decisions):
            if piece + 1 == len(self.decisions) or self.decisions[piece + 1] != decision:
                start, end = edges[(first + 1) // 2], edges[piece // 2 + 1]
                yield Segment(decision, start, end, first % 2 == 1, piece % 2 == 1)
                first = piece + 1

    def direction(self) -> str | None:
        """R's "<" if the low end is more negative than the high end, ">" if less; None if they are alike."""
        first, last = self.decisions[0], self.decisions[-1]
        return None if first == last else "<" if first < last else ">"

    def is_ordered(self) -> bool:
        """Whether the decisions run one way, so that each has one stretch at most."""
        return list(self.decisions) in (sorted(self.decisions), sorted(self.decisions, reverse=True))

    def classify(self, scores: Array) -> Array:
        if len(self.cuts) > 8:
            cuts = np.array(self.cuts)
            pieces = cuts.searchsorted(scores, "left") + cuts.searchsorted(scores, "right")
            return np.array(self.decisions, np.int8).take(pieces)
        codes = np.full(len(scores), self.decisions[0], np.int8)
        for piece, (before, after) in enumerate(pairwise(self.decisions)):
            if after != before:  # few cuts: comparing with each is several times faster than a search
                cut = np.float64(self.cuts[piece // 2])
                codes += (scores > cut if piece % 2 else scores >= cut).view(np.int8) * np.int8(after - before)
        return codes


NOBODY_DECIDED = Zones((), (UNCERTAIN,))


def fill_undefined(decisions: Array) -> Array:
    """Scores without data take their neighbours' decision if those on both sides agree, and are else uncertain."""
    defined = np.flatnonzero(decisions != UNDEFINED)
    if len(defined) == len(decisions):
        return decisions
    known = np.concatenate([[UNCERTAIN], decisions[defined], [UNCERTAIN]])
    positions = np.arange(len(decisions))
    before, after = known[defined.searchsorted(positions, "right")], known[defined.searchsorted(positions) + 1]
    return np.where(before == after, before, UNCERTAIN)


def _ends(direction: str) -> tuple[int, int]:
    return (NEGATIVE, POSITIVE) if direction == "<" else (POSITIVE, NEGATIVE)
