"""What the R counterparts of cut-point methods share: their input and their tolerances."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.cutpoints.oracles import density
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.columns import Array
from pybridge.inputs.sample import Sample
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields, check_matrix, expand
from pybridge.parity.tolerances import CLOSED_FORM, closed_form, matches
from pybridge.r.session import Program, beside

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


def program(module_file: str, name: str, *packages: str) -> Program:
    return beside(module_file, name, "UncertainInterval", *packages)


def rows(sample: Sample, **options: Any) -> Fields:
    ref, test = expand(sample.rows.freq, sample.is_case, sample.row_scores)
    if sample.is_integer() and np.abs(sample.scores).max() < 10_000:
        test = test.astype(np.int32)  # R tabulates integers several times faster, and these cannot overflow
    return {"ref": ref, "test": test, **options}


def with_kernel(sample: Sample, *, bw: float | str, **options: Any) -> Fields:
    return rows(sample, bw=None if bw == "nrd0" else bw, **options)


def without_alpha(sample: Sample, *, alpha: float, **options: Any) -> Fields:
    check_matrix("quality.threshold", sample.n0 * sample.n1)
    return rows(sample, **options)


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
    unit = max(np.ptp(distribution.ppf([0.1587, 0.8413])) / 2 for distribution in case.once(density.model))
    if "box_cox" in case.ours and name in ("lower", "upper", "intersection"):
        unit = unit * size ** (1 - case.ours["box_cox"][0])  # the slope of the way back
    if name in ("lower", "upper") or "controls" in case.options:
        return level * unit + CLOSED_FORM * size
    if case.options.get("box_cox") is True:  # R's power comes from an optimiser too
        return level * np.maximum(size, unit)
    return (BINORMAL_CROSSING if name == "intersection" else CLOSED_FORM) * np.maximum(size, unit)


OPTIMISERS_OWN = ("status", "message")  # what one optimiser says about its run means nothing to another
