"""The pictures that cut-point methods share: the classes' scores, the ROC curve, and curves over thresholds."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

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
    stretches,
    thin,
    visible_range,
    with_bounds,
    zone_keys,
)
from pybridge.cutpoints.counts import auc, sign_of, threshold_table
from pybridge.cutpoints.crossing import default_adjust, normal_fits
from pybridge.cutpoints.density import curves, kernels
from pybridge.cutpoints.zones import DECISIONS, POSITIVE, UNCERTAIN, Zones
from pybridge.inputs.about import About
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts

if TYPE_CHECKING:
    from matplotlib.axes import Axes

type Curves = Callable[[Array], tuple[Array, Array]]  # the densities of controls and of cases at some scores
_MOST_RECTANGLES = 200  # more are no wider than a line, and Matplotlib takes a millisecond for each


def scores(
    about: About, zones: Zones | None, point: float, fitted: Curves | None = None, with_point: bool = False
) -> Picture:
    """A result's sample, with its zones if it has any."""
    counts = sample_counts(about)
    as_bars = bool(zones and not fitted and is_short_scale(counts))

    def draw(ax: Axes) -> None:
        if as_bars:
            bars(ax, about, zones)
            if with_point:
                ax.axvline(point, label="intersection", **style.GUIDE)
        else:
            densities(ax, about, zones, point, fitted or partial(model_curves, counts, about.options))

    known = "ref" in about.columns and about.positive not in (None, 1)
    people = (
        f"{counts.n0:,} controls and {counts.n1:,} cases" + f" ({about.columns.get('ref')}: {about.positive})" * known
    )
    model = "fitted" if fitted else "normal" if about.options.get("model") == "binormal" else "smoothed"
    how = "" if as_bars else ", as histograms" + f" and {model} densities" * (min(counts.n0, counts.n1) > 1)
    each = " Each class has an area of one, whatever its size." * (not as_bars)
    return Picture(draw, f"The scores{_of_test(about, 'on')} of {people}{how}.{each}{hatching(zones)}")


def _of_test(about: About, link: str) -> str:
    return f" {link} {about.columns['test']}" if "test" in about.columns else ""


def hatching(zones: Zones | None) -> str:
    """A caption's sentence about the background."""
    if not zones:
        return ""
    if not zones.cuts:
        return f" Every score is {DECISIONS[zones.decisions[0]]}."
    return (
        " The background shows the decisions" + "; hatched scores are uncertain" * (UNCERTAIN in zones.decisions) + "."
    )


def bars(
    ax: Axes, about: About, zones: Zones | None, shares: bool = False, ends: Sequence[float] | None = None
) -> None:
    counts = sample_counts(about)
    for offset, people, n, label, look, line in (
        (-0.2, counts.controls, counts.n0, "controls", style.CONTROL_BARS, style.CONTROLS),
        (0.2, counts.cases, counts.n1, "cases", style.CASE_BARS, style.CASES),
    ):
        heights = people / n if shares else people
        if style.is_taken(ax):  # bars would hide those of the other result
            ax.plot(counts.scores, heights, marker="o", markersize=3.5, label=label, **line)
        elif len(heights) > _MOST_RECTANGLES:
            strokes = ax.vlines(counts.scores + offset, 0, heights, line["color"], label=label, linewidth=0.5)
            strokes.sticky_edges.y.append(0)
        else:
            ax.bar(counts.scores + offset, heights, 0.4, label=label, **look)
    low, high = ends or with_bounds(counts.scores[0], counts.scores[-1], zones, whole=True)
    ax.set(xlim=(low - 0.6, high + 0.6), ylabel="Share of the class" if shares else "People")
    ax.locator_params(axis="y", integer=not shares)
    score_axis(ax, about, True)
    style.legend(ax, shade(ax, zones, 0.5))


def densities(ax: Axes, about: About, zones: Zones | None, point: float, fitted: Curves, breaks: Any = 30) -> None:
    counts = sample_counts(about)
    low, high = visible_range(counts, zones, Zones.single(point, "<"))
    if not isinstance(breaks, int):
        edges = np.array(breaks)
    elif is_short_scale(counts):
        edges = np.arange(counts.scores[0] - 0.5, counts.scores[-1] + 1)
    else:  # a far bound adds bins, and does not widen them
        edges = np.linspace(low, high, round(breaks * min((high - low) / np.ptp(visible_range(counts)), 10)) + 1)
    for people, n, colour in ((counts.controls, counts.n0, style.BLUE), (counts.cases, counts.n1, style.ORANGE)):
        heights = np.histogram(counts.scores, edges, weights=people)[0] / (n * np.diff(edges))
        ax.stairs(heights, edges, fill=True, color=colour, alpha=0.22, linewidth=0)
    if min(counts.n0, counts.n1) > 1:
        _draw_curves(ax, fitted, low, high, point)
    set_range(ax, about, *with_bounds(edges[0], edges[-1], zones, whole=True))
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
        low, high = with_bounds(min(span), max(span), zones)
        _draw_curves(ax, fitted, low, high, point)
        ax.set(xlim=(low, high), xlabel="Test score", ylabel="Density")
        style.legend(ax, shade(ax, zones))

    return Picture(draw, f"The distributions that were given for controls and cases.{hatching(zones)}")


def roc(about: About, direction: str, zones: Zones | None = None) -> Picture:
    def draw(ax: Axes) -> None:
        counts = sample_counts(about).oriented(direction)
        table = threshold_table(counts, "<")
        x, y = np.append(1 - table["specificity"], 0), np.append(table["sensitivity"], 0)
        ax.plot([0, 1], [0, 1], **style.GUIDE)
        ax.plot(*thin(x, y), label=f"AUC {auc(counts, '<'):.3f}", **style.CONTROLS)
        if zones:
            _mark_decisions(ax, x, y, zones.classify(counts.scores * sign_of(direction)))
        ax.set(xlim=(-0.01, 1), ylim=(0, 1.01), aspect="equal", xlabel="1 \u2212 specificity", ylabel="Sensitivity")

    decisions = set(zones.classify(sample_counts(about).scores).tolist()) if zones else set()
    marks = " The dot marks the threshold." * (POSITIVE in decisions)
    if UNCERTAIN in decisions:
        marks = " Over the hatching, the curve passes through the uncertain scores."
    caption = f"The ROC curve{_of_test(about, 'of')} in this sample. The diagonal is chance.{marks}"
    return Picture(draw, caption, needs_name=True)


def _mark_decisions(ax: Axes, x: Array, y: Array, decisions: Array) -> None:
    uncertain, positive = np.flatnonzero(decisions == UNCERTAIN), np.flatnonzero(decisions == POSITIVE)
    for number, stretch in enumerate(np.split(uncertain, np.flatnonzero(np.diff(uncertain) > 1) + 1)):
        if len(stretch):
            span = slice(stretch[0], stretch[-1] + 2)
            (xs, ys), label = thin(x[span], y[span]), "" if number else "uncertain"
            if style.is_taken(ax):  # hatching would not say whose it is
                ax.plot(xs, ys, color=style.INK, linewidth=7, alpha=0.25, solid_capstyle="butt", label=label)
            else:
                ax.fill_between(xs, ys, linewidth=0, label=label, zorder=0, **ZONES[UNCERTAIN])
    if len(positive) and not len(uncertain):
        ax.plot(x[positive[0]], y[positive[0]], "o", color=style.INK, label="threshold")


def over_thresholds(
    ax: Axes,
    about: About,
    zones: Zones,
    lines: Mapping[str, Array],
    limits: Sequence[float],
    scores: Array | None = None,
) -> None:
    """Two curves with a value for each score, and the criteria that they have to meet."""
    counts = sample_counts(about)
    short, scores = is_short_scale(counts), counts.scores if scores is None else scores
    for (label, values), look, marker in zip(lines.items(), (style.CONTROLS, style.CASES), "os", strict=True):
        ax.plot(
            *thin(scores, values),
            label=label,
            marker=marker * (short and scores is counts.scores),
            markersize=3.5,
            **look,
        )
    for number, limit in enumerate(limits):
        ax.axhline(limit, label="" if number else "criteria", **style.GUIDE)
    low, high = visible_range(counts, zones)
    set_range(ax, about, low - 0.6 * short, high + 0.6 * short)
    ax.set_ylim(-0.03, 1.03)
    style.legend(ax, shade(ax, zones, 0.5 * short))


def rules(about: About, named: Mapping[str, Zones], caption: str) -> Picture:
    """Several rules for one test, a row each, on an axis that has all their bounds."""
    counts = sample_counts(about)
    pad = 0.5 * counts.is_integer()
    low, high = visible_range(counts, *named.values())
    low, high = low - pad, high + pad
    # A bound far out in a tail would squeeze the others together.
    log = low > 0 and counts.scores[0] > 0 and high - low > 2 * (np.ptp(visible_range(counts)) + 2 * pad)
    high *= 1 + 0.2 * log

    def draw(ax: Axes) -> None:
        shown = [(row, *zone) for row, zones in enumerate(named.values()) for zone in stretches(zones, low, high, pad)]
        for decision, look in enumerate(ZONES):
            if own := [(row, end - start, start) for row, code, start, end in shown if code == decision]:
                rows, widths, starts = zip(*own, strict=True)
                ax.barh(rows, widths, 0.7, starts, linewidth=0, **look)
                ax.barh(rows, widths, 0.7, starts, fill=False, edgecolor=style.GREY, linewidth=0.6)
        ax.set_yticks(range(len(named)), list(named))
        ax.set_ylim(len(named) - 0.4, -0.6)
        set_range(ax, about, low, high)
        if log:
            style.log_scale(ax, "x")
        style.legend(ax, zone_keys({zone[1] for zone in shown}))

    return Picture(draw, caption + " The axis is logarithmic." * bool(log), 1.4 + 0.36 * len(named), alone=True)
