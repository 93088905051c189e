"""What the results of cut-point methods share."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from pybridge.core import paper
from pybridge.core.replicates import Refit, Replicates
from pybridge.core.result import Result, held
from pybridge.core.style import Picture
from pybridge.core.table import CLASSES, ESTIMATE, Frame, Table
from pybridge.core.text import percent
from pybridge.cutpoints import pictures
from pybridge.cutpoints.area import ranks_differ
from pybridge.cutpoints.axes import sample_counts
from pybridge.cutpoints.replicates import RuleReplicates
from pybridge.cutpoints.rule import Rule
from pybridge.cutpoints.zones import DECISIONS, NEGATIVE, POSITIVE, UNCERTAIN, Zones
from pybridge.inputs.distributions import Distribution
from pybridge.version import __version__


class RuleResult(Result):
    """A result that holds a rule.

    Attributes
    ----------
    direction
        "<" if controls score lower than cases, ">" if higher.
    zones
        The decision for every score. `rule` wraps it, to classify new scores and to be saved.
    """

    direction: str
    zones: Zones = held()

    @property
    def rule(self) -> Rule:
        """The rule that classifies new scores."""
        about = self.about
        options = {
            name: str(value) if isinstance(value, Distribution) else value for name, value in about.options.items()
        }
        origin: dict[str, Any] = {"method": about.function, "options": options, "engine": self.engine}
        if about.counts:
            origin |= {"n_controls": about.counts.n0, "n_cases": about.counts.n1}
            origin["score_range"] = about.counts.scores[[0, -1]].tolist()
        if isinstance(self, CountedResult):
            origin["counts"] = {name: self.stored("counts")[name].tolist() for name in CLASSES}
        origin["pybridge_version"] = __version__
        # A saved rule's bounds always delimit its uncertain zone, so crossed bounds are left out.
        lower, upper = getattr(self, "lower", math.nan), getattr(self, "upper", math.nan)
        uncertain = [segment for segment in self.zones.segments() if segment.decision == UNCERTAIN]
        if not any((zone.start, zone.end) == (lower, upper) for zone in uncertain):
            lower = upper = math.nan
        inclusive = all(zone.includes_start or zone.includes_end for zone in uncertain if self.zones.cuts)
        return Rule.of(self.zones, lower, upper, self.direction, inclusive, about.levels, origin)

    @property
    def share_uncertain(self) -> float:
        return math.nan

    @property
    def caveat(self) -> str:
        """What a reader must know before the rule, if anything."""
        return ""

    @property
    def promise(self) -> str:
        """What the method guarantees for new patients, if anything."""
        return ""

    @property
    def _doubt(self) -> str:
        return ""

    def _reaches(self, decision: int) -> bool:
        """Whether anyone is known to get the decision."""
        return True

    @property
    def conclusion(self) -> str:
        return f"{self.caveat or self._doubt} {self.describe(self.share_uncertain)} {self.promise}".strip()

    def describe(self, share_uncertain: float) -> str:
        """The rule in words."""
        rule, decided, unreached = self.rule, [], ""
        for code in (NEGATIVE, POSITIVE):
            if (scores := rule.describe(code)) and self._reaches(code):
                decided.append(f"{scores} are {DECISIONS[code]}")
            elif scores:
                unreached += f" Nobody in this sample is {DECISIONS[code]}, which would take a score {scores}."
        rest = f" Scores {'; scores '.join(decided)}." * bool(decided) + unreached
        if not (uncertain := rule.describe(UNCERTAIN)):
            return f"No score is uncertain.{rest}"
        if not rest:
            return "Every score is uncertain: the rule decides nobody."
        if math.isnan(share_uncertain):
            return f"Scores {uncertain} are uncertain.{rest}"
        people = f"{percent(share_uncertain)} of patients{' in this sample' * bool(self.n)}"
        return f"Scores {uncertain} are uncertain, and {people} have one.{rest}"

    def held_options(self) -> dict[str, Any]:
        return {"direction": self.direction}


class CountedResult(RuleResult):
    """A rule found in, or applied to, a sample.

    Attributes
    ----------
    counts
        The controls and cases who get each decision.
    """

    counts: Frame = Frame("decision", CLASSES, DECISIONS)

    @property
    def share_uncertain(self) -> float:
        counts = self.stored("counts")
        return float(counts["controls"][UNCERTAIN] + counts["cases"][UNCERTAIN]) / self.n

    @property
    def _doubt(self) -> str:
        if ranks_differ(sample_counts(self.about)):
            return ""
        return "There is no evidence that the test separates cases from controls, so this rule may be chance."

    def _reaches(self, decision: int) -> bool:
        return any(people[decision] for people in self.stored("counts").columns.values())

    def people_by_decision(self) -> Table:
        """`counts` for a reader, with the scores that get each decision."""
        rule, rows = self.rule, paper.rows_of(self.stored("counts")).items()
        return paper.printed(
            ("Decision", "Scores", "Controls", "Cases"),
            [
                (name.capitalize(), scores.removeprefix("of "), row["controls"], row["cases"])
                for name, row in rows
                if (scores := rule.describe(DECISIONS.index(name)))
            ],
        )

    def sections(self) -> Iterator[tuple[str, Table]]:
        yield "People in this sample", self.people_by_decision()
        for heading, table in super().sections():
            if table is not self.stored("counts"):
                yield f"{heading} in this sample" if heading in ("Details", "By decision") else heading, table

    def pictures(self) -> dict[str, Picture]:
        return {
            "scores": pictures.scores(self.about, self.zones, getattr(self, "intersection", math.nan)),
            "roc": pictures.roc(self.about, self.direction, self.zones),
        }

    def replicates(self, refit: Refit) -> Replicates:
        return RuleReplicates(self, refit)


class Bounds(Result):
    """A result with an interval of uncertain scores.

    Attributes
    ----------
    lower, upper
        The ends of the interval; NaN if there is not exactly one.
    """

    resampled = ("lower", "upper")
    n_headline = 2

    lower: float
    upper: float


class Interval(Bounds, CountedResult):
    """An interval found in a sample."""


class Centred(Result):
    """An interval around the point where the two classes' densities cross.

    Attributes
    ----------
    intersection
        That point.
    ui_se, ui_sp
        The sensitivity and specificity that a cut there has inside the interval.
    """

    intersection: float
    ui_se: float
    ui_sp: float

    def _targets(self) -> str:
        options = self.about.options
        se, sp = (paper.given_share(options[name]) for name in ("ui_se", "ui_sp"))
        cut = "" if options["intersection"] is None else f", for a cut given at {paper.score(self.intersection)},"
        return f"sensitivity and specificity inside it{cut} had targets of {se} and {sp} (Landsheer, 2016)"


class ModelInterval(Centred, Bounds, RuleResult):
    """An interval solved for under a model of the two distributions.

    Attributes
    ----------
    status
        Natively 0 if both targets are met, 1 at the edge of the search, and -1 for no interval.
    message
        The status in words.
    """

    unprinted = ("status",)

    status: int
    message: str


class Indices(Result):
    """The indices of a two-by-two table.

    Attributes
    ----------
    prevalence
        The share of cases.
    sensitivity, specificity
        The shares of the decided cases who are called positive, and of the decided controls who are called negative.
    npv, ppv
        The shares of negative and of positive decisions that are right.
    snpv, sppv
        The same at a prevalence of one half.
    lr_negative, lr_positive
        The share of all cases who get that decision, over that of all controls.
    accuracy
        The share of decisions that are right.
    balance
        Right decisions per wrong one.
    auc
        The area under the ROC curve of the people in the table.
    intervals
        The proportions with Wilson's intervals, or exact ones where fewer than five people have either outcome.
    """

    prevalence: float
    sensitivity: float
    specificity: float
    npv: float
    ppv: float
    snpv: float
    sppv: float
    lr_negative: float
    lr_positive: float
    accuracy: float
    balance: float
    auc: float
    intervals: Frame = Frame("index", ESTIMATE, ("prevalence", "sensitivity", "specificity", "npv", "ppv", "accuracy"))

    @property
    def _accuracy(self) -> str:
        return paper.cell(percent, paper.rows_of(self.stored("intervals"))["accuracy"], level=self.about.level)


class Thresholds(Result):
    """A result about thresholds that the user gave.

    Attributes
    ----------
    threshold, threshold_upper
        The single threshold and None, or the two in ascending order.
    """

    threshold: float
    threshold_upper: float | None
