"""`ui.ordinal` in R, and where its search goes wrong."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.core.job import Job
from pybridge.cutpoints.differences import (
    AUC_OVERFLOW,
    DIRECTION,
    centre_faults,
    lost_to_overflow,
    tied_youden,
    youden_cut,
)
from pybridge.cutpoints.in_r import COUNTED, around, observed, program, rows
from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.cuts import meant
from pybridge.cutpoints.oracles.rule import rule_follows
from pybridge.cutpoints.oracles.sample import classes
from pybridge.cutpoints.ui_ordinal import oracle
from pybridge.cutpoints.ui_ordinal.result import ORDINAL_COLUMNS, OrdinalInterval
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.known import KnownDifference

_CHOICE = ("lower", "upper", "candidates.*", "counts.*")


def _arguments(job: Job[Any]) -> Fields:
    arguments = rows(job)
    return arguments | {"select_max": job.options["select_max"] if "select_max" in arguments else None}


def _ordinal_tie(case: Case) -> bool:
    """Whether the choice among intervals meets a tie in a criterion, or a value on a constraint."""
    allowed, limits = case.once(oracle.ordinal_allowed), case.options["constraints"]
    criteria = {name.lower().replace(".", "_") for name in case.options["select_max"]} - {"all"}
    rows = case.once(oracle.ordinal_rows)
    for column, limit in (("ui_c", limits["C"]), ("ui_acc", limits["Acc"])):
        distances = sorted(abs(row[column] - meant(limit)) for row in rows if row[column] == row[column])
        if len(distances) > 1 and distances[0] == distances[1]:
            return True
    return any(row["ui_ratio"] in (meant(limits["lower.ratio"]), meant(limits["upper.ratio"])) for row in rows) or any(
        len({row[name] for row in allowed}) < len(allowed) for name in {"loss", *criteria}
    )


def _as_r_chooses(case: Case) -> Fields:
    """The choice that R's own table of intervals leads to in floating point. That table is compared too."""
    if not case.r or len(case.r["intervals.loss"]) != len(case.once(oracle.ordinal_rows)):
        return {}
    table = {name: case.r[f"intervals.{name}"] for name in ORDINAL_COLUMNS}
    table["mci_sp+mci_se"], limits = table["mci_se"] + table["mci_sp"], case.options["constraints"]
    allowed = np.ones(len(table["loss"]), bool)
    for column, limit in (("ui_c", limits["C"]), ("ui_acc", limits["Acc"])):
        allowed &= table[column] <= table[column][np.nan_to_num(np.abs(table[column] - limit), nan=9).argmin()]
    balanced = allowed & (table["ui_ratio"] >= limits["lower.ratio"]) & (table["ui_ratio"] <= limits["upper.ratio"])
    rows = np.flatnonzero(balanced if balanced.any() else allowed)
    if "All" in case.options["select_max"]:
        return {"chosen": rows[table["loss"][rows].argsort(kind="stable")]}
    criteria = [table[name.lower().replace(".", "_")][rows] for name in case.options["select_max"]]
    return {"chosen": [rows[np.nanargmax(values)] for values in criteria if not np.isnan(values).all()]}


def _swapped_weights(case: Case) -> Fields:
    falling = case.once(cuts.direction) == ">"
    return {"weights": case.options["weights"][:: -1 if falling else 1]} | _as_r_chooses(case)


def _swapped_youden_loss(case: Case) -> Fields:
    cut, (first, _, last) = cuts.youden(case), case.job.options["weights"]
    return {"youden_loss": first * (1 - cut["specificity"]) + last * (1 - cut["sensitivity"])}


_NO_VALUE, _NO_ROW, _NO_SCORE = (
    "missing value where TRUE/FALSE needed",
    "invalid 'row.names' length",
    "argument of length 0",
)
_DIFFERENCES = (
    DIRECTION,
    *centre_faults(f"{_NO_VALUE}|{_NO_ROW}|{_NO_SCORE}", rounded=True),
    KnownDifference(
        "ordinal-youden-tie",
        "Rounding decides between equally good Youden cuts.",
        "Takes the most sensitive.",
        ("youden_*",),
        tied_youden,
        assumes=lambda case: youden_cut(case, "youden_threshold"),
    ),
    KnownDifference(
        "ordinal-youden-centre",
        'With intersection="Youden", builds its intervals around that cut.',
        "Builds them around the most sensitive.",
        ("intersection", "intervals.*", *_CHOICE),
        lambda case: case.options["intersection"] == "Youden" and tied_youden(case),
        f"{_NO_VALUE}|{_NO_ROW}",
        lambda case: youden_cut(case, "youden_threshold"),
    ),
    AUC_OVERFLOW._replace(
        failure=f"{_NO_VALUE}|{_NO_ROW}",
        assumes=_as_r_chooses,
        predicts=lambda case: lost_to_overflow(
            case, case.once(oracle.ui_ordinal), "auc", "intervals.ui_c", "intervals.mci_c"
        ),
    ),
    KnownDifference(
        "ordinal-weights",
        "Swaps the two error weights, in the Youden loss or in the intervals' loss by direction.",
        "Weighs false negatives first, as documented, in both directions.",
        ("youden_loss", "intervals.loss", *_CHOICE),
        lambda case: case.options["weights"][0] != case.options["weights"][2],
        assumes=_swapped_weights,
        predicts=_swapped_youden_loss,
    ),
    KnownDifference(
        "ordinal-tie",
        "Rounding decides between tied intervals, and for one on a constraint.",
        "Compares exactly.",
        _CHOICE,
        _ordinal_tie,
        assumes=_as_r_chooses,
    ),
    KnownDifference(
        "ordinal-one-class",
        "Fails when an interval, or the rest of the scale, holds one class only.",
        "That AUC is NaN, and an interval without one is no candidate.",
        (),
        lambda case: any(
            row[f"{part}_n"] and row[f"{part}_c"] != row[f"{part}_c"]
            for row in case.once(oracle.ordinal_rows)
            for part in ("ui", "mci")
        ),
        f"{_NO_VALUE}|{_NO_ROW}",
    ),
    KnownDifference(
        "ordinal-no-candidate",
        "Fails when no interval qualifies under a selection criterion.",
        "No interval, with the reason.",
        (),
        lambda case: len(case.once(oracle.ui_ordinal)["candidates.lower"]) < len(case.options["select_max"]),
        _NO_ROW,
    ),
    KnownDifference(
        "ordinal-intersection-at-the-end",
        "Fails when the intersection is the last score on the controls' side.",
        "Lists the intervals that start there.",
        (),
        lambda case: case.once(oracle.ordinal_anchor) * cuts.oriented(case)[0] == cuts.thresholds(case)[0][0],
        _NO_VALUE,
    ),
    KnownDifference(
        "ordinal-unobserved-intersection",
        "Fails when nobody has the rounded intersection as their score.",
        "Builds the intervals around the Youden cut.",
        (),
        lambda case: case.once(oracle.ordinal_anchor) not in np.union1d(*classes(case)),
        _NO_SCORE,
    ),
)
COUNTERPART = Counterpart(
    program(__file__, "ui_ordinal.R"),
    OrdinalInterval,
    _arguments,
    around,
    _DIFFERENCES,
    oracle.ui_ordinal,
    observed,
    rule_follows=rule_follows,
    sources=COUNTED,
)
