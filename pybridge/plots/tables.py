"""Heat maps of agreement."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from pybridge.inputs.columns import Array
from pybridge.plots import style

_MOST_LABELLED = 12


def _matrix(result: Any, name: str) -> Array:
    return np.array(list(result._table(name).columns.values())).T


def _heat(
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


def _crosstab(ax: Axes, result: Any, values: Array, texts: Any, label: str) -> Axes:
    counts = result._table("counts")
    _heat(ax, values, texts, counts.labels.tolist(), list(counts.columns), label)
    weights = _matrix(result, "weights")
    for i, j in np.argwhere(weights == 1 if weights.size > 400 else weights > 0):
        look = {"linewidth": 2.0} if weights[i, j] == 1 else {"linewidth": 0.9, "linestyle": "--"}
        ax.add_patch(Rectangle((j - 0.47, i - 0.47), 0.94, 0.94, fill=False, edgecolor="black", **look))
    ax.set(ylabel="First instrument (a)", xlabel="Second instrument (b)")
    key = [Patch(fill=False, linewidth=2, label="agreement")]
    if ((weights > 0) & (weights < 1)).any():
        key.append(Patch(fill=False, linewidth=0.9, linestyle="--", label="partial agreement"))
    return style.legend(ax, key)


def counts(ax: Axes, result: Any) -> Axes:
    people = _matrix(result, "counts")
    return _crosstab(ax, result, people, lambda i, j: f"{people[i, j]:,}", "People")


def local_information(ax: Axes, result: Any) -> Axes:
    local, people = _matrix(result, "local"), _matrix(result, "counts")
    return _crosstab(
        ax, result, local, lambda i, j: f"{local[i, j]:+.3f}\nn = {people[i, j]:,}", "Local mutual information, bits"
    )


def pairs(ax: Axes, result: Any) -> Axes:
    table = result._table("pairs")
    names = list(dict.fromkeys([*table["a"], *table["b"]]))
    kappas, texts = np.full((len(names) - 1,) * 2, np.nan), {}
    for a, b, kappa, verdict in zip(table["a"], table["b"], table["kappa"], table["verdict"], strict=True):
        cell = names.index(b) - 1, names.index(a)
        kappas[cell], texts[cell] = (
            kappa,
            f"{kappa:.2f}" + (f"\n{verdict}" if isinstance(verdict, str) and len(names) < 8 else ""),
        )
    _heat(ax, kappas, lambda i, j: texts.get((i, j), ""), names[1:], names[:-1], "Kappa", 1.0)
    return ax
