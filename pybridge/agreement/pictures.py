"""Pictures of agreement on categories."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.agreement.crosstabs import CROSS_INDEX, cells_of
from pybridge.core import style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Table
from pybridge.inputs.columns import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LABELLED = 12


def heat(
    ax: Axes,
    values: Array,
    texts: Any,
    rows: Sequence[Any],
    columns: Sequence[Any],
    label: str,
    top: float | None = None,
) -> None:
    top = top or 1.6 * float(np.nanmax(np.abs(values), initial=0)) or 1.0
    signed = bool(np.nanmin(values, initial=0) < 0)
    image = ax.imshow(values, cmap="RdBu" if signed else "Blues", vmin=-top * signed, vmax=top)
    ax.figure.colorbar(image, ax=ax, label=label, shrink=0.85)
    step = len(rows) // 40 + 1
    long = max(len(style.literal(name)) for name in columns) * len(columns) > 40
    ax.set_xticks(
        range(0, len(columns), step),
        map(style.literal, columns[::step]),
        rotation=45 * long,
        ha="right" if long else "center",
    )
    ax.set_yticks(range(0, len(rows), step), map(style.literal, rows[::step]))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    if max(values.shape) <= _MOST_LABELLED:
        for (i, j), value in np.ndenumerate(values):
            size = 9 if max(values.shape) <= 5 else 6
            ax.text(
                j,
                i,
                texts(i, j),
                ha="center",
                va="center",
                fontsize=size,
                color="white" if abs(value) > 0.65 * top else style.INK,
            )


def framed_table(ax: Axes, result: Result, values: Array, texts: Any, label: str) -> Axes:
    """A value for each cell of a result's `counts`, with the cells that its `weights` call agreement framed."""
    from matplotlib.patches import Patch, Rectangle

    counts, names = result.stored("counts"), result.about.columns
    heat(ax, values, texts, counts[CROSS_INDEX].tolist(), list(counts.columns), label)
    weights = cells_of(result.stored("weights"))
    for i, j in np.argwhere(weights == 1 if weights.size > 400 else weights > 0):
        look = {"linewidth": 2.0} if weights[i, j] == 1 else {"linewidth": 0.9, "linestyle": "--"}
        ax.add_patch(Rectangle((j - 0.47, i - 0.47), 0.94, 0.94, fill=False, edgecolor="black", **look))
    ax.set(
        ylabel=style.literal(names.get("a", "First instrument")),
        xlabel=style.literal(names.get("b", "Second instrument")),
    )
    key = [Patch(fill=False, linewidth=2, label="agreement")]
    if ((weights > 0) & (weights < 1)).any():
        key.append(Patch(fill=False, linewidth=0.9, linestyle="--", label="partial agreement"))
    return style.legend(ax, key)


def against_information(table: Table) -> dict[str, Picture]:
    """For a table of several pairs: their mutual information against kappa and, if they have one, the odds ratio."""
    if len(table) < 2:
        return {}
    measures = {"kappa": ("Kappa", table["kappa"])}
    if "odds_ratio" in table.columns:
        with np.errstate(divide="ignore"):
            measures["odds_ratio"] = "Log odds ratio", np.log(table["odds_ratio"])
    return {
        kind: Picture(partial(_scatter, table, *measure), f"Mutual information against the {measure[0].lower()}.")
        for kind, measure in measures.items()
    }


def _scatter(table: Table, name: str, values: Array, ax: Axes) -> None:
    bits, significant, finite = table["mutual_information"], table["verdict"] != "inconclusive", np.isfinite(values)
    ax.plot(
        values[finite & significant],
        bits[finite & significant],
        "o",
        color=style.BLUE,
        label="information beyond chance",
    )
    ax.plot(values[finite & ~significant], bits[finite & ~significant], "x", color=style.ORANGE, label="within chance")
    for end, marker, place in ((np.inf, ">", 1), (-np.inf, "<", 0)):
        if (off := values == end).any():
            look: dict[str, Any] = {"color": style.INK, "transform": ax.get_yaxis_transform(), "clip_on": False}
            ax.plot(
                np.full(off.sum(), place),
                bits[off],
                marker,
                label=f"empty cell: {'minus ' * (end < 0)}infinite",
                **look,
            )
    ax.axvline(0, **style.GUIDE)
    ax.set(xlabel=name, ylabel="Mutual information, bits")
    ax.set_ylim(bottom=-0.02 * ax.get_ylim()[1])
    style.legend(ax)
