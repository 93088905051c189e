"""The variances of subjects, raters, their interaction and the residual, where a rater rates a subject again."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pybridge.agreement.icc.newton import best_ratios
from pybridge.agreement.icc.reml import CrossedSums, Listed
from pybridge.agreement.icc.variance_components import Design, components
from pybridge.inputs.columns import Array
from pybridge.inputs.long_ratings import SPARSE, RatedCells


def repeated_components(cells: RatedCells, reml: bool) -> tuple[Array, Design]:
    """The means of the cells have the three variances of a design without repeats; their spread gives the fourth."""
    even, df = bool(np.ptp(cells.count) == 0), int(cells.count.sum()) - len(cells.count)
    residual, per_cell = float(cells.square.sum()) / df, 1 / float((1 / cells.count).mean())
    (subject, rater, rest), design = components(cells, reml and (even or not residual))
    variances = np.array([subject, rater, rest - residual / per_cell, residual])
    if reml and residual and (not even or variances[2] < 0):
        variances = _reml(cells, np.maximum(variances[:3] / residual, 0))
    return variances, design._replace(df_repeats=df, per_cell=per_cell)


def _reml(cells: RatedCells, start: Array) -> Array:
    """Eliminating the factor with more levels (the columns) leaves a system the size of the other (the rows)."""
    from scipy.sparse import csr_array

    order = [0, 2, 1] if cells.shape[0] >= cells.shape[1] else [1, 2, 0]
    columns, rows = (cells.subject, cells.rater) if order[0] == 0 else (cells.rater, cells.subject)
    k, n = sorted(cells.shape)
    within, df = float(cells.square.sum()), int(cells.count.sum()) - 1
    y, noise = cells.mean - cells.mean.mean(), 1 / cells.count
    fixed = CrossedSums(Listed(rows, columns, y))
    y -= fixed.row_effects[rows] + fixed.column_effects[columns]  # the effects enter apart: large ones would cancel

    def products(values: Array) -> Array:
        if n * k > SPARSE * len(values):
            sparse: Any = csr_array((values, (rows, columns)))
            return (sparse @ sparse.T).toarray()
        table = np.zeros((k, n))
        table[rows, columns] = values
        return table @ table.T

    def criterion(of_columns: float, interaction: float, of_rows: Array) -> tuple[Array, Array]:
        """Minus twice the profiled restricted log-likelihood, and the penalised sum of squares, for each `of_rows`."""
        weights = 1 / (interaction + noise)
        totals = np.bincount(columns, weights)
        shift, left = np.bincount(columns, weights * y) / totals, 1 / (1 + of_columns * totals)
        inside, means = y - shift[columns], fixed.column_effects + shift
        system = np.diag(np.bincount(rows, weights)) - products(weights * np.sqrt(of_columns * left)[columns])
        margin, information = np.bincount(rows, weights * left[columns]), totals.dot(left)
        means -= (totals * left).dot(means) / information
        signal = np.bincount(rows, weights * (inside + (left * means)[columns]))
        system -= np.outer(margin, margin / information)
        rest = weights.dot(inside**2) + (totals * left).dot(means**2)
        (square,), (logs,) = fixed.with_rows(system[None], signal[None], rest, of_rows)
        logs += math.log(information) - np.log(weights).sum() - np.log(left).sum()
        return df * np.log1p(square / within) + logs, square + within

    def on_grid(of_columns: Array, interactions: Array, of_rows: Array) -> Array:
        """The two factors' variances as multiples of interaction and residual together, beside which they show."""
        return np.array([criterion(a * (1 + b), b, of_rows * (1 + b))[0] for a in of_columns for b in interactions])

    best = best_ratios(on_grid, start[order] / (1 + start[2], 1, 1 + start[2]))
    best[::2] *= 1 + best[1]
    return np.append(best[np.argsort(order)], 1) * criterion(best[0], best[1], best[2:])[1] / df
