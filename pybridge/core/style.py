"""The one look of all pictures. Colour never carries a meaning alone, and no global state is touched."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pybridge.core.table import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BLUE, ORANGE, GREY, INK = "#0b5a94", "#d9730d", "#8c8c8c", "#222222"
CONTROLS: dict[str, Any] = {"color": BLUE, "linestyle": "-", "linewidth": 1.8}
CASES: dict[str, Any] = {"color": ORANGE, "linestyle": "--", "linewidth": 2.0}
CONTROL_BARS: dict[str, Any] = {"facecolor": BLUE, "edgecolor": BLUE, "linewidth": 0.5}
CASE_BARS: dict[str, Any] = {"facecolor": "#f5b568", "edgecolor": "#9a4e05", "linewidth": 0.5}
GUIDE: dict[str, Any] = {"color": INK, "linestyle": ":", "linewidth": 1.0}


class Picture(NamedTuple):
    draw: Callable[[Axes], object]
    caption: str
    height: float = 4.2


def draw(picture: Picture, ax: Axes | None) -> Axes:
    if ax is None:
        from pybridge.core.figure import Figure

        ax = Figure(figsize=(6.8, picture.height), layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    with np.errstate(all="ignore"):
        picture.draw(ax)
    return ax


def patch(**look: Any) -> Any:
    """A key for the legend."""
    from matplotlib.patches import Patch

    return Patch(**look)


def literal(label: object) -> str:
    """A user's label, which Matplotlib must not read as mathematics."""
    text = str(label)
    return (text if len(text) <= 40 else text[:39] + "\u2026").replace("$", r"\$")


def legend(ax: Axes, extra: list[Any] | None = None) -> Axes:
    """Above the axes, where it hides nothing."""
    handles = [*ax.get_legend_handles_labels()[0], *(extra or [])]
    columns = (
        len(handles)
        if len(handles) <= 4 or sum(len(str(h.get_label())) for h in handles) < 50
        else (len(handles) + 1) // 2
    )
    ax.legend(
        handles=handles,
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=max(columns, 1),
        frameon=False,
        fontsize=9,
        columnspacing=1.2,
    )
    return ax


def forest(table: Table, column: str, title: str, null: float | None = None, labels: Sequence[object] = ()) -> Picture:
    """Estimates with their intervals, a row each."""

    def draw(ax: Axes) -> None:
        rows, estimates = np.arange(len(table)), np.asarray(table[column], dtype=float)
        ax.hlines(rows, table["ci_low"], table["ci_high"], color=BLUE, linewidth=1.6)
        ax.plot(estimates, rows, "s", color=BLUE, markersize=5)
        if null is not None:
            ax.axvline(null, **GUIDE)
        named = zip(labels or table[str(table.index)], estimates, strict=True)
        ax.set_yticks(rows, [literal(label) + (" (no estimate)" if x != x else "") for label, x in named])
        ax.set(ylim=(len(rows) - 0.4, -0.6), xlabel=title)

    return Picture(draw, f"{title}.", min(1.2 + 0.3 * len(table), 30))
