"""The one look of all pictures. Colour never carries a meaning alone, and no global state is touched."""

from __future__ import annotations

import io
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from pybridge.results.zones import DECISIONS, Zones

BLUE, ORANGE, GREY, INK = "#0b5a94", "#d9730d", "#8c8c8c", "#222222"
CONTROLS: dict[str, Any] = {"color": BLUE, "linestyle": "-", "linewidth": 1.8}
CASES: dict[str, Any] = {"color": ORANGE, "linestyle": "--", "linewidth": 2.0}
CONTROL_BARS: dict[str, Any] = {"facecolor": BLUE, "edgecolor": BLUE, "linewidth": 0.5}
CASE_BARS: dict[str, Any] = {"facecolor": "#f5b568", "edgecolor": "#9a4e05", "linewidth": 0.5}
GUIDE: dict[str, Any] = {"color": INK, "linestyle": ":", "linewidth": 1.0}
ZONES: tuple[dict[str, Any], ...] = (
    {"facecolor": "#eaf3fb", "edgecolor": "#eaf3fb"},
    {"facecolor": "#e2e2e2", "edgecolor": "#b5b5b5", "hatch": "///"},
    {"facecolor": "#fff7ec", "edgecolor": "#f3e0c6", "hatch": "."},
)


class _Figure(Figure):
    def _repr_png_(self) -> bytes:
        """Lets a notebook show `ax.figure` although pyplot does not know of it."""
        out = io.BytesIO()
        self.savefig(out, format="png", dpi=110)
        return out.getvalue()


def axes(ax: Axes | None, height: float = 4.2) -> Axes:
    if ax is None:
        ax = _Figure(figsize=(6.8, height), layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def literal(label: object) -> str:
    """A user's label, which Matplotlib must not read as mathematics."""
    text = str(label)
    return (text if len(text) <= 40 else text[:39] + "\u2026").replace("$", r"\$")


def shade(ax: Axes, zones: Zones | None, pad: float = 0.0) -> list[Patch]:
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
    return [Patch(label=DECISIONS[code], linewidth=0.5, **ZONES[code]) for code in sorted(shown)]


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


def score_axis(ax: Axes, levels: tuple[str, ...] | None, whole: bool) -> None:
    ax.set_xlabel("Test score")
    if levels:
        ax.set_xticks(range(1, len(levels) + 1), [literal(level) for level in levels])
    elif whole:
        ax.locator_params(axis="x", integer=True)
