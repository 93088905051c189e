"""Each predictor alone, and a base model by forward selection."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.inputs.design import Study, formula_of
from pybridge.markers.logistic import Fit, nagelkerke, null_deviance
from pybridge.markers.nested_models import (
    REASONS,
    Unfit,
    as_columns,
    coefficient_table,
    extend,
    likelihood_ratio,
    own_terms,
)
from pybridge.markers.select_predictors.result import PredictorSelection


def select_predictors(study: Study, *, p_enter: float, alpha: float) -> PredictorSelection:
    rows, notes, usable = [], [], {}
    for name, block in study.candidates.items():
        present = block.present()
        is_case = study.is_case[present]
        coefficients, shared = None, {"n": len(is_case)}
        try:
            _, model, _ = extend(
                np.ones((1, len(is_case))), block.values.compress(present, axis=1), is_case, _null(is_case)
            )
            coefficients = coefficient_table(model, ["Intercept", *block.terms], alpha)
            shared |= {"nagelkerke_r2": nagelkerke(model, is_case)}  # type: ignore[dict-item]
            usable[name] = block
        except Unfit as reason:
            notes.append(f"{name} {REASONS[str(reason)]}.")
        rows += [row | shared for row in own_terms(block, coefficients)]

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
        table=as_columns(rows, "term", *PredictorSelection.table.columns),
        steps=as_columns(steps, "predictor", *PredictorSelection.steps.columns),
        notes=tuple(notes),
    )


def _null(is_case: Array) -> Fit:
    """The model with an intercept alone, which needs no search."""
    cases, controls = np.float64(is_case.sum()), (~is_case).sum()
    variance = np.array([[1 / cases + 1 / controls]])
    return Fit([0], np.log([cases / controls]), variance, null_deviance(is_case), np.ones(1, bool))


def _forward(left: dict[str, Array], is_case: Array, p_enter: float) -> list[dict[str, Any]]:
    """Add the predictor with the smallest likelihood-ratio p-value, until none is below `p_enter`."""
    design, model = np.ones((1, len(is_case))), _null(is_case)
    steps: list[dict[str, Any]] = []
    while True:
        best = None
        for name, values in left.items():
            try:
                _, larger, extended = extend(design, values, is_case, model)
            except Unfit:
                continue
            test = likelihood_ratio(model, larger)
            rank = (test["lr_p"], -test["lr_chi2"])  # strong predictors can share a p-value of zero
            if test["lr_p"] < p_enter and (best is None or rank < best[0]):
                best = (rank, name, test, larger, extended)
        if best is None:
            return steps
        _, name, test, model, design = best
        steps.append({"predictor": name, **test, "nagelkerke_r2": nagelkerke(model, is_case)})
        del left[name]
