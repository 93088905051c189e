"""Results about how a rule holds up: at other sites, and in resamples."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from pybridge.results.base import Result
from pybridge.results.table import Frame, Table
from pybridge.results.text import percent, show

_PRINTED = ("n", "prevalence", "share_negative", "share_uncertain", "share_positive", "youden_npv", "youden_ppv")


class Evaluation(Result):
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
        pooled, summary = self._table("overall"), self._table("summary")
        uncertain, npv, ppv = (pooled[name][0] for name in ("share_uncertain", "npv", "ppv"))
        text = f"The rule leaves {percent(uncertain)} uncertain, with NPV {npv:.3f} and PPV {ppv:.3f}."
        if (groups := len(self._table("table"))) > 1:
            rule, cut = summary["both_reached"][:2]
            text += f" Both reach {show(self.accuracy)} in {rule} of {groups} groups; with the Youden cut, in {cut}."
        return text

    def _sections(self) -> Iterator[tuple[str, Table]]:
        table = self._table("table")
        yield "By group", Table({name: table[name] for name in ("group", *_PRINTED)}, "group")
        intervals = {"group": table["group"]}
        for name in (name for name in table.columns if f"{name}_ci_low" in table.columns):
            rows = zip(*(table[name + end] for end in ("", "_ci_low", "_ci_high")), strict=True)
            intervals[name] = np.array(["{:.2f} ({:.2f} to {:.2f})".format(*row).replace("nan", "NaN") for row in rows])
        yield "Predictive values of the rule, with intervals", Table(intervals, "group")
        if len(table) == 1:
            return
        yield "Groups that reach the accuracy, and correlations with prevalence", self._table("summary")
        if len(self._table("validation")):
            yield "Each group under the rule from the others", self._table("validation")


class Bootstrap(Result):
    title = "Bootstrap"
    main_table = "table"

    function: str
    n_resamples: int
    n_failed: int
    confidence_level: float
    table: Frame = Frame("field")
    out_of_bag: Frame = Frame("field")
    scores: Frame = Frame("score")
    _estimate: Result

    @property
    def conclusion(self) -> str:
        table = self._table("table")
        rows = list(zip(*(table[name].tolist() for name in ("field", "estimate", "ci_low", "ci_high")), strict=True))
        spans = ["{} is {} ({} to {})".format(*map(show, row)) for row in rows[: 2 if rows[0][0] == "lower" else 1]]
        return f"With {show(100 * self.confidence_level)}% intervals, {' and '.join(spans)}."
