"""Pictures of agreement on categories."""

from __future__ import annotations

from collections.abc import Callable, Sequence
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

_MOST_LABELLED, _MOST_DASHED = 12, 400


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
    image = ax.imshow(values, cmap="RdBu" if signed else "Blues", vmin=-top * signed, vmax=top, aspect="auto")
    ax.figure.colorbar(image, ax=ax, label=label, fraction=0.05, pad=0.04, aspect=25)
    ax.set_xticks(range(len(columns)), map(style.literal, columns))
    ax.set_yticks(range(len(rows)), map(style.literal, rows))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    if max(values.shape) <= _MOST_LABELLED:
        for (i, j), value in np.ndenumerate(values):
            ax.text(
                j,
                i,
                texts(i, j),
                ha="center",
                va="center",
                fontsize=9,
                color="white" if abs(value) > 0.6 * top else style.INK,
            )


def framed_picture(result: Result, draw: Callable[[Axes], object], caption: str) -> Picture:
    weights = cells_of(result.stored("weights"))
    partly = ", and dashed ones in part" * bool(weights.size <= _MOST_DASHED and ((weights > 0) & (weights < 1)).any())
    return Picture(draw, f"{caption} Framed cells count as agreement{partly}.", 4.8, alone=True)


def framed_table(ax: Axes, result: Result, values: Array, texts: Any, label: str) -> None:
    """A value for each cell of a result's `counts`, with the cells that its `weights` call agreement framed."""
    from matplotlib.patches import Patch, Rectangle

    counts, names = result.stored("counts"), result.about.columns
    heat(ax, values, texts, counts[CROSS_INDEX].tolist(), list(counts.columns), label)
    weights = cells_of(result.stored("weights"))
    for i, j in np.argwhere(weights == 1 if weights.size > _MOST_DASHED else weights > 0):
        look = {"linewidth": 2.0} if weights[i, j] == 1 else {"linewidth": 0.9, "linestyle": "--"}
        ax.add_patch(Rectangle((j - 0.47, i - 0.47), 0.94, 0.94, fill=False, edgecolor="black", **look))
    ax.set(
        ylabel=style.literal(names.get("a", "First instrument")),
        xlabel=style.literal(names.get("b", "Second instrument")),
    )
    key = [Patch(fill=False, linewidth=2, label="agreement")]
    if weights.size <= _MOST_DASHED and ((weights > 0) & (weights < 1)).any():
        key.append(Patch(fill=False, linewidth=0.9, linestyle="--", label="partial agreement"))
    style.legend(ax, key)


def against_information(table: Table) -> dict[str, Picture]:
    """For a table of several pairs: their mutual information against kappa and, if they have one, the odds ratio."""
    if len(table) < 2:
        return {}
    measures = {"kappa": ("Kappa", table["kappa"])}
    if "odds_ratio" in table.columns:
        with np.errstate(divide="ignore"):
            measures["odds_ratio"] = "Log odds ratio", np.log(table["odds_ratio"])
    caption = "Mutual information against {}, with a point for each comparison."
    return {
        kind: Picture(partial(_scatter, table, name, x), caption.format(name.lower()))
        for kind, (name, x) in measures.items()
    }


def _scatter(table: Table, name: str, values: Array, ax: Axes) -> None:
    bits, significant, finite = table["mutual_information"], table["verdict"] != "inconclusive", np.isfinite(values)
    for rows, marker, colour, label in (
        (finite & significant, "o", style.BLUE, "information beyond chance"),
        (finite & ~significant, "x", style.ORANGE, "within chance"),
    ):
        ax.plot(values[rows], bits[rows], marker, color=colour, label=label if rows.any() else "", clip_on=False)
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
