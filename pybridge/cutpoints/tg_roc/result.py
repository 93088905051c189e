"""The result of `tg_roc`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pybridge.core import paper
from pybridge.core.glossary import MODELS
from pybridge.core.style import Picture
from pybridge.cutpoints import pictures
from pybridge.cutpoints.axes import sample_counts
from pybridge.cutpoints.counts import threshold_table
from pybridge.cutpoints.results import Interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class TwoGraphRoc(Interval):
    """The scores between two cuts, which are themselves decided.

    Attributes
    ----------
    se_criterion, sp_criterion, model
        As given.
    """

    title = "Two-graph ROC"

    se_criterion: float
    sp_criterion: float
    model: str

    @property
    def methods_text(self) -> str:
        return (
            "The intermediate range was found by two-graph ROC analysis (Greiner, 1995), with criteria of "
            f"{paper.given_share(self.se_criterion)} for sensitivity and {paper.given_share(self.sp_criterion)} for "
            f"specificity, from {MODELS[self.model]}."
        )

    def pictures(self) -> dict[str, Picture]:
        caption = "Sensitivity and specificity with each score as the threshold."
        return {"two_graph": Picture(self._draw, caption), **super().pictures()}

    def _draw(self, ax: Axes) -> None:
        table = threshold_table(sample_counts(self.about), self.direction)
        ax.set_ylabel("With this score as the threshold")
        lines = {name: table[name] for name in ("specificity", "sensitivity")}
        pictures.over_thresholds(ax, self.about, self.zones, lines, (self.se_criterion, self.sp_criterion))
