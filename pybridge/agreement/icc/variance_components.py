"""Variances of subjects, raters and the residual in a crossed design, by ANOVA or REML."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pybridge.agreement.icc.reml import CrossedSums, Listed, reml_components
from pybridge.errors import InputError
from pybridge.inputs.blocks import blocks
from pybridge.inputs.columns import Array
from pybridge.inputs.long_ratings import SPARSE, RatedCells
from pybridge.inputs.ratings import Ratings

_ROUNDING = 1e-28  # a sum of squares this small beside the data's own is rounding error


class Design(NamedTuple):
    """The observed cells. With none missing, `per_subject` is k and `per_rater` is n."""

    n: int
    k: int
    df_subjects: int
    df_raters: int
    df_residual: int
    df_within: int
    per_subject: float
    per_rater: float
    per_subject_one_way: float
    imbalance: float  # the variance of the number of ratings per subject
    df_repeats: int = 0
    per_cell: float = 1.0  # the harmonic mean of the number of ratings that a rater gave a subject

    def mean_squares(self, variances: Array) -> Array:
        """Those that the variances imply for the cells' means, and last that of any repeats."""
        rest = variances[2] + variances[3:].sum() / self.per_cell
        return np.array(
            [rest + variances[0] * self.per_subject, rest + variances[1] * self.per_rater, rest, *variances[3:]]
        )

    def effective_df(self, subject: float, residual: float) -> float:
        """Satterthwaite's degrees of freedom of the subjects' mean square, whose terms weigh unequally."""
        if not self.imbalance or subject <= 0:
            return self.df_subjects
        return self.df_subjects / (1 + self.imbalance * (subject / (residual + self.per_subject * subject)) ** 2)


def components(ratings: Ratings | RatedCells, reml: bool) -> tuple[Array, Design]:
    """Of the ratings or, where they are repeated, of their means."""
    if isinstance(ratings, Ratings):
        values, complete = ratings.values, ratings.complete
    else:
        n, k = ratings.shape
        if n * k > SPARSE * len(ratings.mean):
            sides = (ratings.rater, ratings.subject) if n >= k else (ratings.subject, ratings.rater)
            return _incomplete_components(CrossedSums(Listed(*sides, ratings.mean)), n, k, reml)
        values, complete = ratings.table(), n * k == len(ratings.mean)
    if complete:
        return _complete_components(values, reml)
    # The model is symmetric, so the factor with more levels is the one to eliminate.
    n, k = values.shape
    return _incomplete_components(CrossedSums(values.T if n >= k else values), n, k, reml)


def _complete_components(values: Array, reml: bool) -> tuple[Array, Design]:
    n, k = values.shape
    df = [n - 1, k - 1, (n - 1) * (k - 1)]
    # The sums are taken about the first subject's ratings, in one pass, and then moved to the raters' means.
    first, shifts, between, within = values[0], np.zeros(k), 0.0, 0.0
    for rows in blocks(n, k):
        residuals = np.subtract(values[rows].T, first[:, None], order="C")  # NumPy is slow over a short last axis
        shifts += residuals.sum(axis=1)
        subjects = residuals.sum(axis=0) / k
        residuals -= subjects
        between += subjects.dot(subjects)
        within += np.vdot(residuals, residuals)
    shifts /= n
    shift, raters = shifts.sum() / k, first - first[0] + shifts
    shifts -= shift
    mean = raters.sum() / k
    raters -= mean
    squares = [k * (between - n * shift**2), n * raters.dot(raters), within - n * shifts.dot(shifts)]
    noise = _ROUNDING * (sum(squares) + n * k * (mean + first[0]) ** 2)
    squares = [square if square > noise else 0.0 for square in squares]
    mean_squares = [square / freedom for square, freedom in zip(squares, df, strict=True)]
    residual = mean_squares[2]
    if reml:
        # A component that would be negative is zero, and its mean square joins the residual's.
        pooled_square, pooled_df = squares[2], df[2]
        for source in sorted((0, 1), key=mean_squares.__getitem__):
            if mean_squares[source] < residual:
                pooled_square, pooled_df = pooled_square + squares[source], pooled_df + df[source]
                residual = pooled_square / pooled_df
        mean_squares = [max(mean_square, residual) for mean_square in mean_squares]
    variances = np.array([(mean_squares[0] - residual) / k, (mean_squares[1] - residual) / n, residual])
    return variances, Design(n, k, df[0], df[1], df[2], n * (k - 1), k, n, k, 0.0)


def _incomplete_components(sums: CrossedSums, n: int, k: int, reml: bool) -> tuple[Array, Design]:
    per_subject = sums.column_counts if n >= k else sums.row_counts
    total, islands = sums.total, sums.islands
    if min(n, k) == islands:
        raise InputError("Subjects and raters are nested, not crossed, so their variances cannot be told apart.")
    design = Design(
        n=n,
        k=k,
        df_subjects=n - islands,
        df_raters=k - islands,
        df_residual=total - n - k + islands,
        df_within=total - n,
        per_subject=(total - k) / (n - islands),
        per_rater=(total - n) / (k - islands),
        per_subject_one_way=(total - per_subject.dot(per_subject) / total) / (n - 1),
        imbalance=per_subject.dot(per_subject) / n - (total / n) ** 2,
    )
    if sums.total_square <= _ROUNDING * total * sums.mean**2:
        return np.zeros(3), design
    order = [0, 1, 2] if n >= k else [1, 0, 2]
    # Henderson's third method: each factor's sum of squares, adjusted for the other.
    squares = sums.adjusted_squares()[order]
    mean_squares = squares / (design.df_subjects, design.df_raters, design.df_residual)
    residual = mean_squares[2]
    variances = np.append((mean_squares[:2] - residual) / (design.per_subject, design.per_rater), residual)
    return reml_components(sums, variances[order])[order] if reml else variances, design
