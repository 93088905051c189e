"""The quality of given thresholds, outside and inside the uncertain interval."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts
from pybridge.native.counts import auc, inside, moments, resolve_direction, zone_counts
from pybridge.native.inference import critical_z, two_sided_p, wilson
from pybridge.native.intersection import main_crossing
from pybridge.results.cutpoints import Quality, UncertainQuality
from pybridge.results.zones import DECISIONS, Zones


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
    """Predictive values with Wilson intervals; and at fixed prevalences, with those of the log likelihood ratio."""
    columns = {}
    for name, right, wrong, zone in (("npv", controls, cases, 0), ("ppv", cases, controls, -1)):
        hits, misses, n_right, n_wrong = right[zone], wrong[zone], right.sum(axis=0), wrong.sum(axis=0)
        columns[name] = hits / (hits + misses)
        columns[f"{name}_ci_low"], columns[f"{name}_ci_high"] = wilson(hits, hits + misses, alpha)
        # Half a person per cell keeps the interval's other end finite when a count is zero.
        centre = (hits + 0.5) / (n_right + 0.5) / ((misses + 0.5) / (n_wrong + 0.5))
        variance = 1 / (hits + 0.5) - 1 / (n_right + 0.5) + 1 / (misses + 0.5) - 1 / (n_wrong + 0.5)
        ratio, factor = hits / n_right / (misses / n_wrong), np.exp(critical_z(alpha) * np.sqrt(variance))
        ratios = {
            "": ratio,
            "_ci_low": np.minimum(centre / factor, ratio),
            "_ci_high": np.maximum(centre * factor, ratio),
        }
        priors = {f"s{name}": 1.0}
        if prevalence is not None:
            priors[f"{name}_at_prevalence"] = (prevalence / (1 - prevalence)) ** (1 if zone else -1)
        columns |= {
            label + end: 1 / (1 + 1 / (prior * r)) for label, prior in priors.items() for end, r in ratios.items()
        }
    return columns


def _index_fields(table: dict[str, Array], concordance: float, alpha: float) -> dict[str, Any]:
    fields: dict[str, Any] = {name: float(value) for name, value in indices(**table).items()}
    fields["auc"] = concordance
    undefined = ", ".join(name for name, value in fields.items() if value != value)
    return fields | {
        "counts": table,
        "intervals": partial(proportion_intervals, **table, alpha=alpha),
        "notes": (f"Undefined because a zone or a class is empty: {undefined}.",) if undefined else (),
    }


def quality_threshold(
    counts: ScoreCounts, *, threshold: float, threshold_upper: float | None, direction: str, alpha: float
) -> Quality:
    direction = resolve_direction(counts, direction)
    controls, cases = counts.controls, counts.cases
    if threshold_upper is None:
        zones = Zones.single(threshold, direction)
    else:
        zones = Zones.interval(threshold, threshold_upper, direction)
        controls, cases = controls.copy(), cases.copy()
        uncertain = inside(counts, threshold, threshold_upper)
        controls[uncertain] = cases[uncertain] = 0
    return Quality(
        threshold=threshold,
        threshold_upper=threshold_upper,
        direction=direction,
        _zones=zones,
        **_index_fields(zone_counts(counts, zones), auc(controls, cases, direction), alpha),
    )


def quality_threshold_uncertain(
    counts: ScoreCounts,
    *,
    threshold: float,
    threshold_upper: float,
    intersection: float | None,
    model: str,
    tests: bool,
    direction: str,
    alpha: float,
) -> UncertainQuality:
    direction = resolve_direction(counts, direction)
    point, notes = main_crossing(counts, model, intersection)
    span = inside(counts, threshold, threshold_upper)
    within = ScoreCounts.of(counts.scores[span], counts.controls[span], counts.cases[span])
    table = {name: zones[::2] for name, zones in zone_counts(within, Zones.single(point, direction)).items()}
    fields = _index_fields(table, auc(within.controls, within.cases, direction), alpha)
    fields["notes"] += notes
    mean0, sd0 = moments(within.scores, within.controls, within.n0)
    mean1, sd1 = moments(within.scores, within.cases, within.n1)
    t = t_df = t_p_value = math.nan
    if tests and within.n0 > 1 and within.n1 > 1 and (sd0 or sd1):
        t, t_df, t_p_value = _welch(mean0 - mean1, sd0, within.n0, sd1, within.n1)
    elif tests:
        fields["notes"] += ("The t test needs two people of each class inside, and scores that vary.",)
    chi2 = _chi_square(**table).tolist() if tests else [math.nan] * 3
    if tests and math.isnan(sum(chi2)):
        fields["notes"] += ("A chi-square test is NaN where an expected count is below 5.",)
    return UncertainQuality(
        threshold=threshold,
        threshold_upper=threshold_upper,
        direction=direction,
        intersection=point,
        chi_square={"chi2": chi2, "df": [1, 1, 1], "p_value": [two_sided_p(math.sqrt(value)) for value in chi2]},
        mean_controls=mean0,
        mean_cases=mean1,
        t=t,
        t_df=t_df,
        t_p_value=t_p_value,
        **fields,
    )


def _welch(difference: float, sd0: float, n0: int, sd1: float, n1: int) -> tuple[float, float, float]:
    from scipy.special import stdtr

    std_error = math.hypot(sd0 / math.sqrt(n0), sd1 / math.sqrt(n1))
    share0, share1 = (sd0 / std_error) ** 2 / n0, (sd1 / std_error) ** 2 / n1
    df = 1 / (share0**2 / (n0 - 1) + share1**2 / (n1 - 1))
    t = difference / std_error
    return t, df, float(2 * stdtr(df, -abs(t)))


def _chi_square(controls: Array, cases: Array) -> Array:
    """Does each class split evenly at the intersection, and (with Yates' correction) do they split alike?"""
    (tn, fp), (fn, tp) = controls.astype(float), cases.astype(float)
    n0, n1, negatives, positives = tn + fp, fn + tp, tn + fn, fp + tp
    n = n0 + n1
    overall = n * max(abs(tn * tp - fn * fp) - n / 2, 0) ** 2 / (n0 * n1 * negatives * positives)
    least_expected = np.array([n0 / 2, n1 / 2, min(n0, n1) * min(negatives, positives) / n])
    return np.where(least_expected >= 5, [(tn - fp) ** 2 / n0, (fn - tp) ** 2 / n1, overall], np.nan)
