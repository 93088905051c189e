"""The result of `cohen_kappa`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from pybridge.agreement.crosstabs import CROSS_INDEX, cells_of
from pybridge.agreement.pictures import framed_table
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame
from pybridge.core.text import percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Kappa(Result):
    """Agreement of two raters beyond chance.

    Attributes
    ----------
    kappa, std_error, ci_low, ci_high
        Kappa, with its standard error and interval.
    z, p_value
        The test of no agreement beyond chance.
    raw_agreement
        The share of people on whom the raters agree fully.
    observed_agreement, expected_agreement
        The agreement with the weights' partial credit, as observed and as chance would give.
    counts, weights
        The people in each cell, and how far that cell counts as agreement.
    """

    resampled = ("kappa", "observed_agreement")
    title = "Cohen's kappa"
    unprinted = ("weights",)

    kappa: float
    std_error: float
    ci_low: float
    ci_high: float
    z: float
    p_value: float
    raw_agreement: float
    observed_agreement: float
    expected_agreement: float
    counts: Frame = Frame(CROSS_INDEX)
    weights: Frame = Frame(CROSS_INDEX)

    @property
    def conclusion(self) -> str:
        if math.isnan(self.kappa):
            return "Kappa is undefined."
        kind = "Weighted kappa" if abs(self.raw_agreement - self.observed_agreement) > 1e-12 else "Kappa"
        measured = f"{kind} is {self.kappa:.3f} ({self.ci_low:.3f} to {self.ci_high:.3f})"
        if math.isnan(self.observed_agreement):
            return f"{measured}."
        return (
            f"{measured}: {percent(self.observed_agreement)} agreement, {percent(self.expected_agreement)} by chance."
        )

    @property
    def methods_text(self) -> str:
        return (
            f"Agreement was measured by Cohen's kappa, with {self.about.level} confidence intervals from the variance "
            "of Fleiss, Cohen and Everitt."
        )

    def pictures(self) -> dict[str, Picture]:
        picture = Picture(self._draw, "People by the two ratings. Framed cells count as agreement.")
        return {} if "counts" in self.not_returned else {"counts": picture}

    def _draw(self, ax: Axes) -> None:
        people = cells_of(self.stored("counts"))
        framed_table(ax, self, people, lambda i, j: f"{people[i, j]:,}", "People")
