"""The people whom each fold of a cross-validation holds out, drawn from counts so that row order cannot matter."""

from __future__ import annotations

from collections.abc import Iterator
from operator import itemgetter

import numpy as np

from pybridge.cutpoints.counts import doubled_wins
from pybridge.inputs.clusters import ClusterRows
from pybridge.inputs.columns import Array
from pybridge.inputs.sample import Sample


def plan(sample: Sample) -> tuple[int, int]:
    """The folds and the repeats. In a large sample the rule hardly moves, and few show that."""
    units = sample.clusters.n_clusters if sample.clusters else sample.rows.n
    large = len(sample.scores) > 50_000 and min(sample.n0, sample.n1, units) >= 1000
    return 3 if large else min(10, units), min(5, -(-5000 // units))


def held_out(sample: Sample, direction: str, rng: np.random.Generator) -> Iterator[Array]:
    """For each fold of each repeat, a row of controls and one of cases per score. The classes are spread evenly."""
    folds, repeats = plan(sample)
    order = slice(None, None, 1 if direction == "<" else -1)  # so that a reversed scale gets the same folds
    # With a fixed seed alone, every sample of one size would have the same ranks held out together, and share one bias.
    in_order = doubled_wins(sample.controls[order], sample.cases[order])
    rng = np.random.default_rng([int(rng.integers(2**63)), in_order])
    for _ in range(repeats):
        if sample.clusters:
            yield from _clusters(sample.clusters, len(sample.scores), order, folds, rng)
        else:
            people = _people(np.array([sample.controls[order], sample.cases[order]]), folds, rng)
            yield from map(itemgetter(np.s_[:, order]), people)  # a loop's variable would keep the last fold alive


def _people(people: Array, folds: int, rng: np.random.Generator) -> Iterator[Array]:
    sizes = people.sum(axis=1)
    if sizes.sum() > max(20_000, 8 * people.size):  # too many to list: each falls into a fold by chance
        for remaining in range(folds, 0, -1):
            drawn = rng.binomial(people, 1 / remaining)
            people = people - drawn
            yield drawn
        return
    size = people.size
    cells = np.arange(size).repeat(people.ravel())
    del people
    fold_of = (np.arange(len(cells)) % folds).astype(np.int8)
    for own in np.split(fold_of, sizes[:1]):
        rng.shuffle(own)
    for fold in range(folds):
        yield np.bincount(cells.compress(fold_of == fold), minlength=size).reshape(2, -1)


def _clusters(rows: ClusterRows, width: int, order: slice, folds: int, rng: np.random.Generator) -> Iterator[Array]:
    cells = rows.position + width * rows.is_case
    # Clusters are lined up by a random hash of what they hold, so that their labels cannot matter either.
    hashes, of_cell = np.zeros(rows.n_clusters, np.uint64), rng.integers(2**64, size=(2, width), dtype=np.uint64)
    np.add.at(hashes, rows.cluster, of_cell[:, order].take(cells) * rows.people.astype(np.uint64))
    line = rng.permutation(hashes.argsort())
    has_controls, has_cases = rows.totals() > 0
    line = line[(2 * has_cases + has_controls)[line].argsort(kind="stable")]
    fold_of = (line.argsort() % folds).take(rows.cluster)
    for fold in range(folds):
        held = fold_of == fold
        yield np.bincount(cells[held], rows.people[held], 2 * width).astype(np.int64).reshape(2, -1)
