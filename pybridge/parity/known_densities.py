"""Where UncertainInterval is wrong about the crossing of two densities, and the models around it."""

from __future__ import annotations

import numpy as np

from pybridge.parity.case import Case
from pybridge.parity.known import KnownDifference
from pybridge.parity.oracles import density, intervals

_KERNEL_USERS = ("get_intersection", "quality_threshold_uncertain", "ui_nonpar", "ui_ordinal")


_MODELS = ("nlopt_ui", "ui_binormal", "nlopt_ui_general")


def _uses_kernel(case: Case) -> bool:
    return case.options.get("intersection") is None and case.options.get("model") != "binormal"


def _main_crossing_differs(case: Case) -> bool:
    """Whether the rest of R's result hangs on another intersection than the real one."""
    point = case.once(intervals.ordinal_anchor if case.job.name == "ui_ordinal" else density.centre)
    returned = case.r.get("intersection", [np.nan])[0]
    return not abs(returned - point) <= 1e-12 * np.abs(case.job.data.scores).max()


def _order_differs(case: Case) -> bool:
    if (
        not _uses_kernel(case)
        or case.classes[0].mean() <= case.classes[1].mean()
        or len(case.once(density.crossings)) < 2
    ):
        return False
    return not density.has_noise(case) if case.job.name == "get_intersection" else _main_crossing_differs(case)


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


def _cases_lower(case: Case) -> bool:
    controls, cases = case.once(density.model)
    return bool(controls.median() > cases.median())


DIFFERENCES = (
    KnownDifference(
        "kernel-noise",
        ("get_intersection",),
        "Reports rounding noise in long tails and gaps as crossings.",
        "Reports the real crossings.",
        ("point", "points"),
        lambda case: _uses_kernel(case) and density.has_noise(case),
    ),
    KnownDifference(
        "kernel-noise-centre",
        _KERNEL_USERS[1:],
        "Can centre its interval on such a false crossing.",
        "Centres it on the densest real one.",
        ("*",),
        lambda case: _uses_kernel(case) and _main_crossing_differs(case) and density.has_noise(case),
        ".",
    ),
    KnownDifference(
        "kernel-order",
        _KERNEL_USERS,
        "Ranks crossings of nearly equal density from the left, so mirrored data can get another main one.",
        "Ranks them from the controls' side, which is R's order when cases score higher.",
        ("*",),
        _order_differs,
        ".",
    ),
    KnownDifference(
        "kernel-coarse-grid",
        _KERNEL_USERS,
        "Keeps its 2,048 points when an outlier spreads them wider than the bandwidth.",
        "Refines the grid, and solves for the main crossing.",
        ("*",),
        lambda case: _uses_kernel(case) and density.is_coarse(case),
        ".",
    ),
    KnownDifference(
        "binormal-cancellation",
        ("get_intersection", "quality_threshold_uncertain", "nlopt_ui", "ui_binormal"),
        "Loses digits of the crossing when the standard deviations are nearly equal (5.0 for 4.8).",
        "Uses a form of the roots that does not cancel.",
        ("*",),
        _nearly_equal_sds,
        ".",
    ),
    KnownDifference(
        "optimiser-missed",
        _MODELS,
        "For large units, far-apart means and some ordinary models, reports bounds that miss the targets.",
        "Solves the equations in standard units and logarithms.",
        ("lower", "upper", "ui_se", "ui_sp"),
        _optimiser_missed,
        "x0|NA|nloptr|opposite sign|lower < upper",
    ),
    KnownDifference(
        "general-rough-intersection",
        ("nlopt_ui_general",),
        "Finds the intersection to about four decimals whatever the unit, too roughly for narrow distributions.",
        "Finds it to full precision.",
        ("lower", "upper", "intersection"),
        lambda case: case.options["intersection"] is None and case.once(density.model)[0].std() < 0.5,
    ),
    KnownDifference(
        "general-cases-lower",
        ("nlopt_ui_general",),
        "Gives a meaningless interval when cases score lower.",
        "Mirrors the scale.",
        ("lower", "upper", "ui_se", "ui_sp", "direction", "intersection"),
        _cases_lower,
        ".",
    ),
)
