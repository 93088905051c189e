"""The result of `cohen_kappa`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pybridge.agreement import wording
from pybridge.agreement.crosstabs import CROSS_INDEX, cells_of, commonest
from pybridge.agreement.pictures import framed_picture, framed_table
from pybridge.agreement.wording import decimals
from pybridge.core.paper import p_value, printed, share, with_interval
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame, Table
from pybridge.inputs.about import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Kappa(Result):
    """Agreement of two raters beyond chance.

    Attributes
    ----------
    kappa, std_error, ci_low, ci_high
        Kappa, with its standard error and interval.
    interval
        "wald" or "score": the interval that was used.
    z, p_value, test
        Kappa's test of no agreement beyond chance: "normal" or, where chance agreement is very rare, "continuity
        corrected".
    raw_agreement
        The share of people on whom the raters agree fully.
    observed_agreement, expected_agreement
        The agreement with the weights' partial credit, as observed and as chance would give.
    gwet, gwet_ci_low, gwet_ci_high
        Gwet's AC1 or, with weights, AC2, which a common category does not pull down.
    counts, weights
        The people in each cell, and how far that cell counts as agreement.
    """

    resampled = ("kappa", "observed_agreement")
    title = "Cohen's kappa"

    kappa: float
    std_error: float
    ci_low: float
    ci_high: float
    interval: str
    z: float
    p_value: float
    test: str
    raw_agreement: float
    observed_agreement: float
    expected_agreement: float
    gwet: float
    gwet_ci_low: float
    gwet_ci_high: float
    counts: Frame = Frame(CROSS_INDEX)
    weights: Frame = Frame(CROSS_INDEX)

    @property
    def conclusion(self) -> str:
        level, agreed = (
            self.about.level,
            f"The raters agreed on {share(self.raw_agreement)} of {counted(self.n, 'subject')}",
        )
        if math.isnan(self.kappa):
            return f"{agreed}. Kappa is undefined, because chance alone would give full agreement."
        kappa = with_interval(decimals, self.kappa, self.ci_low, self.ci_high, level)
        gwet = self.gwet, self.gwet_ci_low, self.gwet_ci_high
        return (
            f"{agreed}, and {wording.kappa_name(self)} was {kappa}."
            f"{wording.lopsided(self, commonest(self.stored('counts')), self.kappa, gwet, level)}"
        )

    @property
    def methods_text(self) -> str:
        how = wording.WALD_INTERVAL if self.interval == "wald" else wording.SCORE_INTERVAL
        corrected = ", with a continuity correction" * (self.test == "continuity corrected")
        gwet = "Wald" if self.about.options["interval"] == "wald" else "score"
        return (
            f"Agreement on the {counted(self.n, 'subject')} with both ratings was measured by "
            f"{wording.kappa_name(self)}. Its {self.about.level} confidence interval is {how}. Its test uses the "
            f"variance under independence{corrected}. {wording.gwet_name(self)} has a {gwet} interval."
        ) + wording.scale_of(self.stored("counts"))

    def held_options(self) -> dict[str, Any]:
        return {"interval": "none"}

    def sections(self) -> Iterator[tuple[str, Table]]:
        level, weighted = self.about.level, bool(wording.weighting(self))
        rows = [
            (wording.kappa_name(self), with_interval(decimals, self.kappa, self.ci_low, self.ci_high, level)),
            ("Its standard error", decimals(self.std_error)),
            ("p of kappa, against chance", p_value(self.p_value)),
            ("Raw agreement", decimals(self.raw_agreement)),
            *[("Weighted agreement", decimals(self.observed_agreement))] * weighted,
            (f"{'Weighted agreement' if weighted else 'Agreement'} by chance", decimals(self.expected_agreement)),
            (wording.gwet_name(self), with_interval(decimals, self.gwet, self.gwet_ci_low, self.gwet_ci_high, level)),
        ]
        yield "", printed(("Measure", "Value"), rows)
        yield "Subjects by the two ratings", self.stored("counts")

    def pictures(self) -> dict[str, Picture]:
        return {"counts": framed_picture(self, self._draw, "People by the two ratings.")}

    def _draw(self, ax: Axes) -> None:
        people = cells_of(self.stored("counts"))
        framed_table(ax, self, people, lambda i, j: f"{people[i, j]:,}", "People")
