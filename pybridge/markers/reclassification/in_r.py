"""Reclassification in Hmisc and psych."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.agreement.cohen_kappa.in_r import delta_method
from pybridge.inputs.risks import Moves, Paired
from pybridge.markers.reclassification.result import Reclassification
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields, expand, from_checked
from pybridge.parity.known import KnownDifference
from pybridge.r.programs import beside


def _arguments(data: Paired | Moves, **options: Any) -> Fields:
    if isinstance(data, Moves):
        ref, move = expand(data.counts.ravel(), np.tile([0, 1], 3), np.repeat([-1, 0, 1], 2))
        return {"ref": ref, "move": move, **options}
    ref, old, new = expand(data.freq, data.is_case, data.first, data.second)
    return {"ref": ref, "old": old, "new": new, **options}


def _labels(fields: Fields, data: Paired | Moves, options: Fields) -> Fields:
    absent = [
        f"table.{column}[{row}]" for column in ("estimate", "std_error") for row in ("excess_correct", "excess_share")
    ]
    cuts = {} if isinstance(options["cuts"], str) else {"cuts": options["cuts"]}
    return {"step": options["step"], "not_returned": absent, **cuts}


def _oracle(case: Case) -> dict[str, Any]:
    table = np.array([case.r["counts.controls"], [0, 0, 0], case.r["counts.cases"]]).T
    return {"table.std_error": [delta_method(table, np.eye(3))[1], *case.r["table.std_error"][1:]]}


_DIFFERENCES = (
    KnownDifference(
        "kappa-rounded-zero",
        "Where kappa's variance is zero, returns its rounding error.",
        "Zero.",
        ("table.std_error",),
        lambda case: case.once(_oracle)["table.std_error"][0] == 0,
    ),
)
COUNTERPART = Counterpart(
    beside(__file__, "reclassification.R", "Hmisc", "psych"),
    Reclassification,
    from_checked(_arguments),
    _labels,
    _DIFFERENCES,
    _oracle,
)
