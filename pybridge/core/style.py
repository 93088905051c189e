"""The one look of all pictures. Colour never carries a meaning alone, and no global state is touched."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from pybridge.core.progress import working
from pybridge.core.table import Table
from pybridge.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from pybridge.inputs.about import About

BLUE, ORANGE, GREY, INK = "#0b5a94", "#d9730d", "#8c8c8c", "#222222"
COLOURS = (BLUE, ORANGE, "#1b7f5c", "#8e4a9e", "#b3263a", "#3aa0d1", "#7a5c1e", "#d970ad", "#8a9a1b", "#3d2f8f")
DASHES: tuple[Any, ...] = ("-", "--", "-.", (0, (1, 1)))
_WIDTH, _LONGEST = 6.8, 80  # inches of a figure, and characters of a label
CONTROLS: dict[str, Any] = {"color": BLUE, "linestyle": "-", "linewidth": 1.8}
CASES: dict[str, Any] = {"color": ORANGE, "linestyle": "--", "linewidth": 2.0}
CONTROL_BARS: dict[str, Any] = {"facecolor": BLUE, "edgecolor": BLUE, "linewidth": 0.5}
CASE_BARS: dict[str, Any] = {"facecolor": "#f5b568", "edgecolor": "#9a4e05", "linewidth": 0.5}
GUIDE: dict[str, Any] = {"color": INK, "linestyle": ":", "linewidth": 1.0}


class Picture(NamedTuple):
    draw: Callable[[Axes], object]
    caption: str
    height: float = 4.2
    alone: bool = False  # whether it fills its Axes, so that no other result can be drawn there
    needs_name: bool = False  # whether only its legend can say which column it is about


@working("picture")
def draw(picture: Picture, ax: Axes | None, label: object = None, name: str = "", shown: bool = False) -> Axes:
    """Beside other results it is called `label`, or else `name`. A notebook displays a new figure that is `shown`."""
    from matplotlib.axes import Axes

    from pybridge.core import figure, layers

    if ax is None:
        ax = figure.new_axes((_WIDTH, picture.height), shown)
    elif not isinstance(ax, Axes):
        raise InputError(f"ax must be one Matplotlib Axes, not {type(ax).__name__}. To choose a picture, give kind=.")
    ax.spines[["top", "right"]].set_visible(False)
    layers.add(ax, picture, None if label is None else literal(label), literal(name))
    figure.fit(ax)
    return ax


def is_taken(ax: Axes) -> bool:
    """Whether another result has been drawn here."""
    from pybridge.core.fitting import Fitter

    return bool(Fitter.of(ax).layers)


def patch(**look: Any) -> Any:
    """A key for the legend."""
    from matplotlib.patches import Patch

    return Patch(**look)


def literal(label: object) -> str:
    """A user's label, which Matplotlib must not read as mathematics."""
    text = " ".join(str(label).split())
    if len(text) > _LONGEST:  # long labels often differ only at the end
        text = f"{text[: _LONGEST - 26]}\u2026{text[-25:]}"
    return text.replace("$", r"\$")


def axis_title(about: About, role: str, what: str) -> str:
    """What an axis shows, and from which column."""
    return f"{what} ({literal(about.columns[role])})" if role in about.columns else what


def legend(ax: Axes, keys: list[Any]) -> None:
    """Add keys to the legend, which `draw` makes of them and of all that is labelled."""
    from pybridge.core.fitting import Fitter

    Fitter.of(ax).keys += keys


def log_scale(ax: Axes, side: Literal["x", "y"]) -> None:
    """With plain numbers at the ticks, as many as suit the range."""
    from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

    ax.set(**{f"{side}scale": "log"})
    axis = ax.xaxis if side == "x" else ax.yaxis
    decades = np.ptp(np.log10(axis.get_view_interval()))
    steps = (1,) if decades > 3.3 else (1, 2, 5) if decades > 1 else (1, 1.5, 2, 3, 5, 7)
    axis.set_major_locator(LogLocator(subs=steps, numticks=12) if decades > 0.5 else MaxNLocator(6))
    axis.set_major_formatter("{x:g}")
    axis.set_minor_locator(NullLocator())


def forest(
    table: Table, column: str, title: str, null: float | None = None, labels: Sequence[object] = (), axis: str = ""
) -> Picture:
    """Estimates with their intervals, a row each. `axis` says what the rows are."""

    def draw(ax: Axes) -> None:
        rows, estimates = np.arange(len(table)), np.asarray(table[column], dtype=float)
        ax.hlines(rows, table["ci_low"], table["ci_high"], color=BLUE, linewidth=1.6)
        ax.plot(estimates, rows, "s", color=BLUE, markersize=5)
        if null is not None:
            ax.axvline(null, **GUIDE)
        named = zip(labels or table[str(table.index)], estimates, strict=True)
        ax.set_yticks(rows, [literal(label) + (" (no estimate)" if x != x else "") for label, x in named])
        ax.set(ylim=(len(rows) - 0.4, -0.6), xlabel=title, ylabel=literal(axis))

    return Picture(
        draw, f"{title}." + f" The dotted line is at {null}." * (null is not None), min(1.2 + 0.3 * len(table), 30)
    )
