"""A score interval for a coefficient of the form 1 - observed / expected disagreement.

Wald's interval takes the variance from the sample alone, and so is far too short where a kind of subject is rare
enough to be absent. As in Wilson's interval, each candidate value is here tested with the variance that it implies:
that of the sample, mixed with just enough subjects on whom the raters agree perfectly or, going down, rate at random.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from pybridge.agreement.roots import crossing
from pybridge.core.inference import critical_z
from pybridge.inputs.columns import Array


class Spread(NamedTuple):
    """The variances of the observed and the expected disagreement, and their covariance."""

    observed: float
    both: float
    expected: float

    def at(self, ratio: float) -> float:
        """The variance of observed - ratio * expected."""
        return self.observed - ratio * (2 * self.both - ratio * self.expected)


class Guessing(NamedTuple):
    """The disagreement of raters who draw categories at random."""

    mean: float
    by_rating: float  # the variance of the part that each rating adds alone
    by_pair: float  # and that of the rest
    fitted: bool  # whether the categories' shares come from the data, as kappa's do


class Layout(NamedTuple):
    """Who rated whom, as far as it decides the variance of guesses."""

    n: float  # the subjects with two ratings
    ratings: Spread  # sums of squares and products of each rating's weights in the two disagreements
    pairs: float  # the sum of each pair's squared weight in the observed one


def guessing(costs: Array, rows: Array, columns: Array, fitted: bool = True) -> Guessing:
    """`rows` and `columns` are the categories' shares for the first and the second rater of a pair."""
    mean = float(rows.dot(costs).dot(columns))
    first, second = costs.dot(columns) - mean, rows.dot(costs) - mean
    rest = costs - first[:, None] - (second + mean)
    by_rating = 2 * float(rows.dot(first * first) + columns.dot(second * second))
    return Guessing(mean, by_rating, float(rows.dot(rest * rest).dot(columns)), fitted)


def score_interval(
    observed: float, expected: float, spread: Spread, guess: Guessing, layout: Layout, alpha: float
) -> tuple[float, float]:
    z, n, fitted = critical_z(alpha), layout.n, guess.fitted
    # Without a continuity correction, a single disagreement would rule out too much, as it does for Wilson.
    half_step = min(spread.observed / observed / 2, observed) if observed else 0.0

    def too_high(share: float) -> float:
        ratio = (1 - share) * observed / expected
        added = fitted * ratio**2 * guess.by_rating + (1 - share) * observed**2
        variance = (1 - share) * spread.at(ratio) + share * added / n
        return share * observed - half_step - z * math.sqrt(max(variance, 0))

    room, least = (expected if fitted else guess.mean) - observed, max(spread.at(observed / expected), 0)

    def reach(share: float) -> float:
        ratio = (observed + share * room) / expected
        added = guess.by_rating * layout.ratings.at(fitted * ratio) + guess.by_pair * layout.pairs
        variance = (1 - share) * (spread.at(ratio) + share * room**2 / n) + share * added
        return z * math.sqrt(max(variance, least))

    drop = reach(1.0)
    if drop < room:
        drop = room * crossing(lambda share: share * room - reach(share))
    low = max(1 - (observed + drop) / expected, min(-1.0, 1 - observed / expected))
    return low, 1 - observed * (1 - crossing(too_high)) / expected
