"""Calibration in the large, its slope, the Brier score and the smooth curve."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from scipy.special import expit, logit

from pybridge.core.inference import critical_z, wald
from pybridge.inputs.columns import Array
from pybridge.inputs.risks import Risks
from pybridge.markers.areas import area, counted
from pybridge.markers.calibration.curve import smooth
from pybridge.markers.calibration.result import STATISTICS, Calibration
from pybridge.markers.logistic import fit

_ROBUST_FROM = 1.15  # a variance that is too small by this factor lets a 95% interval cover 93%
_NONE = (math.nan, math.nan, math.nan)


def calibration(data: Risks, *, interval: str, alpha: float) -> Calibration:
    (risks,), is_case = data.models.values(), data.is_case
    if data.freq is not None:
        risks, is_case = risks.repeat(data.freq), is_case.repeat(data.freq)
    counts, notes = counted(is_case, risks), []
    observed, expected = counts.n1, float(risks.sum())
    curve, ici = smooth(counts, alpha)
    errors, (*auc, auc_interval) = (is_case - risks) ** 2, area(counts, interval, alpha)
    rows: dict[str, Any] = {
        "oe_ratio": _ratio(is_case, risks, alpha) if expected else _NONE,
        "brier": _on_log_scale(errors.mean(), errors.std(ddof=1) / math.sqrt(len(errors)), alpha, 1.0),
        "auc": auc,
        "ici": ici,
    }
    if (certain := (risks == 0) | (risks == 1)).any():
        notes.append(
            f"The intercept and slope leave out the risks of exactly 0 or 1. These number {certain.sum():,}, and "
            f"{np.count_nonzero(errors[certain]):,} of them proved wrong."
        )
        risks, is_case = risks[~certain], is_case[~certain]
    rows["intercept"], rows["slope"], p_value, robust = _recalibrated(is_case, logit(risks), interval, alpha)
    if math.isnan(rows["slope"][0]):
        notes.append("The slope and the test have no estimate: the risks do not vary, or they separate the classes.")
    if math.isnan(rows["auc"][1]):
        notes.append("The AUC's interval needs at least two controls and two cases.")
    shown = min(max(1.05 * curve["risk"][-1], 1e-9), 1)
    return Calibration(
        observed=observed,
        expected=expected,
        p_value=p_value,
        robust=robust,
        auc_interval=auc_interval,
        table=dict(zip(Calibration.table.columns, np.array([rows[name] for name in STATISTICS]).T, strict=True)),
        curve=curve,
        notes=tuple(notes),
        _spread=np.histogram(counts.scores, 100, (0, shown), weights=counts.cases + counts.controls),
    )


def _on_log_scale(value: float, error: float, alpha: float, most: float = math.inf) -> tuple[float, float, float]:
    factor = np.exp(critical_z(alpha) * error / value) if value else 1.0
    return value, value / factor, min(value * factor, most)


def _ratio(is_case: Array, risks: Array, alpha: float) -> tuple[float, float, float]:
    """Observed over expected. Its variance is that of a ratio of means, but no less than the rescaled risks imply."""
    ratio = is_case.sum() / risks.sum()
    rescaled = ratio * risks
    variance = max(((is_case - rescaled) ** 2).sum(), rescaled @ (1 - rescaled))
    return _on_log_scale(ratio, math.sqrt(variance) / risks.sum(), alpha)


def _recalibrated(is_case: Array, log_odds: Array, interval: str, alpha: float) -> tuple[Any, Any, float, bool]:
    """The intercept and the slope with their limits, the test of both, and whether a sandwich variance was needed."""
    if is_case.all() or not is_case.any():
        return _NONE, _NONE, math.nan, False
    design = np.vstack([np.ones(len(log_odds)), log_odds])
    (shift,), (error,) = fit(design[:1], is_case, offset=log_odds).estimates()
    # The model's own variance takes the slope of 1 for granted, and is too small where risks are too extreme.
    sandwich = error**2 * np.linalg.norm(is_case - expit(shift + log_odds))
    robust = interval == "auto" and bool(sandwich**2 > _ROBUST_FROM * error**2)
    intercept = (shift, *wald(shift, sandwich if robust else error, alpha))
    scaled = fit(design, is_case)
    if len(scaled.terms) < 2 or scaled.separated:
        return intercept, _NONE, math.nan, robust
    (_, slope), (_, error) = scaled.estimates()
    chi_square = 2 * np.logaddexp(0, np.where(is_case, -log_odds, log_odds)).sum() - scaled.deviance
    return intercept, (slope, *wald(slope, error, alpha)), math.exp(-max(chi_square, 0) / 2), robust
