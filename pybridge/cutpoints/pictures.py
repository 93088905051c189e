"""The pictures that cut-point methods share: the classes' scores, the ROC curve, and curves over thresholds."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from pybridge.core import style
from pybridge.core.style import Picture
from pybridge.cutpoints.axes import (
    ZONES,
    is_short_scale,
    sample_counts,
    score_axis,
    set_range,
    shade,
    thin,
    visible_range,
)
from pybridge.cutpoints.counts import auc, sign_of, threshold_table
from pybridge.cutpoints.crossing import default_adjust, normal_fits
from pybridge.cutpoints.density import curves, kernels
from pybridge.cutpoints.zones import POSITIVE, UNCERTAIN, Zones
from pybridge.inputs.about import About
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Curves: TypeAlias = Callable[[Array], tuple[Array, Array]]  # the densities of controls and of cases at some scores


def scores(about: About, zones: Zones | None, point: float, fitted: Curves | None = None) -> Picture:
    """A result's sample, with its zones if it has any."""

    def draw(ax: Axes) -> None:
        if zones and not fitted and is_short_scale(sample_counts(about)):
            bars(ax, about, zones)
        else:
            densities(ax, about, zones, point, fitted or partial(model_curves, sample_counts(about), about.options))

    return Picture(draw, "The scores of controls and cases." + " Hatching marks the uncertain scores." * bool(zones))


def bars(
    ax: Axes, about: About, zones: Zones | None, shares: bool = False, ends: Sequence[float] | None = None
) -> None:
    counts = sample_counts(about)
    for offset, people, n, label, look in (
        (-0.2, counts.controls, counts.n0, "controls", style.CONTROL_BARS),
        (0.2, counts.cases, counts.n1, "cases", style.CASE_BARS),
    ):
        ax.bar(counts.scores + offset, people / n if shares else people, 0.4, label=label, **look)
    low, high = ends or (counts.scores[0], counts.scores[-1])
    ax.set(xlim=(low - 0.6, high + 0.6), ylabel="Share of the class" if shares else "People")
    score_axis(ax, about, True)
    style.legend(ax, shade(ax, zones, 0.5 if zones and all(cut.is_integer() for cut in zones.cuts) else 0))


def densities(ax: Axes, about: About, zones: Zones | None, point: float, fitted: Curves, breaks: Any = 30) -> None:
    counts = sample_counts(about)
    low, high = visible_range(counts, zones)
    if not isinstance(breaks, int):
        edges = np.array(breaks)
    elif is_short_scale(counts):
        edges = np.arange(low - 0.5, high + 1)
    else:
        edges = np.linspace(low, high, breaks + 1)
    for people, n, colour in ((counts.controls, counts.n0, style.BLUE), (counts.cases, counts.n1, style.ORANGE)):
        heights = np.histogram(counts.scores, edges, weights=people)[0] / (n * np.diff(edges))
        ax.stairs(heights, edges, fill=True, color=colour, alpha=0.22, linewidth=0)
    if min(counts.n0, counts.n1) > 1:
        _draw_curves(ax, fitted, low, high, point)
    set_range(ax, about, edges[0], edges[-1])
    ax.set_ylabel("Density")
    style.legend(ax, shade(ax, zones))


def normal_curves(model: Sequence[float], x: Array) -> tuple[Array, Array]:
    mu0, sd0, mu1, sd1 = model
    controls, cases = (
        np.exp(-0.5 * ((x - mu) / sd) ** 2) / (sd * math.sqrt(2 * math.pi)) for mu, sd in ((mu0, sd0), (mu1, sd1))
    )
    return controls, cases


def model_curves(counts: ScoreCounts, settings: Mapping[str, Any], x: Array) -> tuple[Array, Array]:
    model = settings.get("model", "kernel")
    if model == "binormal":
        return normal_curves(normal_fits(counts), x)
    grid, first, second, _ = curves(
        *kernels(counts, settings.get("bw", "nrd0"), default_adjust(model, settings.get("adjust")))
    )
    return np.interp(x, grid, first), np.interp(x, grid, second)


def _draw_curves(ax: Axes, fitted: Curves, low: float, high: float, point: float) -> None:
    x = np.linspace(low, high, 500)
    controls, cases = fitted(x)
    ax.plot(x, controls, label="controls", **style.CONTROLS)
    ax.plot(x, cases, label="cases", **style.CASES)
    if math.isfinite(point):
        ax.axvline(point, label="intersection", **style.GUIDE)
    ax.set_ylim(bottom=0)


def model(fitted: Curves, span: Sequence[float], zones: Zones, point: float) -> Picture:
    """Two given distributions."""

    def draw(ax: Axes) -> None:
        _draw_curves(ax, fitted, min(span), max(span), point)
        ax.set(xlim=(min(span), max(span)), xlabel="Test score", ylabel="Density")
        style.legend(ax, shade(ax, zones))

    return Picture(draw, "The two distributions and the uncertain interval around their intersection.")


def roc(about: About, direction: str, zones: Zones | None = None) -> Picture:
    def draw(ax: Axes) -> None:
        counts = sample_counts(about).oriented(direction)
        table = threshold_table(counts, "<")
        x, y = np.append(1 - table["specificity"], 0), np.append(table["sensitivity"], 0)
        ax.plot([0, 1], [0, 1], **style.GUIDE)
        ax.plot(*thin(x, y), label=f"AUC {auc(counts.controls, counts.cases, '<'):.3f}", **style.CONTROLS)
        if zones:
            _mark_decisions(ax, x, y, zones.classify(counts.scores * sign_of(direction)))
        ax.set(xlim=(-0.01, 1), ylim=(0, 1.01), aspect="equal", xlabel="1 \u2212 specificity", ylabel="Sensitivity")
        style.legend(ax)

    return Picture(draw, "The ROC curve. The closer it runs to the top left corner, the better the test.")


def _mark_decisions(ax: Axes, x: Array, y: Array, decisions: Array) -> None:
    uncertain, positive = np.flatnonzero(decisions == UNCERTAIN), np.flatnonzero(decisions == POSITIVE)
    for number, stretch in enumerate(np.split(uncertain, np.flatnonzero(np.diff(uncertain) > 1) + 1)):
        if len(stretch):
            span = slice(stretch[0], stretch[-1] + 2)
            xs, ys = thin(x[span], y[span])
            ax.fill_between(xs, ys, linewidth=0, label="" if number else "uncertain", zorder=0, **ZONES[UNCERTAIN])
    if len(positive) and not len(uncertain):
        ax.plot(x[positive[0]], y[positive[0]], "o", color=style.INK, label="threshold")


def over_thresholds(ax: Axes, about: About, zones: Zones, lines: Mapping[str, Array], limits: Sequence[float]) -> None:
    """Two curves with a value for each score, and the criteria that they have to meet."""
    counts = sample_counts(about)
    short = is_short_scale(counts)
    for (label, values), look, marker in zip(lines.items(), (style.CONTROLS, style.CASES), "os", strict=True):
        ax.plot(*thin(counts.scores, values), label=label, marker=marker if short else "", markersize=3.5, **look)
    for number, limit in enumerate(limits):
        ax.axhline(limit, label="" if number else "criteria", **style.GUIDE)
    low, high = visible_range(counts, zones)
    set_range(ax, about, low - 0.6 * short, high + 0.6 * short)
    ax.set_ylim(-0.03, 1.03)
    style.legend(ax, shade(ax, zones, 0.5 * (short and all(cut.is_integer() for cut in zones.cuts))))
