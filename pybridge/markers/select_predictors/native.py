"""Each predictor alone, and a base model by forward selection."""

from __future__ import annotations

from typing import Any

from pybridge.core.progress import watched
from pybridge.core.table import from_rows
from pybridge.inputs.formula import Terms, formula_of
from pybridge.inputs.study import Cohort, Study
from pybridge.markers.logistic import nagelkerke
from pybridge.markers.nested_models import (
    LEVEL_COLUMNS,
    REASONS,
    Unfit,
    extended,
    fitted,
    level_rows,
    likelihood_ratio,
    separation_notes,
    term_rows,
)
from pybridge.markers.select_predictors.result import PredictorSelection


def select_predictors(study: Study, *, p_enter: float, alpha: float) -> PredictorSelection:
    rows, notes, usable = [], [], []
    everyone = fitted(study.cohort, Terms())
    for name, terms in watched(study.candidates.items(), len(study.candidates), "each alone", "predictors"):
        cohort = study.cohort.having(terms)
        try:
            model = extended(everyone if cohort is study.cohort else fitted(cohort, Terms()), terms)
        except Unfit as reason:
            notes.append(f"{name} {REASONS[str(reason)]}.")
            rows.append({"term": name, "predictor": name, "n": cohort.n})
            continue
        shared = {"predictor": name, "n": cohort.n, "nagelkerke_r2": nagelkerke(model.fit, cohort.is_case)}
        rows += [row | shared for row in term_rows(model, alpha)[1:]]
        notes += separation_notes(model, terms)
        usable.append(name)
    complete = study.cohort.having(Terms.of(usable))
    steps = _forward(complete, usable, p_enter) if 0 < complete.n_cases < complete.n else []
    selected = tuple(step["predictor"] for step in steps)
    return PredictorSelection(
        selected=selected,
        formula=formula_of(study.outcome, selected),
        n_complete=complete.n,
        table=from_rows(rows, "term", *PredictorSelection.table.columns),
        levels=from_rows(level_rows(study.cohort, study.candidates), "predictor", *LEVEL_COLUMNS),
        steps=from_rows(steps, "predictor", *PredictorSelection.steps.columns),
        notes=tuple(notes),
    )


def _forward(cohort: Cohort, left: list[str], p_enter: float) -> list[dict[str, Any]]:
    """Add the predictor with the smallest likelihood-ratio p-value, until none is below `p_enter`."""
    model, steps = fitted(cohort, Terms()), []  # type: ignore[var-annotated]
    while True:
        best = None
        for name in watched(left, len(left), f"step {len(steps) + 1}", "predictors"):
            try:
                larger = extended(model, Terms.of([name]))
            except Unfit:
                continue
            test = likelihood_ratio(model, larger)
            # Strong predictors can share a p-value of zero. Of equals, the first is taken, whatever the last digits.
            rank = (float(f"{test['lr_p']:.6g}"), -round(test["lr_chi2"], 6))
            if test["lr_p"] < p_enter and not test["score_p"] >= p_enter and (best is None or rank < best[0]):
                best = (rank, name, test, larger)
        if best is None:
            return steps
        _, name, test, model = best
        steps.append({"predictor": name, **test, "nagelkerke_r2": nagelkerke(model.fit, cohort.is_case)})
        left = [other for other in left if other != name]
