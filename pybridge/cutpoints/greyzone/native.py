"""Coste's grey zone: the scores between the cuts that reach two post-test probabilities."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import partial

import numpy as np

from pybridge.cutpoints import exact
from pybridge.cutpoints.counts import resolve_direction, sign_of, threshold_table, unorient, zone_counts
from pybridge.cutpoints.greyzone.result import GreyZone
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.blocks import running
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts


def greyzone(
    counts: ScoreCounts,
    *,
    pretest_prob: float | None,
    criterion_values: tuple[float, ...],
    precision: int,
    direction: str = "auto",
) -> GreyZone:
    direction = resolve_direction(counts, direction)
    oriented, n0, n1 = counts.oriented(direction), counts.n0, counts.n1
    for_disease, against = (n1, n0) if pretest_prob is None else exact.odds(pretest_prob)
    weight0, weight1 = Fraction(n1 * against, n0 * for_disease).as_integer_ratio()

    def surplus(controls: Array, cases: Array, criterion: float) -> Array:
        """Has the sign of the post-test probability minus the criterion."""
        return (cases / (cases + controls * (weight0 / weight1))).round(precision) - criterion

    # Cut i falls between scores i and i + 1. Of the cuts that meet a criterion, the one that decides most wins.
    clears, confirms = np.empty((2, len(counts.scores) - 1), bool)
    for (cuts, tn), (_, fn) in zip(running(oriented.controls[:-1]), running(oriented.cases[:-1]), strict=True):
        clears[cuts] = surplus(tn, fn, criterion_values[0]) <= 0
        confirms[cuts] = surplus(n0 - tn, n1 - fn, criterion_values[1]) >= 0
    last, first = len(clears) - 1 - int(np.append(clears[::-1], True).argmax()), int(np.append(confirms, True).argmax())
    low = float(oriented.scores[last + 1]) if clears.any() else math.nan
    high = float(oriented.scores[first]) if confirms.any() else math.nan
    notes = tuple(
        f"No cut reaches the {side} criterion, so there is no such bound and nobody is {side}."
        for side, bound in (("negative", low), ("positive", high))
        if math.isnan(bound)
    )
    lower, upper = unorient(low, high, direction)
    zones = Zones.interval(lower, upper, direction)
    if low > high:
        both = np.flatnonzero(clears & confirms)
        cut = both[len(both) // 2] if len(both) else (last + first) // 2
        zones = Zones.single(float(oriented.scores[cut + 1]) * sign_of(direction), direction)
        notes = ("The bounds cross, so no score is grey: the rule is one cut between them.",)
    pretest = for_disease / (for_disease + against)
    return GreyZone(
        lower=lower,
        upper=upper,
        direction=direction,
        counts=zone_counts(counts, zones),
        neg=low * sign_of(direction),
        pos=high * sign_of(direction),
        pretest_prob=pretest,
        table=partial(_table, counts.without_rows(), direction, pretest),
        notes=notes,
        zones=zones,
    )


def _table(counts: ScoreCounts, direction: str, pretest: float) -> dict[str, Array]:
    table = threshold_table(counts, direction)
    ratios = {
        "negative": (counts.n1 - table["tp"]) / counts.n1 / table["specificity"],
        "positive": table["sensitivity"] / (table["fp"] / counts.n0),
    }
    odds = {side: ratio * (pretest / (1 - pretest)) for side, ratio in ratios.items()}
    return (
        table
        | {f"lr_{side}": ratio for side, ratio in ratios.items()}
        | {f"posttest_odds_{side}": value for side, value in odds.items()}
        | {f"posttest_prob_{side}": 1 / (1 + 1 / value) for side, value in odds.items()}
    )
