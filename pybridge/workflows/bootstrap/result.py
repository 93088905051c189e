"""The result of `bootstrap`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from pybridge.core import paper, style
from pybridge.core.glossary import term
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame, Table
from pybridge.inputs.columns import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Bootstrap(Result):
    """How much a result varies over resamples.

    Attributes
    ----------
    function
        The name of what was resampled.
    n_resamples, n_failed
        All resamples, and those without an estimate, such as those with no single interval.
    confidence_level
        That of the intervals.
    table
        Each estimate with its standard error, and an interval that spans the percentiles and the statistic's own.
    out_of_bag
        For a rule: its performance in the sample, and that of each resample's rule on the people it left out.
    scores
        For an interval on a short scale: each score's chance of being uncertain.
    """

    unprinted = ("function", "confidence_level")
    main_table = "table"

    function: str
    n_resamples: int
    n_failed: int
    confidence_level: float
    table: Frame = Frame("field")
    out_of_bag: Frame = Frame("field")
    scores: Frame = Frame("score")
    _estimate: Result
    _finding: dict[str, Array]  # each resample's value of the estimates that the conclusion quotes

    @property
    def title(self) -> str:  # type: ignore[override]
        return f"{self._estimate.title}, by the bootstrap"

    @property
    def conclusion(self) -> str:
        rows, spans = paper.rows_of(self.stored("table")), []
        for name in self._finding:
            words, form = term(name)
            spans.append(f"{words}: {paper.cell(form, rows[name], level=self.about.level)}.")
        return " ".join(spans)

    @property
    def methods_text(self) -> str:
        units = "whole clusters" if self.about.options["clustered"] else "people"
        is_open = np.isinf(np.array([self.stored("table")[end] for end in ("ci_low", "ci_high")]))
        return (
            f"{self._estimate.methods_text} Percentile {self.about.level} intervals come from {self.n_resamples:,} "
            f"bootstrap resamples of {units}, and were widened where the statistic's own interval reached further."
            + " Those of the rule's performance were also widened by its optimism (the .632 estimate)."
            * bool(len(self.stored("out_of_bag")))
            + " A limit is infinite where the sample was too small to place it." * bool(is_open.any())
        )

    def sections(self) -> Iterator[tuple[str, Table]]:
        for heading, table in super().sections():
            if table is self.stored("scores"):
                ever = table["chance_uncertain"] > 0
                yield (
                    "Scores that were ever uncertain",
                    Table({k: x[ever] for k, x in table.with_labels().items()}, "score"),
                )
            else:
                yield (
                    "How a resample's rule does in other people" if table is self.stored("out_of_bag") else heading,
                    table,
                )

    def pictures(self) -> dict[str, Picture]:
        return {
            "resamples": Picture(
                self._draw, "How the result varies over the resamples, as the share at or below each value."
            )
        }

    def _draw(self, ax: Axes) -> None:
        for (name, values), line, colour in zip(self._finding.items(), cycle(style.DASHES), cycle(style.COLOURS)):
            if len(finite := values[np.isfinite(values)]):
                ax.ecdf(finite, label=style.literal(term(name).words), linestyle=line, color=colour)
        for tail in (self.about.options["alpha"] / 2, 1 - self.about.options["alpha"] / 2):
            ax.axhline(tail, label=f"middle {self.about.level} of resamples" * (tail < 0.5), **style.GUIDE)
        ax.set(xlabel=style.axis_title(self.about, "test", "Value in a resample"), ylabel="Share of resamples")
