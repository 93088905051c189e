"""Paired differences of sensitivity, specificity and predictive values."""

from __future__ import annotations

import math

import numpy as np

from pybridge.accuracy.compare_tests.result import PairedTests
from pybridge.core.inference import two_sided_p, wald, z_score
from pybridge.core.intervals import proportions
from pybridge.inputs.columns import Array
from pybridge.inputs.positives import Positives

# Bonett and Price's adjustment: one more person in each cell where the tests disagree.
_ADDED = np.array([[0.0, 1.0], [1.0, 0.0]])


def compare_tests(people: Positives, *, alpha: float) -> PairedTests:
    controls, cases = people.counts.astype(float)
    # Each table is by a and b, with the result that the index is about last.
    cleared, missed = controls[::-1, ::-1], cases[::-1, ::-1]
    hits = np.array([_margins(table) for table in (cases, cleared, cases, cleared)])
    misses = np.array([_margins(table) for table in (missed, controls, controls, missed)])
    own = {name: proportions(hits[:, i], (hits + misses)[:, i], alpha, "auto") for i, name in enumerate("ab")}
    difference = own["a"].estimate - own["b"].estimate
    rows = [_within_class(cases, alpha), _within_class(cleared, alpha)]
    rows += [_predictive(cases, controls, alpha), _predictive(cleared, missed, alpha)]
    low, high, p_value = np.array(rows).T
    undefined = np.isnan(difference).any()
    return PairedTests(
        table={
            "a": own["a"].estimate,
            "b": own["b"].estimate,
            "difference": difference,
            "ci_low": np.minimum(low, difference),
            "ci_high": np.maximum(high, difference),
            "p_value": p_value,
            **{f"{name}_{end}": getattr(own[name], end) for name in "ab" for end in ("ci_low", "ci_high")},
        },
        counts={"cases": people.counts[1].ravel()[::-1], "controls": people.counts[0].ravel()[::-1]},
        positive_if=people.meanings,
        notes=("A test gave everyone the same result, so one of its predictive values is not estimable.",)
        * bool(undefined),
    )


def _margins(table: Array) -> Array:
    """The people with the result by a, and by b."""
    return np.array([table[1].sum(), table[:, 1].sum()])


def _within_class(table: Array, alpha: float) -> tuple[float, float, float]:
    """The interval of a paired difference of proportions, and McNemar's exact p-value."""
    from statsmodels.stats.contingency_tables import mcnemar

    adjusted = table + _ADDED
    n = adjusted.sum()
    only_a, only_b = adjusted[1, 0] / n, adjusted[0, 1] / n
    std_error = math.sqrt((only_a + only_b - (only_a - only_b) ** 2) / n)
    return *wald(only_a - only_b, std_error, alpha, -1.0, 1.0), float(mcnemar(table, exact=True).pvalue)


def _predictive(right: Array, wrong: Array, alpha: float) -> tuple[float, float, float]:
    """The adjusted Wald interval of a difference of predictive values, and Kosinski's weighted score test."""
    hits, called = _margins(right), _margins(right + wrong)
    if not called.all():
        return math.nan, math.nan, math.nan
    pooled = hits.sum() / called.sum()
    # What those whom both tests call add to the one variance, their covariance takes away.
    shared = (right[1, 1] * (1 - pooled) ** 2 + wrong[1, 1] * pooled**2) / called.sum()
    null_variance = max(pooled * (1 - pooled) - 2 * shared, 0) * (1 / called).sum()
    p_value = two_sided_p(z_score(-np.diff(hits / called)[0], math.sqrt(null_variance)))
    called = called + 2
    a, b = values = (hits + 1) / called
    covariance = (right[1, 1] * (1 - a) * (1 - b) + wrong[1, 1] * a * b) / called.prod()
    variance = max((values * (1 - values) / called).sum() - 2 * covariance, 0)
    return *wald(a - b, math.sqrt(variance), alpha, -1.0, 1.0), p_value
