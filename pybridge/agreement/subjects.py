"""The subjects of a panel: how far each one's ratings depart from each other, and sums over those ratings."""

from __future__ import annotations

from functools import reduce

import numpy as np

from pybridge.inputs.blocks import blocks
from pybridge.inputs.columns import Array
from pybridge.inputs.patterns import by_rater_and_code


class Subjects:
    """`codes` has a row per rater and a column per kind of subject: 0 for missing, and the categories from 1 on.

    Whatever goes by category has that first place too, and holds 0 there.
    """

    def __init__(self, codes: Array, people: Array, counts: Array, weights: Array) -> None:
        self.codes, self.people, self.size = codes, people.astype(float), len(weights) + 1
        self.costs = np.zeros((self.size, self.size))
        self.costs[1:, 1:] = 1 - (weights + weights.T) / 2
        self.counts = counts.astype(float)  # by rater and category
        self.totals = self.counts.sum(axis=1)
        self._blocks = blocks(len(people), max(self.size, len(codes)))
        # A study that fits in one block is kept as matrices too, with which a sum is a single product.
        self.rated, self._table = codes > 0, None
        if len(self._blocks) == 1:
            self.rated = self.rated.astype(float)
            self._table, costs = self._table_and_costs(codes)
        else:
            costs = self._summed_costs()
        self.n_ratings = self.rated.sum(axis=0, dtype=float)
        self.compared = (self.n_ratings > 1).astype(float)
        self.n_others = self.n_ratings - self.compared  # but 1 for a single rating
        self.n, self.n_compared = float(people.sum()), float(self.people.dot(self.compared))
        self.departures = np.divide(costs, self.n_others, out=costs)  # of each rating from the subject's others
        self.disagreement = self.departures.sum(axis=0) / self.n_ratings

    def _table_and_costs(self, codes: Array) -> tuple[Array, Array]:
        """Some subjects' ratings by category, and each rating's summed costs against the subject's others."""
        length = codes.shape[1]
        keys, table = np.multiply(codes, length, dtype=np.intp), np.zeros((self.size, length))
        keys += np.arange(length)
        np.add.at(table.ravel(), keys.ravel(), 1.0)
        table[0] = 0
        return table, self.costs.dot(table).take(keys)

    def _summed_costs(self) -> Array:
        if 5 * len(self.codes) < self.size:  # there are far fewer pairs of raters than of categories
            return reduce(np.add, (self.costs[own, self.codes] for own in self.codes))
        sums = np.empty(self.codes.shape)
        for own in self._blocks:
            sums[:, own] = self._table_and_costs(self.codes[:, own])[1]
        return sums

    def by_category(self, values: Array) -> Array:
        """The sum, over each category's ratings, of a value per kind of subject."""
        if self._table is None:
            return by_rater_and_code(self.codes, values, self.size).sum(axis=0)
        return self._table.dot(values)

    def by_rater(self, values: Array) -> Array:
        """The sum, over each rater's ratings, of a value per kind of subject."""
        return np.array([values.dot(own) for own in self.rated]) if self._table is None else self.rated.dot(values)

    def summed(self, values: Array) -> Array:
        """The sum, over each subject's ratings, of a value per category."""
        if self._table is None:
            return reduce(np.add, map(np.append(0.0, values[1:]).take, self.codes))
        return values.dot(self._table)
