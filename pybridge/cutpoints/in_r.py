"""What the R counterparts of cut-point methods share: their input and their tolerances."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.core.job import Job
from pybridge.cutpoints.oracles import models
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields
from pybridge.parity.given import check_matrix, given
from pybridge.parity.tolerances import CLOSED_FORM, closed_form, matches
from pybridge.r.programs import COMPLETE_SAMPLE, SHARES, Program, beside

BINORMAL_CROSSING = 1e-10
NORMAL_OPTIMUM = 1e-5

_EXACT = (
    "tp",
    "fp",
    "tn",
    "fn",
    "roll_length",
    "ranges.*",
    "lower",
    "upper",
    "*.lower",
    "*.upper",
    "neg",
    "pos",
    "*threshold",
    "threshold_upper",
    "thresholds",
)
_IN_SCORE_UNITS = ("intersection", "point", "points", "mean_*", "sem")


THREE_WAY = beside(__file__, "three_way.R")
INDICES = beside(__file__, "quality_indices.R", calls=(SHARES,))
SOURCES = {"n": "base R", "n_*": "base R", "*": "UncertainInterval"}
COUNTED = {"counts.*": "base R", **SOURCES}  # for a function that returns bounds and no table


def program(module_file: str, name: str, *packages: str, calls: tuple[Program, ...] = (THREE_WAY,)) -> Program:
    """One that makes a sample of the user's columns, and calls UncertainInterval."""
    return beside(module_file, name, "UncertainInterval", *packages, calls=(COMPLETE_SAMPLE, *calls))


def paired_rows(job: Job[Any]) -> Fields:
    """For a function that sets every case beside every control."""
    check_matrix("quality.threshold", job.data.n0 * job.data.n1)
    return rows(job)


def rows(job: Job[Any]) -> Fields:
    return given(job, "ref", "test", "freq")


def around(fields: Fields, data: Any, options: Fields) -> Fields:
    return {"zones": Zones.around(fields["lower"], fields["upper"], fields["direction"], fields["intersection"])}


def in_score_units(case: Case, size: Array, level: float = CLOSED_FORM) -> Any:
    return level * np.maximum(size, np.abs(case.job.data.scores[[0, -1]]).max())


def observed(case: Case, name: str, size: Array) -> Any:
    """The tolerance of a method whose bounds are observed scores."""
    if matches(name, _EXACT):
        return 0.0
    if matches(name, _IN_SCORE_UNITS):
        return in_score_units(case, size, BINORMAL_CROSSING if case.options.get("model") == "binormal" else CLOSED_FORM)
    return closed_form(case, name, size)


def optimised(case: Case, name: str, size: Array, level: float = NORMAL_OPTIMUM) -> Any:
    """The tolerance of bounds that R finds with an optimiser, in standard deviations."""
    if name in ("ui_se", "ui_sp", "box_cox"):
        return level
    # One standard deviation, in a form that every distribution has.
    unit = max(np.ptp(distribution.ppf([0.1587, 0.8413])) / 2 for distribution in case.once(models.model))
    if (power := models.power(case)) is not None and name in ("lower", "upper", "intersection"):
        unit = unit * size ** (1 - power)  # the slope of the way back
    if name in ("lower", "upper") or "controls" in case.options:
        return level * unit + CLOSED_FORM * size
    if case.options.get("box_cox") is True:  # R's power comes from an optimiser too
        return level * np.maximum(size, unit)
    return (BINORMAL_CROSSING if name == "intersection" else CLOSED_FORM) * np.maximum(size, unit)


OPTIMISERS_OWN = dict.fromkeys(("status", "message"), "each optimiser's own")
