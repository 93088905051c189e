"""A case's people, in the plain forms that the oracles work on."""

from __future__ import annotations

from collections import Counter

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.parity.case import Case


def _classes(case: Case) -> tuple[Array, Array]:
    sample = case.job.data
    repeats = 1 if sample.rows.freq is None else sample.rows.freq
    scores, is_case = sample.row_scores.astype(float).repeat(repeats), sample.is_case.repeat(repeats)
    return np.sort(scores[~is_case]), np.sort(scores[is_case])


def classes(case: Case) -> tuple[Array, Array]:
    """The sorted scores of controls and of cases, a row per person."""
    return case.once(_classes)


def _tallies(case: Case) -> list[Counter[float]]:
    return [Counter(scores.tolist()) for scores in classes(case)]


def tallies(case: Case) -> list[Counter[float]]:
    return case.once(_tallies)
