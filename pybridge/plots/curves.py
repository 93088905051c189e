"""Curves over thresholds, and Fagan's nomogram."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pybridge.inputs.columns import Array
from pybridge.native.counts import auc, threshold_table
from pybridge.plots import style
from pybridge.plots.distributions import is_short_scale, set_range, visible_range
from pybridge.results.zones import POSITIVE, UNCERTAIN

_MOST_POINTS = 2000
_PERCENTS = (0.1, 0.5, 1, 2, 5, 10, 20, 30, 50, 70, 80, 90, 95, 98, 99, 99.5, 99.9)
_RATIOS = (0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 1000)


def _thin(*columns: Array) -> list[Array]:
    rows = np.unique(np.linspace(0, len(columns[0]) - 1, _MOST_POINTS).round().astype(int))
    return [column[rows] for column in columns]


def predictive_values(ax: Axes, result: Any) -> Axes:
    values, use = result._table("values"), result._origin[1]["decision_use"]
    column, label = {
        "predictive.value": ("ppv", "Positive predictive value"),
        "posttest.probability": ("posttest_prob", "Post-test probability"),
    }.get(use, ("sppv", "Standardized positive predictive value"))
    marker = "o" if len(values) <= 60 else ""
    ax.plot(values["score"], values[column], color=style.INK, marker=marker, markersize=4, linewidth=1.4)
    if result.decision_use != "preselected.thresholds":
        limit = result.decision_odds / (result.decision_odds + 1)
        ax.axhline(limit, label="decision limits", **style.GUIDE)
        if limit > 0.5:
            ax.axhline(1 - limit, **style.GUIDE)
    ax.set(xlim=(values["score"][0] - 0.6, values["score"][-1] + 0.6), ylim=(-0.03, 1.03), ylabel=label)
    style.score_axis(ax, result._levels, True)
    return style.legend(ax, style.shade(ax, result._zones, 0.5))


def roc(ax: Axes, result: Any) -> Axes:
    counts = result._scores.oriented(result.direction)
    table = threshold_table(counts, "<")
    x, y = np.append(1 - table["specificity"], 0), np.append(table["sensitivity"], 0)
    ax.plot([0, 1], [0, 1], **style.GUIDE)
    ax.plot(*_thin(x, y), label=f"AUC {auc(counts.controls, counts.cases, '<'):.3f}", **style.CONTROLS)
    if hasattr(result, "_zones"):
        decisions = result._zones.classify(counts.scores * (1 if result.direction == "<" else -1))
        uncertain, positive = np.flatnonzero(decisions == UNCERTAIN), np.flatnonzero(decisions == POSITIVE)
        for number, run in enumerate(np.split(uncertain, np.flatnonzero(np.diff(uncertain) > 1) + 1)):
            if len(run):
                span = slice(run[0], run[-1] + 2)
                label = "" if number else "uncertain"
                xs, ys = _thin(x[span], y[span])
                ax.fill_between(xs, ys, linewidth=0, label=label, zorder=0, **style.ZONES[UNCERTAIN])
        if len(positive) and not len(uncertain):
            ax.plot(x[positive[0]], y[positive[0]], "o", color=style.INK, label="threshold")
    ax.set(xlim=(-0.01, 1), ylim=(0, 1.01), aspect="equal", xlabel="1 \u2212 specificity", ylabel="Sensitivity")
    return style.legend(ax)


def _over_thresholds(ax: Axes, result: Any, first: tuple[str, Array], second: tuple[str, Array], limits: Any) -> Axes:
    counts, short = result._scores, is_short_scale(result._scores)
    for (label, values), look, marker in ((first, style.CONTROLS, "o"), (second, style.CASES, "s")):
        ax.plot(*_thin(counts.scores, values), label=label, marker=marker if short else "", markersize=3.5, **look)
    for number, limit in enumerate(limits):
        ax.axhline(limit, label="" if number else "criteria", **style.GUIDE)
    low, high = visible_range(counts, result._zones)
    set_range(ax, counts, result._levels, low - 0.6 * short, high + 0.6 * short)
    ax.set_ylim(-0.03, 1.03)
    whole = short and all(cut.is_integer() for cut in result._zones.cuts)
    return style.legend(ax, style.shade(ax, result._zones, 0.5 * whole))


def two_graph(ax: Axes, result: Any) -> Axes:
    table = threshold_table(result._scores, result.direction)
    ax.set_ylabel("With this score as the threshold")
    limits = (result.se_criterion, result.sp_criterion)
    return _over_thresholds(
        ax, result, ("specificity", table["specificity"]), ("sensitivity", table["sensitivity"]), limits
    )


def grey_zone(ax: Axes, result: Any) -> Axes:
    table = result._table("table")
    ax.set_ylabel("Probability of disease, with this threshold")
    negative, positive = (("if " + side, table[f"posttest_prob_{side}"]) for side in ("negative", "positive"))
    return _over_thresholds(ax, result, negative, positive, result._origin[1]["criterion_values"])


def _logit(p: float) -> float:
    p = min(max(p, 1e-9), 1 - 1e-9)
    return math.log(p / (1 - p))


def nomogram(ax: Axes, result: Any) -> Axes:
    """The pretest scale runs downwards, so that a straight line adds the log likelihood ratio."""
    top = _logit(0.999)
    scales = (
        (0.0, "Pretest\nprobability, %", {f"{p:g}": -_logit(p / 100) for p in _PERCENTS}),
        (0.5, "Likelihood\nratio", {f"{ratio:g}": math.log(ratio) / 2 for ratio in _RATIOS}),
        (1.0, "Post-test\nprobability, %", {f"{p:g}": _logit(p / 100) for p in _PERCENTS}),
    )
    for x, title, ticks in scales:
        side = 1 if x else -1
        ax.vlines(x, min(ticks.values()), max(ticks.values()), color=style.INK, linewidth=1)
        ax.hlines(list(ticks.values()), x, x + side * 0.012, color=style.INK, linewidth=0.8)
        for text, y in ticks.items():
            ax.text(x + side * 0.02, y, text, ha="left" if x else "right", va="center", fontsize=8)
        ax.text(x, -top - 0.5, title, ha="center", va="top", fontsize=9)
    for name, post, look in (("positive", result.post_pos, style.CASES), ("negative", result.post_neg, style.CONTROLS)):
        ax.plot([0, 1], [-_logit(result.pre), _logit(post)], label=f"{name} test: {100 * post:.3g}%", **look)
    ax.set(xlim=(-0.18, 1.18), ylim=(-top - 2, top + 0.4))
    ax.set_axis_off()
    return style.legend(ax)
