"""The result of `tg_roc`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from pybridge.core import paper
from pybridge.core.glossary import MODELS
from pybridge.core.style import Picture
from pybridge.cutpoints import pictures
from pybridge.cutpoints.axes import sample_counts, visible_range
from pybridge.cutpoints.counts import sign_of, threshold_table
from pybridge.cutpoints.crossing import normal_fits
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
        source = "under two fitted normal distributions" if self.model == "binormal" else "in this sample"
        caption = f"Sensitivity and specificity {source}, with each score as a single threshold."
        caption += pictures.hatching(self.zones)
        return {"two_graph": Picture(self._draw, caption), **super().pictures()}

    def _draw(self, ax: Axes) -> None:
        counts = sample_counts(self.about)
        if self.model == "binormal":  # the curves that the bounds come from
            from scipy.special import ndtr

            (mu0, sd0, mu1, sd1), sign = normal_fits(counts), sign_of(self.direction)
            scores = np.linspace(*visible_range(counts, self.zones), 400)
            lines = {"specificity": ndtr(sign * (scores - mu0) / sd0), "sensitivity": ndtr(sign * (mu1 - scores) / sd1)}
        else:
            scores, table = counts.scores, threshold_table(counts, self.direction)
            lines = {name: table[name] for name in ("specificity", "sensitivity")}
        ax.set_ylabel("Sensitivity and specificity at this threshold")
        pictures.over_thresholds(ax, self.about, self.zones, lines, (self.se_criterion, self.sp_criterion), scores)
