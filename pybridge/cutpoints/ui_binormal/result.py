"""The result of `ui_binormal`."""

from __future__ import annotations

import numpy as np
import scipy

from pybridge.core.style import Picture
from pybridge.cutpoints import pictures
from pybridge.cutpoints.axes import sample_counts
from pybridge.cutpoints.nlopt_ui.result import NormalInterval
from pybridge.cutpoints.results import CountedResult, Interval
from pybridge.cutpoints.ui_binormal import transform
from pybridge.inputs.columns import Array

_LARGEST_GAP = 0.1
_LILLIEFORS_AT_ONE_PERCENT = 1.03


class BinormalInterval(Interval, NormalInterval):
    """The uncertain interval of two normal distributions fitted to a sample.

    Attributes
    ----------
    box_cox
        The power that the scores were transformed with, or None.
    """

    title = "Binormal uncertain interval"

    box_cox: float | None

    @property
    def fits(self) -> bool:
        """False if a class strays from its normal distribution by over a tenth of its people, and beyond chance."""
        counts = sample_counts(self.about)
        scores = counts.scores if self.box_cox is None else transform.forward(counts.scores, self.box_cox)
        between = (scores[1:] + scores[:-1]) / 2  # so that a scale's steps are no misfit
        for people, mean, sd in ((counts.controls, self.mu0, self.sd0), (counts.cases, self.mu1, self.sd1)):
            n = int(people.sum())
            gap = np.abs(people.cumsum()[:-1] / n - scipy.special.ndtr((between - mean) / sd)).max()
            if gap > max(_LARGEST_GAP, _LILLIEFORS_AT_ONE_PERCENT / n**0.5):
                return False
        return True

    @property
    def caveat(self) -> str:
        if self.fits:
            return ""
        advice = "Try box_cox=True, or rank_zones." if self.box_cox is None else "Use rank_zones."
        return f"The normal model does not fit these scores, so do not rely on its bounds. {advice}"

    @property
    def methods_text(self) -> str:
        after = "" if self.box_cox is None else f" after a Box-Cox transform with power {self.box_cox:.3g}"
        fitted = f"normal distributions fitted to both groups{after}"
        return f"The uncertain interval was derived from {fitted}; {self._targets()}."

    def densities(self, scores: Array) -> tuple[Array, Array]:
        if self.box_cox is None:
            return super().densities(scores)
        controls, cases = super().densities(transform.forward(scores, self.box_cox))
        slope = scores ** (self.box_cox - 1)
        return controls * slope, cases * slope

    def pictures(self) -> dict[str, Picture]:
        return CountedResult.pictures(self) | {
            "scores": pictures.scores(self.about, self.zones, self.intersection, self.densities)
        }
