"""Bayes' theorem between post-test probabilities, likelihood ratios, and sensitivity with specificity."""

from __future__ import annotations

import math

from pybridge.cutpoints.nomogram.result import Nomogram


def nomogram(_: None, *, prob_pre_test: float, given: str, pair: tuple[float, ...]) -> Nomogram:
    prior = prob_pre_test / (1 - prob_pre_test)
    first, second = pair
    if given == "lr":
        positive, negative = pair
    elif given == "sesp":
        positive, negative = first / (1 - second) if second < 1 else math.inf, (1 - first) / second
    else:
        positive, negative = (first / (1 - first) / prior if first < 1 else math.inf, second / (1 - second) / prior)
    notes: tuple[str, ...] = ()
    if given == "sesp":
        sensitivity, specificity = pair
    elif positive > negative:
        sensitivity = (1 - negative) / (1 - negative / positive)
        specificity = (1 - 1 / positive) / (1 - negative / positive)
    else:
        sensitivity = specificity = math.nan
        notes = ("A test that changes no probability has no particular sensitivity or specificity.",)
    return Nomogram(
        pre=prob_pre_test,
        post_pos=1 / (1 + 1 / (prior * positive)),
        post_neg=prior * negative / (1 + prior * negative),
        min_lrpos=positive,
        max_lrneg=negative,
        minse=sensitivity,
        minsp=specificity,
        notes=notes,
    )
