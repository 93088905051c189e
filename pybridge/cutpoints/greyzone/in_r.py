"""`greyzone` in R, and where it is wrong."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise

import numpy as np

from pybridge.cutpoints.differences import direction_by
from pybridge.cutpoints.greyzone.result import GreyZone
from pybridge.cutpoints.in_r import COUNTED, observed, program, rows
from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.cuts import bounds, meant, oriented
from pybridge.cutpoints.oracles.rule import decided, rule_follows
from pybridge.cutpoints.oracles.sample import classes
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.columns import Array
from pybridge.inputs.sample import Sample
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.known import KnownDifference


def _zones(fields: Fields, sample: Sample, options: Fields) -> Fields:
    return {"zones": Zones.interval(fields["lower"], fields["upper"], fields["direction"])}


def _mean_as_sent(case: Case, own: Array) -> float:
    """Continuous scores reach R as ranks."""
    scores = np.union1d(*classes(case))
    return (own if (scores == scores.round()).all() else scores.searchsorted(own)).mean()


def _grey_from_the_start(case: Case) -> bool:
    controls, cases = map(len, classes(case))
    prior = case.options["pretest_prob"] or cases / (controls + cases)
    return round(prior, case.options["precision"]) >= case.options["criterion_values"][1]


def _at_each_change(case: Case) -> Fields:
    """R's bounds: the score after the last change of the negative criterion, and that before the positive's first."""
    right, sign = case.once(_oracle), cuts.oriented(case)[0]
    scores, negative, positive = (
        right[f"table.{name}"][::sign] for name in ("threshold", "posttest_prob_negative", "posttest_prob_positive")
    )
    (at_most, at_least), digits = case.options["criterion_values"], case.options["precision"]
    after = scores[2:][np.diff(negative[1:].round(digits) <= at_most)]
    before = scores[:-1][np.diff(positive.round(digits) >= at_least)]
    neg, pos = np.append(np.nan, after)[-1], np.append(before, np.nan)[0]
    return decided(
        case, cuts.bounds(sign, sign * neg, sign * pos) | {"neg": neg, "pos": pos, "direction": right["direction"]}
    )


def _by_complements(case: Case) -> Fields:
    right, (n0, n1) = case.once(_oracle), map(len, classes(case))
    se, sp, prior = right["table.tp"] / n1, 1 - right["table.fp"] / n0, case.options["pretest_prob"] or n1 / (n0 + n1)
    return _post_test({"negative": (1 - se) / sp, "positive": se / (1 - sp)}, prior / (1 - prior))


_DIFFERENCES = (
    direction_by(_mean_as_sent),
    KnownDifference(
        "greyzone-negative-bound",
        "Puts the negative bound one score too far, so those it clears miss its own criterion.",
        "Takes the bound that meets it.",
        ("neg", "lower", "upper", "counts.*"),
        lambda case: not np.isnan(case.once(_oracle)["neg"]),
        predicts=_at_each_change,
    ),
    KnownDifference(
        "greyzone-cancellation",
        "Takes a tiny error rate as one minus its complement, which costs digits in a large sample.",
        "Divides the counts.",
        ("table.lr_*", "table.posttest_*"),
        lambda case: max(map(len, classes(case))) > 4000,
        predicts=_by_complements,
    ),
    KnownDifference(
        "greyzone-positive-bound",
        "Finds no positive bound, or a late one, when the pretest probability already meets the criterion.",
        "Takes the first cut that meets it.",
        ("pos", "lower", "upper", "counts.*"),
        _grey_from_the_start,
        predicts=_at_each_change,
    ),
)


def _post_test(ratios: Mapping[str, Array], prior_odds: float) -> Fields:
    table = {}
    for side, likelihood in ratios.items():
        odds = likelihood * prior_odds
        table[f"table.lr_{side}"], table[f"table.posttest_odds_{side}"] = likelihood, odds
        table[f"table.posttest_prob_{side}"] = np.where(np.isinf(odds), 1, odds / (1 + odds))
    return table


def _oracle(case: Case) -> Fields:
    sign, controls, cases = oriented(case)
    n0, n1, digits = len(controls), len(cases), case.options["precision"]
    prior = meant(case.options["pretest_prob"]) if case.options["pretest_prob"] else Fraction(n1, n0 + n1)

    def probability(n_controls: int, n_cases: int) -> Fraction:
        value = prior * n_cases * n0 / (prior * n_cases * n0 + (1 - prior) * n_controls * n1)
        return round(value, digits)

    steps, (at_most, at_least) = cuts.thresholds(case), map(meant, case.options["criterion_values"])
    low = max((score for score, tn, fn in steps[1:] if probability(tn, fn) <= at_most), default=math.nan)
    last_grey = [before[0] for before, (_, tn, fn) in pairwise(steps) if probability(n0 - tn, n1 - fn) >= at_least]
    high = min(last_grey, default=math.nan)
    table = cuts.threshold_table(case, "table")
    se, sp = table["table.sensitivity"], table["table.specificity"]
    ratios = {"negative": (n1 - table["table.tp"]) / n1 / sp, "positive": se * n0 / table["table.fp"]}
    table |= _post_test(ratios, float(prior / (1 - prior)))
    fields = (
        table
        | bounds(sign, low, high)
        | {"neg": sign * low, "pos": sign * high, "direction": case.once(cuts.direction)}
    )
    if not low > high:
        return decided(case, fields)
    # Crossed bounds leave one cut: the middle one of those that meet both criteria, or else of those between them.
    both = [
        score
        for score, tn, fn in steps[1:]
        if probability(tn, fn) <= at_most and probability(n0 - tn, n1 - fn) >= at_least
    ]
    between = [score for score, _, _ in steps if high < score <= low]
    return decided(case, fields, sign * (both[len(both) // 2] if both else between[(len(between) - 1) // 2]))


COUNTERPART = Counterpart(
    program(__file__, "greyzone.R"),
    GreyZone,
    rows,
    _zones,
    _DIFFERENCES,
    _oracle,
    observed,
    rule_follows=rule_follows,
    sources=COUNTED,
)
