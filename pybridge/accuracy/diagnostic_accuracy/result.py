"""The result of `diagnostic_accuracy`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pybridge.accuracy.pictures import shares_with_intervals
from pybridge.core import intervals, paper
from pybridge.core.paper import INDICES, cell, printed, ratio, rows_of, share
from pybridge.core.result import Result, held
from pybridge.core.style import Picture
from pybridge.core.table import ESTIMATE, Frame, Table

_RATIOS = ("lr_positive", "lr_negative", "dor")


class DiagnosticAccuracy(Result):
    """How often a yes-or-no test is right.

    Attributes
    ----------
    counts
        The cases and controls who tested positive and negative.
    table
        A row per index, with its interval and that interval's method. `dor` is the diagnostic odds ratio. With
        `prevalence`, the rows `ppv_at_prevalence` and `npv_at_prevalence` follow.
    positive_if
        The results that counted as positive, in words; empty if they say so themselves.
    """

    title = "Diagnostic accuracy"
    main_table = "table"
    n_headline = 2

    counts: Frame = Frame("result", ("cases", "controls"), ("positive", "negative"))
    table: Frame = Frame("index", intervals.Estimates._fields)
    positive_if: str = held(default="")

    @property
    def _rows(self) -> dict[str, dict[str, Any]]:
        return rows_of(self.stored("table"))

    def _name(self, index: str) -> str:
        plain = index.removesuffix("_at_prevalence")
        at = "" if plain == index else f" at {paper.given_share(self.about.options['prevalence'])} prevalence"
        return INDICES[plain] + at

    def _cell(self, index: str, level: str = "") -> str:
        return cell(ratio if index in _RATIOS else share, self._rows[index], level=level)

    @property
    def conclusion(self) -> str:
        name, given = self.about.columns.get("test", "the test"), self.about.options.get("prevalence")
        reading = f", taken as positive if {self.positive_if}," if self.positive_if else ""
        where, suffix = f"the sample's prevalence of {share(self._rows['prevalence']['estimate'])}", ""
        if given is not None:
            where, suffix = f"a prevalence of {paper.given_share(given)}", "_at_prevalence"
        return (
            f"The sensitivity of {name}{reading} was {self._cell('sensitivity', self.about.level)} and its "
            f"specificity {self._cell('specificity')}. The likelihood ratio was {self._cell('lr_positive')} for a "
            f"positive result and {self._cell('lr_negative')} for a negative one. At {where}, the positive predictive "
            f"value was {self._cell('ppv' + suffix)} and the negative predictive value {self._cell('npv' + suffix)}."
        )

    @property
    def methods_text(self) -> str:
        rows = self._rows
        used = {row["interval"] for row in rows.values()}
        text = f"A result of {self.positive_if} counted as positive. " if self.positive_if else ""
        text += (
            f"Proportions have {self.about.level} confidence intervals by {intervals.proportion_method(used)}. Those "
            f"of likelihood ratios are by {intervals.ratio_method({rows[name]['interval'] for name in _RATIOS[:2]})}. "
            "That of the diagnostic odds ratio is by Woolf's method"
            f"{', with 0.5 added to each cell because one was empty' * (intervals.HALDANE in used)}."
        )
        if (given := self.about.options.get("prevalence")) is not None:
            text += (
                f" Predictive values at a prevalence of {paper.given_share(given)}, which was taken as known, were "
                "derived from the likelihood ratios and their limits."
            )
        return text

    def sections(self) -> Iterator[tuple[str, Table]]:
        counts = self.stored("counts")
        (tp, fn), (fp, tn) = (map(int, counts[name]) for name in ("cases", "controls"))
        n = tp + fn + fp + tn
        crossed = [("Positive", tp, fp, tp + fp), ("Negative", fn, tn, fn + tn), ("Total", tp + fn, fp + tn, n)]
        yield "Test against reference standard", printed(("Result", "Cases", "Controls", "Total"), crossed)
        parts = {"prevalence": (tp + fn, n), "sensitivity": (tp, tp + fn), "specificity": (tn, tn + fp)}
        parts |= {"ppv": (tp, tp + fp), "npv": (tn, tn + fn), "accuracy": (tp + tn, n)}
        lines = [
            (self._name(index), "{}/{}".format(*parts[index]) if index in parts else "", self._cell(index))
            for index in self._rows
        ]
        yield "Indices", printed(("Index", "People", f"Estimate ({self.about.level} CI)"), lines)

    def estimates(self) -> dict[str, float]:
        values = {index: row["estimate"] for index, row in self._rows.items()}
        return {"sensitivity": values["sensitivity"], "specificity": values["specificity"]} | values

    def pictures(self) -> dict[str, Picture]:
        shown = {index: row for index, row in self._rows.items() if index not in (*_RATIOS, "prevalence")}
        series = [[row[end] for row in shown.values()] for end in ESTIMATE]
        return {
            "forest": shares_with_intervals([self._name(index) for index in shown], [("", series)], self.about.level)
        }
