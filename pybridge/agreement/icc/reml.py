"""REML for two crossed random factors with missing cells.

Eliminating the factor with many levels (the columns) leaves a system the size of the other (the rows).
Columns with the same number of cells enter that system alike, so they are summed once, up front.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from pybridge.inputs.columns import Array

_EXACT_FIT = 1e-20  # a residual sum of squares, relative to the total, that counts as zero
_STEP = 1e-3
_STENCIL = np.array([-_STEP, 0.0, _STEP])
_START = np.array([0.0, 0.15, 0.35, 0.6, 0.9, 1.3, 1.8, 2.5, 3.5, 5, 8, 12, 18])


class Listed(NamedTuple):
    rows: Array
    columns: Array
    values: Array


class CrossedSums:
    """The sufficient statistics of a table with NaN for missing cells, or of a list of its cells."""

    def __init__(self, table: Array | Listed) -> None:
        listed = isinstance(table, Listed)
        if isinstance(table, Listed):
            from scipy.sparse import csc_array

            observed: Any = csc_array((np.ones(len(table.values)), (table.rows, table.columns)))
            self.mean = table.values.mean()
            centred = table.values - self.mean
            row_sums, column_sums = np.bincount(table.rows, centred), np.bincount(table.columns, centred)
        else:
            centred = np.array(table, order="C")
            missing = np.isnan(centred)
            observed = (~missing).astype(float)
            np.putmask(centred, missing, 0.0)
            self.mean = centred.sum() / (centred.size - np.count_nonzero(missing))
            centred -= self.mean
            centred *= observed
            row_sums, column_sums = centred.sum(axis=1), centred.sum(axis=0)
        self.row_counts, self.column_counts = observed.sum(axis=1), observed.sum(axis=0)
        self.total = int(self.row_counts.sum())
        self.total_square = float(np.vdot(centred, centred))
        self._one_way = (column_sums.dot(column_sums / self.column_counts), row_sums.dot(row_sums / self.row_counts))

        sizes = self.column_counts.astype(np.intp)
        tally = np.bincount(sizes)
        self.sizes = tally.nonzero()[0]
        self.n_of_size = tally[self.sizes].astype(float)
        members = [np.flatnonzero(sizes == size) for size in self.sizes]
        patterns = [observed[:, columns] if listed else observed.take(columns, axis=1) for columns in members]
        self.overlaps = np.empty((len(patterns), len(row_sums), len(row_sums)))
        for overlap, pattern in zip(self.overlaps, patterns, strict=True):
            overlap[:] = (pattern @ pattern.T).toarray() if listed else pattern @ pattern.T

        # The fit with both factors fixed. Working from its residuals avoids cancellation later.
        self.within = np.diag(self.row_counts) - np.einsum("sij,s->ij", self.overlaps, 1 / self.sizes)
        roots, vectors = np.linalg.eigh(self.within)
        self.islands = int((roots < 1e-9 * roots[-1]).sum())  # groups of rows that share no column
        vectors, roots = vectors[:, self.islands :], roots[self.islands :]
        self.row_effects = vectors @ ((row_sums - observed @ (column_sums / self.column_counts)) @ vectors / roots)
        column_sums = column_sums - self.row_effects @ observed
        self.column_effects = column_sums / self.column_counts
        if isinstance(table, Listed):
            centred -= self.row_effects[table.rows] + self.column_effects[table.columns]
        else:
            centred -= self.row_effects[:, None]
            centred -= self.column_effects
            centred *= observed
        self.residual_square = float(np.vdot(centred, centred))
        if self.residual_square < _EXACT_FIT * self.total_square:
            self.residual_square = 0.0
        by_size = [column_sums.take(columns) for columns in members]
        self.products = np.array([pattern @ sums for pattern, sums in zip(patterns, by_size, strict=True)])
        self.squares = np.array([sums.dot(sums) for sums in by_size])

    def adjusted_squares(self) -> Array:
        """Sums of squares of columns given rows, of rows given columns, and of the residual."""
        explained = self.total_square - self.residual_square
        return np.array([explained - self._one_way[1], explained - self._one_way[0], self.residual_square])

    def criterion(self, column_ratios: Array, row_ratios: Array) -> tuple[Array, Array]:
        """Minus twice the profiled restricted log-likelihood, and the penalised sum of squares.

        The arguments are variances as multiples of the residual's; the results have a cell for each pair.
        """
        spread = np.multiply.outer(column_ratios, self.sizes)
        weights = 1 / (self.sizes * (1 + spread))
        k = len(self.within)
        between = (weights @ self.overlaps.reshape(-1, k * k)).reshape(-1, k, k)
        products = weights @ self.products
        # Eliminate the mean, and then drop the first row effect's direction, which the mean absorbs.
        margins = between.sum(axis=2)
        information, signal = margins.sum(axis=1), products.sum(axis=1)
        shares = margins / information[:, None]
        roots, vectors = np.linalg.eigh(self.within + between - margins[:, :, None] * shares[:, None, :])
        roots, vectors = np.maximum(roots[:, 1:], 1e-300), vectors[:, :, 1:]
        shifts = ((products - shares * signal[:, None])[:, None, :] @ vectors)[:, 0] / roots
        unexplained = weights @ self.squares - signal**2 / information - (roots * shifts**2).sum(axis=1)
        unexplained = np.maximum(unexplained, 0) + max(self.residual_square, _EXACT_FIT * self.total_square)
        inflation = 1 + roots[:, None, :] * row_ratios[:, None]
        explained = roots * (self.row_effects @ vectors + shifts) ** 2
        square = unexplained[:, None] + (explained[:, None, :] / inflation).sum(axis=2)
        determinant = np.log1p(spread) @ self.n_of_size + np.log(information)
        value = (self.total - 1) * np.log(square / self.total_square) + np.log(inflation).sum(axis=2)
        return value + determinant[:, None], square


def reml_components(sums: CrossedSums) -> Array:
    """The variances of columns, rows and the residual."""
    if sums.residual_square == 0 and sums.islands == 1:
        variances = np.array([sums.column_effects.var(ddof=1), sums.row_effects.var(ddof=1), 0.0])
        return variances * (variances > _EXACT_FIT * variances.sum())

    # In terms of asinh(sqrt(ratio)) the criterion is smooth and even, so zero needs no special care.
    def evaluate(columns: Array, rows: Array) -> tuple[Array, Array]:
        return sums.criterion(np.sinh(columns) ** 2, np.sinh(rows) ** 2)

    batches = np.split(_START, len(_START)) if len(sums.within) > 100 else [_START]  # a matrix for each point
    grid = np.vstack([evaluate(columns, _START)[0] for columns in batches])
    point = np.maximum(_START[list(divmod(int(grid.argmin()), len(_START)))], 0.05)
    best, best_value, step = point, np.inf, np.zeros(2)
    for _ in range(200):
        values = evaluate(point[0] + _STENCIL, point[1] + _STENCIL)[0]
        if values[1, 1] <= best_value:
            best, best_value, step = point, values[1, 1], _newton_step(values)
            if np.abs(step).max() < 1e-5:
                best = best + step
                break
        else:
            step /= 4
            if np.abs(step).max() < 1e-7:
                break
        point = best + step
    best = np.where(np.abs(best) < 1e-4, 0.0, best)
    residual = evaluate(best[:1], best[1:])[1][0, 0] / (sums.total - 1)
    return np.append(np.sinh(best) ** 2, 1.0 if sums.residual_square else 0.0) * residual


def _newton_step(values: Array) -> Array:
    """From a three-by-three stencil; downhill and at most of unit length, whatever the curvature."""
    (a, b, c), (d, e, f), (g, h, i) = values.tolist()
    gradient = np.array([h - b, f - d]) / (2 * _STEP)
    cross = (a - c - g + i) / 4
    curvatures, axes = np.linalg.eigh(np.array([[b - 2 * e + h, cross], [cross, d - 2 * e + f]]) / _STEP**2)
    slopes = gradient @ axes
    lengths = np.where(curvatures > 0, slopes / np.maximum(curvatures, 1e-9), np.copysign(0.2, slopes))
    return -axes @ lengths.clip(-1, 1)
