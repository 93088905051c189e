"""`RPV` in R, and where it is wrong."""

from __future__ import annotations

import numpy as np

from pybridge.cutpoints.differences import overflowed
from pybridge.cutpoints.in_r import SOURCES, observed, program, rows
from pybridge.cutpoints.oracles.cuts import meant
from pybridge.cutpoints.oracles.sample import classes
from pybridge.cutpoints.programs import AREA, ORDERED_DECISIONS
from pybridge.cutpoints.rpv import oracle
from pybridge.cutpoints.rpv.result import RPV
from pybridge.cutpoints.zones import DECISIONS, NEGATIVE, POSITIVE, UNCERTAIN, UNDEFINED, Zones, fill_undefined
from pybridge.inputs.columns import Array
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


def _tied(case: Case) -> set[int]:
    odds = meant(case.options["decision_odds"])
    weights = {} if case.options["preselected_thresholds"] else case.once(oracle.rpv_weights)
    return {score for score, (a, b) in weights.items() if a and (a == odds * b or b == odds * a)}


def _as_r_classifies(case: Case, scores: set[int]) -> Fields:
    """The right classes, but for these scores, which are wherever R has them."""
    listed = zip(*(case.r[f"ranges.{name}"] for name in ("decision", "lower", "upper")), strict=True) if case.r else ()
    own = {name: right - scores for name, right in case.once(oracle.members).items()}
    for name, lower, upper in listed:
        own[name] |= {score for score in scores if lower <= score <= upper}
    return {"members": own}


def _rpv_preselected(case: Case) -> bool:
    first, second = case.options["preselected_thresholds"] or (1, 0)
    return first == second or (first < second and second in case.once(oracle.rpv_weights))


def _without_the_upper_bound(case: Case) -> Fields:
    (first, second), own = case.options["preselected_thresholds"], case.once(oracle.members)
    return {"direction": ">"} if first == second else {"members": own | {"uncertain": own["uncertain"] - {second}}}


def _none_without_a_positive(case: Case) -> Fields:
    own = case.once(oracle.members)
    return {"members": own if own["positive"] else own | {"negative": set()}}


def _no_uncertain_counts(case: Case) -> Fields:
    counted = {name: cells for name, cells in case.once(oracle.rpv).items() if name.startswith(("counts.", "summary."))}
    return {name: np.where([False, True, False], np.nan, cells) for name, cells in counted.items()}


def _overflowing(case: Case) -> Array:
    """Which scores' ratios need a product past 2^31."""
    n0, n1 = map(len, classes(case))
    return np.array([max(shares) * n0 * n1 >= 2**31 for shares in case.once(oracle.rpv_shares).values()])


def _without_ratios(case: Case) -> Fields:
    """At an end of the scale, R fills a missing ratio with the nearest that it has."""
    right, lost, own = case.once(oracle.rpv), _overflowing(case), case.r["values.ilr"]
    filled = np.isclose(own[:, None], np.array(right["values.ilr"])[~lost], 1e-12, 0).any(axis=1)
    return {
        name: np.where(lost, np.where(filled, case.r[name], np.nan), right[name])
        for name in ("values.ilr", "values.posttest_odds", "values.posttest_prob")
    }


def _lost_scores(case: Case) -> Fields:
    by_ratios = case.options["decision_use"] in ("LR", "posttest.probability")
    return _as_r_classifies(
        case, set(np.array(list(case.once(oracle.rpv_weights)))[_overflowing(case) & by_ratios].tolist())
    )


def _rule_follows(case: Case, result: RPV) -> bool:
    values = result.stored("values")
    return [DECISIONS[code] for code in result.zones.classify(values["score"])] == values["decision"].tolist()


_DIFFERENCES = (
    KnownDifference(
        "rpv-tie",
        "Counts a score whose odds equal the limit twice or not at all.",
        "Calls it uncertain, so that the classes sum to n.",
        _CLASSES,
        _tied,
        assumes=lambda case: _as_r_classifies(case, _tied(case)),
    ),
    KnownDifference(
        "rpv-preselected",
        "Loses the upper of two ascending preselected thresholds, and takes equal ones to be descending.",
        "Both bounds are uncertain; equal ones take the data's direction.",
        _CLASSES,
        _rpv_preselected,
        assumes=_without_the_upper_bound,
    ),
    KnownDifference(
        "rpv-odds-below-one",
        "Gives NA counts for decision odds below 1, and classifies nobody if no score is positive.",
        "No score is uncertain, and whatever is not positive is negative.",
        _CLASSES,
        lambda case: case.options["decision_odds"] < 1 and not case.options["preselected_thresholds"],
        assumes=_none_without_a_positive,
        predicts=_no_uncertain_counts,
    ),
    KnownDifference(
        "rpv-overflow",
        "Gives NA ratios where a product of counts passes 2^31, and loses those scores if it decides by them.",
        "The right ratios.",
        ("values.ilr", "values.posttest_*", *_CLASSES),
        overflowed,
        assumes=_lost_scores,
        predicts=_without_ratios,
    ),
    KnownDifference(
        "rpv-one-score",
        "Classifies nobody when everyone has the same score.",
        "Classifies that score.",
        _CLASSES,
        lambda case: len(case.once(oracle.rpv_weights)) == 1,
        assumes=lambda case: {"members": {name: set() for name in DECISIONS}},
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
