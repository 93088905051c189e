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

_MARGINS = (0.1, 0.12, 0.98, 0.92)  # a first guess
_NOTEBOOK_BACKENDS = ("inline", "ipympl", "widget", "nbagg", "notebook")


class Figure(figure.Figure):
    def savefig(self, *args: Any, **kwargs: Any) -> None:
        """Laid out beforehand: to run a layout engine, Matplotlib would draw everything twice."""
        engine = self.get_layout_engine()
        if not isinstance(engine, Layout):
            return super().savefig(*args, **kwargs)
        engine.execute(self)
        try:
            with matplotlib.rc_context({"figure.autolayout": False, "figure.constrained_layout.use": False}):
                self.set_layout_engine(None)  # which means the engine that those settings name
                return super().savefig(*args, **kwargs)
        finally:
            self.set_layout_engine(engine)

    def _repr_png_(self) -> bytes:
        out = io.BytesIO()
        self.savefig(out, format="png", dpi=110)
        return out.getvalue()


class Layout(TightLayoutEngine):
    """Labels are fitted only when the size changes, so that what a user then does to them stays."""

    def __init__(self, ax: Axes) -> None:
        super().__init__(pad=0.7)
        self.ax = ax
        self.size: tuple[float, ...] | None = None  # of the figure, when the labels were fitted

    def execute(self, fig: Any) -> None:
        if self.ax not in fig.axes:
            super().execute(fig)
        elif tuple(fig.get_size_inches()) == self.size:
            self._set_margins(fig)
        else:
            self.fit()

    def fit(self) -> None:
        fig: Any = self.ax.figure
        self.size, fitter, before = tuple(fig.get_size_inches()), Fitter.of(self.ax), None
        fig.subplots_adjust(*_MARGINS)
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
    fig.subplots_adjust(*_MARGINS)
    return ax


def fit(ax: Axes) -> None:
    fitter, engine = Fitter.of(ax), ax.figure.get_layout_engine() if isinstance(ax.figure, Figure) else None
    if not (isinstance(engine, Layout) and engine.ax is ax):
        fitter.fit(alone=False)
    elif fitter.names(ax.xaxis) or fitter.names(ax.yaxis):
        engine.fit()
    else:  # numbers and margins can wait until the figure is drawn
        fitter.fit(alone=True)
        engine.size = None
