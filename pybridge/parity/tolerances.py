"""How close the engines must be: as close as R's own algorithms allow."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.oracles.density import model

CLOSED_FORM = 1e-12
BINORMAL_CROSSING = 1e-10
NORMAL_OPTIMUM = 1e-5
GENERAL_OPTIMUM = 1e-4
ROUNDED_BY_R = 5e-4
REML = 5e-4
REML_F = 1e-3
FITTED = 1e-7

_COUNTS = ("counts.*", "n", "n_*", "*.n", "*_n", "*.controls", "*.cases", "*.df*", "df", "roll_length", "ranges.*")
_CELLS = ("tp", "fp", "tn", "fn", "*.tp", "*.fp", "*.tn", "*.fn")
_BOUNDS = ("lower", "upper", "*.lower", "*.upper", "*threshold", "threshold_upper", "thresholds", "neg", "pos")
_IN_SCORE_UNITS = ("intersection", "point", "points", "mean_*", "mu?", "sd?", "sem", "lower", "upper")
_OPTIMISED = {"nlopt_ui": NORMAL_OPTIMUM, "ui_binormal": NORMAL_OPTIMUM, "nlopt_ui_general": GENERAL_OPTIMUM}

# What an optimiser says about its own run means nothing to another one.
NOT_COMPARABLE = ("status", "message")


def matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def tolerance(case: Case, name: str, reference: Array) -> Any:
    """The largest difference from each reference value that still counts as equal."""
    size = np.abs(np.nan_to_num(reference, nan=0, posinf=0, neginf=0))
    function, options = case.job.name, case.options
    binormal = options.get("model") == "binormal"
    if matches(name, _COUNTS + _CELLS):
        return 0.0
    if function == "icc":
        return _icc(case, name, size)
    if function in ("compare_markers", "select_predictors"):
        return FITTED * np.maximum(size, 1)
    if function in _OPTIMISED:
        return _optimised(case, name, size)
    if matches(name, _BOUNDS) and not (function == "tg_roc" and binormal):
        return 0.0
    if name.startswith("chi_square."):
        return ROUNDED_BY_R + CLOSED_FORM * np.maximum(size, 1)
    if matches(name, _IN_SCORE_UNITS):
        level = BINORMAL_CROSSING if binormal and function != "tg_roc" else CLOSED_FORM
        return level * np.maximum(size, np.abs(case.job.data.scores[[0, -1]]).max())
    return CLOSED_FORM * np.maximum(size, 1)


def _icc(case: Case, name: str, size: Array) -> Any:
    reml = case.options["method"] == "reml"
    if name.startswith("variances."):
        return (REML_F if reml else CLOSED_FORM) * size.sum()
    return ((REML_F if name == "table.f" else REML) if reml else CLOSED_FORM) * np.maximum(size, 1)


def _optimised(case: Case, name: str, size: Array) -> Any:
    level = _OPTIMISED[case.job.name]
    if name in ("ui_se", "ui_sp", "box_cox"):
        return level
    # One standard deviation, in a form that every distribution has.
    unit = max(np.ptp(distribution.ppf([0.1587, 0.8413])) / 2 for distribution in case.once(model))
    if "box_cox" in case.ours and name in ("lower", "upper", "intersection"):
        unit = unit * size ** (1 - case.ours["box_cox"][0])  # the slope of the way back
    if name in ("lower", "upper") or case.job.name == "nlopt_ui_general":
        return level * unit + CLOSED_FORM * size
    if case.options.get("box_cox") is True:  # R's power comes from an optimiser too
        return level * np.maximum(size, unit)
    return (BINORMAL_CROSSING if name == "intersection" else CLOSED_FORM) * np.maximum(size, unit)
