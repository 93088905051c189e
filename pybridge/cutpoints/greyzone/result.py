"""The result of `greyzone`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pybridge.core import paper
from pybridge.core.style import Picture
from pybridge.core.table import CLASSES, Frame
from pybridge.cutpoints import pictures
from pybridge.cutpoints.results import Interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class GreyZone(Interval):
    """The scores between the cuts that reach two post-test probabilities.

    Attributes
    ----------
    neg, pos
        The grey zone's ends on the negative and on the positive side.
    pretest_prob
        The probability that the post-test values start from.
    table
        What each score would do as a single threshold, with its likelihood ratios and post-test values.
    """

    title = "Grey zone"
    unprinted = ("table", "neg", "pos")

    neg: float
    pos: float
    pretest_prob: float
    table: Frame = Frame(
        "threshold",
        (
            *(*CLASSES, "tp", "fp", "sensitivity", "specificity", "lr_negative", "lr_positive"),
            *("posttest_odds_negative", "posttest_odds_positive"),
            *("posttest_prob_negative", "posttest_prob_positive"),
        ),
    )

    @property
    def methods_text(self) -> str:
        low, high = map(paper.given_share, self.about.options["criterion_values"])
        return (
            f"The grey zone (Coste and Pouchot, 2003) was bounded by post-test probabilities of {low} and {high}, "
            f"at a pretest probability of {paper.share(self.pretest_prob)}."
        )

    def pictures(self) -> dict[str, Picture]:
        caption = (
            "The probability of disease after a negative and a positive result, with each score as a single threshold "
            f"and a pretest probability of {100 * self.pretest_prob:.3g}%.{pictures.hatching(self.zones)}"
        )
        return {"grey_zone": Picture(self._draw, caption), **super().pictures()}

    def _draw(self, ax: Axes) -> None:
        ax.set_ylabel("Probability of disease, with this as the threshold")
        lines = {f"if {side}": self.stored("table")[f"posttest_prob_{side}"] for side in ("negative", "positive")}
        pictures.over_thresholds(ax, self.about, self.zones, lines, self.about.options["criterion_values"])
