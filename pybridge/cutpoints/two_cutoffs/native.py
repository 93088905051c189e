"""Cut-offs as order statistics, whose ranks come from the binomial tail."""

from __future__ import annotations

import math
from bisect import bisect_right
from typing import NamedTuple

import scipy

from pybridge.core.table import from_rows
from pybridge.cutpoints import exact
from pybridge.cutpoints.area import ranks_differ
from pybridge.cutpoints.counts import resolve_direction, towards_cases, zone_counts
from pybridge.cutpoints.two_cutoffs.result import TwoCutoffs
from pybridge.cutpoints.zones import UNCERTAIN, Zones
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts


class _Ranked(NamedTuple):
    """The scores from the controls' end, with the controls and the cases up to each."""

    scores: Array
    controls: Array
    cases: Array
    direction: str


def two_cutoffs(
    counts: ScoreCounts, *, sensitivity: float, specificity: float, confidence_level: float, direction: str
) -> TwoCutoffs:
    # A direction picked by chance would favour the samples that break the promise.
    directed = direction != "auto" or ranks_differ(counts)
    direction = resolve_direction(counts, direction)
    order = towards_cases(direction)
    ranked = _Ranked(counts.scores[order], counts.controls[order].cumsum(), counts.cases[order].cumsum(), direction)
    risk = 1 - math.sqrt(confidence_level)  # of each side: the two classes are independent samples
    sides = (counts.n1, sensitivity), (counts.n0, specificity)
    guaranteed = [_most_errors(n, share, risk) if directed else -1 for n, share in sides]
    plain = [n - exact.at_least(share, n) for n, share in sides]
    rows, rules = [], []
    for errors in (guaranteed, plain):
        lower, upper, zones = _rule(ranked, *errors)
        people = zone_counts(counts, zones)
        uncertain = sum(int(own[UNCERTAIN]) for own in people.values()) / (counts.n0 + counts.n1)
        chance = math.prod(1 - _risk(n, share, k) for (n, share), k in zip(sides, errors, strict=True))
        rows.append({"lower": lower, "upper": upper, "share_uncertain": uncertain, "confidence": chance})
        rules.append((zones, people))
    return TwoCutoffs(
        lower=rows[0]["lower"],
        upper=rows[0]["upper"],
        direction=direction,
        counts=rules[0][1],
        sensitivity=sensitivity,
        specificity=specificity,
        confidence_level=confidence_level,
        cases_needed=math.ceil(math.log(risk) / math.log(sensitivity)),
        controls_needed=math.ceil(math.log(risk) / math.log(specificity)),
        cost=from_rows(rows),
        notes=("A side that decides nobody has no bound.",) if min(guaranteed) < 0 else (),
        zones=rules[0][0],
    )


def _risk(n: int, share: float, errors: int) -> float:
    """The chance, at most, that a cut with this many of n people beyond it keeps less than `share` of new ones."""
    return float(scipy.special.betainc(n - errors, errors + 1, share)) if errors >= 0 else 0.0


def _most_errors(n: int, share: float, risk: float) -> int:
    """-1 if even a cut beyond everyone is too great a risk."""
    return bisect_right(range(n), risk, key=lambda errors: _risk(n, share, errors)) - 1


def _rule(ranked: _Ranked, missed: int, flagged: int) -> tuple[float, float, Zones]:
    """The narrowest interval that calls at most these numbers of cases negative, and of controls positive."""
    first = int(ranked.cases.searchsorted(missed, "right"))
    last = int(ranked.controls.searchsorted(ranked.controls[-1] - flagged))
    if min(missed, flagged) >= 0 and first > last:
        cut = float(ranked.scores[(last + 1 + first) // 2])
        return cut, cut, Zones.single(cut, ranked.direction)
    ends = [
        float(ranked.scores[end]) if errors >= 0 else math.nan for end, errors in ((first, missed), (last, flagged))
    ]
    lower, upper = ends if ranked.direction == "<" else ends[::-1]
    return lower, upper, Zones.interval(lower, upper, ranked.direction)
