"""Several results on one Axes: each gets colours of its own, its name in the legend, and room for its rows."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.container import Container
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D

from pybridge.core import style
from pybridge.core.fitting import Fitter
from pybridge.errors import InputError

_MARKERS = "so^Dv"


@dataclass
class Layer:
    """One result's part of an Axes."""

    label: str | None
    name: str  # what to call it beside others, without a label
    alone: bool
    artists: list[Any]
    keys: dict[Any, str]  # those in the legend, with the words that the picture gave them
    rows: list[str]
    on_rows: list[Any]  # those that move with the rows


def add(ax: Axes, picture: style.Picture, label: str | None, name: str) -> None:
    fitter = Fitter.of(ax)
    earlier: list[Layer] = fitter.layers
    if earlier and (picture.alone or earlier[0].alone):
        raise InputError("One of these pictures would hide the other: give each its own Axes, or choose another kind.")
    known, limits = {*map(id, [*_everything(ax), *ax.texts])}, (ax.get_xlim(), ax.get_ylim())
    titles = [fitter.whole(text) for text in (ax.get_xlabel(), ax.get_ylabel())]
    if earlier:
        ax.set_autoscale_on(True)
    with np.errstate(all="ignore"):
        picture.draw(ax)
    new = [x for x in _everything(ax) if id(x) not in known and not isinstance(x, Container)]
    keys = {x: str(x.get_label()) for x in fitter.handles() if id(x) not in known}
    rows = list(fitter.names(ax.yaxis).values()) if ax.yaxis_inverted() and not picture.alone else []
    on_rows = [x for x in new if rows and x.get_transform() is ax.transData]
    layer = Layer(label, name, picture.alone, new, keys, rows, on_rows)
    if earlier:
        _drop_repeats(layer, earlier)
        _recolour(layer, earlier)
        _widen(ax, limits, titles)
    earlier.append(layer)
    if len(earlier) > 1 and rows:
        _share_rows(ax, earlier)
    fitter.heading = ""
    if len(earlier) == 1 and (picture.alone or len(_colours(layer)) != 1):
        fitter.heading = label or ""
    elif len(earlier) > 1 or label or (name and picture.needs_name):
        _name(earlier)
    fitter.start([text for text in ax.texts if id(text) not in known])


def _everything(ax: Axes) -> list[Any]:
    return [*ax.lines, *ax.collections, *ax.patches, *ax.containers, *Fitter.of(ax).keys]


def _widen(ax: Axes, limits: tuple[Any, Any], titles: list[str]) -> None:
    """Keep in sight, and in the axes' titles, what was there before."""
    for side, axis, before, title in zip("xy", (ax.xaxis, ax.yaxis), limits, titles, strict=True):
        ends = sorted([*before, *axis.get_view_interval()], reverse=bool(axis.get_inverted()))
        both = dict.fromkeys([*title.split("; "), *Fitter.of(ax).whole(axis.label.get_text()).split("; ")])
        ax.set(**{f"{side}lim": (ends[0], ends[-1]), f"{side}label": "; ".join(filter(None, both))})


def _parts(artist: Any) -> dict[str, Any]:
    """An artist's colours, by property."""
    names = (
        ("color", "markerfacecolor", "markeredgecolor") if isinstance(artist, Line2D) else ("facecolor", "edgecolor")
    )
    found = {name: to_rgba_array(getattr(artist, f"get_{name}")()) for name in names}
    return {name: rgba[0] for name, rgba in found.items() if len(rgba) and rgba[0][3]}


def _colours(*layers: Layer) -> list[str]:
    """Those that stand for data, as greys and backgrounds do not."""
    return list(dict.fromkeys(colour for layer in layers for x in layer.artists for colour in _colours_of(x)))


def _colours_of(artist: Any) -> list[str]:
    used = (to_hex(rgba).replace(style.CASE_BARS["facecolor"], style.ORANGE) for rgba in _parts(artist).values())
    return [colour for colour in used if colour in style.COLOURS]


def _drop_repeats(layer: Layer, earlier: list[Layer]) -> None:
    """A guide that is there already, such as the diagonal, is drawn once and belongs to no result."""
    guides = [(x, other) for other in earlier for x in other.artists if _is_guide(x)]
    for line in list(filter(_is_guide, layer.artists)):
        for twin, other in guides:
            if np.array_equal(twin.get_xydata(), line.get_xydata()) and twin.get_transform() == line.get_transform():
                line.remove()
                layer.artists.remove(line)
                layer.keys.pop(line, None)
                twin.set_label(other.keys.pop(twin, twin.get_label()))
                break


def _is_guide(artist: Any) -> bool:
    return isinstance(artist, Line2D) and to_hex(artist.get_color()) in (style.INK, style.GREY)


def _recolour(layer: Layer, earlier: list[Layer]) -> None:
    taken, own, turn = _colours(*earlier), _colours(layer), len(earlier)
    free = [colour for colour in style.COLOURS if colour not in taken] or style.COLOURS[turn % len(style.COLOURS) :]
    new = dict(zip(own, cycle(free)))
    if own:
        new |= dict.fromkeys((style.INK, style.GREY), new[own[0]])
    for artist in layer.artists:
        if len(own) == 1 and isinstance(artist, Line2D) and not _is_guide(artist):  # colour alone is not to tell
            if artist.get_linestyle() == "-":
                artist.set_linestyle(style.DASHES[turn % len(style.DASHES)])
            if artist.get_marker() in ("s", "o"):
                artist.set_marker(_MARKERS[(turn + (artist.get_marker() == "o")) % len(_MARKERS)])
        for part, rgba in _parts(artist).items():
            if to_hex(rgba) in new:
                artist.set(**{part: (new[to_hex(rgba)], rgba[3])})


def _share_rows(ax: Axes, layers: list[Layer]) -> None:
    """Results with the same rows lie side by side in them, and other rows are added below."""
    names: list[str] = []
    for rows in dict.fromkeys(tuple(layer.rows) for layer in layers):
        sharing = [layer for layer in layers if tuple(layer.rows) == rows]
        for place, layer in enumerate(sharing):
            shift = len(names) + 0.7 * (place - (len(sharing) - 1) / 2) / len(sharing)
            for artist in layer.on_rows:
                artist.set_transform(Affine2D().translate(0, shift) + ax.transData)
        names += rows
    ax.set_yticks(range(len(names)), names)
    ax.set_ylim(len(names) - 0.4, -0.6)


def _name(layers: list[Layer]) -> None:
    alike = Counter(layer.name for layer in layers)
    for number, layer in enumerate(layers, 1):
        name = layer.label or (layer.name if layer.name and alike[layer.name] == 1 else f"result {number}")
        name = " " * name.startswith("_") + name  # Matplotlib hides a label that starts with an underscore
        coloured = [x for x in layer.artists if _colours_of(x)]
        if coloured and not any(isinstance(x, Container) or x in coloured for x in layer.keys):
            layer.keys[coloured[0]] = ""
        for artist, words in layer.keys.items():
            if len(layers) > 1 or artist is next((x for x in layer.keys if x in coloured), None):
                artist.set_label(": ".join(filter(None, dict.fromkeys((name, words.strip())))))
