"""Logistic regression by Newton's method, which says when no estimate exists.

statsmodels gives the same fits, and the tests hold us to them, but it takes as long as R's `glm`.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from pybridge.inputs.columns import Array

_COLLINEAR = 1e-11  # the share of a term's variance that the earlier ones leave unexplained
_DIVERGED = 1e8  # the variance of a standardised coefficient that is running off to infinity


class NoEstimate(Exception):
    """The predictors separate the classes, wholly or in part."""


class Fit(NamedTuple):
    terms: list[int]  # which rows of the design were used: the others are constant or collinear
    coefficients: Array
    covariance: Array
    deviance: float

    def risks(self, design: Array) -> Array:
        # Term by term and rounded, so that people with the same risk tie, whatever the fit's last digits.
        log_odds = sum(design[term] * value for term, value in zip(self.terms, self.coefficients, strict=True))
        return 1 / (1 + np.exp(-np.round(log_odds, 9)))


def fit(design: Array, is_case: Array, start: Fit | None = None) -> Fit:
    """`design` has a row per term, the intercept first. `start` is a fit of some of its first terms."""
    if is_case.all() or not is_case.any():
        raise NoEstimate
    centres = design.mean(axis=1)
    centres[0] = 0
    standard = design - centres[:, None]
    gram = standard @ standard.T / len(is_case)
    scales = np.sqrt(gram.diagonal())
    terms = _independent(gram / np.outer(scales, scales), scales > 1e-13 * np.abs(centres))
    # Signed, so that a large product with the coefficients is a good prediction for either class.
    standard = standard[terms] / scales[terms, None] * (2.0 * is_case - 1)
    to_raw = np.diag(1 / scales[terms])
    to_raw[0] -= centres[terms] / scales[terms]
    beta = np.zeros(len(terms))
    if start is not None and start.terms == terms[: len(start.terms)]:
        beta[: len(start.terms)] = start.coefficients
        beta = np.linalg.solve(to_raw, beta)

    step, best = np.zeros(len(terms)), math.inf
    for _ in range(100):
        odds_against = np.exp(np.minimum(-(beta @ standard), 700))
        deviance = 2 * float(np.log1p(odds_against).sum())
        if deviance > best * (1 + 1e-12):
            step /= 2
            beta -= step
            continue
        best, right = deviance, 1 / (1 + odds_against)
        wrong = odds_against * right
        try:
            covariance = np.linalg.inv((standard * (wrong * right)) @ standard.T)
        except np.linalg.LinAlgError:
            break
        step = covariance @ (standard @ wrong)
        beta += step
        # Near-collinear terms have large variances too, but not beside their variances under equal weights.
        if not 0 < covariance.trace() < _DIVERGED and not 0 < np.vdot(
            covariance, standard @ standard.T
        ) < _DIVERGED * len(is_case):
            break
        if np.abs(step).max() < 1e-9 * max(1, np.abs(beta).max()):
            return Fit(terms, to_raw @ beta, to_raw @ covariance @ to_raw.T, deviance)
    raise NoEstimate


def _independent(correlations: Array, varies: Array) -> list[int]:
    """The terms that vary and are not combinations of earlier ones, by a Cholesky sweep."""
    terms = []
    for term in varies.nonzero()[0].tolist():
        column = correlations[term]
        if column[term] > _COLLINEAR:
            terms.append(term)
            correlations = correlations - column[:, None] * (column / column[term])
    return terms


def null_deviance(is_case: Array) -> float:
    n, cases = len(is_case), int(is_case.sum())
    return -2 * sum(count * math.log(count / n) for count in (cases, n - cases) if count)


def nagelkerke(model: Fit, is_case: Array) -> float:
    null = null_deviance(is_case)
    return math.expm1((model.deviance - null) / len(is_case)) / math.expm1(-null / len(is_case))
