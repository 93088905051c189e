"""A logistic model with and without more predictors, and what is told of its terms."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy.special import chdtrc

from pybridge.core.inference import critical_z, two_sided_p
from pybridge.inputs.about import counted, shortlist
from pybridge.inputs.columns import Array
from pybridge.inputs.design import Design, as_codes
from pybridge.inputs.formula import Terms
from pybridge.inputs.study import Cohort
from pybridge.markers.logistic import Fit, fit

ODDS_COLUMNS = ("odds_ratio", "ci_low", "ci_high", "p_value")
LEVEL_COLUMNS = ("level", "n", "cases")
REASONS = {
    "constant": "does not vary among the people who have it",
    "collinear": "is a combination of the other predictors",
    "one class": "is known for cases only, or for controls only",
}
_PEOPLE_PER_TERM = 10


class Unfit(Exception):
    """A candidate cannot be tested. The argument is one of the reasons."""


class Model(NamedTuple):
    cohort: Cohort
    design: Design
    matrix: Array
    fit: Fit

    def risks(self) -> Array:
        return self.fit.risks(self.matrix)


def fitted(cohort: Cohort, terms: Terms, start: Fit | None = None) -> Model:
    """Everyone in the cohort has what the terms need."""
    if cohort.n_cases in (0, cohort.n):
        raise Unfit("one class" if cohort.n else "constant")
    design, matrix = cohort.learn(terms)
    return Model(cohort, design, matrix, fit(matrix, cohort.is_case, start))


def extended(base: Model, added: Terms) -> Model:
    model = fitted(base.cohort, base.design.terms + added, base.fit)
    if len(model.fit.terms) <= len(base.fit.terms):
        varies = np.ptp(base.cohort.learn(added)[1], axis=1).any()
        raise Unfit("collinear" if varies else "constant")
    return model


def likelihood_ratio(smaller: Model, larger: Model) -> dict[str, Any]:
    """With the score test beside it where people are few: there the likelihood ratio finds noise far too often."""
    chi2, df = max(smaller.fit.deviance - larger.fit.deviance, 0.0), len(larger.fit.terms) - len(smaller.fit.terms)
    cohort = larger.cohort
    few = min(cohort.n_cases, cohort.n - cohort.n_cases) < _PEOPLE_PER_TERM * (len(larger.fit.terms) - 1)
    score_p = chdtrc(df, _score(smaller, larger)) if few or larger.fit.separated else math.nan
    return {"df": df, "lr_chi2": chi2, "lr_p": float(chdtrc(df, chi2)), "score_p": float(score_p)}


def _score(smaller: Model, larger: Model) -> float:
    """Rao's statistic: how much of the smaller model's residuals the larger one's terms explain."""
    risks = smaller.risks()
    rows = (risks > 0) & (risks < 1)
    spread, terms = np.sqrt(risks * (1 - risks))[rows], larger.matrix[larger.fit.terms]
    terms[1:] = (terms[1:] - terms[1:].mean(axis=1, keepdims=True)) / terms[1:].std(axis=1, keepdims=True)
    weighted = (terms[:, rows] * spread).T
    explained = weighted @ np.linalg.lstsq(weighted, (larger.cohort.is_case - risks)[rows] / spread, rcond=1e-9)[0]
    return float(explained @ explained)


def term_rows(model: Model, alpha: float) -> list[dict[str, Any]]:
    """A row per term that the model uses."""
    z, rows = critical_z(alpha), []
    for term, value, error in zip(model.fit.terms, *model.fit.estimates(), strict=True):
        odds = (*np.exp([value, value - z * error, value + z * error]), two_sided_p(value / error))
        row = {"term": model.design.names[term], "coefficient": value, "std_error": error}
        rows.append(row | dict(zip(ODDS_COLUMNS, odds, strict=True)))
    return rows


def level_rows(cohort: Cohort, names: Iterable[str]) -> Iterator[dict[str, Any]]:
    """The people and cases per level of each predictor that has categories, or only the values 0 and 1."""
    for name in names:
        column = cohort.columns[name]
        if column.levels is None and ((column.values != 0) & (column.values != 1) & ~np.isnan(column.values)).any():
            continue
        codes, labels = as_codes(column)
        people, cases = (np.bincount(codes + 1, x, len(labels) + 1)[1:].astype(int) for x in (None, cohort.is_case))
        for label, n, n_cases in zip(labels, people.tolist(), cases.tolist(), strict=True):
            yield {"predictor": name, "level": str(label), "n": n, "cases": n_cases}


def separation_notes(model: Model, terms: Terms, first: int = 1) -> list[str]:
    """Why terms from the `first` on have no odds ratio, by the levels of `terms` where those are the cause."""
    used = zip(model.fit.terms[first:], model.fit.finite[first:], strict=True)
    if not (lacking := [model.design.names[term] for term, finite in used if not finite]):
        return []
    pure = [
        f"the level {row['level']!r} of {row['predictor']} has {_only(row['n'], 'case' if row['cases'] else 'control')}"
        for row in level_rows(model.cohort, terms.columns)
        if row["cases"] in (0, row["n"])
    ]
    cause = shortlist(pure, 6) if pure else "the predictors separate cases from controls, wholly or in part"
    return [
        f"There is no odds ratio for {shortlist(lacking, 6)}, because {cause}. The test holds, but the model gives "
        f"some people a risk of 0 or 1{': merge such levels before it is used' if pure else ''}."
    ]


def _only(n: int, kind: str) -> str:
    return f"{counted(n, kind)} and no {'controls' if kind == 'case' else 'cases'}"
