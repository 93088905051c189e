"""`get.intersection` in R, and where it is wrong."""

from __future__ import annotations

from typing import Any

from pybridge.cutpoints.differences import CANCELLATION, COARSE_GRID, KERNEL_ORDER, uses_kernel
from pybridge.cutpoints.get_intersection.result import Intersection
from pybridge.cutpoints.in_r import SOURCES, observed, program, rows
from pybridge.cutpoints.oracles import density
from pybridge.cutpoints.oracles.density import centre, is_coarse
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart
from pybridge.parity.known import KnownDifference


def _oracle(case: Case) -> dict[str, Any]:
    points = case.once(density.crossings)
    if case.options["model"] != "binormal" and is_coarse(case):
        points = [*case.ours["points"][:-1], *points]  # lesser crossings are only as fine as the native grid
    return {"point": case.once(centre), "points": points}


_DIFFERENCES = (
    KERNEL_ORDER,
    COARSE_GRID,
    CANCELLATION,
    KnownDifference(
        "kernel-noise",
        "Reports rounding noise in long tails and gaps as crossings.",
        "Reports the real crossings.",
        ("point", "points"),
        lambda case: uses_kernel(case) and density.has_noise(case),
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
