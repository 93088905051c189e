"""`TG.ROC` in R, and where it is wrong."""

from __future__ import annotations

import math
from typing import Any

from pybridge.cutpoints.differences import DIRECTION
from pybridge.cutpoints.in_r import COUNTED, in_score_units, observed, program, rows
from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.cuts import bounds, meant, oriented
from pybridge.cutpoints.oracles.rule import decided, rule_follows
from pybridge.cutpoints.oracles.sample import classes
from pybridge.cutpoints.tg_roc.result import TwoGraphRoc
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.columns import Array
from pybridge.inputs.sample import Sample
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.known import KnownDifference


def _open_interval(fields: Fields, sample: Sample, options: Fields) -> Fields:
    return {"zones": Zones.interval(fields["lower"], fields["upper"], fields["direction"], False)}


def _tg_boundary(case: Case) -> bool:
    if case.options["model"] != "none":
        return False
    needed = meant(case.options["sp_criterion"]) * len(classes(case)[0])
    return any(tn == needed for _, tn, _ in cuts.thresholds(case))


def _rounded_down(case: Case) -> Fields:
    """Whether, in floating point, the share of false positives on the boundary passes one minus the criterion."""
    criterion = case.options["sp_criterion"]
    return {"rounded_down": int(float(1 - meant(criterion)) > 1 - criterion)}


def _oracle(case: Case) -> Fields:
    sign, controls, cases = oriented(case)
    se, sp = meant(case.options["se_criterion"]), meant(case.options["sp_criterion"])
    steps = cuts.thresholds(case)
    low = max(score for score, _, fn in steps if len(cases) - fn >= se * len(cases))
    high = min(
        (score for score, tn, _ in steps if tn >= sp * len(controls) + case.options.get("rounded_down", 0)),
        default=math.nan,
    )
    return decided(case, bounds(sign, low, high) | {"direction": case.once(cuts.direction)}, inclusive=False)


def _tolerance(case: Case, name: str, size: Array) -> Any:
    fitted = case.options["model"] == "binormal" and name in ("lower", "upper")
    return in_score_units(case, size) if fitted else observed(case, name, size)


_DIFFERENCES = (
    DIRECTION._replace(applies=lambda case: case.options["model"] == "none" and DIRECTION.applies(case)),
    KnownDifference(
        "tg-roc-boundary",
        "Goes one score too far when a specificity equals the criterion.",
        "Takes the first score that meets it.",
        ("lower", "upper", "counts.*"),
        _tg_boundary,
        assumes=_rounded_down,
    ),
)
COUNTERPART = Counterpart(
    program(__file__, "tg_roc.R"),
    TwoGraphRoc,
    rows,
    _open_interval,
    _DIFFERENCES,
    _oracle,
    _tolerance,
    rule_follows=rule_follows,
    sources=COUNTED,
)
