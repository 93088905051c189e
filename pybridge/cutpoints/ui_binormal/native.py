"""The uncertain interval of normal distributions fitted to the scores, or to their transform."""

from __future__ import annotations

import math

from pybridge.cutpoints.counts import zone_counts
from pybridge.cutpoints.crossing import normal_fits
from pybridge.cutpoints.model_interval import interval_fields
from pybridge.cutpoints.nlopt_ui.native import solve_normals
from pybridge.cutpoints.ui_binormal import transform
from pybridge.cutpoints.ui_binormal.result import BinormalInterval
from pybridge.errors import InputError
from pybridge.inputs.tally import ScoreCounts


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
    solution, point, direction = solve_normals(model, ui_se, ui_sp, intersection, direction)
    if power is not None:
        point = transform.backward(point, power)
        solution |= {name: transform.backward(solution[name], power) for name in ("lower", "upper")}
    fields = interval_fields(solution, point, direction)
    return BinormalInterval(counts=zone_counts(counts, fields["zones"]), box_cox=power, **fields)
