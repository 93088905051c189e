"""The result of `quality_threshold_uncertain`."""

from __future__ import annotations

import math
from typing import Any

from pybridge.core.intervals import proportion_method
from pybridge.core.style import Picture
from pybridge.core.table import CLASSES, Frame
from pybridge.core.text import show
from pybridge.cutpoints import pictures
from pybridge.cutpoints.replicates import PERFORMANCE
from pybridge.cutpoints.results import Indices, Thresholds
from pybridge.cutpoints.zones import Zones


class UncertainQuality(Thresholds, Indices):
    """How good a cut is for the people inside an interval.

    Attributes
    ----------
    direction
        "<" if controls score lower than cases, ">" if higher.
    intersection
        The cut.
    counts
        The controls and cases inside, on each side of the cut.
    chi_square
        Whether each class splits evenly at the cut, and whether the two split alike.
    mean_controls, mean_cases
        The mean scores inside.
    t, t_df, t_p_value
        Welch's test of those means.
    """

    title = "Quality inside the uncertain interval"
    resampled = ("auc", *PERFORMANCE)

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
            f"Inside the interval, a cut at {show(self.intersection)} would be right for {self._accuracy} of patients."
        )

    @property
    def methods_text(self) -> str:
        found = self.about.options["intersection"] is None
        return (
            f"Accuracy indices were computed for the scores from {show(self.threshold, 6)} to "
            f"{show(self.threshold_upper, 6)} (Landsheer, 2016), for a cut at {show(self.intersection, 6)}"
            f"{', where the densities cross' * found}. Their {self.about.level} confidence intervals are by "
            f"{proportion_method()}."
        )

    def held_options(self) -> dict[str, Any]:
        return {"direction": self.direction}

    def pictures(self) -> dict[str, Picture]:
        inside = Zones.interval(self.threshold, self.threshold_upper or 0.0, self.direction)
        return {"scores": pictures.scores(self.about, inside, self.intersection, with_point=True)}
