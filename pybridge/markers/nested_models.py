"""A logistic model with and without one more predictor."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from scipy.special import chdtrc

from pybridge.core.inference import critical_z, two_sided_p
from pybridge.inputs.columns import Array
from pybridge.inputs.design import Block
from pybridge.markers.logistic import Fit, fit
from pybridge.markers.odds import ODDS_COLUMNS

REASONS = {
    "constant": "does not vary among the people who have it",
    "collinear": "is a combination of the other predictors",
    "separates": "separates cases from controls, wholly or in part, so its odds ratio is infinite or zero",
}


class Unfit(Exception):
    """A candidate has no estimate. The argument is one of the reasons."""


def extend(base: Array, marker: Array, is_case: Array, fitted: Fit | None) -> tuple[Fit, Fit, Array]:
    """The base model, the extended one and its design, on the same people."""
    if not marker.size or not np.ptp(marker, axis=1).any():
        raise Unfit("constant")
    design = np.vstack([base, marker])
    fitted = fitted or fit(base, is_case)
    extended = fit(design, is_case)
    if extended.separated:
        raise Unfit("separates")
    if extended.terms == fitted.terms:
        raise Unfit("collinear")
    return fitted, extended, design


def coefficient_table(model: Fit, names: list[str], alpha: float) -> dict[str, Any]:
    errors = np.sqrt(model.covariance.diagonal())
    margins = critical_z(alpha) * errors
    return {
        "term": [names[term] for term in model.terms],
        "coefficient": model.coefficients,
        "std_error": errors,
        "odds_ratio": np.exp(model.coefficients),
        "ci_low": np.exp(model.coefficients - margins),
        "ci_high": np.exp(model.coefficients + margins),
        "p_value": [two_sided_p(z) for z in model.coefficients / errors],
    }


def own_terms(block: Block, coefficients: dict[str, Any] | None) -> list[dict[str, Any]]:
    """A row per term of a candidate; one without an estimate has its name alone."""
    place = {term: i for i, term in enumerate(coefficients["term"])} if coefficients else {}
    return [
        {"term": term}
        | ({name: coefficients[name][place[term]] for name in ODDS_COLUMNS} if coefficients and term in place else {})
        for term in block.terms
    ]


def as_columns(rows: list[dict[str, Any]], *names: str) -> dict[str, list[Any]]:
    return {name: [row.get(name, math.nan) for row in rows] for name in names}


def likelihood_ratio(smaller: Fit, larger: Fit) -> dict[str, Any]:
    chi2, df = max(smaller.deviance - larger.deviance, 0.0), len(larger.terms) - len(smaller.terms)
    return {"df": df, "lr_chi2": chi2, "lr_p": float(chdtrc(df, chi2))}
