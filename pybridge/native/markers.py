"""Whether each candidate improves a logistic model, and which predictors make a base model."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from scipy.special import chdtrc

from pybridge.errors import InputError
from pybridge.inputs.columns import Array
from pybridge.inputs.design import Block, Study, formula_of
from pybridge.inputs.risks import Paired
from pybridge.native.delong import compare_auc
from pybridge.native.inference import critical_z, two_sided_p
from pybridge.native.logistic import Fit, NoEstimate, fit, nagelkerke, null_deviance
from pybridge.native.reclassification import reclassification
from pybridge.results.reclassification import (
    MARKER_COLUMNS,
    ODDS_COLUMNS,
    MarkerComparison,
    MarkerResult,
    PredictorSelection,
)

_SAME_RISK = 1e-9  # the precision of fitted risks
_REASONS = {
    "constant": "does not vary among the people who have it",
    "collinear": "is a combination of the other predictors",
    "separates": "separates cases from controls, wholly or in part, so its odds ratio is infinite or zero",
}


class Unfit(Exception):
    """A candidate has no estimate. The argument is one of the reasons."""


def _extend(base: Array, marker: Array, is_case: Array, fitted: Fit | None) -> tuple[Fit, Fit, Array]:
    """The base model, the extended one and its design, on the same people."""
    if not marker.size or not np.ptp(marker, axis=1).any():
        raise Unfit("constant")
    design = np.vstack([base, marker])
    try:
        fitted = fitted or fit(base, is_case)
        extended = fit(design, is_case, fitted)
    except NoEstimate:
        raise Unfit("separates") from None
    if extended.terms == fitted.terms:
        raise Unfit("collinear")
    return fitted, extended, design


def _coefficients(model: Fit, names: list[str], alpha: float) -> dict[str, Any]:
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


def _own_terms(block: Block, coefficients: dict[str, Any] | None) -> list[dict[str, Any]]:
    """A row per term of a candidate; one without an estimate has its name alone."""
    place = {term: i for i, term in enumerate(coefficients["term"])} if coefficients else {}
    return [
        {"term": term}
        | ({name: coefficients[name][place[term]] for name in ODDS_COLUMNS} if coefficients and term in place else {})
        for term in block.terms
    ]


def _columns(rows: list[dict[str, Any]], *names: str) -> dict[str, list[Any]]:
    return {name: [row.get(name, math.nan) for row in rows] for name in names}


def _likelihood_ratio(smaller: Fit, larger: Fit) -> dict[str, Any]:
    chi2, df = max(smaller.deviance - larger.deviance, 0.0), len(larger.terms) - len(smaller.terms)
    return {"df": df, "lr_chi2": chi2, "lr_p": float(chdtrc(df, chi2))}


def _risks(model: Fit, design: Array, is_case: Array, folds: Array | None) -> Array:
    if folds is None:
        return model.risks(design)
    risks = np.empty(len(is_case))
    for fold in np.unique(folds):
        held_out = folds == fold
        try:
            trained = fit(design.compress(~held_out, axis=1), is_case[~held_out], model)
        except NoEstimate:
            raise Unfit("separates") from None
        risks[held_out] = trained.risks(design.compress(held_out, axis=1))
    return risks


def compare_markers(study: Study, *, step: float, folds: Array | None, alpha: float) -> MarkerComparison:
    try:
        whole = fit(study.base.values, study.is_case)
    except NoEstimate:
        raise InputError("The base model separates cases from controls, wholly or in part. Simplify it.") from None
    notes = [
        f"The base term {term} is constant or collinear, and was left out."
        for position, term in enumerate(study.base.terms)
        if position not in whole.terms
    ]
    rows, terms, results, base_risks = [], [], {}, {}
    for name, block in study.candidates.items():
        present = block.present()
        everyone, n = bool(present.all()), int(present.sum())
        base, marker = (
            part.values if everyone else part.values.compress(present, axis=1) for part in (study.base, block)
        )
        is_case, own_folds = study.is_case[present], None if folds is None else folds[present]
        try:
            smaller, larger, design = _extend(base, marker, is_case, whole if everyone else None)
            key = None if everyone else name
            if key not in base_risks:
                base_risks[key] = _risks(smaller, base, is_case, own_folds)
            new = _risks(larger, design, is_case, own_folds)
        except Unfit as reason:
            rows.append({"marker": name, "n": n, "verdict": str(reason)})
            terms += _own_terms(block, None)
            notes.append(f"{name} {_REASONS[str(reason)]}.")
            continue
        coefficients = _coefficients(larger, study.base.terms + block.terms, alpha)
        result = results[name] = MarkerResult(
            marker=name,
            coefficients=coefficients,
            n=n,
            n_dropped=study.n_dropped + len(present) - n,
            _design=(is_case, design[larger.terms]),
            **_compare_risks(is_case, base_risks[key], new, step, alpha),
        )
        terms += _own_terms(block, coefficients)
        single = terms[-1] if len(block.terms) == 1 else {}
        rows.append(single | {"marker": name, "n": n} | _summary(smaller, larger, result, alpha))
    return MarkerComparison(
        table=_columns(rows, "marker", *MARKER_COLUMNS),
        odds_ratios=_columns(terms, "term", *ODDS_COLUMNS),
        notes=tuple(notes),
        _results=results,
    )


def _compare_risks(is_case: Array, old: Array, new: Array, step: float, alpha: float) -> dict[str, Any]:
    n, n1 = len(is_case), int(is_case.sum())
    # A model that knows nothing predicts the event rate, which is on the cut.
    old = np.where(np.abs(old - n1 / n) < _SAME_RISK, n1 / n, old)
    new = np.where(np.abs(new - n1 / n) < _SAME_RISK, n1 / n, new)
    forward = Paired(is_case, old, new, None, n - n1, n1)
    parts = {
        "auc": compare_auc(Paired(is_case, new, old, None, n - n1, n1), direction="<", alpha=alpha),
        "continuous": reclassification(forward, cuts=None, step=0.0, alpha=alpha),
        "unit": reclassification(forward, cuts=None, step=step, alpha=alpha),
        "event_rate": reclassification(forward, cuts="event_rate", step=None, alpha=alpha),
    }
    return {
        name: part._replace(n=n, _origin=("compare_auc" if name == "auc" else "reclassification", {"alpha": alpha}))
        for name, part in parts.items()
    }


def _summary(smaller: Fit, larger: Fit, result: MarkerResult, alpha: float) -> dict[str, Any]:
    test = _likelihood_ratio(smaller, larger)
    own = slice(len(smaller.terms), None)
    errors = np.sqrt(larger.covariance.diagonal()[own])
    z = larger.coefficients[own] / errors
    wald = z @ np.linalg.solve(larger.covariance[own, own] / np.outer(errors, errors), z)
    forms = {"continuous": result.continuous, "unit": result.unit, "event_rate": result.event_rate}
    return test | {
        "wald_p": float(chdtrc(test["df"], wald)),
        "auc_base": result.auc.auc_b,
        "auc_extended": result.auc.auc_a,
        "auc_p": result.auc.p_value,
        "idi": result.continuous.idi,
        **{f"{name}_{form}": getattr(moves, name) for form, moves in forms.items() for name in ("nri", "kappa")},
        "verdict": "useful" if test["lr_p"] <= alpha else "not shown",
    }


def select_predictors(study: Study, *, p_enter: float, alpha: float) -> PredictorSelection:
    rows, notes, usable = [], [], {}
    for name, block in study.candidates.items():
        present = block.present()
        is_case = study.is_case[present]
        coefficients, shared = None, {"n": len(is_case)}
        try:
            _, model, _ = _extend(
                np.ones((1, len(is_case))), block.values.compress(present, axis=1), is_case, _null(is_case)
            )
            coefficients = _coefficients(model, ["Intercept", *block.terms], alpha)
            shared |= {"nagelkerke_r2": nagelkerke(model, is_case)}  # type: ignore[dict-item]
            usable[name] = block
        except Unfit as reason:
            notes.append(f"{name} {_REASONS[str(reason)]}.")
        rows += [row | shared for row in _own_terms(block, coefficients)]

    complete = np.ones(len(study.is_case), bool)
    for block in usable.values():
        complete &= block.present()
    if not complete.all():
        notes.append(f"The stepwise choice uses the {int(complete.sum()):,} people who have every predictor.")
    left = {name: block.values.compress(complete, axis=1) for name, block in usable.items()}
    steps = _forward(left, study.is_case[complete], p_enter)
    selected = tuple(step["predictor"] for step in steps)
    return PredictorSelection(
        selected=selected,
        formula=formula_of(study.outcome, selected),
        table=_columns(rows, "term", *PredictorSelection.table.columns),
        steps=_columns(steps, "predictor", *PredictorSelection.steps.columns),
        notes=tuple(notes),
    )


def _null(is_case: Array) -> Fit:
    """The model with an intercept alone, which needs no search."""
    cases, controls = np.float64(is_case.sum()), (~is_case).sum()
    return Fit([0], np.log([cases / controls]), np.array([[1 / cases + 1 / controls]]), null_deviance(is_case))


def _forward(left: dict[str, Array], is_case: Array, p_enter: float) -> list[dict[str, Any]]:
    """Add the predictor with the smallest likelihood-ratio p-value, until none is below `p_enter`."""
    design, model = np.ones((1, len(is_case))), _null(is_case)
    steps: list[dict[str, Any]] = []
    while True:
        best = None
        for name, values in left.items():
            try:
                _, larger, extended = _extend(design, values, is_case, model)
            except Unfit:
                continue
            test = _likelihood_ratio(model, larger)
            rank = (test["lr_p"], -test["lr_chi2"])  # strong predictors can share a p-value of zero
            if test["lr_p"] < p_enter and (best is None or rank < best[0]):
                best = (rank, name, test, larger, extended)
        if best is None:
            return steps
        _, name, test, model, design = best
        steps.append({"predictor": name, **test, "nagelkerke_r2": nagelkerke(model, is_case)})
        del left[name]
