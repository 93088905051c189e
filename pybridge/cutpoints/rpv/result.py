"""The result of `rpv`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pybridge.core import paper, style
from pybridge.core.glossary import CRITERIA
from pybridge.core.style import Picture
from pybridge.core.table import Frame, Table
from pybridge.core.text import percent
from pybridge.cutpoints.axes import score_axis, shade, with_bounds
from pybridge.cutpoints.pictures import hatching
from pybridge.cutpoints.results import Interval
from pybridge.cutpoints.zones import DECISIONS

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class RPV(Interval):
    """Each score's predictive values, and the rule that follows from them.

    Attributes
    ----------
    prevalence, pretest_prob
        The sample's share of cases, and the probability that the post-test values start from.
    reliability, sem
        The test's reliability, and its standard error of measurement.
    roll_length
        The number of scores in the smoothing window.
    rel_conf_level
        The chance that the error of measurement stays inside that window.
    decision_use, decision_odds, limit
        The measure that decides, the odds that it has to pass, and those odds on the measure's own scale.
    ranges
        Each stretch of scores that has one decision.
    summary
        Per decision: its people, their share, how many are right, the shares of each class, and the odds.
    values
        Per score: predictive values, their standardized forms, the likelihood ratio, post-test values and the decision.
    """

    title = "Reliable predictive values"
    main_table = "values"
    unprinted = ("ranges",)

    prevalence: float
    pretest_prob: float
    reliability: float
    sem: float
    roll_length: int
    rel_conf_level: float
    decision_use: str
    decision_odds: float
    limit: float
    ranges: Frame = Frame(None, ("decision", "lower", "upper"))
    summary: Frame = Frame(
        "decision", ("n", "share", "correct", "share_of_controls", "share_of_cases", "odds"), DECISIONS
    )
    values: Frame = Frame("score", ("npv", "ppv", "snpv", "sppv", "ilr", "posttest_odds", "posttest_prob", "decision"))

    @property
    def caveat(self) -> str:
        if self.zones.is_ordered():
            return ""
        return (
            f"The decisions alternate along the scale, in {len(list(self.zones.segments()))} zones, so this is no rule "
            "for new patients: ordered=True gives one, as does the default method."
        )

    @property
    def methods_text(self) -> str:
        over = f"over a window of {self.roll_length} scores" if self.roll_length > 1 else "without smoothing"
        if self.about.options["reliability"] is not None and self.about.options["roll_length"] is None:
            over += f", as suits a reliability of {self.reliability:.3g}"
        by = CRITERIA[self.decision_use]
        if self.decision_use == "posttest.probability":
            by += f" from a pretest probability of {paper.share(self.pretest_prob)}"
        if given := self.about.options["preselected_thresholds"]:
            by += f", {paper.joined([paper.score(threshold) for threshold in given])}"
        else:
            by += f", at odds of {self.decision_odds:g} to 1"
        return (
            f"By Landsheer's method of reliable predictive values, those of each score were computed {over}. "
            f"Scores were classified by {by}."
        ) + " Zones out of order, if any, were pooled by isotonic regression." * self.about.options["ordered"]

    def sections(self) -> Iterator[tuple[str, Table]]:
        values = self.stored("values")
        yield from (section for section in super().sections() if section[1] is not values)
        # The other columns follow from these.
        shown = ["score", "ppv", "sppv", "ilr", *["posttest_prob"] * (self.pretest_prob != self.prevalence), "decision"]
        yield "By score", Table({name: values[name] for name in shown}, "score")

    def held_options(self) -> dict[str, Any]:
        return {}

    def pictures(self) -> dict[str, Picture]:
        return {"values": _values(self), **super().pictures()}


def _values(result: RPV) -> Picture:
    values, odds = result.stored("values"), result.decision_odds
    column, prevalence, which = {
        "predictive.value": ("ppv", result.prevalence, "the sample's prevalence"),
        "posttest.probability": ("posttest_prob", result.pretest_prob, "a pretest probability"),
    }.get(result.about.options["decision_use"], ("sppv", 0.5, "a prevalence"))
    limits = sorted({odds / (odds + 1), min(odds, 1) / (odds + 1)}) * (result.decision_use != "preselected.thresholds")
    starting = f"at {which} of {percent(prevalence)}"

    def draw(ax: Axes) -> None:
        size = 4 if len(values) <= 60 else 2  # a score between two empty ones has no line
        ax.plot(values["score"], values[column], color=style.BLUE, marker="o", markersize=size, linewidth=1.4)
        for number, limit in enumerate(limits):
            ax.axhline(limit, label="" if number else "decision limits", **style.GUIDE)
        low, high = with_bounds(values["score"][0], values["score"][-1], result.zones, whole=True)
        ax.set(xlim=(low - 0.6, high + 0.6), ylim=(-0.03, 1.03), ylabel=f"Probability of disease {starting}")
        score_axis(ax, result.about, True)
        style.legend(ax, shade(ax, result.zones, 0.5))

    smoothed = f", over a window of {result.roll_length} scores" * (result.roll_length > 1)
    actual = f" In this sample {percent(result.prevalence)} are cases." * (prevalence != result.prevalence)
    caption = f"The probability of disease at each score {starting}{smoothed}.{actual}{hatching(result.zones)}"
    return Picture(draw, caption)
