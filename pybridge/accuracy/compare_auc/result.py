"""The result of `compare_auc`."""

from __future__ import annotations

from typing import Any

from pybridge.core import style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Table
from pybridge.core.text import show


class AucComparison(Result):
    """Two areas under the ROC curve, from the same people.

    Attributes
    ----------
    auc_a, auc_b
        The two areas.
    difference, std_error, ci_low, ci_high
        The first minus the second, with its standard error and interval.
    z, p_value
        The test of no difference.
    direction_a, direction_b
        For each marker, "<" if controls score lower than cases, ">" if higher.
    """

    resampled = ("difference", "auc_a", "auc_b")
    title = "DeLong's comparison of two AUCs"

    auc_a: float
    auc_b: float
    difference: float
    std_error: float
    ci_low: float
    ci_high: float
    z: float
    p_value: float
    direction_a: str
    direction_b: str

    @property
    def conclusion(self) -> str:
        return (
            f"The AUCs are {self.auc_a:.3f} and {self.auc_b:.3f}, a difference of {self.difference:.3f} "
            f"({self.ci_low:.3f} to {self.ci_high:.3f}, p = {show(self.p_value, 2)})."
        )

    @property
    def methods_text(self) -> str:
        return "The two areas under the ROC curve were compared by DeLong's paired test."

    def held_options(self) -> dict[str, Any]:
        return {"direction": (self.direction_a, self.direction_b)}

    def pictures(self) -> dict[str, Picture]:
        table = Table({name: [getattr(self, name)] for name in ("difference", "ci_low", "ci_high")})
        label = " \u2212 ".join(self.about.columns.get(role, role) for role in "ab")
        return {
            "forest": style.forest(
                table, "difference", f"Difference in AUC, with {self.about.level} interval", 0, [label]
            )
        }
