"""The result of `two_cutoffs`."""

from __future__ import annotations

from collections.abc import Iterator

from pybridge.core import paper
from pybridge.core.table import Frame, Table
from pybridge.core.text import percent
from pybridge.cutpoints.axes import sample_counts
from pybridge.cutpoints.results import Interval
from pybridge.cutpoints.zones import NEGATIVE, POSITIVE


class TwoCutoffs(Interval):
    """A rule-out and a rule-in cut-off, with their guarantee.

    Attributes
    ----------
    lower, upper
        The ends of the uncertain scores, and NaN for a side that decides nobody. Where one cut keeps both promises,
        both are that cut, which is itself positive.
    sensitivity, specificity, confidence_level
        The promises, as given.
    cases_needed, controls_needed
        The fewest with which anyone can be called negative, and positive.
    cost
        The guaranteed bounds beside the plain quantiles: the share left uncertain, and the chance that both promises
        hold. With tied scores that chance is higher.
    """

    title = "Two cut-offs with a guarantee"

    sensitivity: float
    specificity: float
    confidence_level: float
    cases_needed: int
    controls_needed: int
    cost: Frame = Frame("rule", ("lower", "upper", "share_uncertain", "confidence"), ("guaranteed", "plain quantiles"))

    @property
    def caveat(self) -> str:
        counts = sample_counts(self.about)
        if self.about.options["direction"] == "auto" and self._doubt:
            return "These data do not show which end of the scale means disease. If you know, give the direction."
        sides = (
            ("negative", "cases", self.cases_needed, counts.n1),
            ("positive", "controls", self.controls_needed, counts.n0),
        )
        return " ".join(
            f"Nobody is called {decision}: that guarantee takes {needed:,} {people}, and the sample has {n:,}."
            for decision, people, needed, n in sides
            if n < needed
        )

    @property
    def promise(self) -> str:
        promises = [
            f"at most {paper.given_share(1 - share)} of {text}"
            for decision, share, text in (
                (NEGATIVE, self.sensitivity, "new cases are called negative"),
                (POSITIVE, self.specificity, "new controls are called positive"),
            )
            if decision in self.zones.decisions
        ]
        return (
            f"With {paper.given_share(self.confidence_level)} confidence, {paper.joined(promises)}." if promises else ""
        )

    def sections(self) -> Iterator[tuple[str, Table]]:
        yield "People in this sample", self.people_by_decision()
        yield self.cost_section()

    def cost_section(self) -> tuple[str, Table]:
        """The heading and table of what the guarantee costs."""
        rows = [
            (
                name.capitalize(),
                *("none" if row[end] != row[end] else self.rule.name_of(row[end]) for end in ("lower", "upper")),
                paper.share(row["share_uncertain"]),
                percent(row["confidence"]),
            )
            for name, row in paper.rows_of(self.stored("cost")).items()
        ]
        header = ("Cut-offs", "Lower", "Upper", "Left uncertain", "Chance that both promises hold, at least")
        return "What the guarantee costs", paper.printed(header, rows)

    @property
    def methods_text(self) -> str:
        sensitivity, specificity, sure = map(
            paper.given_share, (self.sensitivity, self.specificity, self.confidence_level)
        )
        return (
            "The cut-offs were distribution-free tolerance limits (Wilks, 1941), such that a rule-out sensitivity of "
            f"{sensitivity} and a rule-in specificity of {specificity} both hold with {sure} confidence."
        )
