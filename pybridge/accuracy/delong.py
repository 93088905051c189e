"""Whether areas under ROC curves differ: DeLong's tests, and what keeps them right in small samples."""

from __future__ import annotations

import math
from typing import Literal, NamedTuple

import numpy as np
import scipy

from pybridge.accuracy.placements import Areas
from pybridge.core.inference import critical_z, z_score
from pybridge.cutpoints.area import LEAST_SPREAD, model_variance, score_interval, spread
from pybridge.inputs.columns import Array

type Correction = Literal["auto", "delong"]
DELONG, CORRECTED = "DeLong", "DeLong, corrected"
_WORST_SIZE = 0.06  # of a test at the 5% level, up to which DeLong's own p-value stays
CORRECTION = (
    "For the small sample, the statistic was the smaller of DeLong's and its score form under equal areas, and was "
    "referred to an F distribution with estimated degrees of freedom (Krishnamoorthy and Yu, 2004)"
)
RECOVERY = "A difference's interval was then recovered from those of its two areas (MOVER; Donner and Zou, 2012)"


class Equality(NamedTuple):
    chi_square: float
    df: int
    p_value: float
    method: str
    error_df: float  # on which the covariance rests


class Difference(NamedTuple):
    difference: float
    std_error: float
    ci_low: float
    ci_high: float
    z: float
    p_value: float
    method: str


def _inverse(covariance: Array, floor: float) -> tuple[Array, int]:
    """The inverse and the rank, leaving out the contrasts that do not vary, as between two copies of a marker."""
    values, vectors = np.linalg.eigh(covariance)
    varies = values > floor
    return (vectors[:, varies] / values[varies]) @ vectors[:, varies].T, int(varies.sum())


def equality(areas: Areas, interval: str) -> Equality:
    """The test that all the areas are equal. `chi_square` is always DeLong's."""
    parts = areas.contrast_parts
    total, contrasts = np.sum([part for _, part in parts], axis=0), areas.auc[1:] - areas.auc[0]
    if np.isnan(total).any():
        return Equality(math.nan, len(contrasts), math.nan, DELONG, math.nan)
    inverse, df = _inverse(total, 1e-12 * total.trace())
    chi_square = float(contrasts @ inverse @ contrasts)
    error_df = float(min(areas.n0.min(), areas.n1.min()) - 1)
    if df:
        shares = [(n, inverse @ part) for n, part in parts]
        error_df = df * (df + 1) / sum(((x * x.T).sum() + x.trace() ** 2) / (n - 1) for n, x in shares)
    if np.abs(total @ inverse @ contrasts - contrasts).max() > 1e-3 * np.abs(contrasts).max():
        chi_square, df = math.inf, df + 1  # areas differ in a way that has no variance at all
    scarce = spread(areas.auc, areas.n0, areas.n1).min() < LEAST_SPREAD * max(1, df / 2)
    if interval == "auto" and df and (scarce or _f_tail(scipy.special.chdtri(df, 0.05), df, error_df) > _WORST_SIZE):
        statistic = min(chi_square, _score_statistic(areas, contrasts))
        return Equality(chi_square, df, _f_tail(statistic, df, error_df), CORRECTED, error_df)
    p_value = float(scipy.special.chdtrc(df, chi_square)) if df else 1.0
    return Equality(chi_square, df, p_value, CORRECTED if interval == "auto" and scarce else DELONG, error_df)


def _f_tail(statistic: float, df: int, error_df: float) -> float:
    """The p-value of Hotelling's T-squared."""
    left = max(error_df - df + 1, 1)
    return float(scipy.special.fdtrc(df, left, statistic * left / (df * (left + df - 1))))


def _correlations(areas: Areas) -> Array:
    errors = np.sqrt(areas.covariance.diagonal())
    correlations = np.nan_to_num(areas.covariance / np.outer(errors, errors)).clip(-1, 1)
    np.fill_diagonal(correlations, 1)
    return correlations


def _score_statistic(areas: Areas, contrasts: Array) -> float:
    """With each variance as it would be at the common area: a sample that looks perfect has none of its own."""
    sizes = areas.n0, areas.n1
    scale = np.fmax(1, areas.covariance.diagonal() / model_variance(areas.auc, *sizes))
    common = np.average(areas.auc, weights=1 / (scale * model_variance(0.5, *sizes)))
    errors = np.sqrt(scale * model_variance(common, *sizes))
    covariance = _correlations(areas) * np.outer(errors, errors)
    covariance = covariance[1:] - covariance[0]
    inverse, _ = _inverse(covariance[:, 1:] - covariance[:, :1], 1e-12 * errors.max() ** 2)
    return float(contrasts @ inverse @ contrasts)


def difference(pair: Areas, alpha: float, interval: str) -> Difference:
    """The first of two areas minus the second."""
    test, estimate = equality(pair, interval), float(pair.auc[0] - pair.auc[1])
    if test.chi_square > 0:
        std_error = abs(estimate) / math.sqrt(test.chi_square)
    else:
        std_error = math.sqrt(sum(part.item() for _, part in pair.contrast_parts))
    z, p_value, critical = z_score(estimate, std_error), test.p_value, critical_z(alpha)
    if test.method == CORRECTED:
        below, above = _recovered_margins(pair, std_error, alpha, -scipy.special.stdtrit(test.error_df, alpha / 2))
        low, high = max(estimate - below, -1.0), min(estimate + above, 1.0)
        return Difference(estimate, std_error, low, high, z, p_value, CORRECTED)
    if not pair.paired and std_error > 0:  # as pROC, with Welch's degrees of freedom for the whole groups
        df = std_error**4 / (pair.covariance.diagonal() ** 2 / (pair.n0 + pair.n1 - 1)).sum()
        p_value, critical = float(2 * scipy.special.stdtr(df, -abs(z))), -float(scipy.special.stdtrit(df, alpha / 2))
    margin = critical * std_error
    return Difference(estimate, std_error, estimate - margin, estimate + margin, z, p_value, DELONG)


def _recovered_margins(pair: Areas, std_error: float, alpha: float, critical: float) -> tuple[float, float]:
    """How far the interval reaches below and above the difference, from each area's own margins (MOVER)."""
    margins = []
    for area, variance, n0, n1 in zip(pair.auc, pair.covariance.diagonal(), pair.n0, pair.n1, strict=True):
        if spread(area, n0, n1) < LEAST_SPREAD:
            low, high = score_interval(float(area), float(variance), n0, n1, critical_z(alpha))
            margins.append((area - low, high - area))
        else:
            margins.append((critical * math.sqrt(variance),) * 2)
    (a_below, a_above), (b_below, b_above) = margins
    # Twice one minus the correlation, in a form that is exactly zero for two copies of a marker.
    a, b = np.sqrt(pair.covariance.diagonal())
    apart = max(std_error**2 - (a - b) ** 2, 0) / (a * b) if a * b else 2
    below, above = (math.sqrt((x - y) ** 2 + apart * x * y) for x, y in ((a_below, b_above), (a_above, b_below)))
    return below, above
