"""Faults of UncertainInterval that several of its functions share."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from pybridge.cutpoints.oracles import crossings, cuts, models
from pybridge.cutpoints.oracles.sample import classes
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields
from pybridge.parity.known import KnownDifference


def direction_by(average: Callable[[Case, Array], Any] = lambda case, scores: scores.mean()) -> KnownDifference:
    def in_r(case: Case) -> dict[str, str]:
        controls, cases = (average(case, scores) for scores in classes(case))
        return {"direction": "<" if controls <= cases else ">"}

    return KnownDifference(
        "direction-by-means",
        "Takes the direction from the means (pROC: the medians), so one outlier can give an AUC of 0.2 for 0.8.",
        "Takes the direction in which the AUC is at least one half.",
        ("*",),
        lambda case: (
            case.options.get("direction", "auto") == "auto" and in_r(case)["direction"] != case.once(cuts.direction)
        ),
        assumes=in_r,
        deliberate=True,
    )


def overflowed(case: Case) -> bool:
    return any("integer overflow" in text for text in (*case.remarks, case.error))


def tied_youden(case: Case) -> bool:
    return len(case.once(cuts.youden)["thresholds"]) > 1


def uses_kernel(case: Case) -> bool:
    return case.options.get("intersection") is None and case.options.get("model") != "binormal"


def youden_cut(case: Case, name: str) -> Fields:
    """R's choice among tied cuts, which the oracle takes only if it is one of them."""
    return {"youden_cut": case.r[name][0]} if case.r else {}


def lost_to_overflow(case: Case, right: Fields, *names: str) -> Fields:
    return {name: np.where(np.isnan(case.r[name]), np.nan, np.array(right[name], float)) for name in names}


def centre_faults(failure: str | None = None, rounded: bool = False) -> tuple[KnownDifference, ...]:
    """Those of a function that builds on the main crossing of two kernel densities, or on the score nearest to it."""

    def in_r(case: Case) -> Fields:
        possible = np.rint(crossings.possible_in_r(case)) if rounded else crossings.possible_in_r(case)
        if case.r and crossings.among(case, case.r["intersection"], possible):
            return {"intersection": case.r["intersection"][0]}
        return {"intersection": (case.once(crossings.on_grid) or [math.nan])[-1]}

    def moved(case: Case) -> bool:
        right = np.rint(case.once(crossings.centre)) if rounded else case.once(crossings.centre)
        return not (case.r and crossings.among(case, case.r["intersection"], [right]))

    noise = KnownDifference(
        "kernel-noise-centre",
        "Can centre its interval on rounding noise in a long tail or a gap.",
        "Centres it on the densest real crossing.",
        ("*",),
        lambda case: uses_kernel(case) and crossings.has_noise(case) and moved(case),
        failure,
        in_r,
    )
    return COARSE_GRID._replace(failure=failure, assumes=in_r), noise


def _cancellation(case: Case) -> float:
    """How far the textbook formula can move the crossing of two normal densities; zero if not measurably."""
    if case.options.get("intersection") is not None or case.options.get("model", "binormal") != "binormal":
        return 0.0
    controls, cases = case.once(models.model)
    gap = abs(controls.std() / cases.std() - 1)
    size = abs(controls.mean()) + abs(cases.mean()) + controls.std()
    return float(2e-15 * size / max(gap, 2e-16)) if gap < 1e-4 else 0.0


def cancelled(case: Case, name: str = "intersection") -> Fields:
    """R's crossing, if it is no further off than that."""
    right = crossings.normal_crossings(*(x for distribution in case.once(models.model) for x in distribution.args))
    near = case.r and right and abs(models.transformed(case, case.r[name][0]) - right[-1]) <= _cancellation(case)
    return {name: case.r[name][0]} if near else {}


def _optimiser_missed(case: Case) -> bool:
    """Whether R's own bounds fail the equations that it set out to solve."""
    if case.error:
        return True
    reached = models.indices_between(case, *(case.r[name][0] for name in ("lower", "intersection", "upper")))
    return any(
        not (abs(value - case.options[name]) < 1e-7 and abs(value - case.r[name][0]) < 1e-7)
        for name, value in reached.items()
    )


DIRECTION = direction_by()
AUC_OVERFLOW = KnownDifference(
    "auc-overflow",
    "Gives an NA AUC, or fails, where the number of pairs passes 2^31.",
    "The right AUC.",
    ("auc", "intervals.ui_c", "intervals.mci_c", "candidates.*", "lower", "upper", "counts.*"),
    overflowed,
)
COARSE_GRID = KnownDifference(
    "kernel-coarse-grid",
    "Keeps its 2,048 points when an outlier spreads them wider than the bandwidth.",
    "Refines the grid, and solves for the main crossing.",
    ("*",),
    lambda case: uses_kernel(case) and crossings.is_coarse(case),
)
CANCELLATION = KnownDifference(
    "binormal-cancellation",
    "Loses digits of the crossing when the standard deviations are nearly equal (5.0 for 4.8).",
    "Uses a form of the roots that does not cancel.",
    ("*",),
    _cancellation,
    assumes=cancelled,
)
OPTIMISER_MISSED = KnownDifference(
    "optimiser-missed",
    "For large units, far-apart means and some ordinary models, reports bounds that miss the targets.",
    "Solves the equations in standard units and logarithms.",
    ("lower", "upper", "ui_se", "ui_sp", "counts.*"),
    _optimiser_missed,
    "x0 contains NA|at least one element in x0",
    predicts=models.where_r_stopped,
)
