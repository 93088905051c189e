"""`get.intersection` in R, and where it is wrong."""

from __future__ import annotations

import numpy as np

from pybridge.cutpoints.differences import CANCELLATION, COARSE_GRID, cancelled, uses_kernel
from pybridge.cutpoints.get_intersection.result import Intersection
from pybridge.cutpoints.in_r import SOURCES, observed, program, rows
from pybridge.cutpoints.oracles import crossings
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.known import KnownDifference


def _oracle(case: Case) -> Fields:
    only_the_densest = uses_kernel(case) and crossings.is_coarse(case)
    return {
        "point": case.once(crossings.centre),
        "points": None if only_the_densest else case.once(crossings.crossings),
    }


def _with_noise(case: Case) -> Fields:
    """R's points, if they are the real crossings of its grid, the densest last, and some noise."""
    points, real = case.r["points"], case.once(crossings.on_grid)
    near = np.abs(np.subtract.outer(real, points)).min(axis=1, initial=np.inf) <= np.ptp(crossings.grid(case)) / 2047
    possible = crossings.among(case, points, crossings.possible_in_r(case)) and near.all()
    return {"points": points, "point": np.append(np.nan, points)[-1]} if possible else {}


def _cancelled(case: Case) -> Fields:
    """The other root is as inexact as the difference of the variances, and has no density to speak of."""
    point = cancelled(case, "point")
    return point and point | {"points": [*case.r["points"][:-1][:1], point["point"]]}


_DIFFERENCES = (
    COARSE_GRID._replace(predicts=_with_noise),
    CANCELLATION._replace(assumes=None, predicts=_cancelled),
    KnownDifference(
        "kernel-noise",
        "Reports rounding noise in long tails and gaps as crossings.",
        "Reports the real crossings.",
        ("point", "points"),
        lambda case: uses_kernel(case) and crossings.has_noise(case),
        predicts=_with_noise,
    ),
)
COUNTERPART = Counterpart(
    program(__file__, "get_intersection.R", calls=()),
    Intersection,
    rows,
    None,
    _DIFFERENCES,
    _oracle,
    observed,
    sources=SOURCES,
)
