"""An oracle for the ICC: sparse regressions, the REML criterion as defined, and the textbook formulas."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import scipy

from pybridge.agreement.in_r import cell_means, raw_ratings
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case


def ratings(case: Case) -> tuple[Array, bool]:
    """The user's ratings that count, keyed if that was asked for, and whether any are repeated."""
    import pandas as pd

    values, repeated = cell_means(raw_ratings(case.job))
    table = pd.DataFrame(values).dropna(axis=1, how="all")
    table = table.dropna(
        how="any" if case.options["method"] == "anova" and case.job.call.arguments.get("missing", True) else "all"
    )
    values = table.to_numpy()
    if case.options["check_keys"]:
        loadings = scipy.linalg.eigh(table.corr().fillna(0))[1][:, -1]
        values = np.where(loadings * loadings.sum() < 0, np.nanmin(values) + np.nanmax(values) - values, values)
    return values, repeated


def _design(case: Case) -> tuple[Array, Any, Any]:
    """The centred ratings, and the indicator columns of their subjects and raters."""
    values = case.once(ratings)[0]
    rows, columns = np.nonzero(~np.isnan(values))
    y = values[rows, columns] - values[rows[0], columns[0]]
    subjects, raters = (
        scipy.sparse.csc_array((np.ones(len(y)), (np.arange(len(y)), codes))) for codes in (rows, columns)
    )
    return y - y.mean(), subjects, raters


def _penalised_fit(y: Array, columns: Any, penalty: Array) -> tuple[float, float, Array]:
    """The penalised sum of squares, the log determinant of the normal equations, and the coefficients."""
    factors = scipy.sparse.linalg.splu(
        scipy.sparse.csc_array(columns.T @ columns + scipy.sparse.diags_array(penalty)),
        permc_spec="NATURAL",
        diag_pivot_thresh=0,
    )
    beta = factors.solve(columns.T @ y)
    return (
        ((y - columns @ beta) ** 2).sum() + (penalty * beta**2).sum(),
        np.log(np.abs(factors.U.diagonal())).sum(),
        beta,
    )


def anova(case: Case) -> tuple[Array, Array, Array]:
    """Adjusted sums of squares, their degrees of freedom, and the variances of the fitted effects."""
    y, subjects, raters = case.once(_design)
    n, both = subjects.shape[1], scipy.sparse.hstack([subjects, raters], format="csc")
    islands, island = scipy.sparse.csgraph.connected_components(both.T @ both)
    free = np.setdiff1d(np.arange(both.shape[1]), [np.flatnonzero(island == i)[-1] for i in range(islands)])
    error, _, beta = _penalised_fit(y, both[:, free], np.zeros(len(free)))
    fitted = both[:, free] @ beta  # what a factor adds is what the other leaves of this, so nothing cancels
    added = [_penalised_fit(fitted, other, np.zeros(other.shape[1]))[0] for other in (raters, subjects)]
    squares = np.array([*added, error])
    df = np.array([n - islands, raters.shape[1] - islands, len(y) - len(free)])
    effects = np.array([beta[:n].var(ddof=1), np.append(beta[n:], 0).var(ddof=1), 0])
    return squares * (squares > 1e-26 * y.dot(y)), df, effects * (effects > 1e-26 * effects.sum())


def reml_criterion(case: Case, ratios: Any) -> tuple[float, float]:
    """Minus twice the profiled restricted log-likelihood, and the residual variance, at two variance ratios."""
    y, subjects, raters = case.once(_design)
    scales = np.sqrt(np.abs(ratios))
    columns = scipy.sparse.hstack([subjects * scales[0], raters * scales[1], np.ones((len(y), 1))], format="csc")
    square, determinant, _ = _penalised_fit(y, columns, np.append(np.ones(columns.shape[1] - 1), 0))
    return (len(y) - 1) * math.log(square / y.dot(y)) + determinant, square / (len(y) - 1)


def fits_exactly(case: Case) -> bool:
    """Whether the residual is too small for a criterion that adds it to the other variances."""
    squares = case.once(anova)[0]
    return bool(squares[2] <= 1e-13 * squares.sum())


def reml_variances(case: Case) -> Array:
    squares, df, effects = case.once(anova)
    if fits_exactly(case):
        residual, rated = squares[2] / df[2], ~np.isnan(case.once(ratings)[0])
        noise = residual * np.array([(1 / rated.sum(axis=axis)).mean() for axis in (1, 0)])
        if effects[1] < noise[1]:  # REML then pools the raters with the residual
            return np.array([effects[0], 0, squares[1:].sum() / df[1:].sum()])
        return np.append(effects[:2] - noise, residual)
    start = np.arcsinh(np.sqrt(effects[:2] * df[2] / squares[2])) + 0.05
    best = scipy.optimize.minimize(
        lambda root: reml_criterion(case, np.sinh(root) ** 2)[0],
        start,
        method="Nelder-Mead",
        options={"xatol": 1e-5, "fatol": np.inf, "initial_simplex": start + 0.2 * np.eye(3, 2)},
    )
    ratios = np.sinh(best.x) ** 2
    return np.append(ratios, 1) * reml_criterion(case, ratios)[1]


def icc(case: Case) -> dict[str, Any]:
    observed, alpha = ~np.isnan(case.once(ratings)[0]), case.options["alpha"]
    (n, k), total, per_subject = observed.shape, observed.sum(), observed.sum(axis=1)
    squares, df, _ = case.once(anova)
    k0, n0, k1 = (total - k) / df[0], (total - n) / df[1], (total - (per_subject**2).sum() / total) / (n - 1)
    if "variances" in case.options:
        subject, rater, mse = case.options["variances"]
    elif case.options["method"] == "reml":
        subject, rater, mse = case.once(reml_variances)
    else:
        mse = squares[2] / df[2]
        subject, rater = (squares[0] / df[0] - mse) / k0, (squares[1] / df[1] - mse) / n0
    msb, msj, msw = max(mse + k0 * subject, 0), max(mse + n0 * rater, 0), rater + mse
    full = mse + k * subject  # the subjects' mean square if no cell were missing
    tops = np.array([full - msw, full - mse, full - mse] * 2)
    bottoms = np.array(
        [full + (k - 1) * msw, full + (k - 1) * mse + k * rater, full + (k - 1) * mse, full, full + rater, full]
    )
    estimates = np.where(bottoms > 1e-13 * (abs(subject) + abs(rater) + mse), tops / bottoms, np.nan)

    f = np.array([max(1 + k1 * (full - msw) / (k * msw), 0), msb / mse, msb / mse])
    df2 = np.array([total - n, df[2], df[2]])
    expected = mse + per_subject * max(subject, 0)
    df1 = df[0] / (1 + (expected.std() / (mse + k0 * max(subject, 0))) ** 2) if expected.std() else df[0]
    a, b = k0 * estimates[1], n0 * (1 + (k0 - 1) * estimates[1]) - k0 * estimates[1]
    v = (a * msj + b * mse) ** 2 / ((a * msj) ** 2 / df[1] + (b * mse) ** 2 / df[2])
    limits = []
    for tail in (alpha / 2, 1 - alpha / 2):
        one_way, mixed, two_way = scipy.stats.f.isf(tail, df1, [df2[0], v if v > 0 else df[1], df2[2]])
        single = np.array([
            1 - k1 / (f[0] / one_way + k1 - 1),
            n0 * (msb - mixed * mse) / (mixed * (k0 * msj + (k0 * n0 - k0 - n0) * mse) + n0 * msb),
            1 - k0 / (f[2] / two_way + k0 - 1),
        ])  # fmt: skip
        average = np.where(1 + (k - 1) * single <= 1e-14, -np.inf, single * k / (1 + (k - 1) * single))
        limits.append(np.where(np.isnan(estimates), np.nan, [*single, *average]))
    return {
        "table.icc": estimates,
        "table.f": np.tile(f, 2),
        "table.df1": [df[0]] * 6,
        "table.df2": np.tile(df2, 2),
        "table.p_value": np.tile(scipy.stats.f.sf(f, df[0], df2), 2),
        "table.ci_low": limits[0],
        "table.ci_high": limits[1],
        "variances.variance": [subject, rater, mse],
        "variances.mean_square": [msb, msj, mse],
    } | _error(np.array([msb, msj, mse]), np.array([df1, df[1], df[2]]), k0, n0, alpha)


def _error(squares: Array, df: Array, k: float, n: float, alpha: float) -> dict[str, Any]:
    """The error of measurement, and the modified large-sample interval of ICC2."""
    g, h = 1 - df / scipy.stats.chi2.isf(alpha / 2, df), df / scipy.stats.chi2.ppf(alpha / 2, df) - 1
    f = scipy.stats.f.isf(alpha / 2, df[:, None], df)

    def lowest(terms: Array) -> float:
        variance = sum((term * (g[i] if term > 0 else h[i])) ** 2 for i, term in enumerate(terms))
        for i, j in np.argwhere(np.outer(terms > 0, terms < 0)):
            variance -= terms[i] * terms[j] * ((f[i, j] - 1) ** 2 - (g[i] * f[i, j]) ** 2 - h[j] ** 2) / f[i, j]
        return terms.sum() - math.sqrt(max(variance, 0))

    def limit(side: int) -> float:
        def bound(share: float) -> float:
            return side * lowest(side * (part - share * whole))

        return 0 if bound(0) <= 0 else 1 if bound(1) >= 0 else scipy.optimize.brentq(bound, 0, 1, xtol=1e-15)

    part, absolute = squares * [1 / k, 0, -1 / k], squares * [0, 1 / n, 1 - 1 / n]
    whole = part + absolute
    sems = [[terms.sum(), lowest(terms), -lowest(-terms)] for terms in (absolute, squares * [0, 0, 1])]
    error = np.kron(np.sqrt(np.maximum(sems, 0)), [[1], [1.96 * math.sqrt(2)]])
    shares = [part.sum() / whole.sum(), limit(1), limit(-1)] if whole.sum() > 0 else [math.nan] * 3
    found = {"sem": error[0, 0], "mdc": error[1, 0]}
    for name, errors, share in zip(("estimate", "ci_low", "ci_high"), error.T, shares, strict=True):
        found |= {f"error.{name}": errors, f"reliability.{name}": [share]}
    return found


def as_psych(case: Case) -> dict[str, Any]:
    """What psych makes of its variances or its sequential mean squares: every cell counts, and any divisor will do."""
    (n, k), alpha = case.once(ratings)[0].shape, case.options["alpha"]
    squares, df, _ = case.once(anova)
    if case.options["method"] == "reml":
        subject, rater, mse = case.r["variances.variance"]
        msb, msj, msw = k * subject + mse, n * rater + mse, rater + mse
    else:
        y = case.once(_design)[0]
        sequential = np.array([(y.dot(y) - squares[1:].sum()) / (n - 1), *squares[1:] / df[1:]])
        found = case.r["variances.mean_square"]  # which, where it is zero, has R's own rounding error
        msb, msj, mse = (
            found if np.abs(found - sequential).max() <= 1e-12 * np.nanmean(case.once(ratings)[0] ** 2) else sequential
        )
        msw = (msj * df[1] + mse * df[2]) / (df[1] + df[2])
    f, df2 = msb / np.array([msw, mse, mse]), np.array([n, n - 1, n - 1]) * (k - 1)
    icc2 = (msb - mse) / (msb + (k - 1) * mse + k * (msj - mse) / n)
    a, b = k * icc2 * msj / mse, n * (1 + (k - 1) * icc2) - k * icc2
    v = (k - 1) * (n - 1) * (a + b) ** 2 / ((n - 1) * a**2 + b**2)
    table = {}
    for name, tail in (("icc", None), ("ci_low", alpha / 2), ("ci_high", 1 - alpha / 2)):
        q = scipy.stats.f.isf(tail, n - 1, [df2[0], v, df2[2]]) if tail else np.ones(3)
        single = (
            (f / q - 1) / (f / q + k - 1)
            if tail
            else (msb - np.array([msw, 0, mse])) / (msb + (k - 1) * np.array([msw, 0, mse]))
        )
        single[1] = n * (msb - q[1] * mse) / (q[1] * (k * msj + (k * n - k - n) * mse) + n * msb)
        average = 1 - q / f
        average[1] = single[1] * k / (1 + (k - 1) * single[1])
        table[f"table.{name}"] = [*single, *average]
    tests = {"f": f, "df1": [n - 1] * 3, "df2": df2, "p_value": scipy.stats.f.sf(f, n - 1, df2)}
    return (
        table
        | {f"table.{name}": np.tile(x, 2) for name, x in tests.items()}
        | {"variances.mean_square": [msb, msj, mse]}
    )
