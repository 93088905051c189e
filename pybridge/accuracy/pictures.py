"""The pictures of accuracy: proportions with their intervals, and several ROC curves."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from pybridge.core import style
from pybridge.core.style import Picture
from pybridge.cutpoints.axes import shown_rows
from pybridge.inputs.blocks import people_before
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def shares_with_intervals(
    rows: Sequence[str], series: Sequence[tuple[str, Sequence[Sequence[float]]]], level: str
) -> Picture:
    """A row per index, and in it a mark for each named series of estimates, lower and upper limits."""

    def draw(ax: Axes) -> None:
        from matplotlib.ticker import PercentFormatter

        for number, (name, (estimates, low, high)) in enumerate(series):
            colour = style.COLOURS[number]
            heights = np.arange(len(rows)) + 0.28 * (number - (len(series) - 1) / 2)
            ax.hlines(heights, low, high, color=colour, linewidth=1.6, clip_on=False)
            label = name and f" {style.literal(name)}"  # Matplotlib hides a label that starts with an underscore
            ax.plot(estimates, heights, "so"[number], color=colour, markersize=5, label=label, clip_on=False)
        ax.set_yticks(range(len(rows)), rows)
        ax.set(xlim=(0, 1), ylim=(len(rows) - 0.4, -0.6), xlabel=f"Estimate, with {level} confidence interval")
        ax.xaxis.set_major_formatter(PercentFormatter(1))

    caption = f"Each estimate with its {level} confidence interval."
    return Picture(draw, caption, 1.2 + (0.2 + 0.15 * len(series)) * len(rows))


def roc_points(counts: ScoreCounts, direction: str) -> list[Array]:
    """As many points of a curve as a picture can show, which is all that a result keeps of the scores."""
    order = slice(None, None, -1 if direction == "<" else 1)
    places = np.append(0, shown_rows(len(counts.scores)) + 1)
    false, true = (people_before(people[order], places) for people in (counts.controls, counts.cases))
    return [false / counts.n0, true / counts.n1]


def roc_curves(curves: Sequence[tuple[str, list[Array]]], caption: str) -> Picture:
    """A curve for each label."""

    def draw(ax: Axes) -> None:
        ax.plot([0, 1], [0, 1], color=style.GREY, linewidth=0.8)
        for (label, points), colour, dashes in zip(curves, cycle(style.COLOURS), cycle(style.DASHES)):
            ax.plot(*points, label=f" {label}", color=colour, linestyle=dashes, linewidth=1.7)
        ax.set(xlim=(-0.01, 1), ylim=(0, 1.01), aspect="equal", xlabel="1 \u2212 specificity", ylabel="Sensitivity")

    return Picture(draw, caption, 4.4 + 0.2 * max(len(curves) / 2, min(len(curves), 4)))
