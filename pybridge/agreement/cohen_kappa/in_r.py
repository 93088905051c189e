"""`psych::cohen.kappa`, where it is wrong, and kappa's variance by the delta method."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import scipy

from pybridge.agreement.cohen_kappa.result import Kappa
from pybridge.agreement.in_r import WEIGHTS, positions, weights_of
from pybridge.inputs.columns import Array
from pybridge.inputs.contingency import Contingency
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields, expand, from_checked
from pybridge.parity.known import KnownDifference
from pybridge.r.programs import beside


def _arguments(table: Contingency, *, alpha: float) -> Fields:
    if table.rows is None:
        return {"x": table.counts, "alpha": alpha, **weights_of(table)}
    a, b = expand(table.rows[2], *(positions(coded, table.row_levels) for coded in table.rows[:2]))
    return {"a": a, "b": b, "alpha": alpha, **weights_of(table)}


def delta_method(counts: Array, weights: Array) -> tuple[float, float, float, float]:
    """Kappa, its standard error, and the observed and expected agreement."""
    p = counts / counts.sum()
    rows, columns = p.sum(axis=1), p.sum(axis=0)
    observed, expected = (weights * p).sum(), rows @ weights @ columns
    if 1 - expected < 1e-14:
        return math.nan, math.nan, observed, expected
    kappa = (observed - expected) / (1 - expected)
    gradient = (weights - (1 - kappa) * np.add.outer(weights @ columns, rows @ weights)) / (1 - expected)
    variance = (p * (gradient - (p * gradient).sum()) ** 2).sum() / counts.sum()
    return kappa, math.sqrt(variance) if variance > 1e-22 else 0.0, observed, expected


def _oracle(case: Case) -> dict[str, Any]:
    counts, weights, alpha = case.job.data.counts, case.job.data.weights, case.options["alpha"]
    kappa, error, observed, expected = delta_method(counts, weights)
    limits = kappa + scipy.stats.norm.ppf([alpha / 2, 1 - alpha / 2]) * error
    if not delta_method(np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum(), weights)[1]:
        limits = np.full(2, np.nan)
    elif error == 0:
        seen = scipy.stats.beta.ppf(alpha / 2, counts.sum(), 1)
        limits = (observed * seen + np.array([0, 1 - seen]) - expected) / (1 - expected)
    low, high = limits.clip(min(-1, kappa), 1)
    return {"kappa": kappa, "std_error": error, "ci_low": low, "ci_high": high}


_DIFFERENCES = (
    KnownDifference(
        "kappa-asymmetric-weights",
        "Uses the transposed weights for one margin of the variance.",
        "The delta-method variance.",
        ("std_error", "ci_*"),
        lambda case: (case.job.data.weights != case.job.data.weights.T).any(),
    ),
    KnownDifference(
        "kappa-zero-variance",
        "Gives an interval without width, such as 1 to 1 for perfect agreement in a small sample.",
        "An exact bound on the agreement; no interval if a rater is constant.",
        ("std_error", "ci_*"),
        lambda case: not case.once(_oracle)["std_error"] > 0,
        ".",
    ),
    KnownDifference(
        "kappa-cancellation",
        "Loses digits of the variance when chance agreement is high.",
        "Computes it from the disagreement, which does not cancel.",
        ("std_error", "ci_*"),
        lambda case: 0.8 < delta_method(case.job.data.counts, case.job.data.weights)[3] < 1,
    ),
)
COUNTERPART = Counterpart(
    beside(__file__, "cohen_kappa.R", "psych", calls=(WEIGHTS,)),
    Kappa,
    from_checked(_arguments),
    None,
    _DIFFERENCES,
    _oracle,
)
