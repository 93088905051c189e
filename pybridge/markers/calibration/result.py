"""The result of `calibration`, and its picture."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from pybridge.core import paper, style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import ESTIMATE, Frame, Table
from pybridge.inputs.columns import Array
from pybridge.markers.areas import area_methods

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _two_decimals(value: float) -> str:
    return f"{value:z.2f}" if abs(value) < 1e6 else f"{value:.2g}"


def _distance(value: float) -> str:
    """Three decimals, or more where the disease is so rare that they would all be zeros."""
    return f"{value:.3f}" if value >= 0.01 or value < 1e-9 else f"{value:.{1 - math.floor(math.log10(value))}f}"


# Each statistic's heading and form, and what perfect risks would give.
STATISTICS: dict[str, tuple[str, Callable[[float], str], str]] = {
    "intercept": ("Calibration intercept", _two_decimals, "0"),
    "slope": ("Calibration slope", _two_decimals, "1"),
    "oe_ratio": ("Observed over expected cases", _two_decimals, "1"),
    "brier": ("Brier score", _distance, ""),
    "auc": ("AUC", paper.area, ""),
    "ici": ("Integrated calibration index", _distance, "0"),
}


class Calibration(Result):
    """How well predicted risks match what is observed.

    Attributes
    ----------
    observed, expected
        The number of cases, and the sum of the risks.
    p_value
        The likelihood-ratio test that the intercept is 0 and the slope 1.
    robust
        Whether the intercept's interval has the sandwich variance.
    auc_interval
        The method of the AUC's interval: "delong" or "newcombe".
    table
        With intervals: `intercept` (with the slope fixed at 1; above 0 if risks are too low), `slope` (below 1 if they
        are too extreme), `oe_ratio`, `brier`, `auc`, and `ici`, the mean distance between the risks and the curve.
    curve
        The smoothed share of cases in the middle of each percent of the risks, with a pointwise interval.
    """

    title = "Calibration"
    main_table = "table"

    observed: int
    expected: float
    p_value: float
    robust: bool
    auc_interval: str
    table: Frame = Frame("statistic", ESTIMATE, tuple(STATISTICS))
    curve: Frame = Frame(None, ("risk", "observed", "ci_low", "ci_high"))
    _spread: tuple[Array, Array] | None = None  # a histogram of the risks

    @property
    def faults(self) -> list[str]:
        """What the intervals show to be wrong. The joint test keeps chance from getting two tries."""
        rows = paper.rows_of(self.stored("table"))
        ratio, slope, found = rows["oe_ratio"], rows["slope"], []
        if not self.p_value > self.about.options["alpha"] or rows["ici"]["ci_low"] > 0:
            found += ["too low on average"] * (ratio["ci_low"] > 1) + ["too high on average"] * (ratio["ci_high"] < 1)
            found += ["in the wrong order" if slope["ci_high"] < 0 else "too extreme"] * (slope["ci_high"] < 1)
            found += ["too close to their average"] * (slope["ci_low"] > 1)
            if not found and (self.p_value == self.p_value or rows["ici"]["ci_low"] > 0):
                found.append("miscalibrated")
        return found

    @property
    def conclusion(self) -> str:
        rows = paper.rows_of(self.stored("table"))
        slope, ici = (paper.cell(STATISTICS[name][1], rows[name]) for name in ("slope", "ici"))
        ratio = paper.cell(_two_decimals, rows["oe_ratio"], level=self.about.level)
        verdict = "There is no evidence that the risks are miscalibrated"
        if self.faults:
            verdict = f"The risks are {paper.joined(self.faults)}"
        return (
            f"{verdict}. Cases: {self.observed:,} observed and {self.expected:,.1f} expected, a ratio of {ratio}; "
            f"calibration slope {slope}; integrated calibration index {ici}."
        )

    @property
    def methods_text(self) -> str:
        named = f" in {self.about.columns['risk']}" if "risk" in self.about.columns else ""
        robust = " (the intercept's with the sandwich variance)" * self.robust
        return (
            f"The calibration of the predicted risks{named} was assessed in {self.n:,} people with {self.observed:,} "
            "cases. The intercept (with the slope fixed at 1) and the slope came from logistic regression on the "
            f"log odds of the risks, with {self.about.level} Wald intervals{robust}, and were tested jointly by their "
            "likelihood ratio. The intervals of observed over expected cases and of the Brier score were computed on "
            f"the log scale, and the AUC had {area_methods({self.auc_interval})}. The calibration curve was "
            "smoothed by lowess (span 2/3); the integrated calibration index is its mean distance from the risks, and "
            "both have intervals from a second local linear fit, whose window narrows with the size of the sample."
        )

    def sections(self) -> Iterator[tuple[str, Table]]:
        rows = paper.rows_of(self.stored("table"))
        shown = [(title, paper.cell(form, rows[name]), ideal) for name, (title, form, ideal) in STATISTICS.items()]
        if self.p_value == self.p_value:
            shown.append(("Joint test of intercept and slope", paper.p_is(self.p_value), ""))
        yield "", paper.printed(("Statistic", f"Estimate ({self.about.level} CI)", "If calibrated"), shown)

    def estimates(self) -> dict[str, float]:
        """Without the index: resamples add noise to a distance, so their limits lie too high."""
        return {name: row["estimate"] for name, row in paper.rows_of(self.stored("table")).items() if name != "ici"}

    def pictures(self) -> dict[str, Picture]:
        spread = " The bars show how the risks are spread." * bool(self._spread)
        caption = f"The smoothed share of cases by predicted risk, with its pointwise {self.about.level} interval."
        return {"calibration": Picture(self._draw, caption + spread, 5.2)}

    def _draw(self, ax: Axes) -> None:
        curve = self.stored("curve")
        top = min(1.0, 1.05 * max(curve["risk"][-1], curve["ci_high"].max(), 1e-9))
        ax.plot([0, 1], [0, 1], label="perfect calibration", **style.GUIDE)
        marker = "o" if len(curve) < 15 else ""
        ax.plot(curve["risk"], curve["observed"], marker=marker, label="observed", **style.CONTROLS)
        band: dict[str, Any] = {
            "color": style.BLUE,
            "alpha": 0.15,
            "linewidth": 0,
            "label": f"{self.about.level} interval",
        }
        ax.fill_between(curve["risk"], curve["ci_low"], curve["ci_high"], **band)
        if self._spread:
            people, edges = self._spread
            ax.stairs(0.08 * top * people / people.max(), edges, fill=True, color=style.GREY, alpha=0.6, zorder=0)
        ax.set(xlim=(0, top), ylim=(0, top), aspect="equal", ylabel="Observed share of cases")
        ax.set_xlabel(style.axis_title(self.about, "risk", "Predicted risk"))
