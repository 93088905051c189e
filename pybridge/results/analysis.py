"""The result of the whole path from data to a rule."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from pybridge.results.base import Result
from pybridge.results.cutpoints import Quality, Youden
from pybridge.results.icc import ICC
from pybridge.results.intervals import Interval
from pybridge.results.rule import Rule
from pybridge.results.sites import Evaluation
from pybridge.results.table import Frame, Table
from pybridge.results.text import field_table

if TYPE_CHECKING:
    import pandas as pd


class Analysis(Result):
    title = "Three-way rule"
    main_table = "comparison"

    method: str
    lower: float
    upper: float
    reliability: float | None
    comparison: Frame = Frame("method")
    icc: ICC | None
    interval: Interval
    quality: Quality
    youden: Youden
    sites: Evaluation | None
    _intervals: dict[str, Interval]

    @property
    def rule(self) -> Rule:
        return self.interval.rule

    @property
    def counts(self) -> pd.DataFrame:
        return self.quality.counts

    @property
    def intervals(self) -> Mapping[str, Interval]:
        """The result of each method that was run."""
        return dict(self._intervals)

    @property
    def conclusion(self) -> str:
        return self.interval._describe(self.quality._share_uncertain())

    def _sections(self) -> Iterator[tuple[str, Table]]:
        fields = self._plain_fields()
        if self.icc:
            fields["reliability"] = f"{self.icc._table('table')['icc'][1]:.3f} (ICC2 of {self.icc.n:,} pairs)"
        yield (
            "",
            field_table(
                fields
                | {
                    name: getattr(self.interval, name)
                    for name in ("sem", "roll_length")
                    if hasattr(self.interval, name)
                }
            ),
        )
        counts = self.quality._table("counts").with_labels()
        yield "People", Table(counts | {"total": counts["controls"] + counts["cases"]}, "decision")
        yield "Beside the single Youden cut", self._table("comparison")
        yield (
            "Quality of the decisions, with 95% intervals",
            self.quality._table("intervals") if self.engine == "native" else field_table(self.quality._plain_fields()),
        )
        if self.sites:
            yield from self.sites._sections()
