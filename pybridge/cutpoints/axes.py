"""The score axis of a picture, and a rule's zones behind it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.core import style
from pybridge.cutpoints.zones import DECISIONS, UNCERTAIN, Zones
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


def stretches(zones: Zones, left: float, right: float, pad: float) -> Iterator[tuple[int, float, float]]:
    """Each zone's decision and ends within a range. `pad` widens closed ends, to take in a whole score's bar."""
    pad *= all(float(cut).is_integer() for cut in zones.cuts)
    for zone in zones.segments():
        start = max(zone.start + (-pad if zone.includes_start else pad), left)
        end = min(zone.end + (pad if zone.includes_end else -pad), right)
        if start == end and zone.start == zone.end:  # a single score
            start, end = start - (right - left) / 200, end + (right - left) / 200
        if start < end:
            yield zone.decision, start, end


def shade(ax: Axes, zones: Zones | None, pad: float = 0.0) -> list[Any]:
    """Fill the background with a rule's zones or, where another result has it, draw lines between them."""
    if zones is None:
        return []
    left, right = ax.get_xlim()
    shown = list(stretches(zones, left, right, pad))
    ax.set_xlim(left, right)
    if style.is_taken(ax):
        for number, (_, start, _) in enumerate(shown[1:]):
            ax.axvline(start, color=style.INK, linestyle="-.", linewidth=1.2, label="" if number else "bounds")
        return []
    for decision, start, end in shown:
        ax.axvspan(start, end, linewidth=0, zorder=0.1 * (decision == UNCERTAIN), **ZONES[decision])
    return zone_keys({zone[0] for zone in shown})


def zone_keys(decisions: Iterable[int]) -> list[Any]:
    return [style.patch(label=DECISIONS[code], linewidth=0.5, **ZONES[code]) for code in sorted(decisions)]


def is_short_scale(counts: ScoreCounts) -> bool:
    return bool(counts.is_integer() and counts.scores[-1] - counts.scores[0] < _MOST_BARS)


def visible_range(counts: ScoreCounts, *rules: Zones | None) -> tuple[float, float]:
    """Every bound of the rules, and the scores less a long tail that would squeeze everyone else into a corner."""
    running = (counts.controls + counts.cases).cumsum()
    q1, q3 = counts.scores[running.searchsorted(np.array([0.25, 0.75]) * running[-1])]
    reach = math.inf if is_short_scale(counts) else 3 * (q3 - q1) or math.inf
    low, high = max(counts.scores[0], q1 - reach), min(counts.scores[-1], q3 + reach)
    low, high = with_bounds(low, high, *rules, whole=is_short_scale(counts))
    return (low, high) if low < high else (low - 0.5, high + 0.5)


def with_bounds(low: float, high: float, *rules: Zones | None, whole: bool = False) -> tuple[float, float]:
    """A range that also shows each bound, with a little of the zone behind it. A `whole` score has its own width."""
    cuts = [cut for zones in rules if zones for cut in zones.cuts if math.isfinite(cut)]
    margin = 0 if whole else 0.04 * float(np.ptp([low, high, *cuts]))
    below = [max(cut - margin, cut / 2) if cut > 0 else cut - margin for cut in cuts]  # a positive scale stays so
    ends = [low, high, *below, *(cut + margin for cut in cuts)]
    return min(ends), max(ends)


def shown_rows(length: int) -> Array:
    return np.unique(np.linspace(0, length - 1, _MOST_POINTS).round().astype(int))


def thin(*columns: Array) -> list[Array]:
    rows = shown_rows(len(columns[0]))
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
        ax.set_xlabel(
            f"{ax.get_xlabel()} ({hidden:,} {'person lies' if hidden == 1 else 'people lie'} beyond the axis)"
        )
