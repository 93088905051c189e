"""The people whom each fold of a cross-validation holds out, drawn from counts so that row order cannot matter."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from pybridge.cutpoints.counts import towards_cases
from pybridge.inputs.blocks import running, totals_before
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
    order = towards_cases(direction)  # so that a reversed scale gets the same folds
    # With a fixed seed alone, every sample of one size would have the same ranks held out together, and share one bias.
    rng = np.random.default_rng([int(rng.integers(2**63)), sample.doubled_wins(direction)])
    for _ in range(repeats):
        if sample.clusters:
            yield from _clusters(sample.clusters, len(sample.scores), order, folds, rng)
        else:
            yield from (held[:, order] for held in _people(sample.controls[order], sample.cases[order], folds, rng))


def _people(controls: Array, cases: Array, folds: int, rng: np.random.Generator) -> Iterator[Array]:
    n0, n1 = int(controls.sum()), int(cases.sum())
    if n0 + n1 > max(20_000, 16 * len(cases)):  # too many to list: each falls into a fold by chance
        people = np.array([controls, cases])
        for remaining in range(folds, 0, -1):
            drawn = rng.binomial(people, 1 / remaining)
            people = people - drawn
            yield drawn
        return
    folds_of = np.split(np.tile(np.arange(folds, dtype=np.int8), (n0 + n1) // folds + 1)[: n0 + n1], [n0])
    for fold_of in folds_of:
        rng.shuffle(fold_of)
    narrow = np.min_scalar_type(max(controls.max(), cases.max()))
    for fold in range(folds):
        held = np.empty((2, len(cases)), narrow)
        for row, own, fold_of in zip(held, (controls, cases), folds_of, strict=True):
            _count_runs(fold_of == fold, own, row)
        yield held


def _count_runs(chosen: Array, lengths: Array, out: Array) -> None:
    """How many are chosen in each of the runs that have these lengths."""
    start = 0
    for runs, ends in running(lengths):
        before = totals_before(chosen[start : ends[-1]])
        ends -= start
        out[runs] = before.take(ends) - before.take(ends - lengths[runs])
        start += ends[-1]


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
