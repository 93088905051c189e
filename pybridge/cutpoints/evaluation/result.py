"""How a rule holds up, site by site."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.core import style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame, Table
from pybridge.cutpoints.evaluation import wording
from pybridge.cutpoints.figures import FIGURES
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.columns import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Evaluation(Result):
    """A rule's performance in a sample, and in each of its groups.

    Attributes
    ----------
    accuracy
        The predictive value that a group has to reach.
    youden_threshold, youden_origin
        The single cut that the rule is set beside, and where it is Youden's: in "the rule's own sample" if the rule
        comes from `analyze`, and otherwise in "these data", which favours the cut.
    promise, promised_prevalence
        Whether the rule holds "cross-validated" or "in-sample" figures from when it was made, or None; and the
        prevalence then.
    figures
        Those of `Analysis.validated`, `cases_found` and `controls_cleared`, each beside what was promised.
    overall, table
        Of everyone, and by group: the shares of each decision, every index with its interval, the single cut's
        indices, the share of its errors that lie among the uncertain scores, and the group's own Youden cut.
    summary
        How many groups reach `accuracy`, and how each index correlates with prevalence.
    validation
        From `analyze`: each group under the rule found in the others.
    """

    title = "The rule in these data"
    main_table = "table"

    accuracy: float
    youden_threshold: float
    youden_origin: str
    promise: str | None
    promised_prevalence: float
    figures: Frame = Frame("figure", rows=FIGURES)
    overall: Frame = Frame("group")
    table: Frame = Frame("group")
    summary: Frame = Frame("rule")
    validation: Frame = Frame("group")
    _zones: Zones
    _rule: str = ""  # in words
    _guaranteed: Mapping[str, float]

    @property
    def conclusion(self) -> str:
        return wording.conclusion(self)

    def sections(self) -> Iterator[tuple[str, Table]]:
        yield from wording.overall(self)
        if len(self.stored("table")) > 1:
            yield from wording.by_group(self)

    @property
    def methods_text(self) -> str:
        return wording.methods_text(self)

    def pictures(self) -> dict[str, Picture]:
        picture = Picture(
            lambda ax: _sites(ax, self),
            "Each group's predictive values against its prevalence, with unweighted straight lines.",
        )
        return {"sites": picture} if len(self.stored("table")) > 1 else {}


def _trend(ax: Axes, x: Array, y: Array, **look: Any) -> None:
    known = np.isfinite(y)
    if len(set(x[known])) > 2:
        ends = np.array([x[known].min(), x[known].max()])
        ax.plot(ends, np.polyval(np.polyfit(x[known], y[known], 1), ends), **look)


def _sites(ax: Axes, result: Evaluation) -> None:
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
    ax.set(
        xlabel=style.axis_title(result.about, "by", "Prevalence in the group"),
        ylabel="Share of decisions that are right",
    )
    ax.set_ylim(top=1.02)
