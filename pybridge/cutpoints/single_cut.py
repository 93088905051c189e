"""A cut that was chosen in a sample, and what it will do for other people."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from pybridge.core.paper import direction_text, rows_of, share, span
from pybridge.core.style import Picture
from pybridge.core.table import ESTIMATE, Frame, Table
from pybridge.cutpoints.results import CountedResult
from pybridge.cutpoints.zones import NEGATIVE, POSITIVE
from pybridge.inputs.columns import Array

# Choosing the best trade between the two indices flatters both, so their lower limits take this part of the usual tail.
_TRADED_TAIL = 0.1


def intervals(counts: dict[str, Array], alpha: float, traded: bool) -> dict[str, Array]:
    """Exact limits of sensitivity and specificity, which also hold for a cut that is an order statistic of a class."""
    from statsmodels.stats.proportion import proportion_confint

    right = np.array([counts["cases"][POSITIVE], counts["controls"][NEGATIVE]])
    people = np.array([counts["cases"].sum(), counts["controls"].sum()])
    low = proportion_confint(right, people, alpha * (_TRADED_TAIL if traded else 1), "beta")[0]
    return {"estimate": right / people, "ci_low": low, "ci_high": proportion_confint(right, people, alpha, "beta")[1]}


class SingleCut(CountedResult):
    """A rule that decides everyone.

    Attributes
    ----------
    sensitivity, specificity
        At the threshold, in this sample.
    table
        Those two, with intervals for what this threshold does in new patients.
    """

    resampled = ("threshold",)

    threshold: float
    sensitivity: float
    specificity: float
    table: Frame = Frame("index", ESTIMATE, ("sensitivity", "specificity"))

    @property
    def aim(self) -> str:
        """The cut that was wanted, in words."""
        raise NotImplementedError

    @property
    def _traded(self) -> bool:
        return True

    @property
    def choice_text(self) -> str:
        """How the cut was chosen, for a methods section."""
        return f"The threshold was {self.aim}."

    @property
    def conclusion(self) -> str:
        if self.caveat:
            return self.caveat
        sensitivity, specificity = (span(share, row) for row in rows_of(self.stored("table")).values())
        return (
            f"{self._doubt} Scores {self.rule.describe(POSITIVE)} are positive: that is {self.aim}. In these people "
            f"its sensitivity was {share(self.sensitivity)} and its specificity {share(self.specificity)}. For new "
            f"patients, the {self.about.level} CI is {sensitivity} for sensitivity, and {specificity} for specificity."
        ).lstrip()

    @property
    def methods_text(self) -> str:
        widened = ", whose lower limits took a tenth of the usual tail probability to allow for that choice"
        return (
            f"{self.choice_text} Its sensitivity and specificity in the same sample have "
            f"Clopper-Pearson {self.about.level} confidence intervals{widened * self._traded}. "
            f"{direction_text(self.about.options['direction'])}"
        )

    def sections(self) -> Iterator[tuple[str, Table]]:
        yield "People in this sample", self.people_by_decision()

    def pictures(self) -> dict[str, Picture]:
        return dict(reversed(super().pictures().items()))
