"""The two classes' scores: histograms with densities, bars, and fitted models."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pybridge.api.models import DENSITY_MODELS
from pybridge.inputs import options
from pybridge.inputs.columns import Array, Vector
from pybridge.inputs.sample import read_sample
from pybridge.inputs.tally import ScoreCounts
from pybridge.native import box_cox
from pybridge.native.density import curves, kernels
from pybridge.native.intersection import default_adjust, get_intersection, normal_fits
from pybridge.plots import style
from pybridge.results.zones import Zones

_MOST_BARS = 101


def plot_md(
    ref: Vector,
    test: Vector,
    *,
    model: str = "kernel",
    breaks: int | Sequence[float] = 20,
    bw: float | str = "nrd0",
    adjust: float | None = None,
    ax: Axes | None = None,
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
) -> Axes:
    """Histograms and densities of controls and cases, with their intersection. R: `plotMD`; also `plotmd`.

    `breaks` is the number of bins or their edges. `model`, `bw` and `adjust` are those of `get_intersection`.
    """
    sample = read_sample(ref, test, data, freq, positive)
    settings = {"model": options.choice("model", model, DENSITY_MODELS), **options.bandwidth(bw, adjust)}
    sample.require_densities(settings["model"])
    edges = (
        options.whole_number("breaks", breaks, 1, 10_000)
        if np.isscalar(breaks)
        else options.ascending("breaks", breaks)
    )
    with np.errstate(all="ignore"):
        return densities(
            style.axes(ax), sample, sample.levels, None, get_intersection(sample, **settings).point, settings, edges
        )


def barplot_md(
    ref: Vector,
    test: Vector,
    *,
    densities: bool = False,
    fixed_range: Sequence[float] | None = None,
    ax: Axes | None = None,
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
) -> Axes:
    """Bars of controls and cases at each score of an integer scale. R: `barplotMD`; also `barplotmd`.

    `densities` shows shares of each class instead of people. `fixed_range` sets the scale's ends.
    """
    sample = read_sample(ref, test, data, freq, positive)
    sample.require_integers("barplot_md")
    sample.require_enumerable()
    ends = None if fixed_range is None else options.ascending("fixed_range", fixed_range, 2)
    return bars(style.axes(ax), sample, sample.levels, None, options.flag("densities", densities), ends)


plotmd, barplotmd = plot_md, barplot_md


def is_short_scale(counts: ScoreCounts) -> bool:
    return counts.is_integer() and counts.scores[-1] - counts.scores[0] < _MOST_BARS


def bars(
    ax: Axes,
    counts: ScoreCounts,
    levels: Any,
    zones: Zones | None,
    shares: bool = False,
    ends: Sequence[float] | None = None,
) -> Axes:
    for offset, people, n, label, look in (
        (-0.2, counts.controls, counts.n0, "controls", style.CONTROL_BARS),
        (0.2, counts.cases, counts.n1, "cases", style.CASE_BARS),
    ):
        ax.bar(counts.scores + offset, people / n if shares else people, 0.4, label=label, **look)
    low, high = ends or (counts.scores[0], counts.scores[-1])
    ax.set(xlim=(low - 0.6, high + 0.6), ylabel="Share of the class" if shares else "People")
    style.score_axis(ax, levels, True)
    return style.legend(ax, style.shade(ax, zones, 0.5 if zones and all(cut.is_integer() for cut in zones.cuts) else 0))


def visible_range(counts: ScoreCounts, zones: Zones | None) -> tuple[float, float]:
    """The scores' range, less a long tail that would squeeze everyone else into a corner."""
    running = (counts.controls + counts.cases).cumsum()
    q1, q3 = counts.scores[running.searchsorted(np.array([0.25, 0.75]) * running[-1])]
    cuts, reach = zones.cuts if zones else (), 3 * (q3 - q1) or math.inf
    low = max(counts.scores[0], min((q1 - reach, *(cut - reach / 6 for cut in cuts))))
    high = min(counts.scores[-1], max((q3 + reach, *(cut + reach / 6 for cut in cuts))))
    return (low, high) if low < high else (low - 0.5, high + 0.5)


def set_range(ax: Axes, counts: ScoreCounts, levels: Any, low: float, high: float) -> None:
    ax.set_xlim(low, high)
    style.score_axis(ax, levels, counts.is_integer())
    if hidden := int((counts.controls + counts.cases)[(counts.scores < low) | (counts.scores > high)].sum()):
        ax.set_xlabel(f"Test score ({hidden:,} beyond the axis)")


def densities(
    ax: Axes,
    counts: ScoreCounts,
    levels: Any,
    zones: Zones | None,
    point: float,
    settings: dict[str, Any],
    breaks: Any = 30,
) -> Axes:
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
        _draw_curves(ax, *_fitted_curves(counts, settings, low, high), point)
    set_range(ax, counts, levels, edges[0], edges[-1])
    ax.set_ylabel("Density")
    return style.legend(ax, style.shade(ax, zones))


def _normal(x: Array, mean: float, sd: float) -> Array:
    return np.exp(-0.5 * ((x - mean) / sd) ** 2) / (sd * math.sqrt(2 * math.pi))


def _fitted_curves(
    counts: ScoreCounts, settings: dict[str, Any], low: float, high: float
) -> tuple[Array, Array, Array]:
    model, power, x = settings.get("model", "kernel"), settings.get("box_cox"), np.linspace(low, high, 500)
    if model != "binormal":
        grid, first, second, _ = curves(
            *kernels(counts, settings.get("bw", "nrd0"), default_adjust(model, settings.get("adjust")))
        )
        return x, np.interp(x, grid, first), np.interp(x, grid, second)
    mu0, sd0, mu1, sd1 = settings.get("normals") or normal_fits(counts)
    y, slope = (x, 1) if power is None else (box_cox.forward(x, power), x ** (power - 1))
    return x, _normal(y, mu0, sd0) * slope, _normal(y, mu1, sd1) * slope


def _draw_curves(ax: Axes, x: Array, controls: Array, cases: Array, point: float) -> None:
    ax.plot(x, controls, label="controls", **style.CONTROLS)
    ax.plot(x, cases, label="cases", **style.CASES)
    if math.isfinite(point):
        ax.axvline(point, label="intersection", **style.GUIDE)
    ax.set_ylim(bottom=0)


def scores(ax: Axes, result: Any) -> Axes:
    """A result's sample, with its zones if it has any."""
    zones, settings = getattr(result, "_zones", None), dict(result._origin[1])
    if hasattr(result, "mu0"):
        settings |= {
            "model": "binormal",
            "box_cox": result.box_cox,
            "normals": (result.mu0, result.sd0, result.mu1, result.sd1),
        }
    elif zones and is_short_scale(result._scores):
        return bars(ax, result._scores, result._levels, zones)
    point = getattr(result, "intersection", getattr(result, "point", math.nan))
    return densities(ax, result._scores, result._levels, zones, point, settings)


def model(ax: Axes, result: Any) -> Axes:
    """Two given distributions."""
    if result._distributions:
        ends = [distribution("ppf", [0.005, 0.995]) for distribution in result._distributions]
        x = np.linspace(np.min(ends), np.max(ends), 500)
        first, second = (distribution("pdf", x) for distribution in result._distributions)
    else:
        normals = ((result.mu0, result.sd0), (result.mu1, result.sd1))
        x = np.linspace(min(mu - 3.5 * sd for mu, sd in normals), max(mu + 3.5 * sd for mu, sd in normals), 500)
        first, second = (_normal(x, *normal) for normal in normals)
    _draw_curves(ax, x, first, second, result.intersection)
    ax.set(xlim=(x[0], x[-1]), xlabel="Test score", ylabel="Density")
    return style.legend(ax, style.shade(ax, result._zones))
