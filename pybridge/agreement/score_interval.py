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
        return self.observed - ratio * (2.0 * self.both - ratio * self.expected)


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
    first, second = costs.dot(columns), rows.dot(costs)
    mean = float(rows.dot(first))
    alone = float(rows.dot(first * first)) + float(columns.dot(second * second)) - 2 * mean**2
    return Guessing(mean, 2 * alone, float(rows.dot(costs * costs).dot(columns)) - mean**2 - alone, fitted)


def score_interval(
    observed: float, expected: float, spread: Spread, guess: Guessing, layout: Layout, alpha: float
) -> tuple[float, float]:
    z, n, (mean, by_rating, by_pair, fitted) = critical_z(alpha), layout.n, guess
    sampled, guessed, of_pairs = spread.at, layout.ratings.at, by_pair * layout.pairs
    # Without a continuity correction, a single disagreement would rule out too much, as it does for Wilson.
    half_step = min(spread.observed / observed / 2, observed) if observed else 0.0

    def too_high(share: float) -> float:
        left = (1.0 - share) * observed
        ratio = left / expected
        added = left * observed + (ratio * ratio * by_rating if fitted else 0.0)
        variance = (1.0 - share) * sampled(ratio) + share * added / n
        return share * observed - half_step - z * math.sqrt(variance if variance > 0.0 else 0.0)

    room, least = (expected if fitted else mean) - observed, max(sampled(observed / expected), 0.0)

    def too_low(share: float) -> float:
        drop = share * room
        ratio = (observed + drop) / expected
        added = by_rating * guessed(ratio if fitted else 0.0) + of_pairs
        variance = (1.0 - share) * (sampled(ratio) + drop * room / n) + share * added
        return drop - z * math.sqrt(variance if variance > least else least)

    share = crossing(too_low)
    drop = share * room if share < 1 else room - too_low(1.0)  # past chance, the variance stays that of guesses
    low = max(1 - (observed + drop) / expected, min(-1.0, 1 - observed / expected))
    return low, 1 - observed * (1 - crossing(too_high)) / expected
