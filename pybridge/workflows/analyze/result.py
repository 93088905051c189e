"""The result of the whole path from data to a rule."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from pybridge.agreement.icc.result import ICC
from pybridge.core import style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame, Table
from pybridge.core.text import field_table
from pybridge.cutpoints.axes import ZONES, sample_counts, score_axis, visible_range
from pybridge.cutpoints.evaluation.result import Evaluation
from pybridge.cutpoints.quality_threshold.result import Quality
from pybridge.cutpoints.results import Interval
from pybridge.cutpoints.rule import Rule
from pybridge.cutpoints.youden.result import Youden
from pybridge.cutpoints.zones import DECISIONS

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Analysis(Result):
    """A three-way rule, with each step that led to it.

    Attributes
    ----------
    method, lower, upper
        The method that found the rule, and its uncertain interval.
    reliability
        As given, or the ICC2 of test and retest.
    comparison
        A row for each method that was run, and for the single Youden cut.
    icc, interval, quality, youden, sites
        The result of each step; None for one that was not taken.
    """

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
        return self.interval.describe(self.quality.share_uncertain)

    def sections(self) -> Iterator[tuple[str, Table]]:
        fields = self.plain_fields()
        if self.icc:
            fields["reliability"] = f"{self.icc.stored('table')['icc'][1]:.3f} (ICC2 of {self.icc.n:,} pairs)"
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
        counts = self.quality.stored("counts").with_labels()
        yield "People", Table(counts | {"total": counts["controls"] + counts["cases"]}, "decision")
        yield "Beside the single Youden cut", self.stored("comparison")
        yield (
            "Quality of the decisions, with 95% intervals",
            self.quality.stored("intervals") if self.engine == "native" else field_table(self.quality.plain_fields()),
        )
        if self.sites:
            yield from self.sites.sections()

    @property
    def methods_text(self) -> str:
        steps = [step.methods_text for step in (self.icc, self.interval, self.quality, self.youden, self.sites) if step]
        if self.icc and "reliability" in self.interval.about.options:
            steps.insert(1, f"The ICC2 of test and retest, {self.reliability:.3f}, served as the reliability.")
        return " ".join(steps)

    def for_csv(self) -> Table:
        return (self.sites or self).main()

    def pictures(self) -> dict[str, Picture]:
        own = self.interval.pictures()
        found = {"scores": own["scores"], **own}
        if len(self._intervals) > 1:
            found["methods"] = Picture(lambda ax: _methods(ax, self), "The zones that each method finds in these data.")
        return found | (self.sites.pictures() if self.sites else {})


def _methods(ax: Axes, result: Analysis) -> Axes:
    rules = {**result.intervals, "youden": result.youden}
    counts = sample_counts(result.about)
    low, high = visible_range(counts, None)
    pad = 0.5 * counts.is_integer()
    for row, found in enumerate(rules.values()):
        own = pad * all(cut.is_integer() for cut in found.zones.cuts)
        for zone in found.zones.segments():
            start = max(zone.start + (-own if zone.includes_start else own), low - pad)
            end = min(zone.end + (own if zone.includes_end else -own), high + pad)
            if start < end:
                ax.barh(row, end - start, 0.7, start, linewidth=0, **ZONES[zone.decision])
                ax.barh(row, end - start, 0.7, start, fill=False, edgecolor=style.GREY, linewidth=0.6)
    ax.set_yticks(range(len(rules)), list(rules))
    ax.set(xlim=(low - pad, high + pad), ylim=(len(rules) - 0.4, -0.6))
    score_axis(ax, result.about, bool(pad))
    return style.legend(ax, [style.patch(label=name, **look) for name, look in zip(DECISIONS, ZONES, strict=True)])
