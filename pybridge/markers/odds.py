"""Odds ratios as a table and a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pybridge.core import style
from pybridge.core.style import Picture
from pybridge.core.table import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ODDS_COLUMNS = ("odds_ratio", "ci_low", "ci_high", "p_value")


def odds_picture(table: Table, level: str) -> Picture:
    forest = style.forest(table, "odds_ratio", f"Odds ratio per unit or level, with {level} interval", 1)

    def draw(ax: Axes) -> None:
        from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

        forest.draw(ax)
        ax.set_xscale("log")
        low, high = ax.get_xlim()
        steps = (1, 1.5, 2, 3, 5, 7) if high / low < 20 else (1, 2, 5) if high / low < 1000 else (1,)
        ax.xaxis.set_major_locator(LogLocator(subs=steps))
        ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        ax.xaxis.set_minor_formatter(NullFormatter())

    return forest._replace(draw=draw)
