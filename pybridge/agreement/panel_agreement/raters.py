"""Whether a panel's raters agree equally well with the others."""

from __future__ import annotations

from functools import reduce

import numpy as np

from pybridge.agreement.subjects import Subjects
from pybridge.inputs.blocks import blocks
from pybridge.inputs.columns import Array


def p_value(subjects: Subjects) -> float | None:
    """The Cochran-Mantel-Haenszel test that a subject's departing ratings are as likely from one rater as another."""
    parts = (_sums(subjects, own) for own in blocks(len(subjects.people), len(subjects.codes)))
    sums, shared = reduce(lambda a, b: (a[0] + b[0], a[1] + b[1]), parts)
    statistic, df = _chi_square(sums.tolist(), shared)
    if not df:
        return None
    from scipy.special import chdtrc

    return float(chdtrc(float(df), statistic))


def _sums(subjects: Subjects, own: slice) -> tuple[Array, Array]:
    """Each rater's deviations from some subjects' means, summed; and their covariances without the minus sign."""
    rated, people = subjects.rated[:, own].astype(float, copy=False), subjects.people[own]
    deviations = subjects.departures[:, own] - subjects.disagreement[own]
    deviations *= rated
    sums = deviations.dot(people)
    spread = np.square(deviations, out=deviations).sum(axis=0)
    spread[spread < 1e-20] = 0
    spread *= people / (subjects.n_others[own] * subjects.n_ratings[own])
    return sums, np.multiply(rated, spread, out=deviations).dot(rated.T)


def _chi_square(sums: list[float], shared: Array) -> tuple[float, int]:
    """The quadratic form and its rank, by eliminating one rater after another.

    Deviations add up to zero, so a rater's variance is the sum of what they share with the others. No subtraction is
    needed, and the last of each team with subjects in common is left with a variance of exactly zero.
    """
    statistic, df = 0.0, 0
    while len(sums) > 1:
        own, links, shared = sums.pop(0), shared[:1, 1:], shared[1:, 1:]
        if variance := sum(each := links.tolist()[0]):
            statistic, df = statistic + own * own / variance, df + 1
            sums = [other + own * link / variance for other, link in zip(sums, each, strict=True)]
            shared = shared + links.T.dot(links / variance)
    return statistic, df
