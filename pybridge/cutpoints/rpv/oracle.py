"""The decisions by fractions, score by score."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import accumulate, groupby
from typing import Any

import numpy as np

from pybridge.cutpoints.oracles import cuts
from pybridge.cutpoints.oracles.cuts import meant, ratio
from pybridge.cutpoints.oracles.sample import classes, tallies
from pybridge.cutpoints.zones import DECISIONS
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields


def window(case: Case) -> int:
    sem = np.concatenate(classes(case)).std(ddof=1) * math.sqrt(
        1 - (1 if case.options["reliability"] is None else case.options["reliability"])
    )
    length = case.options["roll_length"] or round(2 * sem + 1)
    return length if length % 2 else length - 1


def rpv_shares(case: Case) -> dict[int, tuple[Fraction, Fraction]]:
    """Per score, the shares of the controls and of the cases in its window."""
    scores = tallies(case)[0] | tallies(case)[1]
    low, high, half = int(min(scores)), int(max(scores)), window(case) // 2
    shares = {}
    for score in range(low, high + 1):
        middle = min(max(score, low + half), high - half)
        near = range(middle - half, middle + half + 1) if case.options["extend"] or middle == score else ()
        d0, d1 = (
            Fraction(sum(tally[s] for s in near), len(x)) for tally, x in zip(tallies(case), classes(case), strict=True)
        )
        shares[score] = d0, d1
    return shares


def _pretest(case: Case) -> Fraction:
    given = case.options["pretest_prob"]
    return meant(given) if given else Fraction(len(classes(case)[1]), sum(map(len, classes(case))))


def rpv_weights(case: Case) -> dict[int, tuple[Fraction, Fraction]]:
    """Per score, the weight of the evidence against the disease and for it."""
    prevalence = Fraction(len(classes(case)[1]), sum(map(len, classes(case))))
    priors = {"posttest.probability": _pretest(case), "predictive.value": prevalence}
    prior = priors.get(case.options["decision_use"], Fraction(1, 2))
    return {score: ((1 - prior) * d0, prior * d1) for score, (d0, d1) in case.once(rpv_shares).items()}


def _rpv_decision(case: Case, score: int) -> str | None:
    if case.options["preselected_thresholds"]:
        first, second = case.options["preselected_thresholds"]
        ascending = first < second if first != second else case.once(cuts.direction) == "<"
        if min(first, second) <= score <= max(first, second):
            return "uncertain"
        return "positive" if (score > first) == ascending else "negative"
    (against, for_), odds = case.once(rpv_weights)[score], meant(case.options["decision_odds"])
    if for_ > odds * against:
        return "positive"
    if against > odds * for_ or odds < 1:
        return "negative"
    return "uncertain" if for_ or against else None


def _in_order(names: list[str | None]) -> bool:
    codes = [DECISIONS.index(name) for name in names if name]
    uncertain_runs = sum(name == "uncertain" for name, _ in groupby(names))
    return codes in (sorted(codes), sorted(codes, reverse=True)) and bool(names[0] and names[-1]) and uncertain_runs < 2


def _pooled(case: Case) -> dict[int, str | None]:
    """By pooling adjacent violators. A score without people goes with its neighbours."""
    weights, odds = case.once(rpv_weights), meant(case.options["decision_odds"])
    scores = sorted(weights, reverse=case.once(cuts.direction) == ">")
    blocks: list[tuple[list[int], Fraction, Fraction]] = []
    for place, score in enumerate(scores):
        if any(weights[score]):
            blocks.append(([place], *weights[score]))
        while len(blocks) > 1 and blocks[-2][2] * blocks[-1][1] >= blocks[-1][2] * blocks[-2][1]:
            (first, a, b), (second, c, d) = blocks[-2:]
            blocks[-2:] = [(first + second, a + c, b + d)]
    start = min((places[0] for places, against, for_ in blocks if for_ > odds * against), default=len(scores))
    stop = max((places[-1] + 1 for places, against, for_ in blocks if against > odds * for_), default=0)
    names = {score: DECISIONS[2 if i >= start else i >= stop and odds >= 1] for i, score in enumerate(scores)}
    return {score: names[score] for score in weights}


def members(case: Case) -> dict[str, set[int]]:
    """The scores in each class."""
    decisions = {score: _rpv_decision(case, score) for score in case.once(rpv_weights)}
    if case.options["ordered"] and not _in_order(list(decisions.values())):
        decisions = _pooled(case)
    return case.options.get("members") or {name: {s for s in decisions if decisions[s] == name} for name in DECISIONS}


def _runs(scores: set[int]) -> list[tuple[int, int]]:
    starts, ends = (sorted(s for s in scores if s + step not in scores) for step in (-1, 1))
    return list(zip(starts, ends, strict=True))


def rpv(case: Case) -> Fields:
    own = case.once(members)
    runs = [(name, *run) for name in DECISIONS for run in _runs(own[name])]
    uncertain = _runs(own["uncertain"])
    controls, cases = (np.array([sum(tally[s] for s in own[name]) for name in DECISIONS]) for tally in tallies(case))
    names: list[Any] = [
        next((name for name in ("uncertain", "positive", "negative") if s in own[name]), None)
        for s in case.once(rpv_weights)
    ]
    forward: list[Any] = list(accumulate(names, lambda last, name: name or last))
    backward: list[Any] = list(accumulate(names[::-1], lambda last, name: name or last))[::-1]
    labels = [a if a and a == b else "uncertain" for a, b in zip(forward, backward, strict=True)]
    n0, n1 = (tally.total() for tally in tallies(case))
    shares, prior = case.once(rpv_shares).values(), _pretest(case)
    return {
        "lower": uncertain[0][0] if len(uncertain) == 1 else math.nan,
        "upper": uncertain[0][1] if len(uncertain) == 1 else math.nan,
        "direction": ">" if DECISIONS.index(labels[0]) > DECISIONS.index(labels[-1]) else "<",
        "counts.controls": controls,
        "counts.cases": cases,
        "values.decision": labels,
        "values.ilr": [ratio(d1, d0) for d0, d1 in shares],
        "values.posttest_odds": [ratio(prior * d1, (1 - prior) * d0) for d0, d1 in shares],
        "values.posttest_prob": [ratio(prior * d1, prior * d1 + (1 - prior) * d0) for d0, d1 in shares],
        **{f"ranges.{name}": [run[i] for run in runs] for i, name in enumerate(("decision", "lower", "upper"))},
        "summary.n": controls + cases,
        "summary.share": (controls + cases) / (n0 + n1),
        "summary.correct": np.array([controls[0], math.nan, cases[2]]) / (controls + cases),
        "summary.share_of_controls": controls / n0,
        "summary.share_of_cases": cases / n1,
        "summary.odds": [ratio(controls[0], cases[0]), ratio(cases[1], controls[1]), ratio(cases[2], controls[2])],
    }
