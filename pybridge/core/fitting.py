"""Makes the labels and the legend of an Axes fit the room that it has. Lengths are in points."""

from __future__ import annotations

import math
import re
from functools import partial
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator
from matplotlib.transforms import Bbox, ScaledTranslation, blended_transform_factory

from pybridge.core import lettering
from pybridge.core.lettering import LINE

_SMALLEST, _GAP, _EDGE = 7.0, 4.0, 6.0
_NUMBER = re.compile(r"[-\u2212]?[\d.,]+(e[-+]?\d+)?%?|")


def _shown(texts: dict[float, str], place: float, _: object) -> str:
    return texts.get(place, "")


class Fitter(Artist):
    """What was drawn on an Axes, before it was fitted. As an artist it is cleared with the Axes, and sees it drawn."""

    axes: Axes

    def __init__(self) -> None:
        super().__init__()
        self.layers: list[Any] = []
        self.keys: list[Artist] = []  # for the legend, beside the labelled artists
        self.legend: Legend | None = None
        self.heading = ""
        self.families: tuple[str, ...] = ()
        self._whole: dict[str, str] = {}  # each broken text as it was
        self._ticks: dict[Axis, tuple[Any, Any]] = {}  # the locator that an axis had, and the one that it got
        self._names: dict[Axis, tuple[Any, dict[float, str]]] = {}  # the formatter that it got, and the whole names
        self._sizes: dict[Text, float] = {}
        self._columns: tuple[int, list[str]] | None = None
        self._anchor: Any = None
        self._legend_height = 0.0
        self.set(zorder=-math.inf, clip_on=False)

    @staticmethod
    def of(ax: Axes) -> Fitter:
        found = next((artist for artist in ax.artists if isinstance(artist, Fitter)), None)
        return found or ax.add_artist(Fitter())  # type: ignore[return-value]

    def draw(self, renderer: Any) -> None:
        self.lift_titles()

    def get_tightbbox(self, renderer: Any = None) -> None:
        self.lift_titles()

    def lift_titles(self) -> None:
        """A title goes above the legend."""
        ax = self.axes
        if self.legend and self.legend is ax.get_legend() and self.legend.get_visible():
            own = {ax.get_title(side) for side in ("left", "center", "right")} - {""}
            for text in ax.get_children() if own else ():
                if isinstance(text, Text) and text.get_text() in own and text not in ax.texts:
                    rise = ScaledTranslation(0, (self._legend_height + 10) / 72, ax.figure.dpi_scale_trans)
                    text.set_transform(ax.transAxes + rise)

    def whole(self, text: str) -> str:
        return self._whole.get(text, text)

    def names(self, axis: Axis) -> dict[float, str]:
        """The labels at an axis's ticks, unless those are chosen as it is drawn."""
        locator = self._own_locator(axis)
        if not isinstance(locator, FixedLocator):
            return {}
        formatter, names = self._names.get(axis, (None, {}))
        if axis.get_major_formatter() is formatter:
            return names
        return dict(zip(locator(), axis.get_major_formatter().format_ticks(list(locator())), strict=True))

    def start(self, added: list[Text]) -> None:
        """After a picture was drawn, with these texts: choose the fonts, and have the legend made anew."""
        ax, self._columns = self.axes, None
        self._sizes = {text: float(text.get_fontsize()) for text in added if text.get_text()} | self._sizes
        texts = [ax.xaxis.label, ax.yaxis.label, *ax.texts]
        words = [*(text.get_text() for text in texts), *(str(key.get_label()) for key in self.handles()), self.heading]
        others = lettering.fallbacks("".join([*words, *self.names(ax.xaxis).values(), *self.names(ax.yaxis).values()]))
        self.families = (*rcParams["font.family"], *others)
        if others:
            ax.tick_params(labelfontfamily=list(self.families))
            for text in texts:
                text.set_fontfamily(self.families)

    def fit(self, alone: bool) -> list[Any]:
        """Fit to the Axes as it lies now, and return what was chosen. One that is `alone` can use the whole figure."""
        ax = self.axes
        ax.apply_aspect()
        box, page = (Bbox(b.get_points() * 72 / ax.figure.dpi) for b in (ax.bbox, ax.figure.bbox))
        room = page.padded(-_EDGE) if alone else box
        chosen = [self._fit_legend(box, room)]
        if ax.axison:
            share = 0.27 if ax.images else 0.4  # of the width, for the names of rows
            chosen.append(self._fit_ticks(ax.yaxis, box.height, share * room.width))
            # Another's layout has yet to make room for the names of rows.
            names = 0 if alone or not self.names(ax.yaxis) else 0.3 * room.width
            chosen.append(self._fit_ticks(ax.xaxis, box.width - names, 0.27 * room.height))
            for label, (low, high), span in (
                (ax.xaxis.label, room.intervalx, box.intervalx),
                (ax.yaxis.label, room.intervaly, box.intervaly),
            ):
                reach = 2 * min(span.mean() - low, high - span.mean())
                label.set_text(self._wrap(self.whole(label.get_text()), reach, float(label.get_fontsize())))
                chosen.append(label.get_text().count("\n"))
        if self._sizes:
            self._fit_texts()
        return chosen

    def _wrap(self, text: str, room: float, size: float, lines: int = 9, split_words: bool = True) -> str:
        shown = lettering.cut_to(lettering.wrapped(text, room, size, self.families, split_words), lines)
        self._whole[shown] = text
        return shown

    def _widest(self, texts: Any, size: float) -> float:
        return max((lettering.width(text, size, self.families) for text in texts), default=0)

    def _own_locator(self, axis: Axis) -> Any:
        own, given = self._ticks.get(axis, (None, None))
        return own if axis.get_major_locator() is given else axis.get_major_locator()

    def _fit_ticks(self, axis: Axis, length: float, depth: float) -> Any:
        own, across = self._own_locator(axis), axis is self.axes.xaxis
        axis.set_major_locator(own)
        size = FontProperties(size=rcParams["xtick.labelsize" if across else "ytick.labelsize"]).get_size_in_points()
        names = self.names(axis)
        if all(map(_NUMBER.fullmatch, names.values())):
            return self._thin_numbers(axis, length, size)
        spacing = np.diff(self._along(axis, list(names), length)).min(initial=length)
        texts, size, turned, step = self._set_out(list(names.values()), spacing, depth, size, across)
        axis.set_major_formatter(FuncFormatter(partial(_shown, dict(zip(names, texts, strict=True)))))
        self._names[axis] = axis.get_major_formatter(), names
        axis.set_tick_params(labelsize=size, labelrotation=90 * turned)
        self._keep(axis, list(names)[::step])
        for label in axis.get_ticklabels() if across else ():
            label.set(horizontalalignment="center", multialignment="right" if turned else "center")
        return texts, size, turned, step

    def _set_out(
        self, names: list[str], spacing: float, depth: float, largest: float, across: bool
    ) -> tuple[list[str], float, bool, int]:
        """Names broken into lines, then smaller, then turned, and last shortened and with only every n-th shown."""
        sizes = [*np.arange(largest, _SMALLEST, -1).tolist(), min(largest, _SMALLEST)]
        for size in sizes if across else ():
            texts = [self._wrap(name, spacing - _GAP, size, split_words=False) for name in names]
            if self._widest(texts, size) <= spacing - _GAP and max(text.count("\n") for text in texts) < 4:
                return texts, size, False, 1
        for size in sizes:
            texts = [self._wrap(name, depth, size) for name in names]
            if (max(text.count("\n") for text in texts) + 1) * LINE * size <= spacing - _GAP * across:
                return texts, size, across, 1
        lines = spacing / (LINE * size)
        return [self._wrap(name, depth, size, max(int(lines), 1)) for name in names], size, across, math.ceil(1 / lines)

    def _thin_numbers(self, axis: Axis, length: float, size: float) -> int:
        own, step = axis.get_major_locator(), 1
        while True:
            places = np.asarray(axis.get_majorticklocs(), float)
            texts, at = axis.get_major_formatter().format_ticks(list(places)), self._along(axis, places, length)
            seen = (at > -0.5) & (at < length + 0.5)
            sizes = np.full(len(texts), LINE * size - _GAP)
            if axis is self.axes.xaxis:  # a power of ten is written as mathematics, and is about as wide as four digits
                sizes = np.array([self._widest(["0000" if text[:1] == "$" else text], size) for text in texts])
            order = np.flatnonzero(seen)[at[seen].argsort()]
            if (np.diff(at[order]) >= (sizes[order][1:] + sizes[order][:-1]) / 2 + _GAP).all() or step > 200:
                return step
            step += 1
            if isinstance(own, MaxNLocator):
                own.set_params(nbins=max(len(order) - step, 1))
            else:
                every = np.asarray(own(), float)
                self._keep(axis, every[np.abs(every - (axis.get_scale() == "log")).argmin() % step :: step].tolist())

    def _keep(self, axis: Axis, places: list[float]) -> None:
        self._ticks[axis] = self._own_locator(axis), FixedLocator(places)
        axis.set_major_locator(self._ticks[axis][1])

    @staticmethod
    def _along(axis: Axis, places: Any, length: float) -> Any:
        scale = axis.get_transform().transform
        low, high = sorted(scale(np.array(axis.get_view_interval())))
        return (scale(np.array(places, float)) - low) / (high - low) * length

    def _fit_texts(self) -> None:
        """Text among the data shrinks until it is apart. In a heat map, it goes if it would be too small to read."""
        texts, sizes = list(self._sizes), np.array(list(self._sizes.values()))
        places = self.axes.transData.transform([getattr(text, "xy", text.get_position()) for text in texts])
        boxes = [(self._widest([x.get_text()], 1.15), LINE * (x.get_text().count("\n") + 1)) for x in texts]
        halves = np.array(boxes) * sizes[:, None] / 2 * self.axes.figure.dpi / 72
        apart = (np.abs(places[:, None] - places) / (halves[:, None] + halves)).max(axis=2)
        scale = apart[np.triu_indices(len(texts), 1)].min(initial=1)
        for text, size in zip(texts, scale * sizes, strict=True):
            text.set(fontsize=max(size, 4.5), visible=size >= 4.5 or not self.axes.images)

    def handles(self) -> list[Artist]:
        return [*self.axes.get_legend_handles_labels()[0], *self.keys]

    def _fit_legend(self, box: Bbox, room: Bbox) -> Any:
        """Above the axes, where it hides nothing, in as few rows as there is room for."""
        ax, handles = self.axes, self.handles()
        if not (handles or self.heading) or (self._columns and ax.get_legend() is not self.legend):
            return None
        size, key, between = (9 if room.width > 300 else 8), 3.0, 1.2
        texts = [self._wrap(str(h.get_label()), room.width - (key + 1) * size, size) for h in handles]
        for rows in range(1, max(len(texts), 1) + 1):
            columns = np.array_split(np.array(texts, object), math.ceil(len(texts) / rows) or 1)
            wide = sum(self._widest(column, size) + (key + between) * size for column in columns)
            if wide <= room.width:
                break
        heading = self._wrap(self.heading, room.width - size, size)
        if self._columns != (len(columns), [*texts, heading, str(size)]):
            self._columns = len(columns), [*texts, heading, str(size)]
            font = {"family": list(self.families), "size": size}
            look: dict[str, Any] = {"handlelength": key - 0.6, "handletextpad": 0.6, "columnspacing": between}
            look |= {"prop": font, "title": heading or None, "title_fontproperties": font, "frameon": False}
            self.legend = ax.legend(handles, texts, loc="lower center", ncols=len(columns), **look)
            self._anchor = None
        assert self.legend
        lines = max(sum(text.count("\n") + 1.35 for text in column) for column in columns)
        self._legend_height = (lines + bool(heading) * (heading.count("\n") + 1.35)) * LINE * size
        half = min(max(wide, self._widest([heading], size)), room.width) / 2
        anchor = 0.5, ax.transAxes
        if 2 * half > box.width:
            middle = np.clip(box.intervalx.mean(), room.x0 + half, room.x1 - half) * ax.figure.dpi / 72
            across = blended_transform_factory(ax.figure.transSubfigure, ax.transAxes)
            anchor = (middle - ax.figure.bbox.x0) / ax.figure.bbox.width, across
        if self._anchor in (None, self.legend.get_bbox_to_anchor()):  # unless a user has moved it
            self.legend.set_bbox_to_anchor((anchor[0], 1), anchor[1])
            self._anchor = self.legend.get_bbox_to_anchor()
        return self._columns
