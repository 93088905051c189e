"""From bounds to decisions. R has no rule to compare ours with, so ours must make the decisions that were compared."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pybridge.core.table import CLASSES
from pybridge.cutpoints.oracles.sample import classes
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields


def rule_follows(case: Case, result: Any) -> bool:
    """Whether `counts` counts what the rule decides."""
    for name, scores in zip(CLASSES, classes(case), strict=True):
        if not np.array_equal(np.bincount(result.zones.classify(scores), minlength=3), case.ours[f"counts.{name}"]):
            return False
    return True


def decided(case: Case, fields: Fields, centre: float = math.nan, inclusive: bool = True) -> Fields:
    """An oracle's fields, with the people on each side of their bounds; without any, of one cut at the centre."""
    sign = 1 if fields["direction"] == "<" else -1
    low, high = (sign * float(fields[name]) for name in ("lower", "upper")[::sign])
    crossed = low > high or (low == high and not inclusive)
    if crossed or (math.isnan(low) and math.isnan(high) and not math.isnan(centre)):
        cut = (low + high) / 2 if math.isnan(centre) else sign * centre
        sides = [(sign * x < cut, sign * x >= cut) for x in classes(case)]
    else:
        sides = [
            (sign * x < low, sign * x > high) if inclusive else (sign * x <= low, sign * x >= high)
            for x in classes(case)
        ]
    return fields | {
        f"counts.{name}": [negative.sum(), (~negative & ~positive).sum(), positive.sum()]
        for name, (negative, positive) in zip(CLASSES, sides, strict=True)
    }
