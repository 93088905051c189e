"""The score axis of a picture, and a rule's zones behind it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.core import style
from pybridge.cutpoints.zones import DECISIONS, Zones
from pybridge.inputs.about import About
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 101
_MOST_POINTS = 2000
ZONES: tuple[dict[str, Any], ...] = (
    {"facecolor": "#eaf3fb", "edgecolor": "#eaf3fb"},
    {"facecolor": "#e2e2e2", "edgecolor": "#b5b5b5", "hatch": "///"},
    {"facecolor": "#fff7ec", "edgecolor": "#f3e0c6", "hatch": "."},
)


def shade(ax: Axes, zones: Zones | None, pad: float = 0.0) -> list[Any]:
    """Fill the background with a rule's zones. `pad` widens closed ends, to take in a whole score's bar."""
    if zones is None:
        return []
    left, right = ax.get_xlim()
    shown = set()
    for zone in zones.segments():
        start = max(zone.start + (-pad if zone.includes_start else pad), left)
        end = min(zone.end + (pad if zone.includes_end else -pad), right)
        if start < end:
            ax.axvspan(start, end, linewidth=0, zorder=0, **ZONES[zone.decision])
            shown.add(zone.decision)
    ax.set_xlim(left, right)
    return [style.patch(label=DECISIONS[code], linewidth=0.5, **ZONES[code]) for code in sorted(shown)]


def is_short_scale(counts: ScoreCounts) -> bool:
    return counts.is_integer() and counts.scores[-1] - counts.scores[0] < _MOST_BARS


def visible_range(counts: ScoreCounts, zones: Zones | None) -> tuple[float, float]:
    """The scores' range, less a long tail that would squeeze everyone else into a corner."""
    running = (counts.controls + counts.cases).cumsum()
    q1, q3 = counts.scores[running.searchsorted(np.array([0.25, 0.75]) * running[-1])]
    cuts, reach = zones.cuts if zones else (), 3 * (q3 - q1) or math.inf
    low = max(counts.scores[0], min((q1 - reach, *(cut - reach / 6 for cut in cuts))))
    high = min(counts.scores[-1], max((q3 + reach, *(cut + reach / 6 for cut in cuts))))
    return (low, high) if low < high else (low - 0.5, high + 0.5)


def thin(*columns: Array) -> list[Array]:
    rows = np.unique(np.linspace(0, len(columns[0]) - 1, _MOST_POINTS).round().astype(int))
    return [column[rows] for column in columns]


def score_axis(ax: Axes, about: About, whole: bool) -> None:
    ax.set_xlabel(style.literal(about.columns.get("test", "Test score")))
    if about.levels:
        ax.set_xticks(range(1, len(about.levels) + 1), [style.literal(level) for level in about.levels])
    elif whole:
        ax.locator_params(axis="x", integer=True)


def sample_counts(about: About) -> ScoreCounts:
    assert about.counts
    return about.counts


def set_range(ax: Axes, about: About, low: float, high: float) -> None:
    counts = sample_counts(about)
    ax.set_xlim(low, high)
    score_axis(ax, about, counts.is_integer())
    if hidden := int((counts.controls + counts.cases)[(counts.scores < low) | (counts.scores > high)].sum()):
        ax.set_xlabel(f"{ax.get_xlabel()} ({hidden:,} beyond the axis)")
