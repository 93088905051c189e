"""The result of `rpv`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pybridge.core import style
from pybridge.core.style import Picture
from pybridge.core.table import Frame
from pybridge.cutpoints.axes import score_axis, shade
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
        return (
            f"Predictive values were computed for each score over a window of {self.roll_length} score(s), by "
            "Landsheer's method of reliable predictive values. Scores were classified by the criterion "
            f"{self.decision_use}, at decision odds of {self.decision_odds:g}."
        ) + " Zones out of order, if any, were pooled by isotonic regression." * self.about.options["ordered"]

    def held_options(self) -> dict[str, Any]:
        return {}

    def pictures(self) -> dict[str, Picture]:
        caption = "The chance of disease at each score, smoothed over the error of measurement."
        return {"values": Picture(lambda ax: _draw(ax, self), caption), **super().pictures()}


def _draw(ax: Axes, result: RPV) -> Axes:
    values, use = result.stored("values"), result.about.options["decision_use"]
    column, label = {
        "predictive.value": ("ppv", "Positive predictive value"),
        "posttest.probability": ("posttest_prob", "Post-test probability"),
    }.get(use, ("sppv", "Standardized positive predictive value"))
    marker = "o" if len(values) <= 60 else ""
    ax.plot(values["score"], values[column], color=style.INK, marker=marker, markersize=4, linewidth=1.4)
    if result.decision_use != "preselected.thresholds":
        limit = result.decision_odds / (result.decision_odds + 1)
        ax.axhline(limit, label="decision limits", **style.GUIDE)
        if limit > 0.5:
            ax.axhline(1 - limit, **style.GUIDE)
    ax.set(xlim=(values["score"][0] - 0.6, values["score"][-1] + 0.6), ylim=(-0.03, 1.03), ylabel=label)
    score_axis(ax, result.about, True)
    return style.legend(ax, shade(ax, result.zones, 0.5))
