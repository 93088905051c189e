"""Percent agreement and five chance-corrected coefficients, for any number of raters and from every rating.

Each is 1 - observed / expected disagreement. Estimates and standard errors are Gwet's, as his package irrCAC has them.
"""

from __future__ import annotations

import math
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from pybridge.agreement.score_interval import Guessing, Layout, Spread, guessing, score_interval
from pybridge.inputs.blocks import blocks
from pybridge.inputs.columns import Array

COEFFICIENTS = ("percent", "fleiss", "conger", "gwet", "krippendorff", "brennan_prediger")


class Mean(NamedTuple):
    """A mean disagreement, and the pull on it of one subject of each kind."""

    value: float
    pull: Array


class Coefficient(NamedTuple):
    estimate: float
    std_error: float = math.nan
    ci_low: float = math.nan
    ci_high: float = math.nan


class Agreement:
    """`codes` has a row per rater and a column per kind of subject: 0 for missing, and the categories from 1 on."""

    def __init__(self, codes: Array, people: Array, weights: Array) -> None:
        self.codes, self.people = codes, people.astype(float)
        self.costs = 1 - (weights + weights.T) / 2
        self.rated = codes > 0
        self.n_ratings = self.rated.sum(axis=0, dtype=np.int16).astype(float)
        self.compared = (self.n_ratings > 1).astype(float)
        self.n, self.n_compared = float(self.people.sum()), float(self.people.dot(self.compared))
        self.n_others = np.maximum(self.n_ratings - 1, 1)
        self.departures = self._summed_costs()
        self.departures /= self.n_others  # of each rating from the subject's others
        self.by_subject = self.departures.sum(axis=0) / self.n_ratings
        observed = float(self.people.dot(self.by_subject)) / (self.n_compared or math.nan)
        self.observed = Mean(observed, (self.by_subject - observed) * self.compared / self.n_compared)
        self.shares = self._tally(self.people / self.n_ratings).sum(axis=0) / self.n
        self.counts = self._tally(people)

    def _summed_costs(self) -> Array:
        size = len(self.costs) + 1
        costs, sums = np.zeros((size, size)), np.empty(self.codes.shape)
        costs[1:, 1:] = self.costs
        if 5 * len(self.codes) < size:  # there are far fewer pairs of raters than of categories
            return reduce(np.add, (costs[own, self.codes] for own in self.codes))
        for own in blocks(len(self.people), max(size, len(self.codes))):
            length = own.stop - own.start
            keys = self.codes[:, own] + np.arange(0, length * size, size)
            counts = np.bincount(keys.ravel(), minlength=length * size).reshape(-1, size)
            sums[:, own] = (counts.astype(float) @ costs).take(keys)
        return sums

    def _tally(self, people: Array, kinds: Array | slice = slice(None)) -> Array:
        """Each rater's use of each category."""
        counts = np.zeros((len(self.codes), len(self.costs) + 1), people.dtype)
        for own, codes in zip(counts, self.codes[:, kinds], strict=True):
            np.add.at(own, codes, people[kinds])
        return counts[:, 1:].astype(float)

    def _summed(self, values: Array) -> Array:
        """The sum, over a subject's ratings, of a value per category."""
        padded = np.concatenate([[0.0], values])
        return reduce(np.add, map(padded.take, self.codes))

    def _fleiss(self) -> Mean:
        alone = self.costs.dot(self.shares)
        expected = float(alone.dot(self.shares))
        return Mean(expected, (self._summed(alone) / self.n_ratings - expected) * (2 / self.n))

    def _conger(self) -> Mean:
        totals = self.counts.sum(axis=1)[:, None]
        k, totals = int((totals > 0).sum()), np.maximum(totals, 1)
        shares = self.counts / totals
        alone = (shares.sum(axis=0) - shares).dot(self.costs) / (k * (k - 1))
        own = (alone * shares).sum(axis=1)[:, None]
        pulls = np.hstack([np.zeros_like(own), 2 * (alone - own) / totals])
        return Mean(float(own.sum()), reduce(np.add, map(np.take, pulls, self.codes)))

    def _gwet(self) -> Mean:
        q = len(self.costs)
        factor = (q * q - float(self.costs.sum())) / (q * (q - 1)) if q > 1 else math.nan
        common = float(self.shares.dot(self.shares))
        return Mean(
            1 - factor * (1 - common), (self._summed(self.shares) / self.n_ratings - common) * (2 * factor / self.n)
        )

    @cached_property
    def _pairable(self) -> tuple[Array, float]:
        """The categories' shares among the ratings that have a fellow, and the number of those."""
        counts = (self.counts - self._tally(self.people, (self.n_ratings < 2).nonzero()[0])).sum(axis=0)
        return counts / counts.sum(), float(counts.sum())

    def _krippendorff(self) -> tuple[Mean, Mean]:
        """He counts ratings rather than subjects."""
        shares, total = self._pairable
        ratings, alone = self.n_ratings * self.compared, self.costs.dot(shares)
        observed, expected = float(self.people.dot(ratings * self.by_subject)) / total, float(alone.dot(shares))
        pull = (self._summed(alone) * self.compared - ratings * expected) * (2 / total)
        return Mean(observed, ratings * (self.by_subject - observed) / total), Mean(expected, pull)

    def _disagreements(self, name: str) -> tuple[Mean, Mean]:
        if name == "krippendorff":
            return self._krippendorff()
        if name in ("percent", "brennan_prediger"):
            fixed = 1.0 if name == "percent" else float(self.costs.mean())
            return self.observed, Mean(fixed, np.zeros(len(self.people)))
        return self.observed, {"fleiss": self._fleiss, "conger": self._conger, "gwet": self._gwet}[name]()

    def coefficient(self, name: str, alpha: float | None = None, wald: bool = False) -> Coefficient:
        """One of COEFFICIENTS; without `alpha`, its estimate only."""
        if not self.n_compared:
            return Coefficient(math.nan)
        observed, expected = self._disagreements(name)
        if not expected.value > 1e-15:
            return Coefficient(math.nan)
        n, total = (self.n_compared, self._pairable[1]) if name == "krippendorff" else (self.n, math.inf)
        disagreement = observed.value * (1 - 1 / total)
        estimate = 1 - disagreement / expected.value
        if alpha is None or self.n_compared < 2:
            return Coefficient(estimate)

        # Gwet lets the number of subjects with two ratings vary too, which enlarges the error where some have one.
        if name == "krippendorff":
            extra = (self.n_ratings / total - 1 / n) * self.compared * (observed.value / total)
        else:
            extra = (self.compared / self.n_compared - 1 / n) * (observed.value - expected.value)
        pull = observed.pull + extra - observed.value / expected.value * expected.pull
        std_error = math.sqrt(self.people.dot(pull * pull) * n / (n - 1)) / expected.value
        if wald:
            from scipy.special import stdtrit

            margin = -float(stdtrit(n - 1, alpha / 2)) * std_error
            low, high = max(estimate - margin, min(-1.0, estimate)), min(estimate + margin, 1.0)
        else:
            first, second = self.people * observed.pull, self.people * expected.pull
            sums = first.dot(observed.pull), first.dot(expected.pull), second.dot(expected.pull)
            spread = Spread(*(float(own) * n / (n - 1) for own in sums))
            low, high = score_interval(disagreement, expected.value, spread, *self._chance(name), alpha)
        return Coefficient(estimate, std_error, max(low, 0.0) if name == "percent" else low, high)

    @cached_property
    def _layout(self) -> Layout:
        """That of Fleiss' kappa, in which each subject weighs the same."""
        n, each = self.n_compared, self.people / self.n_ratings
        compared = float(each.dot(self.compared))
        ratings = Spread(compared / n**2, compared / (n * self.n), float(each.sum()) / self.n**2)
        return Layout(n, ratings, 2 * float(each.dot(self.compared / self.n_others)) / n**2)

    def _chance(self, name: str) -> tuple[Guessing, Layout]:
        layout = self._layout
        if name == "krippendorff":
            shares, total = self._pairable
            pairs = 2 * float(self.people.dot(self.compared * self.n_ratings / self.n_others)) / total**2
            return guessing(self.costs, shares, shares), Layout(layout.n, Spread(*[1 / total] * 3), pairs)
        if name == "conger":  # in whose expected disagreement each rater weighs the same
            totals = self.counts.sum(axis=1)
            weights = (totals > 0) / (np.maximum(totals, 1) * (totals > 0).sum())
            each = self.people * self.compared / self.n_ratings
            both = float(weights.dot([each.dot(rated) for rated in self.rated])) / layout.n
            layout = layout._replace(ratings=Spread(layout.ratings.observed, both, float(totals.dot(weights**2))))
        if name in ("fleiss", "conger"):
            return guessing(self.costs, self.shares, self.shares), layout
        return self._evenly, layout

    @cached_property
    def _evenly(self) -> Guessing:
        costs = self.costs if self.costs.any() else 1 - np.eye(2)  # other subjects could show a second category
        even = np.full(len(costs), 1 / len(costs))
        return guessing(costs, even, even, False)
