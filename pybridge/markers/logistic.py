"""Logistic regression by statsmodels, with the limit that a fit has where the predictors separate the classes."""

from __future__ import annotations

import math
import warnings
from typing import Any, NamedTuple

import numpy as np

from pybridge.inputs.columns import Array

_COLLINEAR = 1e-11  # the share of a term's variance that the earlier ones leave unexplained
_CERTAIN = 16.0  # log odds beyond which a risk counts as 0 or 1


class Fit(NamedTuple):
    terms: list[int]  # which rows of the design were used: the others are constant or collinear
    coefficients: Array
    covariance: Array
    deviance: float
    finite: Array  # per term; under separation the others are only a point on the way to infinity

    @property
    def separated(self) -> bool:
        return not self.finite.all()

    def estimates(self) -> tuple[Array, Array]:
        """The coefficients and their standard errors; NaN where none exists."""
        errors = np.sqrt(np.where(self.finite, self.covariance.diagonal(), np.nan))
        return np.where(self.finite, self.coefficients, np.nan), errors

    def risks(self, design: Array) -> Array:
        # Term by term and rounded, so that people with the same risk tie, whatever the fit's last digits.
        log_odds = sum(design[term] * value for term, value in zip(self.terms, self.coefficients, strict=True))
        risks = 1 / (1 + np.exp(-np.round(np.clip(log_odds, -700, 700), 9)))
        return np.where(np.abs(log_odds) > _CERTAIN, np.rint(risks), risks) if self.separated else risks


def fit(design: Array, is_case: Array, start: Fit | None = None, offset: Array | None = None) -> Fit:
    """`design` has a row per term, the intercept first. `start` is a fit of the first terms to much the same people."""
    from statsmodels.discrete.discrete_model import Logit

    terms, basis, to_raw = _orthonormal(design)
    model = Logit(is_case.astype(float), basis.T, offset=offset, check_rank=False, hasconst=True)
    zeros, guess = np.zeros((2, len(terms)))
    if start and start.terms == terms[: len(start.terms)] and not start.separated:
        guess[: len(start.terms)] = start.coefficients
    found = _newton(model, np.linalg.solve(to_raw, guess))
    # Newton's full steps can overshoot, and never end under separation. A trust region always gains.
    beta = (
        found.params if found else _search(model, zeros, "minimize", 200, min_method="trust-exact", gtol=1e-14).params
    )
    margins = (beta @ basis + (0 if offset is None else offset)) * (2.0 * is_case - 1)
    free, bound = _directions(basis, margins < _CERTAIN)
    if not found and not free.size and (found := _newton(model, beta)):
        beta = found.params
    if found and not free.size:
        covariance, deviance = found.normalized_cov_params, 2 * len(is_case) * found.mle_retvals["fopt"]
    else:
        covariance = bound @ np.linalg.pinv(bound.T @ -model.hessian(beta) @ bound, hermitian=True) @ bound.T
        deviance = -2 * model.loglike(beta)
    if not math.isfinite(deviance):  # an offset that is all but certain, and wrong
        deviance = 2 * np.logaddexp(0, -margins).sum()
    finite = np.linalg.norm(to_raw @ free, axis=1) < 1e-7 * np.linalg.norm(to_raw, axis=1)
    return Fit(terms, to_raw @ beta, to_raw @ covariance @ to_raw.T, float(deviance), finite)


def _search(model: Any, start: Array, method: str, steps: int, **settings: Any) -> Any:
    with warnings.catch_warnings(action="ignore"):  # of convergence and separation, which `fit` judges itself
        return model.fit(start, method, steps, disp=False, callback=lambda _: None, skip_hessian=True, **settings)


def _newton(model: Any, start: Array) -> Any:
    """statsmodels' result, or None if it did not converge."""
    try:
        found = _search(model, start, "newton", 14, tol=1e-7, ridge_factor=0)
    except np.linalg.LinAlgError:
        return None
    return found if found.mle_retvals["converged"] and np.isfinite(found.params).all() else None


def _orthonormal(design: Array) -> tuple[list[int], Array, Array]:
    """The independent terms; uncorrelated rows of unit size that span them; and the way back for coefficients."""
    centres = design.mean(axis=1)
    centres[0] = 0
    centred = design - centres[:, None]
    gram = centred @ centred.T / design.shape[1]
    scales = np.sqrt(gram.diagonal())
    correlations = gram / np.outer(scales, scales)
    terms, root = _independent(correlations, scales > np.maximum(1e-13 * np.abs(centres), 1e-150))
    to_raw = np.linalg.inv(root).T / scales[terms, None]
    basis = to_raw.T @ (centred if len(terms) == len(design) else centred[terms])
    to_raw[0] -= centres[terms] @ to_raw
    return terms, basis, to_raw


def _independent(correlations: Array, varies: Array) -> tuple[list[int], Array]:
    """The terms that vary and are not combinations of earlier ones, and the Cholesky factor of their correlations."""
    terms, root = [], np.zeros_like(correlations)
    for term in varies.nonzero()[0].tolist():
        column = correlations[term, term:] - root[term:, :term] @ root[term, :term]
        if column[0] > _COLLINEAR:
            terms.append(term)
            root[term:, term] = column / math.sqrt(column[0])
    return terms, root[np.ix_(terms, terms)]


def _directions(basis: Array, in_doubt: Array) -> tuple[Array, Array]:
    """The directions that the people whose class is still in doubt leave free, and those that they bind."""
    if in_doubt.all():
        return np.zeros((len(basis), 0)), np.eye(len(basis))
    rows = basis.compress(in_doubt, axis=1)
    sizes, directions = np.linalg.eigh(rows @ rows.T / len(in_doubt))
    return directions[:, sizes < 1e-12], directions[:, sizes >= 1e-12]


def null_deviance(is_case: Array) -> float:
    n, cases = len(is_case), int(is_case.sum())
    return -2 * sum(count * math.log(count / n) for count in (cases, n - cases) if count)


def nagelkerke(model: Fit, is_case: Array) -> float:
    null = null_deviance(is_case)
    return math.expm1((model.deviance - null) / len(is_case)) / math.expm1(-null / len(is_case))
