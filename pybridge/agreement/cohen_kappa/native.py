"""Cohen's kappa, with the variances of Fleiss, Cohen and Everitt."""

from __future__ import annotations

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from pybridge.agreement.coefficients import Agreement, Coefficient
from pybridge.agreement.cohen_kappa.result import Kappa
from pybridge.agreement.crosstabs import crosstab
from pybridge.agreement.score_interval import Layout, Spread, guessing, score_interval
from pybridge.agreement.subjects import Subjects
from pybridge.core.inference import two_sided_p, wald
from pybridge.inputs.columns import Array
from pybridge.inputs.contingency import Contingency
from pybridge.inputs.patterns import by_rater_and_code

_ZERO = 1e-24  # a variance of cell scores that is only rounding error
_ENOUGH_DISAGREE, _ENOUGH_AGREE = 10, 5  # twice as many must disagree if some do so more than others


class Estimate(NamedTuple):
    kappa: float
    observed: float
    expected: float
    std_error: float
    null_std_error: float


def estimate(counts: Array, weights: Array) -> Estimate:
    n = float(counts.sum())
    shares = counts / n
    rows, columns = shares.sum(axis=1), shares.sum(axis=0)
    # In terms of disagreement, so that nothing cancels when agreement is nearly perfect.
    costs = 1 - weights
    row_costs, column_costs = costs.dot(columns), rows.dot(costs)
    observed, expected = float(shares.ravel().dot(costs.ravel())), float(rows.dot(row_costs))
    if not expected > 0:
        return Estimate(math.nan, 1 - observed, 1 - expected, math.nan, math.nan)
    ratio = observed / expected
    margins = row_costs[:, None] + (column_costs - expected)
    variance = float(shares.ravel().dot(((costs - margins * ratio) ** 2).ravel()))
    null_variance = float(rows.dot((costs - margins) ** 2).dot(columns))
    std_errors = [math.sqrt(value / n) / expected if value > _ZERO else 0.0 for value in (variance, null_variance)]
    return Estimate(1 - ratio if std_errors[1] else 0.0, 1 - observed, 1 - expected, *std_errors)


class Test(NamedTuple):
    z: float
    p_value: float
    test: str


class Limits(NamedTuple):
    low: float
    high: float
    method: str


def wald_holds(counts: Array, weights: Array) -> bool:
    """Whether enough subjects agree outside the largest cell, and enough disagree, counted by their share in that."""
    costs, agreeing = 1 - weights, counts * (weights == 1)
    total, squares = float(np.vdot(counts, costs)), float(np.vdot(counts, costs * costs))
    if agreeing.sum() - agreeing.max() < _ENOUGH_AGREE or not total:
        return False
    graded = np.ptp(costs[(counts > 0) & (costs > 0)]) > 1e-9
    return total * total / squares > _ENOUGH_DISAGREE * (2 if graded else 1) - 1e-9


def limits(counts: Array, weights: Array, fit: Estimate, alpha: float, method: str, one_scale: bool = True) -> Limits:
    if method == "auto":
        method = "wald" if wald_holds(counts, weights) else "score"
    if math.isnan(fit.kappa) or method == "none":
        return Limits(math.nan, math.nan, method)
    if method == "wald":
        return Limits(*wald(fit.kappa, fit.std_error, alpha, min(-1.0, fit.kappa), 1.0), method)
    n, costs = float(counts.sum()), 1 - weights
    shares = counts / n
    rows, columns = shares.sum(axis=1), shares.sum(axis=0)
    observed, expected = float(np.vdot(shares, costs)), float(rows.dot(costs).dot(columns))
    first, second = costs - observed, costs.dot(columns)[:, None] + (rows.dot(costs) - 2 * expected)
    products = ((first, first), (first, second), (second, second))
    spread = Spread(*(float(np.vdot(shares * x, y)) / max(n - 1, 1) for x, y in products))
    margins = ((rows + columns) / 2, (rows + columns) / 2) if one_scale else (rows, columns)
    layout = Layout(n, Spread(*[0.5 / n] * 3), 1 / n)
    return Limits(*score_interval(observed, expected, spread, guessing(costs, *margins), layout, alpha), method)


def gwet(counts: Array, weights: Array, alpha: float, method: str) -> Coefficient:
    if method == "none" or not counts.any():
        return Coefficient(math.nan)
    cells = counts.nonzero()
    codes, people = np.array(cells) + 1, counts[cells]
    subjects = Subjects(codes, people, by_rater_and_code(codes, people, len(weights) + 1), weights)
    return Agreement(subjects).coefficient("gwet", alpha, method == "wald")


def raw_agreement(counts: Array, weights: Array) -> float:
    """The share of people in the cells that agree fully. `observed_agreement` gives partial credit too."""
    return float(counts[weights == 1].sum() / counts.sum())


def chance_test(counts: Array, weights: Array, fit: Estimate) -> Test:
    """The normal test, less one agreeing subject where chance agreement is so rare that its skewness is over 1."""
    if not fit.null_std_error > 0:
        return Test(math.nan, math.nan, "none")
    n, costs = float(counts.sum()), 1 - weights
    rows, columns = counts.sum(axis=1) / n, counts.sum(axis=0) / n
    by_row = costs.dot(columns)
    scores = by_row[:, None] + (rows.dot(costs) - rows.dot(by_row)) - costs
    spread = fit.null_std_error * float(rows.dot(by_row)) * n  # of the sum of the scores
    z = fit.kappa / fit.null_std_error
    if abs(n * rows.dot(scores * scores * scores).dot(columns)) <= (1 + 1e-9) * spread**3:
        return Test(z, two_sided_p(z), "normal")
    z = math.copysign(max(abs(z) - costs[rows > 0][:, columns > 0].max() / spread, 0), z) + 0.0
    return Test(z, two_sided_p(z), "continuity corrected")


def cohen_kappa(table: Contingency, *, alpha: float, interval: str, **_: object) -> Kappa:
    counts, weights = table.counts, table.weights
    fit = estimate(counts, weights)
    found, other = limits(counts, weights, fit, alpha, interval), gwet(counts, weights, alpha, interval)
    notes: tuple[str, ...] = ()
    if math.isnan(fit.kappa):
        notes = ("Both raters used one category, so chance alone agrees fully and kappa is 0/0.",)
    elif not fit.null_std_error:
        notes = ("A rater is constant, or the margins allow no other agreement, so kappa is 0 and has no test.",)
    return Kappa(
        kappa=fit.kappa,
        std_error=fit.std_error,
        ci_low=found.low,
        ci_high=found.high,
        interval=found.method,
        **chance_test(counts, weights, fit)._asdict(),
        raw_agreement=raw_agreement(counts, weights),
        observed_agreement=fit.observed,
        expected_agreement=fit.expected,
        gwet=other.estimate,
        gwet_ci_low=other.ci_low,
        gwet_ci_high=other.ci_high,
        counts=partial(crosstab, counts, table.row_levels, table.column_levels),
        weights=partial(crosstab, weights, table.row_levels, table.column_levels),
        notes=notes,
    )
