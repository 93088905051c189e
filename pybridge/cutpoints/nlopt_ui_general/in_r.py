"""`nlopt.ui.general` in R, and where it is wrong."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from pybridge.core.job import Job
from pybridge.cutpoints.differences import OPTIMISER_MISSED
from pybridge.cutpoints.in_r import OPTIMISERS_OWN, SOURCES, around, optimised
from pybridge.cutpoints.nlopt_ui_general.result import GeneralInterval
from pybridge.cutpoints.oracles import models
from pybridge.errors import InputError
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.given import given
from pybridge.parity.known import KnownDifference
from pybridge.r.programs import beside

GENERAL_OPTIMUM = 1e-4


def _arguments(job: Job[Any]) -> Fields:
    """R takes parameters by name. Those of a SciPy distribution have to be translated."""
    arguments, controls, cases = given(job), job.options["controls"], job.options["cases"]
    first, second = controls.in_r(), cases.in_r()
    if first is None or second is None or first[0] != second[0]:
        raise InputError(f"R needs two distributions of one of its own families, not {controls} and {cases}.")
    for name, (_, translated) in (("parameters_d0", first), ("parameters_d1", second)):
        own = arguments.get(name)
        named = dict(zip(translated, own, strict=True)) if isinstance(own, Sequence) else translated
        arguments[name] = dict(own) if isinstance(own, Mapping) else named
    return arguments | {"distribution": first[0]}


def _rough(case: Case) -> Fields:
    """R's intersection, if it is within its root finder's tolerance."""
    right = case.once(models.model_interval)["intersection"]
    return (
        {"intersection": case.r["intersection"][0]}
        if case.r and abs(case.r["intersection"][0] - right) < 2**-13
        else {}
    )


def _cases_lower(case: Case) -> bool:
    controls, cases = case.once(models.model)
    return bool(controls.median() > cases.median())


_DIFFERENCES = (
    OPTIMISER_MISSED,
    KnownDifference(
        "general-rough-intersection",
        "Finds the intersection to about four decimals whatever the unit, too roughly for narrow distributions.",
        "Finds it to full precision.",
        ("lower", "upper", "intersection"),
        lambda case: case.options["intersection"] is None and case.once(models.model)[0].std() < 0.5,
        assumes=_rough,
    ),
    KnownDifference(
        "general-cases-lower",
        "Gives a meaningless interval when cases score lower.",
        "Mirrors the scale.",
        ("lower", "upper", "ui_se", "ui_sp", "direction", "intersection"),
        _cases_lower,
        predicts=models.where_r_stopped,
    ),
)
COUNTERPART = Counterpart(
    beside(__file__, "nlopt_ui_general.R", "UncertainInterval"),
    GeneralInterval,
    _arguments,
    around,
    _DIFFERENCES,
    models.model_interval,
    partial(optimised, level=GENERAL_OPTIMUM),
    OPTIMISERS_OWN,
    sources=SOURCES,
)
