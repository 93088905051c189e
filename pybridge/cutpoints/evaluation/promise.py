"""What a rule's `origin` says that it would do."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pybridge.core.table import CLASSES, ESTIMATE, Table
from pybridge.cutpoints.figures import FIGURES, VALIDATED, fractions, limits
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.columns import Array

_IN_SAMPLE_ALPHA = 0.005  # a sample flatters the rule that it chose, so limits at 95% cover only 90%


class Promise(NamedTuple):
    basis: str | None = None
    figures: Array = np.full((len(ESTIMATE), len(FIGURES)), np.nan)
    prevalence: float = math.nan
    youden_threshold: float | None = None
    guaranteed: Mapping[str, float] = {}


def recorded(validated: Table, youden_threshold: float) -> dict[str, Any]:
    """The entries that `analyze` adds to a rule's origin."""
    figures = {
        name: {column: None if math.isnan(x := float(validated[column][row])) else x for column in ESTIMATE}
        for row, name in enumerate(VALIDATED)
    }
    return {"validated": figures, "youden_threshold": youden_threshold}


def promise_of(origin: Mapping[str, Any], zones: Zones) -> Promise:
    """An origin is free-form, so one that holds something else under these names promises nothing."""
    try:
        people = np.array([origin["counts"][name] for name in CLASSES], float).reshape(2, 3)
        hits, among = fractions(people)
        figures = np.array([hits / among, *limits(hits / among, among, zones, _IN_SAMPLE_ALPHA)])
        if validated := origin.get("validated"):
            figures[:] = np.nan
            figures[:, : len(VALIDATED)] = [[validated[name][column] for name in VALIDATED] for column in ESTIMATE]
        guaranteed = {}
        if origin.get("method") == "two_cutoffs":
            shares = (1 - float(origin["options"][name]) for name in ("sensitivity", "specificity"))
            guaranteed = dict(zip(("cases_missed", "controls_flagged"), shares, strict=True))
        return Promise(
            "cross-validated" if validated else "in-sample",
            figures,
            float(people[1].sum() / people.sum()),
            float(origin["youden_threshold"]) if "youden_threshold" in origin else None,
            guaranteed,
        )
    except KeyError, TypeError, ValueError:
        return Promise()
