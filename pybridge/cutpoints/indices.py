"""Accuracy indices and their intervals, from the people in each zone."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from pybridge.core.glossary import term
from pybridge.core.intervals import likelihood_ratios, proportions
from pybridge.core.table import ESTIMATE
from pybridge.cutpoints.zones import DECISIONS
from pybridge.inputs.columns import Array

ENDS = ("", "_ci_low", "_ci_high")


def indices(controls: Array, cases: Array) -> dict[str, Any]:
    """Indices from counts per zone, negative first and positive last; further axes are further tables.

    Sensitivity, specificity and accuracy concern those who get a decision. Likelihood ratios and
    standardized predictive values relate each zone to the whole class.
    """
    controls, cases = controls.astype(float), cases.astype(float)
    tn, fp, fn, tp = controls[0], controls[-1], cases[0], cases[-1]
    n0, n1 = controls.sum(axis=0), cases.sum(axis=0)
    return {
        "prevalence": n1 / (n0 + n1),
        "sensitivity": tp / (tp + fn),
        "specificity": tn / (tn + fp),
        "npv": tn / (tn + fn),
        "ppv": tp / (tp + fp),
        "snpv": tn * n1 / (tn * n1 + fn * n0),
        "sppv": tp * n0 / (tp * n0 + fp * n1),
        "lr_negative": fn * n0 / (tn * n1),
        "lr_positive": tp * n0 / (fp * n1),
        "accuracy": (tp + tn) / (tp + tn + fp + fn),
        "balance": (tp + tn) / (fp + fn),
    }


def proportion_intervals(controls: Array, cases: Array, alpha: float) -> dict[str, Array]:
    """The intervals of prevalence, sensitivity, specificity, NPV, PPV and accuracy, in that order."""
    tn, fp, fn, tp = controls[0], controls[-1], cases[0], cases[-1]
    successes = np.array([cases.sum(axis=0), tp, tn, tn, tp, tp + tn])
    trials = successes + np.array([controls.sum(axis=0), fn, fp, fn, fp, fp + fn])
    found = proportions(successes, trials, alpha).where_estimable()
    return dict(zip(ESTIMATE, found, strict=True))


def zone_shares(controls: Array, cases: Array) -> dict[str, Array]:
    people = controls + cases
    return {f"share_{name}": share for name, share in zip(DECISIONS, people / people.sum(axis=0), strict=True)}


def predictive_intervals(controls: Array, cases: Array, prevalence: float | None, alpha: float) -> dict[str, Array]:
    """Likelihood ratios with their intervals, and the predictive values at fixed prevalences."""
    negative, *_, positive = likelihood_ratios(cases, controls, alpha).where_estimable().swapaxes(0, 1)
    against = negative[[0, 2, 1]]
    found = {"lr_negative": negative, "snpv": 1 / (1 + against)}
    found |= {"lr_positive": positive, "sppv": 1 / (1 + 1 / positive)}
    if prevalence is not None:
        odds = prevalence / (1 - prevalence)
        found |= {"npv_at_prevalence": 1 / (1 + odds * against), "ppv_at_prevalence": 1 / (1 + 1 / (odds * positive))}
    return {name + end: x for name, own in found.items() for end, x in zip(ENDS, own, strict=True)}


def index_fields(table: dict[str, Array], concordance: float, alpha: float) -> dict[str, Any]:
    fields: dict[str, Any] = {name: float(value) for name, value in indices(**table).items()}
    fields["auc"] = concordance
    undefined = "; ".join(term(name).words for name, value in fields.items() if value != value)
    return fields | {
        "counts": table,
        "intervals": partial(proportion_intervals, **table, alpha=alpha),
        "notes": (f"Not estimable, as a zone or a class is empty: {undefined}.",) if undefined else (),
    }
