"""The p-value of the G statistic, conditional on a table's margins."""

from __future__ import annotations

import math
from bisect import bisect_left

import numpy as np

from pybridge.inputs.columns import Array

RANDOM_TABLES = 9_999
_ENOUGH_HITS = 200  # Besag and Clifford's stopping rule: a large p-value needs no more digits
_CELLS_PER_BATCH = 2_000_000
_MOST_CELLS = 100_000_000


def g_test(counts: Array, g: float, test: str, draws: int = RANDOM_TABLES) -> tuple[float, str]:
    """The p-value and the method that gave it, for a table without an empty row or column."""
    df = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    if test != "chi2" and df == 1:
        return _enumerated(counts), "exact"
    from scipy.special import chdtrc  # a tenth of a second, which two by two tables need not pay

    rows, columns = counts.sum(axis=1), counts.sum(axis=0)
    if test == "chi2" or (test == "auto" and _chi2_holds(rows, columns, df)):
        return float(chdtrc(df, g)), "chi2"
    bound, draws = _upper_bound(rows, columns, g), min(draws, RANDOM_TABLES, max(_MOST_CELLS // counts.size, 399))
    if bound < 1 / draws:
        return bound, "upper bound"
    return _simulated(counts, rows, columns, draws), "random tables"


def _chi2_holds(rows: Array, columns: Array, df: int) -> bool:
    """Whether Williams' excess of G over chi-square is under a thirtieth of a standard deviation."""
    n = float(rows.sum())
    excess = (n * (1 / rows).sum() - 1) * (n * (1 / columns).sum() - 1) / (6 * n)
    return bool(float(rows.min()) * float(columns.min()) >= 5 * n and excess < math.sqrt(2 * df) / 30)


def _enumerated(counts: Array) -> float:
    """Two by two. G is convex in the first cell, so the tables at least as extreme are two tails."""
    (a, b), (c, d) = counts.tolist()
    if a * d == b * c:
        return 1.0
    if a * d < b * c:
        a, b, c, d = b, a, d, c
    row, column, n = a + b, a + c, a + b + c + d

    def half_g(x: int) -> float:
        cells = (
            (x, row, column),
            (row - x, row, n - column),
            (column - x, n - row, column),
            (n - row - column + x, n - row, n - column),
        )
        return sum(cell * math.log1p((cell * n - r * k) / (r * k)) for cell, r, k in cells if cell)

    observed = half_g(a) * (1 - 1e-10)
    other_side = range(row * column // n, max(0, row + column - n) - 1, -1)
    first = bisect_left(other_side, observed, key=half_g)
    other = _upper_tail(row - other_side[first], row, n - column, n) if first < len(other_side) else 0.0
    return min(_upper_tail(a, row, column, n) + other, 1.0)


def _upper_tail(x: int, row: int, column: int, n: int) -> float:
    """The hypergeometric probability of x or more, for an x above the mean."""
    rest = n - row - column
    log_first = sum(math.lgamma(m + 1) for m in (row, column, n - row, n - column))
    log_first -= sum(math.lgamma(m + 1) for m in (n, x, row - x, column - x, rest + x))
    spread = math.sqrt(row * column * (n - row) * (n - column) / n**3)
    cells = np.arange(x, min(row, column, x + 10 * spread + 40), dtype=float)
    ratios = (row - cells) * (column - cells) / ((cells + 1) * (rest + cells + 1))
    return math.exp(log_first) * (1 + float(ratios.cumprod().sum()))


def _upper_bound(rows: Array, columns: Array, g: float) -> float:
    """Markov's bound from the mean of exp(G / 2): enough to see that no random table would compete.

    With h(x) = x! (e / x)^x, each table adds the margins' h over the total's and the cells' to that mean, and a
    free cell of at most m people has a sum of 1 / h below 1 + sqrt(2 m / pi).
    """
    from scipy.special import gammaln, xlogy

    margins = np.concatenate([rows, columns, [rows.sum()]])
    stirling = gammaln(margins + 1) - xlogy(margins, margins) + margins
    log_tables = np.log1p(np.sqrt(np.minimum.outer(np.sort(rows)[:-1], np.sort(columns)[:-1]) * (2 / math.pi))).sum()
    return math.exp(min(log_tables + stirling[:-1].sum() - stirling[-1] - g / 2, 0))


def _simulated(counts: Array, rows: Array, columns: Array, most: int) -> float:
    from scipy.special import xlogy
    from scipy.stats import random_table

    # Sorted margins and a fixed seed: the same p-value at every call, however the table is arranged.
    margins = sorted(sorted(margin.tolist()) for margin in (rows, columns))
    rng = np.random.default_rng(0)
    observed = xlogy(counts, counts).sum() * (1 - 1e-13)
    hits = drawn = 0
    while drawn < most and hits < _ENOUGH_HITS:
        size = min(max(drawn, 500), most - drawn, max(_CELLS_PER_BATCH // counts.size, 1))
        tables = random_table.rvs(*margins, size=size, random_state=rng).reshape(size, -1)
        cells = np.arange(tables.max() + 1)  # in sparse tables, a look-up spares the logarithms
        terms = xlogy(cells, cells).take(tables) if len(cells) < tables.size else xlogy(tables, tables)
        hits += int((terms.sum(axis=1) >= observed).sum())
        drawn += size
    return (hits + 1) / (drawn + 1)
