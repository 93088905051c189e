"""Reliability between and within raters, and the error of measurement, with modified large-sample intervals."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pybridge.agreement.arguments import Z_95
from pybridge.agreement.icc.variance_components import Design
from pybridge.agreement.mean_squares import MeanSquares
from pybridge.core.table import from_rows
from pybridge.inputs.columns import Array

CHANGE_PER_ERROR = Z_95 * math.sqrt(2)


class Sources:
    """Each variance as factors of the mean squares of subjects, raters, their interaction and any repeats."""

    def __init__(self, variances: Array, design: Design, alpha: float) -> None:
        between, raters, interaction, repeats = np.eye(4)
        self.subject, self.rater = (
            (between - interaction) / design.per_subject,
            (raters - interaction) / design.per_rater,
        )
        self.repeat, self.noise = repeats, interaction + repeats * (1 - 1 / design.per_cell)
        self.total, self.design = self.subject + self.rater + self.noise, design
        values = design.mean_squares(variances)
        df = [
            design.effective_df(variances[0], values[2]),
            design.df_raters,
            design.df_residual,
            design.df_repeats or 1,
        ]
        self.squares = MeanSquares(np.append(np.maximum(values, 0), 0)[:4], np.array(df, float), alpha)

    def value(self, factors: Array) -> float:
        return float(factors.dot(self.squares.values))

    def single_limits(self) -> Array:
        """Those of ICC1, ICC2 and ICC3, in a row for the lower and one for the upper."""
        bias = self.rater / self.design.k
        shares = (
            (self.subject - bias, self.total - bias),
            (self.subject, self.total),
            (self.subject, self.total - self.rater),
        )
        return np.array([self.squares.share_limits(*share) for share in shares]).T


def reliability(variances: Array, design: Design, alpha: float) -> dict[str, list[Any]]:
    own = Sources(variances, design, alpha)
    parts = {"between_raters": own.subject} | ({"within_rater": own.total - own.repeat} if design.df_repeats else {})
    rows = []
    for name, part in parts.items():
        low, high = own.squares.share_limits(part, own.total)
        share = math.nan if low != low else own.value(part) / own.value(own.total)
        rows.append({"kind": name, "estimate": share, "ci_low": low, "ci_high": high})
    return from_rows(rows)


def error(variances: Array, design: Design, alpha: float) -> dict[str, list[Any]]:
    own = Sources(variances, design, alpha)
    kinds = {"": own.rater + own.noise, "_consistency": own.noise}
    rows = []
    for kind, factors in (kinds | ({"_within_rater": own.repeat} if design.df_repeats else {})).items():
        sem = np.sqrt(np.maximum([own.value(factors), *own.squares.limits(factors)], 0))
        for name, (estimate, low, high) in (("sem", sem), ("mdc", sem * CHANGE_PER_ERROR)):
            rows.append({"measure": name + kind, "estimate": estimate, "ci_low": low, "ci_high": high})
    return from_rows(rows)
