"""Percent agreement and five chance-corrected coefficients, for any number of raters and from every rating.

Each is 1 - observed / expected disagreement. Estimates and standard errors are Gwet's, as his package irrCAC has them.
"""

from __future__ import annotations

import math
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from pybridge.agreement.score_interval import Guessing, Layout, Spread, guessing, score_interval
from pybridge.agreement.subjects import Subjects
from pybridge.inputs.columns import Array

COEFFICIENTS = ("percent", "fleiss", "conger", "gwet", "krippendorff", "brennan_prediger")


class Coefficient(NamedTuple):
    estimate: float
    std_error: float = math.nan
    ci_low: float = math.nan
    ci_high: float = math.nan


class Observed(NamedTuple):
    """The mean disagreement, and the pull on it of each kind of subject.

    A pull is how far one subject moves a mean, times the root of their number. So pulls' products sum to covariances.
    """

    value: float
    total: float  # of the subjects' weights
    parts: Array  # one subject's share of that, times the same root
    pull: Array
    squares: float  # of the pulls, summed


class Expected(NamedTuple):
    """The disagreement by chance."""

    value: float
    pull: Array | None = None  # none, where the data have no say


class Agreement:
    def __init__(self, subjects: Subjects) -> None:
        self.subjects, self.costs, self.roots = subjects, subjects.costs, np.sqrt(subjects.people)
        self.per_rating = self.roots / subjects.n_ratings  # every subject weighs the same
        self.shares = subjects.by_category(subjects.people / subjects.n_ratings) / subjects.n
        self.of_subjects = self._observed(subjects.compared)
        # Gwet lets the number of subjects with two ratings vary too, which enlarges the error where some have one.
        self.varying = self.of_subjects.parts - 1 / subjects.n * self.roots

    def _observed(self, weights: Array) -> Observed:
        people, disagreement = self.subjects.people, self.subjects.disagreement
        total = float(people.dot(weights)) or math.nan
        value, parts = float(people.dot(weights * disagreement)) / total, weights / total * self.roots
        pull = (disagreement - value) * parts
        return Observed(value, total, parts, pull, float(pull.dot(pull)))

    @cached_property
    def _pairable(self) -> tuple[Observed, Array]:
        """The disagreement and the categories' shares among ratings that have a fellow, which Krippendorff counts."""
        subjects = self.subjects
        observed = self._observed(subjects.compared * subjects.n_ratings)
        return observed, subjects.by_category(subjects.people * subjects.compared) / observed.total

    def _fleiss(self) -> Expected:
        alone = self.costs.dot(self.shares)
        expected = float(alone.dot(self.shares))
        return Expected(expected, self.subjects.summed((alone - expected) * (2 / self.subjects.n)) * self.per_rating)

    def _conger(self) -> Expected:
        totals = self.subjects.totals[:, None]
        k, totals = np.count_nonzero(totals), np.maximum(totals, 1)
        shares = self.subjects.counts / totals
        alone = (shares.sum(axis=0) - shares).dot(self.costs) / (k * (k - 1))
        own = (alone * shares).sum(axis=1, keepdims=True)
        pulls = (alone - own) * (2 / totals)
        pulls[:, 0] = 0
        by_rater = map(np.ndarray.take, pulls, self.subjects.codes, strict=True)
        return Expected(float(own.sum()), reduce(np.add, by_rater) * self.roots)

    def _gwet(self) -> Expected:
        subjects, q = self.subjects, len(self.costs) - 1
        factor = (q * q - float(self.costs.sum())) / (q * (q - 1)) if q > 1 else math.nan
        common = float(self.shares.dot(self.shares))
        pull = subjects.summed((self.shares - common) * (2 * factor / subjects.n)) * self.per_rating
        return Expected(1 - factor * (1 - common), pull)

    def _krippendorff(self) -> Expected:
        observed, shares = self._pairable
        alone = self.costs.dot(shares)
        expected = float(alone.dot(shares))
        pull = self.subjects.summed((alone - expected) * (2 * self.subjects.n_compared / observed.total))
        return Expected(expected, pull * self.of_subjects.parts)

    def _percent(self) -> Expected:
        return Expected(1.0)

    def _brennan_prediger(self) -> Expected:
        return Expected(float(self.costs.sum()) / (len(self.costs) - 1) ** 2)

    def coefficient(self, name: str, alpha: float | None = None, wald: bool = False) -> Coefficient:
        """One of COEFFICIENTS; without `alpha`, its estimate only."""
        subjects, by_rating = self.subjects, name == "krippendorff"
        if not subjects.n_compared:
            return Coefficient(math.nan)
        observed, expected = self._pairable[0] if by_rating else self.of_subjects, getattr(self, f"_{name}")()
        if not expected.value > 1e-15:
            return Coefficient(math.nan)
        n = subjects.n_compared if by_rating else subjects.n
        disagreement = observed.value * (1 - by_rating / observed.total)
        estimate = 1 - disagreement / expected.value
        if alpha is None or subjects.n_compared < 2:
            return Coefficient(estimate)

        if by_rating:
            pull = (observed.parts - self.of_subjects.parts) * (observed.value / observed.total)
        else:
            pull = self.varying * (observed.value - expected.value)
        pull += observed.pull
        both = squares = 0.0
        if expected.pull is not None:
            pull -= observed.value / expected.value * expected.pull
            both, squares = float(observed.pull.dot(expected.pull)), float(expected.pull.dot(expected.pull))
        unbiased = n / (n - 1)
        std_error = math.sqrt(float(pull.dot(pull)) * unbiased) / expected.value
        if wald:
            from scipy.special import stdtrit

            margin = -float(stdtrit(n - 1, alpha / 2)) * std_error
            low, high = max(estimate - margin, min(-1.0, estimate)), min(estimate + margin, 1.0)
        else:
            spread = Spread(observed.squares * unbiased, both * unbiased, squares * unbiased)
            low, high = score_interval(disagreement, expected.value, spread, *self._chance(name), alpha)
        return Coefficient(estimate, std_error, max(low, 0.0) if name == "percent" else low, high)

    @cached_property
    def _layout(self) -> Layout:
        """That of Fleiss' kappa."""
        subjects, n = self.subjects, self.subjects.n_compared
        each = self.per_rating * self.of_subjects.parts
        compared = float(each.sum())
        ratings = Spread(compared / n, compared / subjects.n, float(self.roots.dot(self.per_rating)) / subjects.n**2)
        return Layout(n, ratings, 2 * float(each.dot(1 / subjects.n_others)) / n)

    def _chance(self, name: str) -> tuple[Guessing, Layout]:
        subjects, layout = self.subjects, self._layout
        if name == "krippendorff":
            observed, shares = self._pairable
            pairs = 2 * float(observed.parts.dot(self.roots / subjects.n_others)) / observed.total
            return guessing(self.costs, shares, shares), Layout(layout.n, Spread(*[1 / observed.total] * 3), pairs)
        if name == "conger":  # in whose expected disagreement each rater weighs the same
            active = subjects.totals > 0
            weights = active / (np.maximum(subjects.totals, 1) * np.count_nonzero(active))
            both = float(weights.dot(subjects.by_rater(self.per_rating * self.of_subjects.parts)))
            ratings = Spread(layout.ratings.observed, both, float(subjects.totals.dot(weights * weights)))
            layout = Layout(layout.n, ratings, layout.pairs)
        return self._as_used if name in ("fleiss", "conger") else self._evenly, layout

    @cached_property
    def _as_used(self) -> Guessing:
        return guessing(self.costs, self.shares, self.shares)

    @cached_property
    def _evenly(self) -> Guessing:
        costs = self.costs[1:, 1:] if self.costs.any() else 1 - np.eye(2)  # other subjects could show a second category
        even = np.full(len(costs), 1 / len(costs))
        return guessing(costs, even, even, False)
