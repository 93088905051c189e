"""The result of `quality_threshold`."""

from __future__ import annotations

import math
from collections.abc import Iterator

from pybridge.core.intervals import proportion_method
from pybridge.core.table import Table
from pybridge.cutpoints.results import CountedResult, Indices, Thresholds


class Quality(Thresholds, CountedResult, Indices):
    """How good the decisions of given thresholds are."""

    title = "Quality of the decisions"
    resampled = ("auc",)

    @property
    def lower(self) -> float:
        return math.nan if self.threshold_upper is None else self.threshold

    @property
    def upper(self) -> float:
        return math.nan if self.threshold_upper is None else self.threshold_upper

    @property
    def caveat(self) -> str:
        if self.about.options["direction"] != "auto" or not self._doubt:
            return ""
        return "These data do not show which end of the scale means disease, so the direction is a guess."

    @property
    def conclusion(self) -> str:
        if math.isnan(self.accuracy):
            return super().conclusion
        return f"{super().conclusion} Of the decisions, {self._accuracy} are right."

    @property
    def methods_text(self) -> str:
        return (
            f"{self.describe(math.nan)} Accuracy indices were computed for those who received a decision, with "
            f"{self.about.level} confidence intervals by {proportion_method()}."
        )

    def sections(self) -> Iterator[tuple[str, Table]]:
        for heading, table in super().sections():
            among = table is self.stored("intervals") and self.share_uncertain > 0
            yield heading + ", all but the prevalence among those who get a decision" * among, table
