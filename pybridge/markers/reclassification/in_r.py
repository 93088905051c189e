"""Reclassification in Hmisc and psych."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pybridge.core.job import Job
from pybridge.markers.reclassification.result import RISK_INDEX, Reclassification
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.given import given
from pybridge.r.programs import COMPLETE_SAMPLE, beside


def _arguments(job: Job[Any]) -> Fields:
    arguments = given(job, "ref", "old", "new", "freq")
    if (table := arguments.get("table")) is not None:
        moves, classes = (getattr(table, axis, None) for axis in ("index", "columns"))
        arguments["table"] = np.asarray(table, float)
        arguments["moves"] = None if moves is None or callable(moves) else list(map(str, moves))
        arguments["classes"] = None if classes is None else list(map(str, classes))
    return arguments


def _unused(fields: Fields, *_: Any) -> Fields:
    """What this form of a move has no use for, and R therefore leaves out."""
    unused: Fields = {name: None for name in ("cuts", "step") if fields[name] is math.nan}
    return unused | (
        {f"categories_{name}": {RISK_INDEX: []} for name in ("controls", "cases")} if "cuts" in unused else {}
    )


COUNTERPART = Counterpart(
    beside(__file__, "reclassification.R", "Hmisc", "psych", calls=(COMPLETE_SAMPLE,)),
    Reclassification,
    _arguments,
    _unused,
    sources={
        "kappa": "psych",
        **dict.fromkeys(("nri*", "idi"), "Hmisc"),
        **dict.fromkeys(("table.estimate", "table.std_error"), "Hmisc and psych"),
        "*": "base R",
    },
)
