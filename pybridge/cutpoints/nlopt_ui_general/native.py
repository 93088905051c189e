"""The uncertain interval of any two continuous distributions."""

from __future__ import annotations

import math

import numpy as np

from pybridge.cutpoints.counts import sign_of
from pybridge.cutpoints.model_interval import Tails, interval_fields, last_root, solve
from pybridge.cutpoints.nlopt_ui_general.result import GeneralInterval
from pybridge.inputs.distributions import Distribution

_QUANTILES = np.array([0.001, 0.5, 0.999])
_GRID = np.linspace(0, 1, 257)


def nlopt_ui_general(
    _: None,
    *,
    ui_se: float,
    ui_sp: float,
    controls: Distribution,
    cases: Distribution,
    overlap_interval: tuple[float, ...] | None,
    intersection: float | None,
) -> GeneralInterval:
    spread0, spread1 = controls("ppf", _QUANTILES), cases("ppf", _QUANTILES)
    direction = "<" if spread0[1] <= spread1[1] else ">"
    sign = sign_of(direction)
    low, high = (spread0, spread1) if direction == "<" else (spread1, spread0)
    # Where the groups are so far apart that their outer quantiles miss the crossing, search their whole range.
    whole = (min(low[0], high[0]), max(low[2], high[2]))
    for span in [overlap_interval] if overlap_interval else [(high[0], low[2]), whole]:
        point = _crossing(controls, cases, span) if intersection is None else intersection
        if span[0] < point < span[1]:
            break
    rising = direction == "<"
    tails = Tails(
        lambda x: np.log(controls("sf" if rising else "cdf", sign * x)),
        lambda x: np.log(cases("cdf" if rising else "sf", sign * x)),
        lambda p: sign * cases("ppf" if rising else "isf", np.exp(p)),
    )
    start, end = sorted(sign * float(edge) for edge in span)
    solution = solve(tails, sign * point, (start, end), ui_se, ui_sp, direction)
    return GeneralInterval(**interval_fields(solution, point, direction))


def _crossing(controls: Distribution, cases: Distribution, span: tuple[float, ...]) -> float:
    """The densest crossing within the span."""
    grid = span[0] + (span[1] - span[0]) * _GRID
    height = controls("logpdf", grid)
    lead = cases("logpdf", grid) - height
    clear = np.flatnonzero(np.abs(lead) > 1e-13)
    changes = np.flatnonzero((lead[clear[1:]] > 0) != (lead[clear[:-1]] > 0))
    if not len(changes):
        return math.nan
    change = changes[(height[clear[changes]] + height[clear[changes + 1]]).argmax()]
    left, right = clear[change], clear[change + 1]
    side = np.sign(lead[left])
    return last_root(
        lambda x: side * (cases("logpdf", x) - controls("logpdf", x)), grid[left] + (grid[right] - grid[left]) * _GRID
    )
