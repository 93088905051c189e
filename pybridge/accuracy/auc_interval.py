"""The interval of an area under the ROC curve."""

from __future__ import annotations

import math
from typing import Any, Literal, TypeAlias

import numpy as np

from pybridge.core.inference import critical_z

AucInterval: TypeAlias = Literal["auto", "delong"]
DELONG, NEWCOMBE = "DeLong", "Newcombe"


def evidence(auc: Any, n0: Any, n1: Any) -> Any:
    """Like the expected count of a binomial: below 5, DeLong's interval can cover far too seldom."""
    return np.minimum(n0, n1) * auc * (1 - auc) + 1e-9  # so that rounding does not decide at exactly 5


def model_variance(auc: Any, n0: Any, n1: Any) -> Any:
    """Newcombe's form of Hanley and McNeil's variance, which depends on the true area alone."""
    return auc * (1 - auc) / n0 / n1 * (1 + ((n0 + n1) / 2 - 1) * ((1 - auc) / (2 - auc) + auc / (1 + auc)))


def score_interval(auc: float, variance: float, n0: float, n1: float, alpha: float) -> tuple[float, float]:
    """Newcombe's interval, guarded against a small class whose scores spread more than the other's.

    Both classes count as the smaller, and the model's variance is scaled up wherever DeLong's exceeds it.
    """
    from scipy.optimize import brentq

    n = min(n0, n1)
    scale = critical_z(alpha) ** 2 * (max(1.0, variance / model_variance(auc, n, n)) if 0 < auc < 1 else 1.0)

    def lower(observed: float) -> float:
        def excess(area: float) -> float:
            return (observed - area) ** 2 - scale * model_variance(area, n, n)

        start = min(observed, 1 - 1e-15)  # an area of 1 is a root of its own
        return brentq(excess, 0.0, start, xtol=1e-15) if observed > 0 and excess(start) < 0 else observed

    return lower(auc), 1 - lower(1 - auc)


def auc_interval(
    auc: float, variance: float, n0: float, n1: float, alpha: float, interval: str
) -> tuple[float, float, str]:
    """The limits, and the name of their method."""
    if interval == "auto" and evidence(auc, n0, n1) < 5 and not math.isnan(variance):
        return *score_interval(auc, variance, n0, n1, alpha), NEWCOMBE
    margin = critical_z(alpha) * math.sqrt(variance)
    return max(auc - margin, 0.0), min(auc + margin, 1.0), DELONG


def auc_method(used: set[str]) -> str:
    """The intervals of some areas, for a methods section."""
    if NEWCOMBE not in used:
        return "DeLong's method"
    score = "Newcombe's score method, with both classes counted as the smaller and a variance no less than DeLong's"
    return f"DeLong's method or, where a class was small or an area close to 1, by {score}" if len(used) > 1 else score
