"""How a rule holds up, site by site."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.core import style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame, Table
from pybridge.core.text import percent, show
from pybridge.inputs.columns import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PRINTED = ("n", "prevalence", "share_negative", "share_uncertain", "share_positive", "youden_npv", "youden_ppv")


class Evaluation(Result):
    """A rule's performance in a sample, and in each of its groups.

    Attributes
    ----------
    accuracy
        The predictive value that a group has to reach.
    youden_threshold
        The Youden cut of the pooled data.
    overall, table
        The shares of each decision and the indices with their intervals: of everyone, and by group.
    summary
        How many groups reach `accuracy`, and how each index correlates with prevalence.
    validation
        From `analyze`: each group under the rule found in the others.
    """

    title = "The rule, site by site"
    main_table = "table"

    accuracy: float
    youden_threshold: float
    overall: Frame = Frame("group")
    table: Frame = Frame("group")
    summary: Frame = Frame("rule")
    validation: Frame = Frame("group")

    @property
    def conclusion(self) -> str:
        pooled, summary = self.stored("overall"), self.stored("summary")
        uncertain, npv, ppv = (pooled[name][0] for name in ("share_uncertain", "npv", "ppv"))
        text = f"The rule leaves {percent(uncertain)} uncertain, with NPV {npv:.3f} and PPV {ppv:.3f}."
        if (groups := len(self.stored("table"))) > 1:
            rule, cut = summary["both_reached"][:2]
            text += f" Both reach {show(self.accuracy)} in {rule} of {groups} groups; with the Youden cut, in {cut}."
        return text

    def sections(self) -> Iterator[tuple[str, Table]]:
        table = self.stored("table")
        yield "By group", Table({name: table[name] for name in ("group", *_PRINTED)}, "group")
        intervals = {"group": table["group"]}
        for name in (name for name in table.columns if f"{name}_ci_low" in table.columns):
            rows = zip(*(table[name + end] for end in ("", "_ci_low", "_ci_high")), strict=True)
            intervals[name] = np.array(["{:.2f} ({:.2f} to {:.2f})".format(*row).replace("nan", "NaN") for row in rows])
        yield "Predictive values of the rule, with intervals", Table(intervals, "group")
        if len(table) == 1:
            return
        yield "Groups that reach the accuracy, and correlations with prevalence", self.stored("summary")
        if len(self.stored("validation")):
            yield "Each group under the rule from the others", self.stored("validation")

    @property
    def methods_text(self) -> str:
        return (
            "Predictive values were computed with Wilson intervals and, standardized to a prevalence of one half, with "
            "intervals from the log likelihood ratio. The rule was set beside the Youden cut of the pooled data."
        )

    def pictures(self) -> dict[str, Picture]:
        picture = Picture(
            lambda ax: _sites(ax, self), "Predictive values against prevalence, with straight trend lines."
        )
        return {"sites": picture} if len(self.stored("table")) > 1 else {}


def _trend(ax: Axes, x: Array, y: Array, **look: Any) -> None:
    known = np.isfinite(y)
    if len(set(x[known])) > 2:
        ends = np.array([x[known].min(), x[known].max()])
        ax.plot(ends, np.polyval(np.polyfit(x[known], y[known], 1), ends), **look)


def _sites(ax: Axes, result: Evaluation) -> Axes:
    table = result.stored("table")
    for index, colour, marker in (("npv", style.BLUE, "o"), ("ppv", style.ORANGE, "^")):
        for column, name, face, line in (
            (index, "three-way rule", colour, "-"),
            (f"youden_{index}", "Youden cut", "white", "--"),
        ):
            ax.plot(
                table["prevalence"],
                table[column],
                marker,
                color=colour,
                markerfacecolor=face,
                markersize=5,
                label=f"{index.upper()}, {name}",
            )
            _trend(ax, table["prevalence"], table[column], color=colour, linestyle=line, linewidth=1)
    ax.axhline(result.accuracy, label="wanted accuracy", **style.GUIDE)
    ax.set(xlabel="Prevalence in the group", ylabel="Share of decisions that are right")
    ax.set_ylim(top=1.02)
    return style.legend(ax)
