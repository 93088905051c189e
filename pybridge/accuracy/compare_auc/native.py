"""DeLong's test of two AUCs from the same people."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pybridge.accuracy.compare_auc.result import AucComparison
from pybridge.core.inference import two_sided_p, wald, z_score
from pybridge.inputs.columns import Array
from pybridge.inputs.risks import Paired


def concordances(data: Paired, scores: Array) -> Array:
    """Per row, twice the number of people of the other class with whom it is in order; a tie counts half."""
    order = scores.argsort()
    ranked, is_case = scores.take(order), data.is_case.take(order)
    people: Any = 1 if data.freq is None else data.freq.take(order)
    cases_upto: Array = (is_case if data.freq is None else is_case * people).cumsum()
    controls_upto: Array = (np.arange(1, len(order) + 1) if data.freq is None else np.cumsum(people)) - cases_upto
    is_last = np.append(ranked[1:] != ranked[:-1], True)
    del ranked
    for upto in (cases_upto, controls_upto):
        if is_last.all():
            upto += upto
        else:
            ends = is_last.nonzero()[0]
            through = upto.take(ends)
            upto[:] = (through + np.append(0, through[:-1])).repeat(np.diff(ends, prepend=-1))
    # For a case, the controls below it; for a control, the cases above it.
    np.subtract(2 * data.n1, cases_upto, out=cases_upto)
    controls_upto -= cases_upto
    controls_upto *= is_case
    controls_upto += cases_upto
    cases_upto[order] = controls_upto
    return cases_upto


def compare_auc(data: Paired, *, direction: str | tuple[str, str], alpha: float) -> AucComparison:
    pairs = 2 * data.n0 * data.n1
    members = [(~data.is_case).nonzero()[0], data.is_case.nonzero()[0]]
    people = [None if data.freq is None else data.freq.take(rows) for rows in members]
    areas, directions, placements = [], [], []
    for scores, given in zip(
        (data.first, data.second), [direction] * 2 if isinstance(direction, str) else direction, strict=True
    ):
        in_order = concordances(data, scores)
        controls, cases = in_order.take(members[0]), in_order.take(members[1])
        wins = int(cases.sum() if people[1] is None else cases.dot(people[1]))
        own = given if given != "auto" else "<" if 2 * wins >= pairs else ">"
        areas.append(wins if own == "<" else pairs - wins)
        directions.append(own)
        placements.append((controls, cases) if own == "<" else (2 * data.n1 - controls, 2 * data.n0 - cases))
    variance = 0.0
    for a, b, weights, n, other in zip(*placements, people, (data.n0, data.n1), (data.n1, data.n0), strict=True):
        deviations = (a - b) - (areas[0] - areas[1]) / n
        squares = float(deviations.dot(deviations if weights is None else deviations * weights))
        variance += squares / (4 * other**2 * n * (n - 1)) if n > 1 else math.nan
    difference, std_error = (areas[0] - areas[1]) / pairs, math.sqrt(variance)
    z = z_score(difference, std_error)
    ci_low, ci_high = wald(difference, std_error, alpha)
    notes = []
    if math.isnan(std_error):
        notes.append("The test needs at least two controls and two cases.")
    if directions[0] != directions[1]:
        notes.append('The markers point opposite ways, and each was taken in its own. direction="<" fixes one.')
    return AucComparison(
        auc_a=areas[0] / pairs,
        auc_b=areas[1] / pairs,
        difference=difference,
        std_error=std_error,
        ci_low=ci_low,
        ci_high=ci_high,
        z=z,
        p_value=two_sided_p(z),
        direction_a=directions[0],
        direction_b=directions[1],
        notes=tuple(notes),
    )
