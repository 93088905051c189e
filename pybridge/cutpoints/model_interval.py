"""The uncertain interval of two continuous distributions, by solving its two equations."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pybridge.cutpoints.counts import unorient
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.columns import Array

_ZOOM = np.linspace(0, 1, 145)
# Dense towards zero, where the interval of well-separated groups lies.
_SEARCH = np.concatenate([np.geomspace(1e-9, 0.02, 24), _ZOOM[3::3]])


class Tails(NamedTuple):
    """The tails that overlap, on a scale where cases are higher. Logarithms keep far tails from vanishing."""

    log_controls_above: Callable[[Any], Any]
    log_cases_below: Callable[[Any], Any]
    cases_quantile: Callable[[Any], Any]  # the inverse of log_cases_below


def last_root(function: Callable[[Array], Array], grid: Array) -> float:
    """The last point of the grid's span where the function is not negative; NaN if there is none."""
    for zoom in range(3):
        values = function(grid)
        holds = (values >= 0).nonzero()[0]
        if not len(holds):
            return float(grid[0]) if zoom else math.nan
        last = holds[-1]
        if last == len(grid) - 1:
            return float(grid[-1])
        start, width = grid[last], grid[last + 1] - grid[last]
        grid = start + width * _ZOOM
    share = values[last] / (values[last] - values[last + 1])
    return float(start + width * (share if 0 <= share <= 1 else 0))


def solve(
    tails: Tails, centre: float, box: tuple[float, float], ui_se: float, ui_sp: float, direction: str
) -> dict[str, Any]:
    """The widest interval inside the box whose sensitivity and specificity do not exceed their targets.

    Each lower bound allows one highest upper bound by the sensitivity target, which leaves one equation.
    """
    se_odds, sp_odds = ui_se / (1 - ui_se), ui_sp / (1 - ui_sp)
    cases_below, controls_above = tails.log_cases_below(centre), tails.log_controls_above(centre)

    def errors(depth: Any) -> tuple[Any, Any, Any, Any]:
        """FN, TN and FP, each as a share of its tail at the centre, and the upper bound."""
        lower = centre - depth
        fn = -np.expm1(tails.log_cases_below(lower) - cases_below)
        upper = np.fmin(tails.cases_quantile(np.minimum(cases_below + np.log1p(se_odds * fn), 0)), box[1])
        tn, fp = np.expm1(tails.log_controls_above(np.array([lower, upper])) - controls_above)
        return fn, tn, -fp, upper

    def slack(depths: Array) -> Array:
        _, tn, fp, _ = errors(depths)
        return sp_odds * fp / tn - 1

    depth = last_root(slack, (centre - box[0]) * _SEARCH) if box[0] < centre < box[1] else math.nan
    fn, tn, fp, high = errors(depth)
    tp = np.expm1(tails.log_cases_below(high) - cases_below)
    se, sp = float(tp / (tp + fn)), float(tn / (tn + fp))
    if math.isnan(se + sp):
        depth, high, status, message = math.nan, math.nan, -1, "No interval around the intersection meets the targets."
    elif max(ui_se - se, ui_sp - sp) > 1e-6:
        status = 1
        message = (
            f"The interval stops at the edge of its search range, with sensitivity {se:.3f} and specificity {sp:.3f}."
        )
    else:
        status, message = 0, "Both targets are met."
    lower, upper = unorient(centre - depth, float(high), direction)
    return {"lower": lower, "upper": upper, "ui_se": se, "ui_sp": sp, "status": status, "message": message}


def interval_fields(solution: dict[str, Any], intersection: float, direction: str) -> dict[str, Any]:
    """A solution on the real scale as the fields of a result."""
    crossing = () if intersection == intersection else ("The densities do not cross where they overlap.",)
    return solution | {
        "intersection": intersection,
        "direction": direction,
        "notes": crossing + ((solution["message"],) if solution["status"] else ()),
        "zones": Zones.around(solution["lower"], solution["upper"], direction, intersection),
    }
