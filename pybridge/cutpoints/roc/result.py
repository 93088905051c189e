"""The result of `roc`."""

from __future__ import annotations

from typing import Any

from pybridge.core import paper
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import CLASSES, Frame
from pybridge.cutpoints import pictures

_INTERVALS = {
    "delong": "DeLong's {} confidence interval",
    "obuchowski": "Obuchowski's {} confidence interval for clustered data",
    "newcombe": "Newcombe's {} score interval",
}


class Roc(Result):
    """An ROC curve.

    Attributes
    ----------
    auc, ci_low, ci_high, std_error
        The area under the curve, with its interval and standard error.
    interval
        The interval that was used: "delong", "obuchowski" or "newcombe". The standard error is never Newcombe's.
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
    direction: str
    table: Frame = Frame("threshold", (*CLASSES, "tp", "fp", "sensitivity", "specificity"))

    @property
    def informative(self) -> bool:
        """Whether the interval lies above one half."""
        return self.ci_low > 0.5

    @property
    def conclusion(self) -> str:
        area = f"The AUC is {paper.with_interval(paper.area, self.auc, self.ci_low, self.ci_high, self.about.level)}"
        side = "higher" if self.direction == "<" else "lower"
        if self.informative:
            return f"{area}, with cases scoring {side}."
        if self.ci_high < 0.5:
            return f"{area}: cases do not score {side}, as `direction` has it, but the other way."
        return f"{area}: there is no evidence that the test separates cases from controls."

    @property
    def methods_text(self) -> str:
        name = _INTERVALS[self.interval]
        return f"The area under the ROC curve was estimated non-parametrically, with {name.format(self.about.level)}."

    def held_options(self) -> dict[str, Any]:
        return {"direction": self.direction}

    def pictures(self) -> dict[str, Picture]:
        return {"roc": pictures.roc(self.about, self.direction)}
