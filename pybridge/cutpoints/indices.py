"""Accuracy indices and their intervals, from the people in each zone."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from pybridge.core.inference import critical_z, wilson
from pybridge.cutpoints.zones import DECISIONS
from pybridge.inputs.columns import Array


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
    """Wilson intervals of prevalence, sensitivity, specificity, NPV, PPV and accuracy, in that order."""
    tn, fp, fn, tp = controls[0], controls[-1], cases[0], cases[-1]
    successes = np.array([cases.sum(axis=0), tp, tn, tn, tp, tp + tn])
    trials = successes + np.array([controls.sum(axis=0), fn, fp, fn, fp, fp + fn])
    low, high = wilson(successes, trials, alpha)
    return {"estimate": successes / trials, "ci_low": low, "ci_high": high}


def zone_shares(controls: Array, cases: Array) -> dict[str, Array]:
    people = controls + cases
    return {f"share_{name}": share for name, share in zip(DECISIONS, people / people.sum(axis=0), strict=True)}


def predictive_intervals(controls: Array, cases: Array, prevalence: float | None, alpha: float) -> dict[str, Array]:
    """Likelihood ratios with intervals on the log scale, and the predictive values at fixed prevalences."""
    columns: dict[str, Array] = {}
    for name, right, wrong, zone in (("npv", controls, cases, 0), ("ppv", cases, controls, -1)):
        hits, misses, n_right, n_wrong = right[zone], wrong[zone], right.sum(axis=0), wrong.sum(axis=0)
        # Half a person per cell keeps the interval's other end finite when a count is zero.
        centre = (hits + 0.5) / (n_right + 0.5) / ((misses + 0.5) / (n_wrong + 0.5))
        variance = 1 / (hits + 0.5) - 1 / (n_right + 0.5) + 1 / (misses + 0.5) - 1 / (n_wrong + 0.5)
        ratio, factor = hits / n_right / (misses / n_wrong), np.exp(critical_z(alpha) * np.sqrt(variance))
        ratios = {
            "": ratio,
            "_ci_low": np.minimum(centre / factor, ratio),
            "_ci_high": np.maximum(centre * factor, ratio),
        }
        if zone:
            columns |= {f"lr_positive{end}": r for end, r in ratios.items()}
        else:
            columns |= {
                f"lr_negative{end}": 1 / ratios[x] for end, x in zip(ratios, ("", "_ci_high", "_ci_low"), strict=True)
            }
        priors = {f"s{name}": 1.0}
        if prevalence is not None:
            priors[f"{name}_at_prevalence"] = (prevalence / (1 - prevalence)) ** (1 if zone else -1)
        columns |= {
            label + end: 1 / (1 + 1 / (prior * r)) for label, prior in priors.items() for end, r in ratios.items()
        }
    return columns


def index_fields(table: dict[str, Array], concordance: float, alpha: float) -> dict[str, Any]:
    fields: dict[str, Any] = {name: float(value) for name, value in indices(**table).items()}
    fields["auc"] = concordance
    undefined = ", ".join(name for name, value in fields.items() if value != value)
    return fields | {
        "counts": table,
        "intervals": partial(proportion_intervals, **table, alpha=alpha),
        "notes": (f"Undefined because a zone or a class is empty: {undefined}.",) if undefined else (),
    }
