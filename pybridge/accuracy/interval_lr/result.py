"""The result of `interval_lr`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.accuracy.pictures import shares_with_intervals
from pybridge.core import intervals, paper, style
from pybridge.core.paper import cell, printed, ratio, rows_of, share
from pybridge.core.result import Result, held
from pybridge.core.style import Picture
from pybridge.core.table import ESTIMATE, Frame, Table
from pybridge.inputs.about import shortlist

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_POST_TEST = ("post_test", "post_test_ci_low", "post_test_ci_high")


class IntervalLikelihoodRatios(Result):
    """What a score in each band says about the disease.

    Attributes
    ----------
    prevalence
        The probability of disease before the test.
    table
        Per band: its people; its likelihood ratio, as `estimate`; and the probability of disease after a score in
        it, as `post_test`. Both have an interval, and the name of its method.
    cuts
        The scores at which a new band starts.
    """

    title = "Likelihood ratios for bands of scores"
    main_table = "table"

    prevalence: float
    table: Frame = Frame("band", ("cases", "controls", *intervals.Estimates._fields, *_POST_TEST, "post_test_interval"))
    cuts: tuple[float, ...] = held(default=())

    @property
    def _before(self) -> str:
        if self.about.options.get("prevalence") is None:
            return f"the sample's prevalence of {share(self.prevalence)}"
        return f"a prevalence of {paper.given_share(self.prevalence)}"

    @property
    def conclusion(self) -> str:
        bands = [(band, row) for band, row in rows_of(self.stored("table")).items() if row["cases"] + row["controls"]]
        name = self.about.columns.get("test", "the test")
        if len(bands) == 1:
            return f"All scores of {name} were in one band ({bands[0][0]}), so these bands say nothing about disease."
        # The outer bands, not those with the most extreme ratios, which chance would flatter.
        (lowest, first), (highest, last) = bands[0], bands[-1]
        return (
            f"The likelihood ratio was {cell(ratio, first, level=self.about.level)} in the lowest band of {name} "
            f"({lowest}) and {cell(ratio, last)} in the highest ({highest}). At {self._before}, the probability of "
            f"disease in those bands was {cell(share, first, 'post_test')} and {cell(share, last, 'post_test')}."
        )

    @property
    def methods_text(self) -> str:
        table = self.stored("table")
        method = intervals.proportion_method(set(table["post_test_interval"]))
        after = f"were the shares of cases in each band, with intervals by {method}"
        if self.about.options.get("prevalence") is not None:
            after = f"at {self._before}, which was taken as known, were derived from the ratios and their limits"
        bands = shortlist([str(band) for band in table["band"]])
        return (
            f"Likelihood ratios were estimated for {len(table)} bands of scores ({bands}), with {self.about.level} "
            f"confidence intervals by {intervals.ratio_method(set(table['interval']))}. "
            f"Post-test probabilities {after}."
        )

    def sections(self) -> Iterator[tuple[str, Table]]:
        limits = f"({self.about.level} CI)"
        header = ("Score", "Cases", "Controls", f"Likelihood ratio {limits}", f"Probability of disease {limits}")
        lines = [
            (band, int(row["cases"]), int(row["controls"]), cell(ratio, row), cell(share, row, "post_test"))
            for band, row in rows_of(self.stored("table")).items()
        ]
        yield f"By band, at {self._before}", printed(header, lines)

    def estimates(self) -> dict[str, float]:
        return {f"band {number + 1}": x for number, x in enumerate(self.stored("table")["estimate"].tolist())}

    def held_options(self) -> dict[str, Any]:
        return {"cuts": self.cuts}

    def pictures(self) -> dict[str, Picture]:
        table, level = self.stored("table"), self.about.level
        bands = [style.literal(band) for band in table["band"]]
        chances = shares_with_intervals(bands, [("", [table[name].tolist() for name in _POST_TEST])], level)

        def draw_chances(ax: Axes) -> None:
            chances.draw(ax)
            ax.axvline(self.prevalence, **style.GUIDE)
            ax.set(xlabel=f"Probability of disease, with {level} confidence interval", ylabel=self._axis)

        ratios = f"Likelihood ratios with {level} confidence intervals."
        if ((table["ci_low"] == 0) | np.isinf(table["ci_high"])).any():
            ratios += " An arrowhead marks a limit of zero or infinity."
        after = f"The probability of disease after a score in each band. The dotted line is {self._before}."
        return {
            "ratios": Picture(self._draw_ratios, ratios, min(chances.height, 30)),
            "probabilities": Picture(draw_chances, after, min(chances.height, 30)),
        }

    @property
    def _axis(self) -> str:
        return style.literal(self.about.columns.get("test", "Test score"))

    def _draw_ratios(self, ax: Axes) -> None:
        table = self.stored("table")
        estimate, low, high = ends = np.array([table[name] for name in ESTIMATE], float)
        drawable = np.append(ends[(ends > 0) & np.isfinite(ends)], [0.2, 5])
        left, right, rows = drawable.min() / 1.5, drawable.max() * 1.5, np.arange(len(table))
        ax.set(xscale="log", xlim=(left, right), ylim=(len(rows) - 0.4, -0.6), ylabel=self._axis)
        ax.hlines(rows, low.clip(left), high.clip(max=right), color=style.BLUE, linewidth=1.6)
        ax.plot(np.where(estimate > 0, estimate, np.nan), rows, "s", color=style.BLUE, markersize=5)
        for edge, is_open, arrow in ((left, low == 0, "<"), (right, np.isinf(high), ">")):
            if is_open.any():
                ax.plot(np.full(is_open.sum(), edge), rows[is_open], arrow, color=style.BLUE, clip_on=False)
        ax.axvline(1, **style.GUIDE)
        style.log_scale(ax, "x")
        ax.set_yticks(rows, [style.literal(band) for band in table["band"]])
        ax.set_xlabel(f"Likelihood ratio, with {self.about.level} confidence interval")
