"""The six intraclass correlations of Shrout and Fleiss, from three variance components."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pybridge.agreement.icc.error import CHANGE_PER_ERROR, Sources, error, reliability
from pybridge.agreement.icc.repeats import repeated_components
from pybridge.agreement.icc.result import FORMS, ICC
from pybridge.agreement.icc.variance_components import Design, components
from pybridge.errors import InputError
from pybridge.inputs.columns import Array
from pybridge.inputs.long_ratings import RatedCells
from pybridge.inputs.ratings import Ratings
from pybridge.limits import MAX_KEYED_RATERS


def icc(ratings: Ratings | RatedCells, *, method: str, alpha: float, check_keys: bool) -> ICC:
    reversed_raters: tuple[str, ...] = ()
    if check_keys:
        ratings, flipped = _reverse_keys(ratings)
        reversed_raters = tuple(name for name, flip in zip(ratings.raters, flipped, strict=True) if flip)
    if isinstance(ratings, RatedCells) and ratings.count.max() > 1:
        variances, design = repeated_components(ratings, method == "reml")
    else:
        variances, design = components(ratings, method == "reml")
    estimates, n_cells = correlations(variances, design.k), design.df_within + design.n
    sem = math.sqrt(max(variances[1:].sum(), 0))

    notes = [f"Reversed, for running against the others: {', '.join(reversed_raters)}."] if reversed_raters else []
    if not variances.any():
        notes.append("The ratings do not vary, so every ICC is undefined.")
    elif undefined := [form for form, value in zip(FORMS, estimates, strict=True) if value != value]:
        notes.append(f"Undefined because the denominator is not positive: {', '.join(undefined)}.")
    elif method == "reml" and not variances[0]:
        notes.append("The variance between subjects is estimated at its bound of zero.")
    if design.k > 10 * design.n:
        notes.append(f"There are {design.n} subjects and {design.k} raters. Subjects belong in the rows.")
    if n_cells < design.n * design.k:
        notes.append("Cells are missing, so tests and intervals count the observed cells only.")
    if isinstance(ratings, RatedCells) and design.df_repeats:
        again = f"A rater rated a subject more than once in {int((ratings.count > 1).sum()):,} of {n_cells:,} cells"
        notes.append(f"{again}." if variances[3] else f"{again}, and always the same. Check for duplicated rows.")
    return ICC(
        method=method,
        n_subjects=design.n,
        n_raters=design.k,
        n_ratings=n_cells + design.df_repeats,
        n_compared=ratings.n_compared,
        reversed_raters=reversed_raters,
        sem=sem,
        mdc=sem * CHANGE_PER_ERROR,
        table=_table(estimates, variances, design, alpha),
        reliability=partial(reliability, variances, design, alpha),
        error=partial(error, variances, design, alpha),
        variances=partial(_variances, variances, design),
        notes=tuple(notes),
    )


def _reverse_keys(ratings: Ratings | RatedCells) -> tuple[Ratings | RatedCells, Array]:
    """Mirror the raters who load negatively on the first principal component."""
    values = ratings.values if isinstance(ratings, Ratings) else ratings.table()
    if values.shape[1] > MAX_KEYED_RATERS:
        raise InputError(f"check_keys takes at most {MAX_KEYED_RATERS:,} raters, not {values.shape[1]:,}.")
    loadings = np.linalg.eigh(_between_raters(values))[1][:, -1]
    # Two opposed raters sum to zero; the first then keeps its key.
    side = loadings.sum() if abs(loadings.sum()) > 1e-9 else loadings[np.abs(loadings) > 1e-9][0]
    flipped = loadings * np.sign(side) < -1e-9
    values = np.where(flipped, np.nanmin(values) + np.nanmax(values) - values, values)
    if isinstance(ratings, Ratings):
        return replace(ratings, values=values), flipped
    return replace(ratings, mean=values[ratings.subject, ratings.rater]), flipped


def _between_raters(values: Array) -> Array:
    """Each pair's correlation in the subjects that both rated; 0 where a rater does not vary among those."""
    rated, centred = (~np.isnan(values)).astype(float), np.nan_to_num(values - np.nanmean(values, axis=0))
    n, sums, squares = rated.T @ rated, centred.T @ rated, (centred * centred).T @ rated
    spread = squares - sums * sums / n
    roots = np.sqrt(np.where(spread > 1e-12 * squares, spread, np.nan))
    return np.nan_to_num((centred.T @ centred - sums * sums.T / n) / (roots * roots.T))


def correlations(variances: Array, k: int) -> Array:
    subject, rater, residual = float(variances[0]), float(variances[1]), float(variances[2:].sum())
    # As in psych, the one-way form takes rater and residual variance together as its error.
    signals = np.array([subject - rater / k, subject, subject] * 2)
    errors = [rater + residual, rater + residual, residual]
    totals = signals + np.array([*errors, *(error / k for error in errors)])
    return np.where(totals > 1e-14 * (abs(subject) + abs(rater) + residual), signals / totals, np.nan)


def _variances(variances: Array, design: Design) -> dict[str, Any]:
    squares = design.mean_squares(variances)
    squares[:3] *= design.per_cell
    sources = ["subject", "rater", *["interaction"] * bool(design.df_repeats), "residual"]
    return {"source": sources, "variance": variances, "mean_square": squares}


def _table(estimates: Array, variances: Array, design: Design, alpha: float) -> dict[str, Any]:
    from scipy.special import fdtrc, fdtri

    subject, rater = variances[:2]
    between, raters, residual = np.maximum(design.mean_squares(variances)[:3], 0)
    k, n = design.per_subject, design.per_rater
    f_one_way = max(1 + design.per_subject_one_way * (subject - rater / design.k) / (rater + residual), 0)
    f = np.array([f_one_way, between / residual, between / residual])
    df2 = np.array([design.df_within, design.df_residual, design.df_residual])

    # ICC2's error mixes two mean squares, and gets Satterthwaite's degrees of freedom.
    from_raters, from_residual = (subject * k * raters, (n * (rater + residual) + subject * k * (n - 1)) * residual)
    share = from_raters / (from_raters + from_residual)
    df_error = df2.astype(float)
    df_error[1] = 1 / (share**2 / design.df_raters + (1 - share) ** 2 / design.df_residual)
    if not df_error[1] > 0:
        df_error[1] = design.df_raters

    df_subjects = design.effective_df(subject, residual)
    factors = np.array([1 / fdtri(df_subjects, df_error, 1 - alpha / 2), fdtri(df_error, df_subjects, 1 - alpha / 2)])
    limits = 1 - (design.per_subject_one_way, k, k) / (f * factors + (design.per_subject_one_way - 1, k - 1, k - 1))
    scaled = n * between * factors[:, 1]
    limits[:, 1] = (scaled - n * residual) / (k * raters + (k * n - k - n) * residual + scaled)
    if design.df_repeats:
        limits = Sources(variances, design, alpha).single_limits()
    # Spearman-Brown, which has a pole: at or below it the average has no lower limit.
    stepped = 1 + (design.k - 1) * limits
    limits = np.hstack([limits, np.where(stepped <= 1e-14, -np.inf, design.k * limits / stepped)])
    limits[:, np.isnan(estimates)] = np.nan
    f, df2 = np.concatenate([f, f]), np.concatenate([df2, df2])
    return {
        "icc": estimates,
        "f": f,
        "df1": np.full(6, design.df_subjects),
        "df2": df2,
        "p_value": fdtrc(design.df_subjects, df2, f),
        "ci_low": limits[0],
        "ci_high": limits[1],
    }
