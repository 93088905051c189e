"""Whether a panel's raters agree equally well with the others."""

from __future__ import annotations

import numpy as np

from pybridge.agreement.subjects import Subjects
from pybridge.inputs.blocks import blocks
from pybridge.inputs.columns import Array


def p_value(subjects: Subjects) -> float | None:
    """The Cochran-Mantel-Haenszel test that a subject's departing ratings are as likely from one rater as another."""
    k = len(subjects.codes)
    system = np.zeros((k, k + 1))
    for own in blocks(len(subjects.people), k):
        rated, people = subjects.rated[:, own].astype(float, copy=False), subjects.people[own]
        deviations = subjects.departures[:, own] - subjects.disagreement[own]
        deviations *= rated
        system[:, -1] += deviations.dot(people)
        spread = np.square(deviations, out=deviations).sum(axis=0)
        spread[spread < 1e-20] = 0
        spread *= people / (subjects.n_others[own] * subjects.n_ratings[own])
        system[:, :-1] += np.multiply(rated, spread, out=deviations).dot(rated.T)
    statistic, df = _chi_square(system)
    if not df:
        return None
    from scipy.special import chdtrc

    return float(chdtrc(float(df), statistic))


def _chi_square(system: Array) -> tuple[float, int]:
    """From the raters' covariances without their minus sign, and a last column with their summed deviations.

    Deviations add up to zero, so a rater's variance is the sum of those covariances. Elimination then needs no
    subtraction, and the last of each group of raters with subjects in common is left with a variance of exactly zero.
    """
    statistic, df = 0.0, 0
    while len(system) > 1:
        first, system = system[0, 1:], system[1:, 1:]
        *shared, deviation = first.tolist()
        if variance := sum(shared):
            statistic, df = statistic + deviation**2 / variance, df + 1
            system = system + first[:-1, None].dot(first[None] / variance)
    return statistic, df
