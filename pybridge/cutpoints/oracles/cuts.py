"""What the oracles of thresholds share."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

import numpy as np
import scipy

from pybridge.cutpoints.oracles.sample import classes
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields


def meant(value: float) -> Fraction:
    return Fraction(value).limit_denominator(10**12) or Fraction(value)


def ratio(a: Any, b: Any) -> float:
    return float(a / b) if b else math.inf if a > 0 else math.nan


def concordance(controls: Array, cases: Array) -> float:
    """The share of pairs in which the case is higher, by the rank-sum formula."""
    ranks = scipy.stats.rankdata(np.concatenate([cases, controls]))[: len(cases)]
    return ratio(ranks.sum() - len(cases) * (len(cases) + 1) / 2, len(cases) * len(controls))


def direction(case: Case) -> str:
    if case.options.get("direction", "auto") != "auto":
        return case.options["direction"]
    controls, cases = classes(case)
    area = concordance(controls, cases)
    return "<" if (area > 0.5 if area != 0.5 else cases.mean() >= controls.mean()) else ">"


def oriented(case: Case) -> tuple[int, Array, Array]:
    """The sign that makes cases higher, and both classes' sorted scores times it."""
    sign = 1 if case.once(direction) == "<" else -1
    return sign, np.sort(sign * classes(case)[0]), np.sort(sign * classes(case)[1])


def bounds(sign: int, low: float, high: float) -> Fields:
    return {"lower": low, "upper": high} if sign > 0 else {"lower": -high, "upper": -low}


def _share(right: int, wrong: int, alpha: float) -> list[float]:
    if not right + wrong:
        return [math.nan] * 3
    method = "exact" if min(right, wrong) < 5 else "wilson"
    return [right / (right + wrong), *scipy.stats.binomtest(right, right + wrong).proportion_ci(1 - alpha, method)]


def indices(controls: list[int], cases: list[int], alpha: float) -> Fields:
    tn, fp, fn, tp, n0, n1 = controls[0], controls[-1], cases[0], cases[-1], sum(controls), sum(cases)
    tnr, fpr, fnr, tpr = np.array([tn, fp, fn, tp]) / np.array([n0, n0, n1, n1])
    pairs = ((n1, n0), (tp, fn), (tn, fp), (tn, fn), (tp, fp), (tp + tn, fp + fn))
    limits = zip(*(_share(*pair, alpha) for pair in pairs), strict=True)
    return {
        **dict(zip(("intervals.estimate", "intervals.ci_low", "intervals.ci_high"), limits, strict=True)),
        "counts.controls": controls,
        "counts.cases": cases,
        "prevalence": ratio(n1, n0 + n1),
        "sensitivity": ratio(tp, tp + fn),
        "specificity": ratio(tn, tn + fp),
        "npv": ratio(tn, tn + fn),
        "ppv": ratio(tp, tp + fp),
        "snpv": tnr / (tnr + fnr),
        "sppv": tpr / (tpr + fpr),
        "lr_negative": fnr / tnr,
        "lr_positive": tpr / fpr,
        "accuracy": ratio(tp + tn, tp + tn + fp + fn),
        "balance": ratio(tp + tn, fp + fn),
    }


def thresholds(case: Case) -> list[tuple[float, int, int]]:
    """Each oriented score, with the controls and the cases below it."""
    _, controls, cases = oriented(case)
    scores = np.union1d(controls, cases)
    return list(
        zip(scores.tolist(), controls.searchsorted(scores).tolist(), cases.searchsorted(scores).tolist(), strict=True)
    )


def threshold_table(case: Case, name: str) -> Fields:
    sign, controls, cases = oriented(case)
    scores, tn, fn = np.array(thresholds(case))[::sign].T
    columns = {
        "threshold": sign * scores,
        "tp": len(cases) - fn,
        "fp": len(controls) - tn,
        "sensitivity": 1 - fn / len(cases),
        "specificity": tn / len(controls),
    }
    return {f"{name}.{column}": values for column, values in columns.items()}


def youden(case: Case) -> Fields:
    sign, controls, cases = oriented(case)
    n0, n1 = len(controls), len(cases)
    gains = {(score, tn, fn): Fraction(tn, n0) - Fraction(fn, n1) for score, tn, fn in thresholds(case)}
    most = max(gains.values())
    optima = [cut for cut, gain in gains.items() if gain == most]
    score, tn, fn = next((cut for cut in optima if sign * cut[0] == case.options.get("youden_cut")), optima[0])
    return {
        "direction": case.once(direction),
        "threshold": sign * score,
        "thresholds": sorted(sign * cut[0] for cut in optima),
        "j": most,
        "sensitivity": 1 - fn / n1,
        "specificity": tn / n0,
        "counts.controls": [tn, 0, n0 - tn],
        "counts.cases": [fn, 0, n1 - fn],
    }
