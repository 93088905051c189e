"""The result of `compare_auc`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from pybridge.accuracy import delong
from pybridge.core import style
from pybridge.core.paper import area, direction_text, p_is, with_interval
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Table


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
    method
        Whether the interval and the p-value are DeLong's own, or corrected for a small sample.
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
    method: str
    direction_a: str
    direction_b: str

    @property
    def conclusion(self) -> str:
        a, b = (self.about.columns.get(role, f"marker {role.upper()}") for role in "ab")
        a, b = (
            f"{x} (lower in cases)" if side == ">" else x for x, side in ((a, self.direction_a), (b, self.direction_b))
        )
        areas = f"The area under the ROC curve was {area(self.auc_a)} for {a} and {area(self.auc_b)} for {b}"
        if math.isnan(self.p_value):
            return f"{areas}; there were too few people to compare them."
        apart = with_interval(area, self.difference, self.ci_low, self.ci_high, self.about.level)
        return f"{areas}, a difference of {apart}, {p_is(self.p_value)}."

    @property
    def methods_text(self) -> str:
        corrected = f" {delong.CORRECTION}. {delong.RECOVERY}." * (self.method == delong.CORRECTED)
        direction = direction_text(self.about.options["direction"])
        return f"The two areas under the ROC curve were compared by DeLong's paired test.{corrected} {direction}"

    def sections(self) -> Iterator[tuple[str, Table]]:
        """The conclusion has every figure."""
        yield from ()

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
