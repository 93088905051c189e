"""The uncertain interval of two normal distributions, given or fitted."""

from __future__ import annotations

import math
from typing import Any

from scipy.special import log_ndtr, ndtri_exp

from pybridge.errors import InputError
from pybridge.inputs.tally import ScoreCounts
from pybridge.native import box_cox as transform
from pybridge.native.counts import sign_of, zone_counts
from pybridge.native.intersection import normal_crossings, normal_fits
from pybridge.native.model_interval import Tails, interval_fields, solve
from pybridge.results.intervals import BinormalInterval, NormalInterval


def _solve_normals(
    model: tuple[float, ...], ui_se: float, ui_sp: float, intersection: float | None, direction: str
) -> tuple[dict[str, Any], float, str]:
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
    return NormalInterval(**interval_fields(*_solve_normals((mu0, sd0, mu1, sd1), ui_se, ui_sp, intersection, "auto")))


def ui_binormal(
    counts: ScoreCounts,
    *,
    ui_se: float,
    ui_sp: float,
    intersection: float | None,
    box_cox: bool | float,
    direction: str = "auto",
) -> BinormalInterval:
    power = transform.estimate_power(counts) if box_cox is True else None if box_cox is False else box_cox
    modelled = counts
    if power is not None:
        modelled = ScoreCounts(
            transform.forward(counts.scores, power), counts.controls, counts.cases, counts.n0, counts.n1
        )
        intersection = None if intersection is None else float(transform.forward(intersection, power))
    model = normal_fits(modelled)
    if not (0 < model[1] < math.inf and 0 < model[3] < math.inf):
        raise InputError("The scores of a class have no usable spread. With box_cox, rescale them to be near 1.")
    solution, point, direction = _solve_normals(model, ui_se, ui_sp, intersection, direction)
    if power is not None:
        point = transform.backward(point, power)
        solution |= {name: transform.backward(solution[name], power) for name in ("lower", "upper")}
    fields = interval_fields(solution, point, direction)
    return BinormalInterval(counts=zone_counts(counts, fields["_zones"]), box_cox=power, **fields)
