"""The result of the whole path from data to a rule."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import numpy as np

from pybridge.agreement.icc.result import ICC
from pybridge.core.result import Result, held
from pybridge.core.style import Picture
from pybridge.core.table import ESTIMATE, Frame, Table
from pybridge.cutpoints import pictures
from pybridge.cutpoints.evaluation.promise import recorded
from pybridge.cutpoints.evaluation.result import Evaluation
from pybridge.cutpoints.figures import VALIDATED
from pybridge.cutpoints.quality_threshold.result import Quality
from pybridge.cutpoints.results import CountedResult
from pybridge.cutpoints.roc.result import Roc
from pybridge.cutpoints.rule import Rule
from pybridge.cutpoints.single_cut import SingleCut
from pybridge.cutpoints.youden.result import Youden
from pybridge.cutpoints.zones import Zones
from pybridge.workflows.analyze import wording
from pybridge.workflows.analyze.comparison import on_other_methods

if TYPE_CHECKING:
    import pandas as pd


class Analysis(Result):
    """A three-way rule, what it will do for new patients, and each step that led to it.

    Attributes
    ----------
    method, reason
        The method that found the rule, and why it was chosen.
    lower, upper
        The rule's uncertain interval; NaN if it has not exactly one, or if the test is not informative.
    informative
        Whether the AUC's interval lies above one half. If not, the default rule decides nobody.
    reliability
        As given, or the ICC2 of test and retest.
    validated
        What to expect in new patients at this prevalence, with 95% intervals, and in `apparent` what the rule does in
        this sample. Sensitivity, specificity and accuracy concern those who get a decision. `cases_missed` is the share
        of all cases called negative, and `controls_flagged` that of all controls called positive.
    at_prevalence
        The validated NPV and PPV at the `prevalence` that was given, if any.
    comparison
        A row for each method that was run, and for the single Youden cut. The figures are of this sample unless they
        are named validated, and those have intervals. `errors_inside` is the share of the Youden cut's errors that lie
        at uncertain scores.
    icc, roc, interval, quality, youden, sites
        The result of each step, in this sample; None for one that was not taken. `interval` is the method's own
        answer, even where the test is not informative.
    zones
        The decision for every score. `rule` wraps it, to classify new scores and to be saved.
    """

    main_table = "validated"

    method: str
    reason: str
    lower: float
    upper: float
    informative: bool
    reliability: float | None
    validated: Frame = Frame("figure", (*ESTIMATE, "apparent"), VALIDATED)
    at_prevalence: Frame = Frame("figure")
    comparison: Frame = Frame("method")
    icc: ICC | None
    roc: Roc
    interval: CountedResult
    quality: Quality
    youden: Youden
    sites: Evaluation | None
    zones: Zones = held()
    _intervals: dict[str, CountedResult]
    _independent: list[int]  # the controls and the cases, or the clusters that have any
    _clusters: int | None
    _plan: tuple[int, int]
    _narrowly: bool  # whether there is a rule only because the AUC just passed its test

    @property
    def title(self) -> str:  # type: ignore[override]
        return "Single cut, validated" if isinstance(self.interval, SingleCut) else "Three-way rule"

    @property
    def leading(self) -> CountedResult:
        """`interval`, with the decisions that the rule makes."""
        return self.interval.replace(zones=self.zones, counts=self.quality.stored("counts"))

    @property
    def rule(self) -> Rule:
        """The rule that classifies new scores. It keeps the validated figures, for `Rule.evaluate`."""
        return self.leading.rule.with_origin(**recorded(self.stored("validated"), self.youden.threshold))

    @property
    def counts(self) -> pd.DataFrame:
        """The controls and cases of this sample who get each decision."""
        return self.quality.counts

    @property
    def intervals(self) -> Mapping[str, CountedResult]:
        """The result of each method that was run."""
        return dict(self._intervals)

    @property
    def conclusion(self) -> str:
        return wording.conclusion(self)

    @property
    def _warnings(self) -> tuple[str, ...]:
        remarks = on_other_methods(self) if len(self._intervals) > 1 else {}
        return tuple(note for note in self.notes if note not in remarks)

    def sections(self) -> Iterator[tuple[str, Table]]:
        return wording.sections(self)

    @property
    def methods_text(self) -> str:
        return wording.methods_text(self)

    def for_csv(self) -> Table:
        """A row per group or per method, if those were asked for."""
        if self.sites and len(self.sites.stored("table")) > 1:
            return self.sites.main()
        if len(self._intervals) == 1:
            own, elsewhere = self.main().with_labels(), self.stored("at_prevalence").columns
            if elsewhere:
                elsewhere["figure"] = np.array(["npv_at_prevalence", "ppv_at_prevalence"])
            return Table({name: np.append(x, elsewhere.get(name, x[:0])) for name, x in own.items()}, "figure")
        columns = self.stored("comparison").with_labels()
        first = ["method", "lower", "upper", *(name for name in columns if name.startswith("validated"))]
        return Table({name: columns[name] for name in first} | columns, "method")

    def pictures(self) -> dict[str, Picture]:
        own = self.leading.pictures()
        found = {"scores": own["scores"], **own}
        if len(self._intervals) > 1:
            found["methods"] = _methods(self)
        return found | (self.sites.pictures() if self.sites else {})


def _methods(result: Analysis) -> Picture:
    rules = {**result.intervals, result.method: result.leading, "youden": result.youden}
    named = {found.title + " (recommended)" * (name == result.method): found.zones for name, found in rules.items()}
    return pictures.rules(result.about, named, "The zones that each method finds in these data.")
