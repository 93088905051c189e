"""Bootstrap draws as counts per cell, where a cell is any set of people who are alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.about import Cells
from pybridge.inputs.blocks import blocks
from pybridge.inputs.columns import Array


class Draws(Protocol):
    width: int  # the numbers held per resample, which bounds a batch

    def draw(self, rng: np.random.Generator, size: int) -> Array:
        """The people drawn, with a row per resample and a column per cell."""

    def left_out(self, drawn: Array) -> Array:
        """The people whom the last draw missed."""


class _Stratum:
    def __init__(self, people: Array) -> None:
        self.people, self.total, self.one_each = people, int(people.sum()), bool((people == 1).all())
        # With few people per cell, drawing persons is ten times faster than a multinomial draw.
        self.cell_of = np.arange(len(people)).repeat(people) if self.total <= 8 * len(people) else None

    def draw(self, rng: np.random.Generator, size: int) -> Array:
        if self.cell_of is None:
            return rng.multinomial(self.total, self.people / self.total, size)
        cells = len(self.people)
        drawn = np.zeros(size * cells, np.intp)
        for rows in blocks(size, cells):
            picks = rng.integers(self.total, size=(rows.stop - rows.start, self.total))
            if not self.one_each:
                picks = self.cell_of.take(picks)
            picks += np.arange(rows.start, rows.stop)[:, None] * cells
            np.add.at(drawn, picks.ravel(), 1)
        return drawn.reshape(size, cells)


class People:
    """Draws people with replacement, within each stratum. The strata's cells stand side by side."""

    def __init__(self, strata: Sequence[Array]) -> None:
        self._strata, self._people = list(map(_Stratum, strata)), np.concatenate(strata)
        self.width = max(len(self._people), min(int(self._people.sum()), 8 * len(self._people)))

    def draw(self, rng: np.random.Generator, size: int) -> Array:
        parts = [stratum.draw(rng, size) for stratum in self._strata]
        return np.hstack(parts) if len(parts) > 1 else parts[0]

    def left_out(self, drawn: Array) -> Array:
        """Exact for a cell of one. For a larger cell it is the expectation, which is all that pooling needs."""
        if all(stratum.one_each for stratum in self._strata):
            return drawn == 0
        return self._people * np.exp(drawn * np.log(np.maximum(1 - 1 / np.maximum(self._people, 1), 1e-17)))


class Clusters:
    """Draws whole clusters, within the strata of clusters that hold controls, cases or both."""

    def __init__(self, cluster: Array, cell: Array, people: Array | None, n_cells: int, is_case: Array | None) -> None:
        from scipy import sparse

        n_clusters = self.n_clusters = int(cluster.max()) + 1
        if n_clusters < 2:
            raise InputError("cluster has one value only, so there is nothing to resample.")
        kinds = np.zeros(n_clusters, np.intp)
        if is_case is not None:
            kinds[cluster[is_case]] += 1
            kinds[cluster[~is_case]] += 2
        sizes = np.bincount(kinds)
        if sizes.max() == 1:
            raise InputError("Each class is a single cluster, so there is nothing to resample.")
        self._clusters = People([np.ones(size, np.intp) for size in sizes if size])
        column = kinds.argsort(kind="stable").argsort()[cluster]
        weights = np.ones(len(cell), np.int64) if people is None else people
        self._members = sparse.csr_array((weights, (cell, column)), shape=(n_cells, n_clusters))
        self.width = max(n_cells, n_clusters)

    def draw(self, rng: np.random.Generator, size: int) -> Array:
        self._chosen = self._clusters.draw(rng, size)
        return np.ascontiguousarray((self._members @ self._chosen.T).T)

    def left_out(self, drawn: Array) -> Array:
        return (self._members @ (self._chosen == 0).T).T


def draws_of(cells: Cells, cluster: Array | None) -> Draws:
    """`cluster` has a code for each row of the input, and -1 where it is missing."""
    if cluster is None:
        return People(cells.strata)
    if not cells.members:
        raise InputError("cluster needs the rows themselves, not a table of counts.")
    kept, cell, people, is_case = cells.members()
    used = cluster if kept is None else cluster[kept]
    if (used < 0).any():
        raise InputError("cluster is missing in rows that are otherwise complete.")
    return Clusters(np.unique(used, return_inverse=True)[1], cell, people, sum(map(len, cells.strata)), is_case)
