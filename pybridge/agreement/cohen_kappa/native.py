"""Cohen's kappa, with the variances of Fleiss, Cohen and Everitt."""

from __future__ import annotations

import math
from functools import partial
from typing import NamedTuple

from pybridge.agreement.cohen_kappa.result import Kappa
from pybridge.agreement.crosstabs import crosstab
from pybridge.core.inference import two_sided_p, wald
from pybridge.inputs.columns import Array
from pybridge.inputs.contingency import Contingency

_ZERO = 1e-24  # a variance of cell scores that is only rounding error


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


def interval(fit: Estimate, n: int, alpha: float) -> tuple[float, float]:
    if not fit.null_std_error > 0:
        return math.nan, math.nan
    if fit.std_error:
        return wald(fit.kappa, fit.std_error, alpha, min(-1.0, fit.kappa), 1.0)
    # With no spread in the sample, allow for the largest share of other people that n draws could have missed.
    unseen = -math.expm1(math.log(alpha / 2) / n) / (1 - fit.expected)
    return max(fit.kappa - unseen * fit.observed, min(-1.0, fit.kappa)), min(
        fit.kappa + unseen * (1 - fit.observed), 1.0
    )


def raw_agreement(table: Contingency) -> float:
    """The share of people in the cells that agree fully. `observed_agreement` gives partial credit too."""
    return float(table.counts[table.weights == 1].sum() / table.counts.sum())


def cohen_kappa(table: Contingency, *, alpha: float) -> Kappa:
    fit = estimate(table.counts, table.weights)
    ci_low, ci_high = interval(fit, int(table.counts.sum()), alpha)
    z = fit.kappa / fit.null_std_error if fit.null_std_error else math.nan
    notes: tuple[str, ...] = ()
    if math.isnan(fit.kappa):
        notes = ("Both raters used one category, so chance alone agrees fully and kappa is 0/0.",)
    elif not fit.null_std_error:
        notes = ("A rater is constant, or the margins allow no other agreement, so there is no test or interval.",)
    elif not fit.std_error:
        notes = ("The standard error is zero, so the interval comes from an exact bound on the agreement.",)
    return Kappa(
        kappa=fit.kappa,
        std_error=fit.std_error,
        ci_low=ci_low,
        ci_high=ci_high,
        z=z,
        p_value=two_sided_p(z),
        raw_agreement=raw_agreement(table),
        observed_agreement=fit.observed,
        expected_agreement=fit.expected,
        counts=partial(crosstab, table.counts, table.row_levels, table.column_levels),
        weights=partial(crosstab, table.weights, table.row_levels, table.column_levels),
        notes=notes,
    )
