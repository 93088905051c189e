"""Predictive values per score, smoothed over the test's error of measurement."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import numpy as np

from pybridge.cutpoints import exact
from pybridge.cutpoints.counts import moments, resolve_direction, towards_cases
from pybridge.cutpoints.ordering import in_order, ordered_ends
from pybridge.cutpoints.rpv.result import RPV
from pybridge.cutpoints.zones import DECISIONS, NEGATIVE, POSITIVE, UNCERTAIN, UNDEFINED, Zones, fill_undefined
from pybridge.errors import InputError
from pybridge.inputs.about import counted
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts


def rpv(
    counts: ScoreCounts,
    *,
    pretest_prob: float | None,
    reliability: float | None,
    roll_length: int | None,
    extend: bool,
    decision_odds: float,
    decision_use: str,
    preselected_thresholds: tuple[float, float] | None,
    ordered: bool,
) -> RPV:
    n = counts.n0 + counts.n1
    notes = []
    if reliability is None and roll_length is None:
        reliability = 1.0
        notes.append("No reliability was given, so the values are not smoothed.")
    elif reliability is None:
        reliability = math.nan
        notes.append("Without a reliability there is no standard error of measurement.")
    sem = moments(counts.scores, counts.controls + counts.cases, n)[1] * math.sqrt(1 - reliability)
    window = roll_length or round(2 * sem + 1)
    window -= 1 - window % 2

    scale = np.arange(int(counts.scores[0]), int(counts.scores[-1]) + 1)
    if window > len(scale):
        raise InputError(f"The window of {window} scores is longer than the scale of {len(scale)}.")
    people = np.zeros((2, len(scale)), np.int64)
    positions = (counts.scores - counts.scores[0]).astype(np.intp)
    people[0, positions], people[1, positions] = counts.controls, counts.cases
    f0, f1 = _window_sums(people, window, extend)

    if preselected_thresholds is None:
        weights = _weights(counts, decision_use, pretest_prob)
        decisions = _decide(f0, f1, counts, decision_odds, *weights)
        if ordered and not _in_order(decisions):
            order = towards_cases(resolve_direction(counts))
            decisions = in_order(len(scale), *ordered_ends(f0[order], f1[order], *weights, decision_odds))[order]
            notes.append("Neighbouring scores were pooled to put the zones in order.")
    else:
        decisions = _preselect(scale, preselected_thresholds, counts)
    ranges = _runs(scale, decisions)
    uncertain = [(lower, upper) for code, lower, upper in ranges if code == UNCERTAIN]
    lower, upper = uncertain[0] if len(uncertain) == 1 else (math.nan, math.nan)
    controls, cases = people @ (decisions[:, None] == np.arange(3))
    notes += _notes(len(uncertain), ranges, n - int(controls.sum() + cases.sum()))
    decisions = fill_undefined(decisions)
    zones = Zones.of_scale(scale, decisions)
    pretest = counts.n1 / n if pretest_prob is None else pretest_prob
    return RPV(
        lower=float(lower),
        upper=float(upper),
        direction=zones.direction() or "<",
        counts={"controls": controls, "cases": cases},
        prevalence=counts.n1 / n,
        pretest_prob=pretest,
        reliability=reliability,
        sem=sem,
        roll_length=window,
        rel_conf_level=math.erf(window // 2 / sem / math.sqrt(2)) if sem else float(window > 1),
        decision_use="preselected.thresholds" if preselected_thresholds else decision_use,
        decision_odds=decision_odds,
        limit=decision_odds if decision_use == "LR" else decision_odds / (decision_odds + 1),
        ranges=partial(_ranges, ranges),
        summary=partial(_summary, controls, cases, counts.n0, counts.n1),
        values=partial(_values, scale, f0, f1, counts.n0, counts.n1, pretest, decisions),
        notes=tuple(notes),
        zones=zones,
    )


def _window_sums(people: Array, window: int, extend: bool) -> Array:
    """Scores too near an end for a whole window get the nearest whole one, or else an empty one."""
    if window == 1:
        return people
    running = people.cumsum(axis=1)
    sums = np.zeros_like(people)
    half = window // 2
    sums[:, half:-half] = running[:, window - 1 :]
    sums[:, half + 1 : -half] -= running[:, :-window]
    if extend:
        sums[:, :half] = sums[:, half, None]
        sums[:, -half:] = sums[:, -half - 1, None]
    return sums


def _weights(counts: ScoreCounts, use: str, pretest: float | None) -> tuple[int, int]:
    """Every measure's odds are f1 * weight1 / (f0 * weight0)."""
    weight0, weight1 = counts.n1, counts.n0
    if use == "predictive.value" or (use == "posttest.probability" and pretest is None):
        weight0 = weight1 = 1
    elif use == "posttest.probability" and pretest is not None:
        for_disease, against = exact.odds(pretest)
        weight0, weight1 = weight0 * against, weight1 * for_disease
    return weight0, weight1


def _decide(f0: Array, f1: Array, counts: ScoreCounts, decision_odds: float, weight0: int, weight1: int) -> Array:
    above, below = exact.fraction(decision_odds)
    largest = max(counts.n0, counts.n1)
    is_positive = exact.excess(f1, weight1 * below, f0, weight0 * above, largest) > 0
    if decision_odds < 1:
        return np.where(is_positive, POSITIVE, NEGATIVE)
    is_negative = exact.excess(f1, weight1 * above, f0, weight0 * below, largest) < 0
    decisions = np.where(f0 + f1, UNCERTAIN, UNDEFINED)
    decisions[is_negative], decisions[is_positive] = NEGATIVE, POSITIVE
    return decisions


def _in_order(decisions: Array) -> bool:
    """Whether they run one way from end to end, with no gap among the uncertain ones."""
    steps, uncertain = np.diff(decisions[decisions != UNDEFINED]), np.flatnonzero(decisions == UNCERTAIN)
    one_way = (steps >= 0).all() or (steps <= 0).all()
    return bool(one_way and UNDEFINED not in decisions[[0, -1]] and (np.diff(uncertain) == 1).all())


def _preselect(scale: Array, thresholds: tuple[float, float], counts: ScoreCounts) -> Array:
    first, second = thresholds
    direction = resolve_direction(counts) if first == second else "<" if first < second else ">"
    return Zones.interval(min(thresholds), max(thresholds), direction).classify(scale)


def _runs(scale: Array, decisions: Array) -> list[tuple[int, int, int]]:
    """Each stretch of one decision, with its first and last score."""
    changes = ((decisions[1:] != decisions[:-1]).nonzero()[0] + 1).tolist()
    offset = int(scale[0])
    edges = zip([0, *changes], [*changes, len(scale)], strict=True)
    return [(int(decisions[start]), offset + start, offset + stop - 1) for start, stop in edges]


def _notes(n_uncertain: int, ranges: list[tuple[int, int, int]], unclassified: int) -> list[str]:
    notes = []
    if n_uncertain == 0:
        notes.append("No score is uncertain, so there are no bounds.")
    elif n_uncertain > 1:
        notes.append(
            f"There are {n_uncertain} uncertain ranges, and so no one pair of bounds. That is a sign of a weak "
            "test, or of too few people per score."
        )
    if undefined := sum(upper - lower + 1 for code, lower, upper in ranges if code == UNDEFINED):
        notes.append(
            f"There are no values for {counted(undefined, 'score')}, for want of a window with people in it. "
            "The rule calls them uncertain, unless the scores on both sides agree."
        )
    if unclassified:
        notes.append(f"With extend=False, {unclassified} people at the ends of the scale are in no class.")
    return notes


def _ranges(runs: list[tuple[int, int, int]]) -> dict[str, Any]:
    defined = sorted(run for run in runs if run[0] != UNDEFINED)
    return {
        "decision": [DECISIONS[run[0]] for run in defined],
        "lower": [run[1] for run in defined],
        "upper": [run[2] for run in defined],
    }


def _summary(controls: Array, cases: Array, n0: int, n1: int) -> dict[str, Array]:
    n = controls + cases
    return {
        "n": n,
        "share": n / (n0 + n1),
        "correct": np.array([controls[NEGATIVE], np.nan, cases[POSITIVE]]) / n,
        "share_of_controls": controls / n0,
        "share_of_cases": cases / n1,
        "odds": np.append(controls[NEGATIVE] / cases[NEGATIVE], cases[1:] / controls[1:]),
    }


def _values(scale: Array, f0: Array, f1: Array, n0: int, n1: int, pretest: float, decisions: Array) -> dict[str, Array]:
    d0, d1 = f0 / n0, f1 / n1
    return {
        "score": scale,
        "npv": f0 / (f0 + f1),
        "ppv": f1 / (f0 + f1),
        "snpv": d0 / (d0 + d1),
        "sppv": d1 / (d0 + d1),
        "ilr": d1 / d0,
        "posttest_odds": d1 / d0 * (pretest / (1 - pretest)),
        "posttest_prob": d1 * pretest / (d1 * pretest + d0 * (1 - pretest)),
        "decision": np.array(DECISIONS, dtype=object).take(decisions),
    }
