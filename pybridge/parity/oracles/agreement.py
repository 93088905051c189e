"""Oracles for kappa's variance, by the delta method, and for DeLong's test, by its definition."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from scipy import stats

from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.oracles.cuts import concordance


def delta_method(counts: Array, weights: Array) -> tuple[float, float, float, float]:
    """Kappa, its standard error, and the observed and expected agreement."""
    p = counts / counts.sum()
    rows, columns = p.sum(axis=1), p.sum(axis=0)
    observed, expected = (weights * p).sum(), rows @ weights @ columns
    if 1 - expected < 1e-14:
        return math.nan, math.nan, observed, expected
    kappa = (observed - expected) / (1 - expected)
    gradient = (weights - (1 - kappa) * np.add.outer(weights @ columns, rows @ weights)) / (1 - expected)
    variance = (p * (gradient - (p * gradient).sum()) ** 2).sum() / counts.sum()
    return kappa, math.sqrt(variance) if variance > 1e-22 else 0.0, observed, expected


def cohen_kappa(case: Case) -> dict[str, Any]:
    counts, weights, alpha = case.job.data.counts, case.job.data.weights, case.options["alpha"]
    kappa, error, observed, expected = delta_method(counts, weights)
    limits = kappa + stats.norm.ppf([alpha / 2, 1 - alpha / 2]) * error
    if not delta_method(np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum(), weights)[1]:
        limits = np.full(2, np.nan)
    elif error == 0:
        seen = stats.beta.ppf(alpha / 2, counts.sum(), 1)
        limits = (observed * seen + np.array([0, 1 - seen]) - expected) / (1 - expected)
    low, high = limits.clip(min(-1, kappa), 1)
    return {"kappa": kappa, "std_error": error, "ci_low": low, "ci_high": high}


def reclassification(case: Case) -> dict[str, Any]:
    table = np.array([case.r["counts.controls"], [0, 0, 0], case.r["counts.cases"]]).T
    return {"table.std_error": [delta_method(table, np.eye(3))[1], *case.r["table.std_error"][1:]]}


def marker_classes(case: Case) -> list[tuple[Array, Array]]:
    data = case.job.data
    rows = np.arange(len(data.is_case)).repeat(1 if data.freq is None else data.freq)
    return [
        (scores[rows][~data.is_case[rows]], scores[rows][data.is_case[rows]]) for scores in (data.first, data.second)
    ]


def compare_auc(case: Case) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    placements = []
    for name, (controls, cases) in zip("ab", marker_classes(case), strict=True):
        direction = case.options["direction"]
        if direction == "auto":
            direction = "<" if concordance(controls, cases) >= 0.5 else ">"
        if direction == ">":
            controls, cases = -controls, -cases
        ranks = stats.rankdata(np.concatenate([controls, cases]))
        placements.append([
            (ranks[: len(controls)] - stats.rankdata(controls)) / len(cases),
            (ranks[len(controls) :] - stats.rankdata(cases)) / len(controls),
        ])  # fmt: skip
        fields |= {f"auc_{name}": concordance(controls, cases), f"direction_{name}": direction}
    difference = fields["auc_a"] - fields["auc_b"]
    error = np.sqrt(sum((a - b).var(ddof=1) / len(a) for a, b in zip(*placements, strict=True)))
    z, margin = difference / error if difference else 0.0, stats.norm.isf(case.options["alpha"] / 2) * error
    interval = {"ci_low": difference - margin, "ci_high": difference + margin}
    return fields | interval | {"difference": difference, "z": z, "p_value": 2 * stats.norm.sf(abs(z))}
