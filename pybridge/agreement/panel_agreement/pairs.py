"""Every pair of a panel's raters."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from pybridge.agreement.cohen_kappa import native as kappa
from pybridge.agreement.mi_agreement import native as information
from pybridge.agreement.mi_agreement.result import INFORMATION_COLUMNS
from pybridge.core.progress import watched, working
from pybridge.core.table import from_rows
from pybridge.inputs.columns import Array

_CELLS_PER_BATCH = 1 << 20
_RANDOM_CELLS = 5_000_000  # of random tables, for all the pairs' tests together


def tables(codes: Array, people: Array, n_levels: int) -> Iterator[Array]:
    """The pairs' tables of counts, in batches."""
    size, n_pairs = n_levels + 1, math.comb(len(codes), 2)
    each = watched(_cells(codes, people, size), n_pairs, "panel_agreement", "pairs")
    step = max(_CELLS_PER_BATCH // size**2, 1)
    for start in range(0, n_pairs, step):
        batch = np.zeros((min(step, n_pairs - start), size**2), np.int64)
        for counts, (cells, weights) in zip(batch, each, strict=False):
            np.add.at(counts, cells, weights)
        yield batch.reshape(-1, size, size)[:, 1:, 1:]


def _cells(codes: Array, people: Array, size: int) -> Iterator[tuple[Array, Array]]:
    """For each pair, the cell of each kind of subject, and their numbers."""
    raters = list(codes)
    for position, first in enumerate(raters[:-1], 1):
        if 2 * np.count_nonzero(first) < len(first):  # in a large pool, a rater sees few of the subjects
            seen = np.flatnonzero(first)
            rows, weights = np.multiply(first[seen], size, dtype=np.intp), people[seen]
            yield from ((rows + second[seen], weights) for second in raters[position:])
        else:
            rows = np.multiply(first, size, dtype=np.intp)
            yield from ((rows + second, people) for second in raters[position:])


def means(codes: Array, people: Array, weights: Array) -> tuple[dict[str, float], int]:
    """Kappa and the information, averaged over the pairs that have them, and the number that have no kappa."""
    costs, kappas, n_met = 1 - weights, [], 0
    local = np.zeros(weights.shape)  # summed over the pairs that have a subject in common
    for batch in tables(codes, people, len(weights)):
        counts = batch.astype(float)
        rows, columns = counts.sum(axis=2), counts.sum(axis=1)
        n, expected = rows.sum(axis=1), (rows.dot(costs) * columns).sum(axis=1)
        observed = counts.reshape(len(n), -1).dot(costs.ravel()) * n
        kappas += [1 - own / chance for own, chance in zip(observed.tolist(), expected.tolist(), strict=True) if chance]
        met = counts if np.count_nonzero(n) == len(n) else counts[n > 0]
        local += information.local_information(met).sum(axis=0)
        n_met += len(met)
    agreement, disagreement = (float(np.vdot(local, own)) / (n_met or math.nan) for own in (weights, costs))
    found = {
        "light_kappa": math.fsum(kappas) / (len(kappas) or math.nan),
        "agreement": agreement,
        "disagreement": disagreement,
        "mutual_information": max(agreement + disagreement, 0.0),
    }
    return found, math.comb(len(codes), 2) - len(kappas)


def draws_per_pair(n_raters: int, n_levels: int, alpha: float) -> int:
    """The pairs share their random tables. Fewer make a p-value coarser, and its test no less valid."""
    return max(_RANDOM_CELLS // (math.comb(n_raters, 2) * n_levels**2), math.ceil(10 / alpha) - 1)


@working("pairs of raters")
def table(
    codes: Array, people: Array, weights: Array, raters: list[str], test: str, alpha: float, interval: str
) -> dict[str, list[Any]]:
    draws = draws_per_pair(len(raters), len(weights), alpha)
    rows = []
    each = (counts for batch in tables(codes, people, len(weights)) for counts in batch)
    for (a, b), counts in zip(combinations(raters, 2), each, strict=True):
        fit = kappa.estimate(counts, weights)
        low, high, _ = kappa.limits(counts, weights, fit, alpha, interval)
        row: dict[str, Any] = {
            "a": a,
            "b": b,
            "n": int(counts.sum()),
            "raw_agreement": kappa.raw_agreement(counts, weights),
        }
        row |= {"kappa": fit.kappa, "ci_low": low, "ci_high": high}
        row["kappa_p_value"] = kappa.chance_test(counts, weights, fit).p_value
        found = information.measured(counts, weights, fit, test, alpha, draws)._asdict()
        row |= {name: found[name] for name in INFORMATION_COLUMNS}
        rows.append(row | ({"odds_ratio": information.odds_ratio(counts)[0]} if len(weights) == 2 else {}))
    return from_rows(rows)
