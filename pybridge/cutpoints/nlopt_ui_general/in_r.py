"""`nlopt.ui.general` in R, and where it is wrong."""

from __future__ import annotations

from functools import partial
from typing import Any

from pybridge.cutpoints.differences import OPTIMISER_MISSED
from pybridge.cutpoints.in_r import OPTIMISERS_OWN, around, optimised, program
from pybridge.cutpoints.nlopt_ui_general.result import GeneralInterval
from pybridge.cutpoints.oracles import density
from pybridge.errors import InputError
from pybridge.inputs.distributions import Distribution
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.known import KnownDifference

GENERAL_OPTIMUM = 1e-4


def _arguments(_: None, *, controls: Distribution, cases: Distribution, **options: Any) -> Fields:
    first, second = controls.in_r(), cases.in_r()
    if first is None or second is None or first[0] != second[0]:
        raise InputError(f"R needs two distributions of one of its own families, not {controls} and {cases}.")
    return {"distribution": first[0], "parameters_d0": first[1], "parameters_d1": second[1], **options}


def _cases_lower(case: Case) -> bool:
    controls, cases = case.once(density.model)
    return bool(controls.median() > cases.median())


_DIFFERENCES = (
    OPTIMISER_MISSED,
    KnownDifference(
        "general-rough-intersection",
        "Finds the intersection to about four decimals whatever the unit, too roughly for narrow distributions.",
        "Finds it to full precision.",
        ("lower", "upper", "intersection"),
        lambda case: case.options["intersection"] is None and case.once(density.model)[0].std() < 0.5,
    ),
    KnownDifference(
        "general-cases-lower",
        "Gives a meaningless interval when cases score lower.",
        "Mirrors the scale.",
        ("lower", "upper", "ui_se", "ui_sp", "direction", "intersection"),
        _cases_lower,
        ".",
    ),
)
COUNTERPART = Counterpart(
    program(__file__, "nlopt_ui_general.R"),
    GeneralInterval,
    _arguments,
    around,
    _DIFFERENCES,
    density.model_interval,
    partial(optimised, level=GENERAL_OPTIMUM),
    OPTIMISERS_OWN,
)
