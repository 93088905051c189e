"""The result of `roc`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.core import paper, style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import CLASSES, Frame, Table
from pybridge.cutpoints import pictures
from pybridge.cutpoints.area import SCORE_INTERVAL

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_INTERVALS = {"delong": "DeLong's", "obuchowski": "Obuchowski's, for clustered data", "newcombe": SCORE_INTERVAL}
PARTIAL = ("partial_auc", "partial_ci_low", "partial_ci_high")


class Roc(Result):
    """An ROC curve.

    Attributes
    ----------
    auc, ci_low, ci_high, std_error
        The area under the curve, with its interval and standard error.
    interval
        The interval that was used: "delong", "obuchowski" or "newcombe". The standard error is never Newcombe's.
    partial_auc, partial_ci_low, partial_ci_high
        The area over the range of specificity in `partial`, with its interval; None without one.
    direction
        "<" if controls score lower than cases, ">" if higher.
    table
        What each observed score does as the threshold, with that score itself positive.
    """

    title = "ROC curve"
    resampled = ("auc",)
    main_table = "table"
    unprinted = ("table",)

    auc: float
    ci_low: float
    ci_high: float
    std_error: float
    interval: str
    partial_auc: float | None = None
    partial_ci_low: float | None = None
    partial_ci_high: float | None = None
    direction: str
    table: Frame = Frame("threshold", (*CLASSES, "tp", "fp", "sensitivity", "specificity"))

    @property
    def informative(self) -> bool:
        """Whether the interval lies above one half."""
        return self.ci_low > 0.5

    @property
    def conclusion(self) -> str:
        if self.partial_auc is None:
            return self._whole
        (low, high), part = self.about.options["partial"], [getattr(self, name) for name in PARTIAL]
        area = paper.with_interval(lambda value: f"{value:.{3 + (high - low < 0.2) + (high - low < 0.02)}f}", *part)
        return (
            f"{self._whole} Over specificities from {paper.given_share(low)} to {paper.given_share(high)}, the "
            f"partial area is {area}, where chance gives {(high - low) * (1 - (low + high) / 2):.3g} and a perfect "
            f"test {high - low:.3g}."
        )

    @property
    def _whole(self) -> str:
        area = f"The AUC is {paper.with_interval(paper.area, self.auc, self.ci_low, self.ci_high, self.about.level)}"
        side = paper.side(self.direction)
        if self.informative:
            return f"{area}, with cases scoring {side}."
        if self.ci_high < 0.5:
            return f"{area}: cases do not score {side}, as was assumed, but the other way."
        return f"{area}: there is no evidence that the test separates cases from controls."

    @property
    def methods_text(self) -> str:
        text = (
            f"The area under the ROC curve was estimated non-parametrically. Its {self.about.level} confidence "
            f"interval is {_INTERVALS[self.interval]}."
        )
        if self.partial_auc is not None:
            low, high = map(paper.given_share, self.about.options["partial"])
            text += (
                f" The partial area over specificities from {low} to {high} was not standardized, and has the "
                "Clopper-Pearson interval of a mean sensitivity at its effective sample size."
            )
        return f"{text} {paper.direction_text(self.about.options['direction'])}"

    def sections(self) -> Iterator[tuple[str, Table]]:
        """The conclusion has every figure."""
        yield from ()

    def estimates(self) -> dict[str, float]:
        return super().estimates() | ({} if self.partial_auc is None else {"partial_auc": self.partial_auc})

    def held_options(self) -> dict[str, Any]:
        return {"direction": self.direction}

    def pictures(self) -> dict[str, Picture]:
        whole = pictures.roc(self.about, self.direction)
        if self.partial_auc is None:
            return {"roc": whole}

        def draw(ax: Axes) -> None:
            whole.draw(ax)
            false, true = (np.asarray(values)[::-1] for values in ax.lines[-1].get_data())
            low, high = self.about.options["partial"]
            x = 1 - np.linspace(low, high, 400)
            ax.fill_between(
                x, np.interp(x, false, true), color=style.BLUE, alpha=0.2, linewidth=0, label="partial area"
            )

        return {"roc": whole._replace(draw=draw)}
