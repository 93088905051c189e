"""The variances of subjects, raters, their interaction and the residual, where a rater rates a subject again."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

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
    from scipy.optimize import minimize
    from scipy.sparse import csr_array

    order = [0, 1, 2] if cells.shape[0] >= cells.shape[1] else [1, 0, 2]
    columns, rows = (cells.subject, cells.rater) if order[0] == 0 else (cells.rater, cells.subject)
    k, n = sorted(cells.shape)
    within, df = float(cells.square.sum()), int(cells.count.sum()) - 1
    y, noise = (cells.mean - cells.mean.mean()) / math.sqrt(within), 1 / cells.count
    centre = np.bincount(columns, y) / np.bincount(columns)
    y -= centre[columns]  # the columns' means enter apart, since large ones would cancel

    def products(values: Array) -> Array:
        if n * k > SPARSE * len(values):
            sparse: Any = csr_array((values, (rows, columns)))
            return (sparse @ sparse.T).toarray()
        table = np.zeros((k, n))
        table[rows, columns] = values
        return table @ table.T

    def criterion(point: Array) -> tuple[float, float]:
        """Minus twice the profiled restricted log-likelihood, and the penalised sum of squares."""
        of_columns, of_rows, interaction = np.expm1(point)
        weights = 1 / (interaction + noise)
        totals = np.bincount(columns, weights)
        shift, left = np.bincount(columns, weights * y) / totals, 1 / (1 + of_columns * totals)
        inside, means = y - shift[columns], centre + shift
        system = np.diag(np.bincount(rows, weights)) - products(weights * np.sqrt(of_columns * left)[columns])
        margin, information = np.bincount(rows, weights * left[columns]), totals.dot(left)
        means -= (totals * left).dot(means) / information
        signal = np.bincount(rows, weights * (inside + (left * means)[columns]))
        system = np.eye(k) + of_rows * (system - np.outer(margin, margin / information))
        effects = of_rows * np.linalg.solve(system, signal)
        square = 1 + max(weights.dot(inside**2) + (totals * left).dot(means**2) - signal.dot(effects), 0)
        logs = math.log(information) + np.linalg.slogdet(system)[1] - np.log(weights).sum() - np.log(left).sum()
        return df * math.log(square) + logs, square

    point = np.log1p(start[order]).clip(0, 30)
    base, options = criterion(point)[0], {"ftol": 1e-13, "gtol": 1e-6}
    point = minimize(lambda x: criterion(x)[0] - base, point, jac="3-point", bounds=[(0, 30)] * 3, options=options).x
    return np.append(np.expm1(point)[order], 1) * criterion(point)[1] * within / df
