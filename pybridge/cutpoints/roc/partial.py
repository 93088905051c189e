"""The area under a part of the ROC curve, with its interval."""

from __future__ import annotations

import numpy as np

from pybridge.cutpoints.area import effective_sizes
from pybridge.cutpoints.counts import towards_cases
from pybridge.inputs.clusters import ClusterRows
from pybridge.inputs.tally import ScoreCounts

_CASES_PER_CONTROL = 4  # a control inside the range bears out no more, whatever the variance seems to be


def partial_area(
    counts: ScoreCounts, direction: str, span: tuple[float, float], clusters: ClusterRows | None, alpha: float
) -> dict[str, float]:
    """Over its width the area is a mean sensitivity, and it gets the exact interval of as precise a proportion."""
    from statsmodels.stats.proportion import proportion_confint

    order = towards_cases(direction)
    controls, cases, n0, n1 = counts.controls[order], counts.cases[order], counts.n0, counts.n1
    # Specificities are counted in controls. A score spans those who have it.
    low, high, end = span[0] * n0, span[1] * n0, controls.cumsum()
    first, last = np.clip(end - controls, low, high), np.clip(end, low, high)
    beyond = np.clip(end - high, 0, controls)
    tied = ((last - first) * ((first + last) / 2 - low) + beyond * (high - low)) / np.maximum(controls, 1)
    found = np.where(controls > 0, tied, last - low) / (high - low)  # over how much of the range a case is positive
    mean = min(float(found.dot(cases)) / n1, 1.0)
    # A control moves the curve only within the sensitivities that the range spans.
    missed = (cases.cumsum() - cases / 2) / n1
    ends = np.minimum([end.searchsorted(low + 1e-6, "right"), end.searchsorted(high - 1e-6)], len(end) - 1)
    moves = np.clip(missed, *np.sort(missed[ends])) / (span[1] - span[0])
    sizes = effective_sizes(counts, clusters) if clusters else (n0, n1)
    variance = sum(
        ((values - values.dot(people) / n) ** 2).dot(people) / max(n - 1, 1) / size
        for values, people, n, size in zip((moves, found), (controls, cases), (n0, n1), sizes, strict=True)
    )
    worth = min(sizes[1], _CASES_PER_CONTROL * sizes[0] * (span[1] - span[0]))
    if min(variance, mean, 1 - mean) > 1e-14:
        worth = min(worth, mean * (1 - mean) / variance)
    limits = proportion_confint(mean * worth, worth, alpha, "beta")
    names = ("partial_auc", "partial_ci_low", "partial_ci_high")
    return {name: float(x) * (span[1] - span[0]) for name, x in zip(names, (mean, *limits), strict=True)}
