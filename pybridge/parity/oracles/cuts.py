"""Oracles for given and single thresholds, TG-ROC and the grey zone."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import stats

from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.oracles.density import centre

Fields = dict[str, Any]


def meant(value: float) -> Fraction:
    return Fraction(value).limit_denominator(10**12) or Fraction(value)


def ratio(a: Any, b: Any) -> float:
    return float(a / b) if b else math.inf if a > 0 else math.nan


def concordance(controls: Array, cases: Array) -> float:
    """The share of pairs in which the case is higher, by the rank-sum formula."""
    ranks = stats.rankdata(np.concatenate([cases, controls]))[: len(cases)]
    return ratio(ranks.sum() - len(cases) * (len(cases) + 1) / 2, len(cases) * len(controls))


def direction(case: Case) -> str:
    if case.options.get("direction", "auto") != "auto":
        return case.options["direction"]
    controls, cases = case.classes
    area = concordance(controls, cases)
    return "<" if (area > 0.5 if area != 0.5 else cases.mean() >= controls.mean()) else ">"


def oriented(case: Case) -> tuple[int, Array, Array]:
    """The sign that makes cases higher, and both classes' sorted scores times it."""
    sign = 1 if case.once(direction) == "<" else -1
    return sign, np.sort(sign * case.classes[0]), np.sort(sign * case.classes[1])


def bounds(sign: int, low: float, high: float) -> Fields:
    return {"lower": low, "upper": high} if sign > 0 else {"lower": -high, "upper": -low}


def _indices(controls: list[int], cases: list[int]) -> Fields:
    tn, fp, fn, tp, n0, n1 = controls[0], controls[-1], cases[0], cases[-1], sum(controls), sum(cases)
    tnr, fpr, fnr, tpr = np.array([tn, fp, fn, tp]) / np.array([n0, n0, n1, n1])
    return {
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


def quality_threshold(case: Case) -> Fields:
    sign, *classes = oriented(case)
    low, high = case.options["threshold"], case.options["threshold_upper"]
    if high is None:
        parts = [(x[x < sign * low], x[:0], x[x >= sign * low]) for x in classes]
    else:
        low, high = sorted([sign * low, sign * high])
        parts = [(x[x < low], x[(x >= low) & (x <= high)], x[x > high]) for x in classes]
    return _indices(*([len(zone) for zone in zones] for zones in parts)) | {
        "direction": case.once(direction),
        "auc": concordance(*(np.concatenate(zones[::2]) for zones in parts)),
    }


def quality_threshold_uncertain(case: Case) -> Fields:
    sign, point = oriented(case)[0], case.once(centre)
    controls, cases = (
        x[(x >= case.options["threshold"]) & (x <= case.options["threshold_upper"])] for x in case.classes
    )
    table = [[int((sign * x < sign * point).sum()), int((sign * x >= sign * point).sum())] for x in (controls, cases)]
    chi2 = [stats.chisquare(row).statistic if sum(row) >= 10 else math.nan for row in table]
    large = np.sum(table) and stats.contingency.expected_freq(table).min() >= 5
    chi2.append(stats.chi2_contingency(table).statistic if large else math.nan)
    welch = [math.nan] * 3
    if min(len(controls), len(cases)) > 1 and (np.ptp(controls) or np.ptp(cases)):
        test = stats.ttest_ind(controls, cases, equal_var=False)
        welch = [test.statistic, test.df, test.pvalue]
    if not case.options["tests"]:
        chi2 = welch = [math.nan] * 3
    return _indices(*table) | {
        "direction": case.once(direction),
        "intersection": point,
        "auc": concordance(sign * controls, sign * cases),
        "chi_square.chi2": chi2,
        "chi_square.p_value": stats.chi2.sf(chi2, 1),
        "mean_controls": ratio(controls.sum(), len(controls)),
        "mean_cases": ratio(cases.sum(), len(cases)),
        **dict(zip(("t", "t_df", "t_p_value"), welch, strict=True)),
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


def roc(case: Case) -> Fields:
    _, controls, cases = oriented(case)
    variance = 0.0
    for own, other in ((controls, cases), (cases, controls)):
        placements = (other.searchsorted(own) + other.searchsorted(own, "right")) / (2 * len(other))
        variance += placements.var(ddof=1) / len(own)
    area, margin = (concordance(controls, cases), stats.norm.isf(case.options["alpha"] / 2) * math.sqrt(variance))
    interval = {"ci_low": max(area - margin, 0), "ci_high": min(area + margin, 1)}
    return threshold_table(case, "table") | interval | {"auc": area, "direction": case.once(direction)}


def youden(case: Case) -> Fields:
    sign, controls, cases = oriented(case)
    n0, n1 = len(controls), len(cases)
    gains = {(score, tn, fn): Fraction(tn, n0) - Fraction(fn, n1) for score, tn, fn in thresholds(case)}
    most = max(gains.values())
    optima = [cut for cut, gain in gains.items() if gain == most]
    score, tn, fn = optima[0]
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


def tg_roc(case: Case) -> Fields:
    sign, controls, cases = oriented(case)
    se, sp = meant(case.options["se_criterion"]), meant(case.options["sp_criterion"])
    cuts = thresholds(case)
    low = max(score for score, _, fn in cuts if len(cases) - fn >= se * len(cases))
    high = min((score for score, tn, _ in cuts if tn >= sp * len(controls)), default=math.nan)
    return bounds(sign, low, high) | {"direction": case.once(direction)}


def greyzone(case: Case) -> Fields:
    sign, controls, cases = oriented(case)
    n0, n1, digits = len(controls), len(cases), case.options["precision"]
    prior = meant(case.options["pretest_prob"]) if case.options["pretest_prob"] else Fraction(n1, n0 + n1)

    def probability(n_controls: int, n_cases: int) -> Fraction:
        value = prior * n_cases * n0 / (prior * n_cases * n0 + (1 - prior) * n_controls * n1)
        return value if digits is None else round(value, digits)

    cuts, (at_most, at_least) = thresholds(case), map(meant, case.options["criterion_values"])
    low = max((score for score, tn, fn in cuts[1:] if probability(tn, fn) <= at_most), default=math.nan)
    last_grey = [before[0] for before, (_, tn, fn) in pairwise(cuts) if probability(n0 - tn, n1 - fn) >= at_least]
    high = min(last_grey, default=math.nan)
    table = threshold_table(case, "table")
    se, sp = table["table.sensitivity"], table["table.specificity"]
    for side, likelihood in (
        ("negative", (n1 - table["table.tp"]) / n1 / sp),
        ("positive", se * n0 / table["table.fp"]),
    ):
        odds = likelihood * float(prior / (1 - prior))
        table[f"table.lr_{side}"], table[f"table.posttest_odds_{side}"] = likelihood, odds
        table[f"table.posttest_prob_{side}"] = np.where(np.isinf(odds), 1, odds / (1 + odds))
    return table | bounds(sign, low, high) | {"neg": sign * low, "pos": sign * high, "direction": case.once(direction)}
