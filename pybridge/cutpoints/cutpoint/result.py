"""The result of `cutpoint`."""

from __future__ import annotations

from collections.abc import Iterator

from pybridge.core.paper import cell, direction_text, rows_of, share
from pybridge.core.style import Picture
from pybridge.core.table import Frame, Table
from pybridge.cutpoints.area import ranks_differ
from pybridge.cutpoints.axes import sample_counts
from pybridge.cutpoints.results import CountedResult
from pybridge.cutpoints.zones import POSITIVE


class Cutpoint(CountedResult):
    """The best single cut for a purpose.

    Attributes
    ----------
    threshold
        The first positive score; infinite if it is cheapest to call everyone negative.
    sensitivity, specificity
        At the threshold, in this sample.
    table
        Those two, with intervals for what this threshold does in new patients.
    """

    title = "Cut-point"
    resampled = ("threshold",)

    threshold: float
    sensitivity: float
    specificity: float
    table: Frame = Frame("index", ("estimate", "ci_low", "ci_high"), ("sensitivity", "specificity"))

    @property
    def _aim(self) -> str:
        options = self.about.options
        for index, other in (("sensitivity", "specific"), ("specificity", "sensitive")):
            if (least := options.get(f"min_{index}")) is not None:
                return f"the most {other} cut with a {index} of at least {100 * least:g}%"
        given = options["prevalence"]
        where = "the sample's prevalence" if given is None else f"a prevalence of {100 * given:g}%"
        cost = f"{options['cost_ratio']:g} false alarm{'s' * (options['cost_ratio'] != 1)}"
        return f"the cut with the lowest cost at {where}, with a missed case counted as {cost},"

    @property
    def caveat(self) -> str:
        if self.sensitivity and self.specificity:
            return ""
        calls = f"calls {'no case' if self.specificity else 'every control'} positive"
        return f"In this sample, {self._aim} {calls}, so the test is of no use for that purpose."

    @property
    def choice_text(self) -> str:
        """How the cut was chosen, for a methods section."""
        return f"The threshold was {self._aim.rstrip(',')}."

    @property
    def conclusion(self) -> str:
        name, rows = self.about.columns.get("test", "the test"), rows_of(self.stored("table"))
        doubt = (
            ""
            if ranks_differ(sample_counts(self.about))
            else f"There is no evidence that {name} separates cases from controls. "
        )
        return self.caveat or (
            f"{doubt}In this sample, {self._aim} calls {name} positive at scores {self.rule.describe(POSITIVE)}. Its "
            f"sensitivity was {cell(share, rows['sensitivity'], level=self.about.level)} and its specificity "
            f"{cell(share, rows['specificity'])}. The cut was chosen on these people, so it may do less well in others."
        )

    @property
    def methods_text(self) -> str:
        widened = ", whose lower limits took a tenth of the usual tail probability to allow for that choice"
        return (
            f"{self.choice_text} Its sensitivity and specificity in the same sample have "
            f"Clopper-Pearson {self.about.level} confidence intervals{widened * ('cost_ratio' in self.about.options)}. "
            f"{direction_text(self.about.options['direction'])}"
        )

    def sections(self) -> Iterator[tuple[str, Table]]:
        yield "People by decision", self.people_by_decision()

    def pictures(self) -> dict[str, Picture]:
        return dict(reversed(super().pictures().items()))
