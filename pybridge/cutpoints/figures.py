"""The figures by which a three-way rule is judged, each a share of some people."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from pybridge.core import paper
from pybridge.core.inference import critical_z
from pybridge.core.intervals import proportions
from pybridge.core.text import percent
from pybridge.cutpoints.area import critical_value
from pybridge.cutpoints.counts import stretches, zone_counts
from pybridge.cutpoints.zones import NEGATIVE, POSITIVE, UNCERTAIN, Zones
from pybridge.inputs.columns import Array
from pybridge.inputs.sample import Sample
from pybridge.inputs.tally import ScoreCounts

# Who is counted, and among whom: the negative, uncertain and positive controls, and then those cases.
_SHARES = {
    "sensitivity": ("000 001", "000 101"),
    "specificity": ("100 000", "101 000"),
    "npv": ("100 000", "100 100"),
    "ppv": ("000 001", "001 001"),
    "accuracy": ("100 001", "101 101"),
    "share_uncertain": ("010 010", "111 111"),
    "cases_missed": ("000 100", "000 111"),
    "controls_flagged": ("001 000", "111 000"),
    "cases_found": ("000 001", "000 111"),
    "controls_cleared": ("100 000", "111 000"),
}
_COUNTED, _AMONG = (
    np.array([list(map(int, cells.replace(" ", ""))) for cells in part]) for part in zip(*_SHARES.values(), strict=True)
)
FIGURES = tuple(_SHARES)
VALIDATED = FIGURES[:8]
WORDS = {  # in the order of reading
    "npv": "Negative results that are right (NPV)",
    "ppv": "Positive results that are right (PPV)",
    "accuracy": "All decisions that are right",
    "share_uncertain": "Patients left uncertain",
    "cases_missed": "Cases called negative, of all cases",
    "controls_flagged": "Controls called positive, of all controls",
    "sensitivity": "Sensitivity among the decided",
    "specificity": "Specificity among the decided",
}
_HEADLINE = {
    "npv": "of negative results are right",
    "ppv": "of positive results are right",
    "cases_missed": "of all cases are called negative",
}


def decided(counts: ScoreCounts, zones: Zones) -> Array:
    """The people, with a row for controls, one for cases, and a column per decision."""
    return np.array(list(zone_counts(counts, zones).values()))


def fractions(people: Array) -> tuple[Array, Array]:
    """Each figure's numerator and denominator. Further axes of `people` are further tables."""
    cells = people.reshape(6, *people.shape[2:])
    return _COUNTED @ cells, _AMONG @ cells


def fixed_by(zones: Zones) -> Array:
    """Which figures are 0 or 1 for anyone, since the rule lacks a decision."""
    possible = np.tile([decision in zones.decisions for decision in (NEGATIVE, UNCERTAIN, POSITIVE)], 2)
    return (_COUNTED @ possible == 0) | ((_AMONG - _COUNTED) @ possible == 0)


def worth_printing(zones: Zones) -> list[str]:
    """Of `WORDS`, those that say something about this rule."""
    fixed = dict(zip(FIGURES, fixed_by(zones), strict=True))
    repeats = "accuracy" if fixed["npv"] or fixed["ppv"] else ""
    return [name for name in WORDS if not fixed[name] and name != repeats]


def in_words(
    figures: Mapping[str, Mapping[str, Any]], zones: Zones, level: str, quote: Callable[..., str] = paper.cell
) -> str:
    """The figures that matter most, as a clause; empty if the rule has none."""
    names = [name for name in worth_printing(zones) if name in _HEADLINE and not math.isnan(figures[name]["estimate"])]
    if not names and "controls_flagged" in worth_printing(zones) and figures["controls_flagged"]["estimate"] >= 0:
        return f"{quote(percent, figures['controls_flagged'], level=level)} of all controls are called positive"
    return paper.joined([f"{quote(percent, figures[x], level=level * (x == names[0]))} {_HEADLINE[x]}" for x in names])


def inside(counts: ScoreCounts, zones: Zones, cut: Zones) -> dict[str, float]:
    """How often a single cut is right among a rule's uncertain scores, and the share of its errors that lie there."""
    within = np.zeros((2, 3), np.int64)
    for decision, span in stretches(counts, zones):
        if decision == UNCERTAIN:
            within += decided(ScoreCounts(counts.scores[span], counts.controls[span], counts.cases[span], 0, 0), cut)
    errors, all_errors = (int(x[0, POSITIVE] + x[1, NEGATIVE]) for x in (within, decided(counts, cut)))
    people = int(within.sum())
    return {
        "accuracy_inside": (people - errors) / people if people else math.nan,
        "errors_inside": errors / all_errors if all_errors else math.nan,
    }


def design_effects(sample: Sample, zones: Zones, alpha: float) -> Array:
    """For each figure, how many rows are worth one independent person."""
    if not sample.clusters:
        return np.ones(len(FIGURES))
    decisions = zones.classify(sample.scores).take(sample.clusters.position)
    hits, people = fractions(np.stack([sample.clusters.totals(decisions == zone) for zone in range(3)], axis=1))
    n = people.sum(axis=1)
    share, size = hits.sum(axis=1) / n, (people**2).sum(axis=1) / n
    spread = ((hits - share[:, None] * people) ** 2).sum(axis=1)
    # One error's worth of wholly alike rows is added, or a rule without errors would show no clustering at all.
    effects = np.fmax((spread + size) / (n * share * (1 - share) + 1), 1)
    return effects * (critical_value(alpha, sample.clusters) / critical_z(alpha)) ** 2


def limits(shares: Array, people: Array, zones: Zones, alpha: float) -> tuple[Array, Array]:
    """With a figure per column; a figure that the rule fixes has no doubt."""
    _, low, high = proportions(shares * people, people, alpha).where_estimable()
    return np.where(fixed_by(zones), shares, low), np.where(fixed_by(zones), shares, high)
