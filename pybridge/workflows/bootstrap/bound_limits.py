"""The limits of a bound. It may lie far in a tail, and no resample reaches beyond the sample."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.core.intervals import FEW, Estimates, likelihood_ratios, proportions
from pybridge.cutpoints.axes import sample_counts
from pybridge.cutpoints.counts import unorient
from pybridge.cutpoints.zones import NEGATIVE, POSITIVE
from pybridge.inputs.columns import Array

Limits = dict[str, tuple[float, float]]
_BY_RATIOS = ("standardized.pv", "LR")  # of the criteria of rpv
SCORES = ("lower", "upper", "threshold", "point")  # the estimates that lie on the test's scale


def opened(low: float, high: float, result: Any) -> tuple[float, float]:
    """A limit at a score that few have and nobody exceeds says only where the sample ends."""
    counts = sample_counts(result.about)
    first, last = (counts.controls[end] + counts.cases[end] < FEW for end in (0, -1))
    return -np.inf if first and low <= counts.scores[0] else low, np.inf if last and high >= counts.scores[-1] else high


def bound_limits(result: Any, alpha: float) -> Limits:
    if result.about.function == "ui_nonpar":
        return _around_the_crossing(result, alpha)
    if result.about.function == "rank_zones" or getattr(result, "decision_use", "") in _BY_RATIOS:
        return _by_odds(result, alpha)
    return _by_targets(result, alpha)


def _around_the_crossing(result: Any, alpha: float) -> Limits:
    """Unless the cut beats chance inside the interval, the crossing and either bound may lie anywhere there."""
    right = np.array([result.tp + result.tn])
    if proportions(right, right + result.fp + result.fn, alpha).ci_low[0] > 0.5:
        return {}
    return dict.fromkeys(("lower", "upper"), (result.lower, result.upper))


def _by_odds(result: Any, alpha: float) -> Limits:
    """Unless a zone as a whole surely reaches the odds, the population may have no such zone."""
    counts = result.stored("counts")
    ratios = likelihood_ratios(counts["cases"], counts["controls"], alpha)
    sure = ratios.ci_high[NEGATIVE] <= 1 / result.decision_odds, ratios.ci_low[POSITIVE] >= result.decision_odds
    below, above = sure if result.direction == "<" else sure[::-1]
    return {
        "lower": (result.lower if below else -np.inf, result.lower),
        "upper": (result.upper, result.upper if above else np.inf),
    }


def _by_targets(result: Any, alpha: float) -> Limits:
    """From the last cut that surely meets the target, if any does, to the last that may."""
    function, options = result.about.function, result.about.options
    if not (targets := _targets(function, options)):
        return {}
    counts, ends = sample_counts(result.about).oriented(result.direction), []
    rising = counts.scores, counts.cases, counts.controls
    sides = rising, (-counts.scores[::-1], counts.controls[::-1], counts.cases[::-1])
    for rules_in, (scores, wrong, right), target in zip((False, True), sides, targets, strict=True):
        if function != "greyzone":
            errors, most = proportions(wrong.cumsum(), wrong.sum(), alpha), 1 - (target or 0)
        elif (pretest := options["pretest_prob"]) is None:
            errors, most = proportions(wrong.cumsum(), (wrong + right).cumsum(), alpha), 1 - target
        else:
            odds = (pretest / (1 - pretest)) ** (-1 if rules_in else 1)
            errors, most = _ratios_up_to(wrong, right, alpha), (1 - target) / target / odds
        # Two of these methods name the first positive score, and the others the last that is not.
        named = np.hstack([[-np.inf] * (rules_in and function in ("tg_roc", "cutpoint")), scores, np.inf])
        sure, possible = (np.flatnonzero(limit <= most) for limit in (errors.ci_high, errors.ci_low))
        found = np.array([named[sure[-1] + 1] if len(sure) else -np.inf, named[possible.max(initial=0) + 1]])
        ends.append(-found if rules_in else found)
    lower, upper = (tuple(sorted(own)) for own in unorient(ends[0], ends[1], result.direction))
    if function == "cutpoint":
        return {"threshold": lower if (targets[0] is not None) == (result.direction == "<") else upper}
    return {"lower": lower, "upper": upper}


def _targets(function: str, options: Any) -> tuple[Any, ...]:
    """The least share that is to be right in ruling out, and in ruling in."""
    match function:
        case "greyzone":
            return 1 - options["criterion_values"][0], options["criterion_values"][1]
        case "tg_roc" if options["model"] != "binormal":
            return options["se_criterion"], options["sp_criterion"]
        case "two_cutoffs":
            return options["sensitivity"], options["specificity"]
        case "cutpoint" if "cost_ratio" not in options:
            return options.get("min_sensitivity"), options.get("min_specificity")
    return ()


def _ratios_up_to(wrong: Array, right: Array, alpha: float) -> Estimates:
    top, bottom = (np.array([own.cumsum(), own.sum() - own.cumsum()]) for own in (wrong, right))
    return Estimates(*(column[0] for column in likelihood_ratios(top, bottom, alpha)))
