"""REML for two crossed random factors with missing cells.

Eliminating the factor with many levels (the columns) leaves a system the size of the other (the rows).
Columns with the same number of cells enter that system alike, so they are summed once, up front.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from pybridge.agreement.icc.newton import best_ratios
from pybridge.inputs.blocks import blocks
from pybridge.inputs.columns import Array

_EXACT_FIT = 1e-20  # a residual sum of squares, relative to the total, that counts as zero
_START = np.sinh([0.0, 0.15, 0.35, 0.6, 0.9, 1.3, 1.8, 2.5, 3.5, 5, 8, 12, 18]) ** 2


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

            places = table.rows.astype(np.int32), table.columns.astype(np.int32)
            observed: Any = csc_array((np.ones(len(table.values)), places))
            del places
            self.mean = table.values.mean()
            centred = table.values - self.mean
            row_sums, column_sums = np.bincount(table.rows, centred), np.bincount(table.columns, centred)
        else:
            # One allocation, which malloc keeps for the next call. Fresh pages for several took half of the time.
            centred, observed, by_count = np.empty((3, *table.shape))
            lowest = np.fmin.reduce(table, None)
            observed[:] = present = np.subtract(table, lowest, out=centred) >= 0
            shift = np.fmax(centred, 0, out=centred).sum() / np.count_nonzero(present)  # fmax turns NaN into 0
            self.mean = lowest + shift
            centred -= shift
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
        if listed:
            patterns = [observed[:, columns] for columns in members]
        else:
            parts = np.split(by_count.ravel(), len(row_sums) * tally[self.sizes[:-1]].cumsum())
            patterns = [
                observed.take(columns, axis=1, out=part.reshape(len(row_sums), -1), mode="clip")
                for columns, part in zip(members, parts, strict=True)
            ]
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
            for own in blocks(len(centred)):
                centred[own] -= self.row_effects[table.rows[own]] + self.column_effects[table.columns[own]]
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
        margins = between.sum(axis=2)
        information, signal = margins.sum(axis=1), products.sum(axis=1)
        shares = margins / information[:, None]
        square, logs = self.with_rows(
            self.within + between - margins[:, :, None] * shares[:, None, :],
            products - shares * signal[:, None],
            weights @ self.squares - signal**2 / information,
            row_ratios,
        )
        square += max(self.residual_square, _EXACT_FIT * self.total_square)
        logs += (np.log1p(spread) @ self.n_of_size + np.log(information))[:, None]
        return (self.total - 1) * np.log(square / self.total_square) + logs, square

    def with_rows(self, systems: Array, signals: Array, squares: Array, ratios: Array) -> tuple[Array, Array]:
        """The penalised sum of squares and the rows' part of the log-determinant, for each system and ratio.

        The columns and the mean are eliminated already, from the values less `row_effects`.
        """
        roots, vectors = np.linalg.eigh(systems)
        roots, vectors = np.maximum(roots[:, 1:], 1e-300), vectors[:, :, 1:]  # the mean absorbs the first direction
        shifts = (signals[:, None, :] @ vectors)[:, 0] / roots
        unexplained = np.maximum(squares - (roots * shifts**2).sum(axis=1), 0)
        inflation = 1 + roots[:, None, :] * ratios[:, None]
        explained = roots * (self.row_effects @ vectors + shifts) ** 2
        return unexplained[:, None] + (explained[:, None, :] / inflation).sum(axis=2), np.log(inflation).sum(axis=2)


def reml_components(sums: CrossedSums, guess: Array) -> Array:
    """The variances of columns, rows and the residual. The search starts at the best of a grid and the guess."""
    if sums.residual_square == 0 and sums.islands == 1:
        variances = np.array([sums.column_effects.var(ddof=1), sums.row_effects.var(ddof=1), 0.0])
        return variances * (variances > _EXACT_FIT * variances.sum())

    columns, rows = (np.append(_START, np.fmax(own / guess[2], 0).clip(max=_START[-1])) for own in guess[:2])
    batches = columns[:, None] if len(sums.within) > 100 else columns[None]  # a matrix for each point
    column, row = divmod(np.vstack([sums.criterion(batch, rows)[0] for batch in batches]).argmin(), len(rows))
    best = best_ratios(lambda *ratios: sums.criterion(*ratios)[0], np.array([columns[column], rows[row]]))
    residual = sums.criterion(best[:1], best[1:])[1].item() / (sums.total - 1)
    return np.append(best, 1.0 if sums.residual_square else 0.0) * residual
