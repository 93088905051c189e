"""Whether each candidate improves a logistic model."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import chdtrc

from pybridge.accuracy.compare_auc.native import compare_auc
from pybridge.errors import InputError
from pybridge.inputs.about import About
from pybridge.inputs.columns import Array
from pybridge.inputs.design import Study
from pybridge.inputs.risks import Paired
from pybridge.markers.compare_markers.result import MARKER_COLUMNS, MarkerComparison, MarkerResult
from pybridge.markers.logistic import Fit, fit
from pybridge.markers.nested_models import (
    REASONS,
    Unfit,
    as_columns,
    coefficient_table,
    extend,
    likelihood_ratio,
    own_terms,
)
from pybridge.markers.odds import ODDS_COLUMNS
from pybridge.markers.reclassification.native import reclassification

_SAME_RISK = 1e-9  # the precision of fitted risks


def _risks(model: Fit, design: Array, is_case: Array, folds: Array | None) -> Array:
    if folds is None:
        return model.risks(design)
    risks = np.empty(len(is_case))
    for fold in np.unique(folds):
        held_out = folds == fold
        trained = fit(design.compress(~held_out, axis=1), is_case[~held_out], model)
        if trained.separated:
            raise Unfit("separates")
        risks[held_out] = trained.risks(design.compress(held_out, axis=1))
    return risks


def compare_markers(study: Study, *, step: float, folds: Array | None, alpha: float) -> MarkerComparison:
    whole = fit(study.base.values, study.is_case)
    if whole.separated:
        raise InputError("The base model separates cases from controls, wholly or in part. Simplify it.")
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
            smaller, larger, design = extend(base, marker, is_case, whole if everyone else None)
            key = None if everyone else name
            if key not in base_risks:
                base_risks[key] = _risks(smaller, base, is_case, own_folds)
            new = _risks(larger, design, is_case, own_folds)
        except Unfit as reason:
            rows.append({"marker": name, "n": n, "verdict": str(reason)})
            terms += own_terms(block, None)
            notes.append(f"{name} {REASONS[str(reason)]}.")
            continue
        coefficients = coefficient_table(larger, study.base.terms + block.terms, alpha)
        columns = {"ref": study.outcome, "marker": name}
        total = study.about.n + study.about.n_dropped
        about = replace(
            study.about, n=n, n_dropped=total - n, n_cases=int(is_case.sum()), columns=columns, options={"alpha": alpha}
        )
        result = results[name] = MarkerResult(
            marker=name,
            coefficients=coefficients,
            about=about,
            _design=(is_case, design[larger.terms]),
            **_compare_risks(is_case, base_risks[key], new, step, about),
        )
        terms += own_terms(block, coefficients)
        single = terms[-1] if len(block.terms) == 1 else {}
        rows.append(single | {"marker": name, "n": n} | _summary(smaller, larger, result, alpha))
    return MarkerComparison(
        table=as_columns(rows, "marker", *MARKER_COLUMNS),
        odds_ratios=as_columns(terms, "term", *ODDS_COLUMNS),
        notes=tuple(notes),
        _results=results,
    )


def _compare_risks(is_case: Array, old: Array, new: Array, step: float, about: About) -> dict[str, Any]:
    n, n1, alpha = len(is_case), int(is_case.sum()), about.options["alpha"]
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
    return {name: part.replace(about=about) for name, part in parts.items()}


def _summary(smaller: Fit, larger: Fit, result: MarkerResult, alpha: float) -> dict[str, Any]:
    test = likelihood_ratio(smaller, larger)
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
