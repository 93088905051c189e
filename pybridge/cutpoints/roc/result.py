"""The result of `roc`."""

from __future__ import annotations

from typing import Any

from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import CLASSES, Frame
from pybridge.cutpoints import pictures


class Roc(Result):
    """An ROC curve.

    Attributes
    ----------
    auc, ci_low, ci_high, std_error
        The area under the curve, with its interval and standard error.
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
    direction: str
    table: Frame = Frame("threshold", (*CLASSES, "tp", "fp", "sensitivity", "specificity"))

    @property
    def conclusion(self) -> str:
        return (
            f"The AUC is {self.auc:.3f} ({self.ci_low:.3f} to {self.ci_high:.3f}), with cases scoring "
            f"{'higher' if self.direction == '<' else 'lower'}."
        )

    @property
    def methods_text(self) -> str:
        return (
            "The area under the ROC curve was estimated non-parametrically, with DeLong's "
            f"{self.about.level} confidence intervals."
        )

    def held_options(self) -> dict[str, Any]:
        return {"direction": self.direction}

    def pictures(self) -> dict[str, Picture]:
        return {"roc": pictures.roc(self.about, self.direction)}
