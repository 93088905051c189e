"""The limits of a bound. It may lie far in a tail, and no resample reaches beyond the sample."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.core.intervals import FEW, Estimates, likelihood_ratios, proportions
from pybridge.cutpoints.axes import sample_counts
from pybridge.cutpoints.counts import unorient
from pybridge.inputs.columns import Array

SCORES = ("lower", "upper", "threshold", "point")  # the estimates that lie on the test's scale


def opened(low: float, high: float, result: Any) -> tuple[float, float]:
    """A limit at a score that few have and nobody exceeds says only where the sample ends."""
    counts = sample_counts(result.about)
    first, last = (counts.controls[end] + counts.cases[end] < FEW for end in (0, -1))
    return -np.inf if first and low <= counts.scores[0] else low, np.inf if last and high >= counts.scores[-1] else high


def bound_limits(result: Any, alpha: float) -> dict[str, tuple[float, float]]:
    """Where a target sets it: from the last cut that surely meets the target, if any does, to the last that may."""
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
