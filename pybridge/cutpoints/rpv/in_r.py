"""`RPV` in R, and where it is wrong."""

from __future__ import annotations

import numpy as np

from pybridge.cutpoints.differences import overflowed
from pybridge.cutpoints.in_r import SOURCES, observed, program, rows
from pybridge.cutpoints.oracles.cuts import meant
from pybridge.cutpoints.programs import AREA, ORDERED_DECISIONS
from pybridge.cutpoints.rpv import oracle
from pybridge.cutpoints.rpv.result import RPV
from pybridge.cutpoints.zones import DECISIONS, NEGATIVE, POSITIVE, UNCERTAIN, UNDEFINED, Zones, fill_undefined
from pybridge.inputs.sample import Sample
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.known import KnownDifference
from pybridge.r.programs import beside


def _zones(fields: Fields, sample: Sample, options: Fields) -> Fields:
    scale, ranges = fields["values"]["score"], fields["ranges"]
    decisions = np.full(len(scale), UNDEFINED)
    for code in (NEGATIVE, POSITIVE, UNCERTAIN):  # R can put a score in two classes; uncertain then wins
        for name, lower, upper in zip(ranges["decision"], ranges["lower"], ranges["upper"], strict=True):
            if name == DECISIONS[code]:
                decisions[(scale >= lower) & (scale <= upper)] = code
    decisions = fill_undefined(decisions)
    fields["values"]["decision"] = np.array(DECISIONS, dtype=object)[decisions]
    zones = Zones.of_scale(scale, decisions)
    return {"zones": zones, "direction": zones.direction() or "<", "values.decision": True}


_CLASSES = ("lower", "upper", "direction", "counts.*", "summary.*", "ranges.*", "values.decision")


def _rpv_tie(case: Case) -> bool:
    odds = meant(case.options["decision_odds"])
    weights = () if case.options["preselected_thresholds"] else case.once(oracle.rpv_weights).values()
    return any(a and (a == odds * b or b == odds * a) for a, b in weights)


def _rpv_preselected(case: Case) -> bool:
    first, second = case.options["preselected_thresholds"] or (1, 0)
    return first == second or (first < second and second in case.ours["values.score"])


def _rule_follows(case: Case, result: RPV) -> bool:
    values = result.stored("values")
    return [DECISIONS[code] for code in result.zones.classify(values["score"])] == values["decision"].tolist()


_DIFFERENCES = (
    KnownDifference(
        "rpv-tie",
        "Counts a score whose odds equal the limit twice or not at all.",
        "Calls it uncertain, so that the classes sum to n.",
        _CLASSES,
        _rpv_tie,
    ),
    KnownDifference(
        "rpv-preselected",
        "Loses the upper of two ascending preselected thresholds, and takes equal ones to be descending.",
        "Both bounds are uncertain; equal ones take the data's direction.",
        _CLASSES,
        _rpv_preselected,
    ),
    KnownDifference(
        "rpv-odds-below-one",
        "Gives NA counts for decision odds below 1, and classifies nobody if no score is positive.",
        "No score is uncertain, and whatever is not positive is negative.",
        _CLASSES,
        lambda case: case.options["decision_odds"] < 1 and not case.options["preselected_thresholds"],
    ),
    KnownDifference(
        "rpv-overflow",
        "Gives NA ratios where a product of counts passes 2^31, and loses those scores if it decides by them.",
        "The right ratios.",
        ("values.ilr", "values.posttest_*", *_CLASSES),
        overflowed,
    ),
    KnownDifference(
        "rpv-one-score",
        "Classifies nobody when everyone has the same score.",
        "Classifies that score.",
        _CLASSES,
        lambda case: len(case.job.data.scores) == 1,
    ),
)
COUNTERPART = Counterpart(
    program(__file__, "rpv.R", calls=(beside(__file__, "rpv_in_order.R", calls=(AREA, ORDERED_DECISIONS)),)),
    RPV,
    rows,
    _zones,
    _DIFFERENCES,
    oracle.rpv,
    observed,
    rule_follows=_rule_follows,
    sources=SOURCES,
)
