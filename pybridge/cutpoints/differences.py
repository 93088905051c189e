"""Faults of UncertainInterval that several of its functions share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from pybridge.cutpoints.oracles import cuts, density
from pybridge.cutpoints.oracles.sample import classes
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.known import KnownDifference


def misled_direction(case: Case, average: Callable[[Array], Any] = np.mean) -> bool:
    if case.options.get("direction", "auto") != "auto":
        return False
    controls, cases = map(average, classes(case))
    return ("<" if controls <= cases else ">") != case.once(cuts.direction)


def overflowed(case: Case) -> bool:
    return any("integer overflow" in text for text in (*case.remarks, case.error))


def tied_youden(case: Case) -> bool:
    return len(case.once(cuts.youden)["thresholds"]) > 1


def uses_kernel(case: Case) -> bool:
    return case.options.get("intersection") is None and case.options.get("model") != "binormal"


def _nearly_equal_sds(case: Case) -> bool:
    if case.options.get("intersection") is not None or case.options.get("model", "binormal") != "binormal":
        return False
    controls, cases = case.once(density.model)
    return bool(abs(controls.std() / cases.std() - 1) < 1e-4)


def _optimiser_missed(case: Case) -> bool:
    """Whether R's own bounds fail the equations that it set out to solve."""
    if case.error:
        return True
    reached = density.indices_between(case, *(case.r[name][0] for name in ("lower", "intersection", "upper")))
    return any(
        not (abs(value - case.options[name]) < 1e-7 and abs(value - case.r[name][0]) < 1e-7)
        for name, value in reached.items()
    )


def order_may_differ(case: Case) -> bool:
    controls, cases = classes(case)
    return uses_kernel(case) and bool(controls.mean() > cases.mean()) and len(case.once(density.crossings)) > 1


def centre_faults(centre: Callable[[Case], float] = density.centre) -> tuple[KnownDifference, ...]:
    """Those of a function that builds on the main crossing of two kernel densities."""

    def moved(case: Case) -> bool:
        returned = case.r.get("intersection", [np.nan])[0]
        return not abs(returned - case.once(centre)) <= 1e-12 * np.abs(case.job.data.scores).max()

    noise = KnownDifference(
        "kernel-noise-centre",
        "Can centre its interval on rounding noise in a long tail or a gap.",
        "Centres it on the densest real crossing.",
        ("*",),
        lambda case: uses_kernel(case) and moved(case) and density.has_noise(case),
        ".",
    )
    return noise, KERNEL_ORDER._replace(applies=lambda case: order_may_differ(case) and moved(case)), COARSE_GRID


DIRECTION = KnownDifference(
    "direction-by-means",
    "Takes the direction from the means (pROC: the medians), so one outlier can give an AUC of 0.2 for 0.8.",
    "Takes the direction in which the AUC is at least one half.",
    ("*",),
    misled_direction,
    ".",
)
AUC_OVERFLOW = KnownDifference(
    "auc-overflow",
    "Gives an NA AUC, or fails, where the number of pairs passes 2^31.",
    "The right AUC.",
    ("auc", "intervals.ui_c", "intervals.mci_c", "candidates.*", "lower", "upper", "counts.*"),
    overflowed,
    "missing value|invalid 'row.names'",
)
KERNEL_ORDER = KnownDifference(
    "kernel-order",
    "Ranks crossings of nearly equal density from the left, so mirrored data can get another main one.",
    "Ranks them from the controls' side, which is R's order when cases score higher.",
    ("*",),
    lambda case: order_may_differ(case) and not density.has_noise(case),
    ".",
)
COARSE_GRID = KnownDifference(
    "kernel-coarse-grid",
    "Keeps its 2,048 points when an outlier spreads them wider than the bandwidth.",
    "Refines the grid, and solves for the main crossing.",
    ("*",),
    lambda case: uses_kernel(case) and density.is_coarse(case),
    ".",
)
CANCELLATION = KnownDifference(
    "binormal-cancellation",
    "Loses digits of the crossing when the standard deviations are nearly equal (5.0 for 4.8).",
    "Uses a form of the roots that does not cancel.",
    ("*",),
    _nearly_equal_sds,
    ".",
)
OPTIMISER_MISSED = KnownDifference(
    "optimiser-missed",
    "For large units, far-apart means and some ordinary models, reports bounds that miss the targets.",
    "Solves the equations in standard units and logarithms.",
    ("lower", "upper", "ui_se", "ui_sp", "counts.*"),
    _optimiser_missed,
    "x0|NA|nloptr|opposite sign|lower < upper",
)
