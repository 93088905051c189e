"""A figure of one picture, which fits its labels to whatever size it is given."""

from __future__ import annotations

import io
import sys
from typing import Any

import matplotlib
from matplotlib import figure
from matplotlib.axes import Axes
from matplotlib.layout_engine import TightLayoutEngine

from pybridge.core.fitting import Fitter

_NOTEBOOK_BACKENDS = ("inline", "ipympl", "widget", "nbagg", "notebook")


class Figure(figure.Figure):
    def _repr_png_(self) -> bytes:
        out = io.BytesIO()
        self.savefig(out, format="png", dpi=110)
        return out.getvalue()


class Layout(TightLayoutEngine):
    """Labels are fitted only when the size changes, so that what a user then does to them stays."""

    def __init__(self, ax: Axes) -> None:
        super().__init__(pad=0.7)
        self.ax, self._size = ax, (0.0, 0.0)

    def execute(self, fig: Any) -> None:
        if tuple(fig.get_size_inches()) == self._size:
            self._set_margins(fig)
        else:
            self.fit()

    def fit(self) -> None:
        fig: Any = self.ax.figure
        self._size, fitter, before = tuple(fig.get_size_inches()), Fitter.of(self.ax), None
        fig.subplots_adjust(0.1, 0.12, 0.98, 0.92)
        for _ in range(5):  # labels set the margins, which set the room for labels
            if not fitter.layers or (chosen := fitter.fit(alone=True)) == before:
                break
            before = chosen
            self._set_margins(fig)

    def _set_margins(self, fig: Any) -> None:
        """Measured with the Axes filling its place: Matplotlib takes the slack beside a square one for a margin."""
        aspect = self.ax.get_aspect()
        self.ax.set_aspect("auto")
        Fitter.of(self.ax).lift_titles()
        super().execute(fig)
        self.ax.set_aspect(aspect)


def new_axes(size: tuple[float, float], shown: bool = False) -> Axes:
    """pyplot knows of the figure only if it is to be `shown` and a notebook will do so, when its cell ends."""
    if shown and "ipykernel" in sys.modules and any(x in matplotlib.get_backend().lower() for x in _NOTEBOOK_BACKENDS):
        from matplotlib import pyplot

        fig = pyplot.figure(figsize=size, FigureClass=Figure)
    else:
        fig = Figure(figsize=size)
    ax = fig.add_subplot()
    fig.set_layout_engine(Layout(ax))
    return ax


def fit(ax: Axes) -> None:
    engine = ax.figure.get_layout_engine() if isinstance(ax.figure, Figure) else None
    if isinstance(engine, Layout) and engine.ax is ax:
        engine.fit()
    else:
        Fitter.of(ax).fit(alone=False)
