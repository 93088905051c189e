"""Every pair of a panel's raters."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations, islice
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
    size = n_levels + 1
    each = watched(_counts(codes, people, size), math.comb(len(codes), 2), "panel_agreement", "pairs")
    while counts := list(islice(each, max(_CELLS_PER_BATCH // size**2, 1))):
        yield np.array(counts).reshape(-1, size, size)[:, 1:, 1:]


def _counts(codes: Array, people: Array, size: int) -> Iterator[Array]:
    for position, first in enumerate(codes[:-1], 1):
        # In a large pool, a rater sees few of the subjects.
        seen = np.flatnonzero(first) if 2 * np.count_nonzero(first) < len(first) else slice(None)
        rows, weights = first[seen] * size, people[seen]
        for second in codes[position:]:
            counts = np.zeros(size**2, np.int64)
            np.add.at(counts, rows + second[seen], weights)
            yield counts


def means(codes: Array, people: Array, weights: Array) -> tuple[dict[str, float], int]:
    """Kappa and the information, averaged over the pairs that have them, and the number that have no kappa."""
    kappas, parts = [], []
    for counts in tables(codes, people, len(weights)):
        counts = counts[counts.any(axis=(1, 2))]
        rows, columns = counts.sum(axis=2), counts.sum(axis=1)
        expected = (rows.dot(1 - weights) * columns).sum(axis=1) / rows.sum(axis=1)
        kappas.append(1 - (counts * (1 - weights)).sum(axis=(1, 2))[expected > 0] / expected[expected > 0])
        local = information.local_information(counts)
        parts.append(np.array([(local * own).sum(axis=(1, 2)) for own in (weights, 1 - weights)]))
    defined, (agreement, disagreement) = np.concatenate(kappas), np.hstack(parts).mean(axis=1).tolist()
    found = {
        "light_kappa": float(defined.mean()) if len(defined) else math.nan,
        "agreement": agreement,
        "disagreement": disagreement,
        "mutual_information": max(agreement + disagreement, 0.0),
    }
    return found, math.comb(len(codes), 2) - len(defined)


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
