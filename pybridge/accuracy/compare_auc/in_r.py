"""`pROC::roc.test`, where it is wrong, and DeLong's test by its definition."""

from __future__ import annotations

from typing import Any

import numpy as np
import scipy

from pybridge.accuracy.compare_auc.result import AucComparison
from pybridge.cutpoints.oracles.cuts import concordance
from pybridge.inputs.columns import Array
from pybridge.inputs.risks import Paired
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields, expand, from_checked
from pybridge.parity.known import KnownDifference
from pybridge.r.programs import beside


def _arguments(data: Paired, **options: Any) -> Fields:
    ref, a, b = expand(data.freq, data.is_case, data.first, data.second)
    return {"ref": ref, "a": a, "b": b, **options}


def marker_classes(case: Case) -> list[tuple[Array, Array]]:
    data = case.job.data
    rows = np.arange(len(data.is_case)).repeat(1 if data.freq is None else data.freq)
    return [
        (scores[rows][~data.is_case[rows]], scores[rows][data.is_case[rows]]) for scores in (data.first, data.second)
    ]


def _oracle(case: Case) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    placements = []
    for name, (controls, cases) in zip("ab", marker_classes(case), strict=True):
        direction = case.options["direction"]
        if direction == "auto":
            direction = "<" if concordance(controls, cases) >= 0.5 else ">"
        if direction == ">":
            controls, cases = -controls, -cases
        ranks = scipy.stats.rankdata(np.concatenate([controls, cases]))
        placements.append([
            (ranks[: len(controls)] - scipy.stats.rankdata(controls)) / len(cases),
            (ranks[len(controls) :] - scipy.stats.rankdata(cases)) / len(controls),
        ])  # fmt: skip
        fields |= {f"auc_{name}": concordance(controls, cases), f"direction_{name}": direction}
    difference = fields["auc_a"] - fields["auc_b"]
    error = np.sqrt(sum((a - b).var(ddof=1) / len(a) for a, b in zip(*placements, strict=True)))
    z, margin = difference / error if difference else 0.0, scipy.stats.norm.isf(case.options["alpha"] / 2) * error
    interval = {"ci_low": difference - margin, "ci_high": difference + margin}
    return fields | interval | {"difference": difference, "z": z, "p_value": 2 * scipy.stats.norm.sf(abs(z))}


def _medians_mislead(case: Case) -> bool:
    right = case.once(_oracle)
    return case.options["direction"] == "auto" and any(
        right[f"direction_{name}"] != ("<" if np.median(controls) <= np.median(cases) else ">")
        for name, (controls, cases) in zip("ab", marker_classes(case), strict=True)
    )


_DIFFERENCES = (
    KnownDifference(
        "auc-direction-by-medians",
        "Takes each marker's direction from its medians, which can give an AUC below one half.",
        "Takes the direction in which the AUC is at least one half.",
        ("*",),
        _medians_mislead,
    ),
)
COUNTERPART = Counterpart(
    beside(__file__, "compare_auc.R", "pROC"), AucComparison, from_checked(_arguments), None, _DIFFERENCES, _oracle
)
