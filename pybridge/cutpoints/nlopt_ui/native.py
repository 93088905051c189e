"""The interval's two equations for normal distributions."""

from __future__ import annotations

import math
from typing import Any

from pybridge.cutpoints.counts import sign_of
from pybridge.cutpoints.crossing import normal_crossings
from pybridge.cutpoints.model_interval import Tails, interval_fields, solve
from pybridge.cutpoints.nlopt_ui.result import NormalInterval


def solve_normals(
    model: tuple[float, ...], ui_se: float, ui_sp: float, intersection: float | None, direction: str
) -> tuple[dict[str, Any], float, str]:
    from scipy.special import log_ndtr, ndtri_exp

    mu0, sd0, mu1, sd1 = model
    if direction == "auto":
        direction = "<" if mu0 <= mu1 else ">"
    if intersection is None:
        intersection = (normal_crossings(*model) or [math.nan])[-1]
    # In the controls' standard deviations from the intersection, so that the scores' unit cannot matter.
    sign, ratio = sign_of(direction), sd1 / sd0
    z0, z1 = sign * (intersection - mu0) / sd0, sign * (intersection - mu1) / sd1
    tails = Tails(
        lambda x: log_ndtr(-z0 - x), lambda x: log_ndtr(z1 + x / ratio), lambda p: (ndtri_exp(p) - z1) * ratio
    )
    solution = solve(tails, 0.0, (-2 * ratio, 2.0), ui_se, ui_sp, direction)
    solution |= {name: intersection + solution[name] * sd0 for name in ("lower", "upper")}
    return solution | {"mu0": mu0, "sd0": sd0, "mu1": mu1, "sd1": sd1}, intersection, direction


def nlopt_ui(
    _: None, *, ui_se: float, ui_sp: float, mu0: float, sd0: float, mu1: float, sd1: float, intersection: float | None
) -> NormalInterval:
    return NormalInterval(**interval_fields(*solve_normals((mu0, sd0, mu1, sd1), ui_se, ui_sp, intersection, "auto")))
