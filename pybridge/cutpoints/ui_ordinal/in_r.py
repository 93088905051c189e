"""`ui.ordinal` in R, and where its search goes wrong."""

from __future__ import annotations

from typing import Any

from pybridge.core.job import Job
from pybridge.cutpoints.differences import AUC_OVERFLOW, DIRECTION, centre_faults, tied_youden
from pybridge.cutpoints.in_r import COUNTED, around, observed, program, rows
from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.cuts import meant
from pybridge.cutpoints.oracles.rule import rule_follows
from pybridge.cutpoints.ui_ordinal import oracle
from pybridge.cutpoints.ui_ordinal.result import OrdinalInterval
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


_DIFFERENCES = (
    DIRECTION,
    AUC_OVERFLOW,
    *centre_faults(oracle.ordinal_anchor),
    KnownDifference(
        "ordinal-weights",
        "Swaps the two error weights, in the Youden loss or in the intervals' loss by direction.",
        "Weighs false negatives first, as documented, in both directions.",
        ("youden_loss", "intervals.loss", *_CHOICE),
        lambda case: case.options["weights"][0] != case.options["weights"][2],
    ),
    KnownDifference(
        "ordinal-youden-tie",
        "Rounding decides between equally good Youden cuts.",
        "Takes the most sensitive.",
        ("youden_*",),
        tied_youden,
    ),
    KnownDifference(
        "ordinal-youden-centre",
        'With intersection="Youden", builds its intervals around that cut.',
        "Builds them around the most sensitive.",
        ("intersection", "intervals.*", *_CHOICE),
        lambda case: case.options["intersection"] == "Youden" and tied_youden(case),
        ".",
    ),
    KnownDifference(
        "ordinal-tie",
        "Rounding and the scale's direction decide between tied intervals, and for one on a constraint.",
        "Compares exactly, and breaks ties alike in both directions.",
        _CHOICE,
        _ordinal_tie,
    ),
    KnownDifference(
        "ordinal-equal-means",
        "Where an interval's class means are equal, orients its AUC upwards whatever the test's direction.",
        "Orients it as the test.",
        ("intervals.ui_c", "intervals.mci_c", *_CHOICE),
        lambda case: any(row["equal_means"] for row in case.once(oracle.ordinal_rows)),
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
        "missing value|invalid 'row.names'",
    ),
    KnownDifference(
        "ordinal-no-candidate",
        "Fails when no interval qualifies under a selection criterion.",
        "No interval, with the reason.",
        (),
        lambda case: len(case.once(oracle.ui_ordinal)["candidates.lower"]) < len(case.options["select_max"]),
        "invalid 'row.names'",
    ),
    KnownDifference(
        "ordinal-intersection-at-the-end",
        "Fails when the intersection is the last score on the controls' side.",
        "Lists the intervals that start there.",
        (),
        lambda case: case.once(oracle.ordinal_anchor) * cuts.oriented(case)[0] == cuts.thresholds(case)[0][0],
        "missing value",
    ),
    KnownDifference(
        "ordinal-unobserved-intersection",
        "Fails when nobody has the rounded intersection as their score.",
        "Builds the intervals around the Youden cut.",
        (),
        lambda case: case.once(oracle.ordinal_anchor) not in case.job.data.scores,
        ".",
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
