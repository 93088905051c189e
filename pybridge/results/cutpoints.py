"""Results that hold a rule: what they share, and those of the ROC curve and of given thresholds."""

from __future__ import annotations

import math
from typing import Any

from pybridge import __version__
from pybridge.inputs.distributions import Distribution
from pybridge.inputs.tally import ScoreCounts
from pybridge.results.base import Result
from pybridge.results.rule import Rule
from pybridge.results.table import Frame
from pybridge.results.text import percent, show
from pybridge.results.zones import DECISIONS, NEGATIVE, POSITIVE, UNCERTAIN, Zones

CLASSES = ("controls", "cases")


class ScoreResult(Result):
    """Keeps the counts per score, for its pictures."""

    _scores: ScoreCounts | None = None
    _levels: tuple[str, ...] | None = None


class RuleResult(ScoreResult):
    direction: str
    _zones: Zones

    @property
    def rule(self) -> Rule:
        """The rule that classifies new scores."""
        method, options = self._origin
        options = {name: str(value) if isinstance(value, Distribution) else value for name, value in options.items()}
        origin: dict[str, Any] = {"method": method, "options": options, "engine": self.engine}
        if self._scores:
            origin |= {"n_controls": self._scores.n0, "n_cases": self._scores.n1}
            origin["score_range"] = self._scores.scores[[0, -1]].tolist()
        origin["pybridge_version"] = __version__
        # A saved rule's bounds always delimit its uncertain zone, so crossed bounds are left out.
        lower, upper = getattr(self, "lower", math.nan), getattr(self, "upper", math.nan)
        uncertain = [segment for segment in self._zones.segments() if segment.decision == UNCERTAIN]
        match = next((zone for zone in uncertain if (zone.start, zone.end) == (lower, upper)), None)
        if match is None:
            lower = upper = math.nan
        inclusive = all(zone.includes_start or zone.includes_end for zone in uncertain if self._zones.cuts)
        return Rule._of(self._zones, lower, upper, self.direction, inclusive, self._levels, origin)

    def _share_uncertain(self) -> float:
        return math.nan

    @property
    def conclusion(self) -> str:
        return self._describe(self._share_uncertain())

    def _describe(self, share: float) -> str:
        rule = self.rule
        uncertain = rule.describe(UNCERTAIN)
        decided = [f"{text} are {DECISIONS[code]}" for code in (NEGATIVE, POSITIVE) if (text := rule.describe(code))]
        rest = f" Scores {'; scores '.join(decided)}." if decided else ""
        if not uncertain:
            return f"No score is uncertain.{rest}"
        people = "" if math.isnan(share) else f", and {percent(share)} of patients have one"
        return f"Scores {uncertain} are uncertain{people}.{rest}"


class CountedResult(RuleResult):
    counts: Frame = Frame("decision", CLASSES, DECISIONS)

    def _share_uncertain(self) -> float:
        counts = self._table("counts")
        return float(counts["controls"][UNCERTAIN] + counts["cases"][UNCERTAIN]) / self.n


class Indices(Result):
    """The indices of a two-by-two table."""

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
    intervals: Frame = Frame(
        "index",
        ("estimate", "ci_low", "ci_high"),
        ("prevalence", "sensitivity", "specificity", "npv", "ppv", "accuracy"),
    )


class Thresholds(Result):
    threshold: float
    threshold_upper: float | None


class Quality(Thresholds, CountedResult, Indices):
    title = "Quality of the decisions"

    @property
    def lower(self) -> float:
        return math.nan if self.threshold_upper is None else self.threshold

    @property
    def upper(self) -> float:
        return math.nan if self.threshold_upper is None else self.threshold_upper

    @property
    def conclusion(self) -> str:
        right = "" if math.isnan(self.accuracy) else f" Of the decisions, {percent(self.accuracy)} are right."
        return super().conclusion + right


class UncertainQuality(Thresholds, ScoreResult, Indices):
    title = "Quality inside the uncertain interval"

    direction: str
    intersection: float
    counts: Frame = Frame("decision", CLASSES, ("negative", "positive"))
    chi_square: Frame = Frame("test", ("chi2", "df", "p_value"), (*CLASSES, "overall"))
    mean_controls: float
    mean_cases: float
    t: float
    t_df: float
    t_p_value: float

    @property
    def conclusion(self) -> str:
        if math.isnan(self.accuracy):
            return "Nobody inside the interval could be classified."
        return (
            f"Inside the interval, a cut at {show(self.intersection)} would be right for "
            f"{percent(self.accuracy)} of patients."
        )


class Roc(ScoreResult):
    title = "ROC curve"
    main_table = "table"
    unprinted = ("table",)

    auc: float
    ci_low: float
    ci_high: float
    std_error: float
    direction: str
    table: Frame = Frame("threshold", (*CLASSES, "tp", "fp", "sensitivity", "specificity"))

    @property
    def conclusion(self) -> str:
        return (
            f"The AUC is {self.auc:.3f} ({self.ci_low:.3f} to {self.ci_high:.3f}), with cases scoring "
            f"{'higher' if self.direction == '<' else 'lower'}."
        )


class Youden(CountedResult):
    title = "Youden cut"

    threshold: float
    thresholds: tuple[float, ...]
    j: float
    sensitivity: float
    specificity: float


class Intersection(ScoreResult):
    title = "Intersection of the two densities"

    point: float
    points: tuple[float, ...]
    model: str

    @property
    def conclusion(self) -> str:
        if not self.points:
            return "The densities do not cross."
        others = f", the densest of {len(self.points)} crossings" if len(self.points) > 1 else ""
        return f"The densities cross at {show(self.point, 6)}{others}."
