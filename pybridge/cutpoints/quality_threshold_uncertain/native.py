"""The indices and tests of those inside the interval."""

from __future__ import annotations

import math

import numpy as np

from pybridge.core.inference import two_sided_p
from pybridge.cutpoints.counts import auc, inside, moments, resolve_direction, zone_counts
from pybridge.cutpoints.crossing import main_crossing
from pybridge.cutpoints.indices import index_fields
from pybridge.cutpoints.quality_threshold_uncertain.result import UncertainQuality
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts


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
    within = counts.part(span)
    table = {name: zones[::2] for name, zones in zone_counts(within, Zones.single(point, direction)).items()}
    fields = index_fields(table, auc(within, direction), alpha)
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
        fields["notes"] += ("There is no chi-square test where an expected count is below 5.",)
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
