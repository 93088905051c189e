"""R has no rule to compare ours with. So the rule must follow from the fields that were compared."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.cutpoints.oracles.sample import classes
from pybridge.cutpoints.zones import DECISIONS, NEGATIVE, POSITIVE, UNCERTAIN
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case


def _implied(case: Case, scores: Array, inclusive: bool) -> Array | None:
    """The decisions that the compared fields imply; None where there is no interval to imply any."""
    ours = case.ours
    if "values.decision" in ours:
        labels = ours["values.decision"][(scores - ours["values.score"][0]).astype(int)]
        return np.array([DECISIONS.index(label) for label in labels])
    below, above = (NEGATIVE, POSITIVE) if ours["direction"][0] == "<" else (POSITIVE, NEGATIVE)
    if "threshold" in ours and "threshold_upper" not in ours:
        return np.select([scores < ours["threshold"], scores > ours["threshold"]], [below, above], POSITIVE)
    lower, upper = (
        ours[name] for name in (("lower", "upper") if "lower" in ours else ("threshold", "threshold_upper"))
    )
    if not inclusive:
        return np.select([scores <= lower, scores >= upper], [below, above], UNCERTAIN) if lower < upper else None
    return np.select([scores < lower, scores > upper], [below, above], UNCERTAIN) if lower <= upper else None


def _counted(case: Case, scores: Array) -> Array:
    """Without extension, rpv leaves the people at the ends of the scale in no range and no class."""
    counted = np.full(len(scores), "values.decision" not in case.ours)
    for lower, upper in zip(case.ours.get("ranges.lower", ()), case.ours.get("ranges.upper", ()), strict=True):
        counted |= (scores >= lower) & (scores <= upper)
    return counted


def rule_follows(case: Case, result: Any, inclusive: bool = True) -> bool | None:
    """Whether the rule decides each observed score as those fields say, and `counts` counts its decisions."""
    implied = [_implied(case, scores, inclusive) for scores in classes(case)]
    if implied[0] is None or implied[1] is None:
        return None
    return all(
        np.array_equal(result.zones.classify(scores), decisions)
        and np.array_equal(np.bincount(decisions[_counted(case, scores)], minlength=3), case.ours[f"counts.{name}"])
        for name, scores, decisions in zip(("controls", "cases"), classes(case), (implied[0], implied[1]), strict=True)
    )
