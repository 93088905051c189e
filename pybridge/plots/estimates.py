"""Estimates with their intervals, and comparisons between models, methods and sites."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from pybridge.inputs.columns import Array
from pybridge.inputs.risks import MOVES
from pybridge.plots import style
from pybridge.plots.distributions import visible_range
from pybridge.results.zones import DECISIONS


def _forest(ax: Axes, labels: Any, table: Any, column: str, null: float | None, title: str) -> Axes:
    rows, estimates = np.arange(len(labels)), np.asarray(table[column], dtype=float)
    ax.hlines(rows, table["ci_low"], table["ci_high"], color=style.BLUE, linewidth=1.6)
    ax.plot(estimates, rows, "s", color=style.BLUE, markersize=5)
    if null is not None:
        ax.axvline(null, **style.GUIDE)
    ax.set_yticks(
        rows,
        [
            style.literal(label) + (" (no estimate)" if x != x else "")
            for label, x in zip(labels, estimates, strict=True)
        ],
    )
    ax.set(ylim=(len(rows) - 0.4, -0.6), xlabel=title)
    return ax


def _level(result: Any) -> str:
    return f"with {100 * (1 - result._origin[1]['alpha']):g}% interval"


def correlations(ax: Axes, result: Any) -> Axes:
    table = result._table("table")
    _forest(ax, table.labels, table, "icc", None, f"Intraclass correlation, {_level(result)}")
    ax.set_xlim(max(min(ax.get_xlim()[0], 0), -1), 1.01)
    return ax


def kappas(ax: Axes, result: Any) -> Axes:
    table = result._table("table")
    keys = [table[name] for name in ("a", "b", "group") if name in table.columns]
    return _forest(
        ax, [", ".join(map(str, key)) for key in zip(*keys, strict=True)], table, "kappa", 0, "Kappa, with 95% interval"
    )


def odds_ratios(ax: Axes, result: Any) -> Axes:
    table = result._table("odds_ratios" if hasattr(result, "odds_ratios") else "table")
    _forest(ax, table.labels, table, "odds_ratio", 1, f"Odds ratio per unit or level, {_level(result)}")
    ax.set_xscale("log")
    low, high = ax.get_xlim()
    ax.xaxis.set_major_locator(
        LogLocator(subs=(1, 1.5, 2, 3, 5, 7) if high / low < 20 else (1, 2, 5) if high / low < 1000 else (1,))
    )
    ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    ax.xaxis.set_minor_formatter(NullFormatter())
    return ax


def moves(ax: Axes, result: Any) -> Axes:
    observed, expected = result._table("counts"), result._table("expected")
    places = np.array([[0, 1, 2], [3.6, 4.6, 5.6]])
    for x, name, look in zip(places, ("controls", "cases"), (style.CONTROL_BARS, style.CASE_BARS), strict=True):
        ax.bar_label(ax.bar(x - 0.2, observed[name], 0.4, label=f"{name} observed", **look), fmt="%.0f", fontsize=8)
        chance = ax.bar(
            x + 0.2,
            expected[name],
            0.4,
            facecolor="white",
            edgecolor=style.INK,
            linewidth=0.8,
            label="expected by chance" * (name == "cases"),
        )
        ax.bar_label(chance, fmt="%.0f", fontsize=8)
    ax.set_xticks(
        places.ravel(),
        [move + (f"\n{name}" if move == "unchanged" else "") for name in ("Controls", "Cases") for move in MOVES],
    )
    ax.set_ylabel("People whose risk moved")
    return style.legend(ax)


def risks(ax: Axes, result: Any) -> Axes:
    is_case, old, new = result._points
    for rows, label, colour, marker in ((~is_case, "controls", style.BLUE, "o"), (is_case, "cases", style.ORANGE, "+")):
        ax.scatter(
            old[rows],
            new[rows],
            7 if marker == "o" else 16,
            colour,
            marker=marker,
            alpha=0.55,
            linewidths=0.7 * (marker == "+"),
            label=label,
            rasterized=True,
        )
    ax.plot([0, 1], [0, 1], color=style.GREY, linewidth=0.8)
    for number, cut in enumerate(result.cuts or ()):
        ax.axvline(cut, label="" if number else "cuts", **style.GUIDE)
        ax.axhline(cut, **style.GUIDE)
    top = min(1.0, 1.05 * max(old.max(), new.max(), 0.01))
    if result.step:
        ax.plot(
            [0, 1, np.nan, 0, 1],
            np.array([0, 1, np.nan, 0, 1]) + np.array([1, 1, 0, -1, -1]) * result.step,
            label="step",
            **style.GUIDE,
        )
    ax.set(xlim=(0, top), ylim=(0, top), aspect="equal", xlabel="Risk by the old model", ylabel="Risk by the new model")
    return style.legend(ax)


def _trend(ax: Axes, x: Array, y: Array, **look: Any) -> None:
    known = np.isfinite(y)
    if len(set(x[known])) > 2:
        ends = np.array([x[known].min(), x[known].max()])
        ax.plot(ends, np.polyval(np.polyfit(x[known], y[known], 1), ends), **look)


def sites(ax: Axes, result: Any) -> Axes:
    table = result._table("table")
    for index, colour, marker in (("npv", style.BLUE, "o"), ("ppv", style.ORANGE, "^")):
        for column, name, face, line in (
            (index, "three-way rule", colour, "-"),
            (f"youden_{index}", "Youden cut", "white", "--"),
        ):
            ax.plot(
                table["prevalence"],
                table[column],
                marker,
                color=colour,
                markerfacecolor=face,
                markersize=5,
                label=f"{index.upper()}, {name}",
            )
            _trend(ax, table["prevalence"], table[column], color=colour, linestyle=line, linewidth=1)
    ax.axhline(result.accuracy, label="wanted accuracy", **style.GUIDE)
    ax.set(xlabel="Prevalence in the group", ylabel="Share of decisions that are right")
    ax.set_ylim(top=1.02)
    return style.legend(ax)


def methods(ax: Axes, result: Any) -> Axes:
    rules = {**result.intervals, "youden": result.youden}
    counts = result.youden._scores
    low, high = visible_range(counts, None)
    pad = 0.5 * counts.is_integer()
    for row, found in enumerate(rules.values()):
        own = pad * all(cut.is_integer() for cut in found._zones.cuts)
        for zone in found._zones.segments():
            start = max(zone.start + (-own if zone.includes_start else own), low - pad)
            end = min(zone.end + (own if zone.includes_end else -own), high + pad)
            if start < end:
                ax.barh(row, end - start, 0.7, start, linewidth=0, **style.ZONES[zone.decision])
                ax.barh(row, end - start, 0.7, start, fill=False, edgecolor=style.GREY, linewidth=0.6)
    ax.set_yticks(range(len(rules)), list(rules))
    ax.set(xlim=(low - pad, high + pad), ylim=(len(rules) - 0.4, -0.6))
    style.score_axis(ax, result.youden._levels, bool(pad))
    return style.legend(ax, [Patch(label=name, **look) for name, look in zip(DECISIONS, style.ZONES, strict=True)])


def resamples(ax: Axes, result: Any) -> Axes:
    chances, table = result._table("scores"), result._table("table")
    if len(chances):
        ax.bar(chances["score"], chances["chance_uncertain"], 0.7, color=style.INK)
        ax.set(ylim=(0, 1.03), ylabel="Chance of being uncertain")
        style.score_axis(ax, result._estimate._levels, True)
        return style.legend(ax, style.shade(ax, result._estimate._zones, 0.5))
    # Scores and head counts would dwarf the proportions, so a picture holds one kind.
    in_units = np.isin(table["field"], ["lower", "upper", "threshold", "point"])
    rows = in_units if in_units.any() else table["field"] != "excess_correct"
    shown = {name: column[rows] for name, column in table.columns.items()}
    return _forest(
        ax,
        table["field"][rows],
        shown,
        "estimate",
        None,
        f"Estimate, with {100 * result.confidence_level:g}% bootstrap interval",
    )
