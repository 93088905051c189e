"""The interval of an AUC: DeLong's or Obuchowski's where it holds, and Newcombe's where it does not."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from pybridge.core.inference import critical_z
from pybridge.cutpoints.counts import auc
from pybridge.inputs.blocks import running
from pybridge.inputs.clusters import ClusterRows
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts

LEAST_SPREAD = 5  # of people * AUC * (1 - AUC), as for the normal approximation of a proportion
_MANY_CLUSTERS = 30
SCORE_INTERVAL = "Newcombe's score interval, widened to allow for unequal spread in the two classes"


class AreaInterval(NamedTuple):
    ci_low: float
    ci_high: float
    std_error: float
    interval: str


def area_interval(
    counts: ScoreCounts, area: float, clusters: ClusterRows | None, interval: str, alpha: float
) -> AreaInterval:
    """`area` is the AUC in either direction: the variances are the same in both."""
    if clusters is None:
        variance = sum(placement_variances(counts))
        n0, n1 = float(counts.n0), float(counts.n1)
    else:
        variance, (n0, n1) = _clustered_variance(counts, clusters), effective_sizes(counts, clusters)
    std_error, z = math.sqrt(variance), critical_z(alpha)
    margin = std_error * critical_value(alpha, clusters)
    if interval == "auto":
        holds = std_error > 0 and spread(area, n0, n1) >= LEAST_SPREAD
        # A class that happens to be all but tied shrinks DeLong's variance, and makes noise look like a finding.
        if holds and margin < abs(area - 0.5):
            holds = _rank_test_rejects(counts, area, n0, n1, z)
        interval = "delong" if holds else "newcombe"
    if interval == "newcombe":
        return AreaInterval(*score_interval(area, variance, n0, n1, z), std_error, interval)
    name = "delong" if clusters is None else "obuchowski"
    return AreaInterval(max(area - margin, 0.0), min(area + margin, 1.0), std_error, name)


def ranks_differ(counts: ScoreCounts) -> bool:
    """Whether the Mann-Whitney test tells the classes apart, at 5%."""
    area = auc(counts, "<")
    return _rank_test_rejects(counts, area, counts.n0, counts.n1, critical_z(0.05))


def critical_value(alpha: float, clusters: ClusterRows | None) -> float:
    """Student's where the variance rests on few clusters, and otherwise the normal one."""
    if clusters is None or clusters.n_clusters >= _MANY_CLUSTERS:
        return critical_z(alpha)
    from scipy.special import stdtrit

    return float(stdtrit(clusters.n_clusters - 1, 1 - alpha / 2))


def _doubled_ranks(people: Array) -> Array:
    """For each score, twice the people below it, and once those who have it."""
    return 2 * people.cumsum() - people


def _deviations(values: Array, people: Array, n: int) -> Array:
    return values - int(values.dot(people)) / n


def placement_variances(counts: ScoreCounts) -> tuple[float, float]:
    """The variance of the controls' mean placement among the cases, and of the cases' among the controls."""
    if min(counts.n0, counts.n1) < 2:
        return math.nan, math.nan

    def variance(own: Array, n_own: int, other: Array, n_other: int, wins: int) -> float:
        square = 0.0
        for rows, upto in running(other):
            deviations = (upto + upto - other[rows]).astype(float)
            deviations -= wins / n_own
            square += float(np.square(deviations, out=deviations).dot(own[rows]))
        return square / (4 * n_other**2 * n_own * (n_own - 1))

    controls, cases = (counts.controls, counts.n0), (counts.cases, counts.n1)
    return variance(*controls, *cases, counts.doubled_wins(">")), variance(*cases, *controls, counts.doubled_wins())


def _clustered_variance(counts: ScoreCounts, clusters: ClusterRows) -> float:
    """Obuchowski's, from each cluster's sums of placements."""
    with_controls, with_cases = clusters.per_class()
    if min(with_controls, with_cases) < 2:
        return math.nan
    controls, cases = clusters.of_scores(
        -_deviations(_doubled_ranks(counts.cases), counts.controls, counts.n0),
        _deviations(_doubled_ranks(counts.controls), counts.cases, counts.n1),
    ) / (2 * counts.n0 * counts.n1)
    terms = (controls, controls, with_controls), (cases, cases, with_cases), (2 * controls, cases, clusters.n_clusters)
    return max(sum(float(a.dot(b)) * n / (n - 1) for a, b, n in terms), 0.0)


def effective_sizes(counts: ScoreCounts, clusters: ClusterRows) -> tuple[float, float]:
    """The independent controls and cases that the rows are worth, by the correlation of ranks within a cluster."""
    ranks = _doubled_ranks(counts.controls + counts.cases).astype(float)
    controls, cases = (ranks - ranks.dot(people) / people.sum() for people in (counts.controls, counts.cases))
    squares = float((controls**2).dot(counts.controls) + (cases**2).dot(counts.cases))
    n, sizes = counts.n0 + counts.n1, (clusters.totals() ** 2).sum(axis=1)
    correlation = 1.0
    if squares and sizes.sum() > n:
        together = float((clusters.of_scores(controls, cases) ** 2).sum())
        correlation = min(max((together / squares - 1) * n / (sizes.sum() - n), 0.0), 1.0)
    n0, n1 = (
        rows / (1 + (size / rows - 1) * correlation) for rows, size in zip((counts.n0, counts.n1), sizes, strict=True)
    )
    return float(n0), float(n1)


def _rank_test_rejects(counts: ScoreCounts, area: float, n0: float, n1: float, z: float) -> bool:
    limit = z * math.sqrt(model_variance(0.5, n0, n1))
    if abs(area - 0.5) > limit:  # ties can only lower it
        return True
    people, n = (counts.controls + counts.cases).astype(float), counts.n0 + counts.n1
    untied = 1 - float((people**3 - people).sum()) / (n**3 - n)
    return abs(area - 0.5) > limit * math.sqrt(max(untied, 0))


def spread(area: Any, n0: Any, n1: Any) -> Any:
    return np.minimum(n0, n1) * area * (1 - area) + 1e-9  # so that rounding does not decide at the limit


def model_variance(area: Any, n0: Any, n1: Any) -> Any:
    """Newcombe's variance at a true AUC. At one half it is that of the Mann-Whitney test."""
    return area * (1 - area) / n0 / n1 * (1 + ((n0 + n1) / 2 - 1) * ((1 - area) / (2 - area) + area / (1 + area)))


def score_interval(area: float, variance: float, n0: float, n1: float, z: float) -> tuple[float, float]:
    """The true AUCs that lie z of their own standard errors from the one found.

    Newcombe's variance is too small for a few cases who spread more than many controls. So it is scaled up to the
    observed `variance`; and towards an AUC of one, where that says little, the larger class counts as the smaller.
    """
    few, many = sorted((float(n0), float(n1)))
    scale = max(1.0, variance / model_variance(area, few, many)) if 0 < area < 1 else 1.0

    def lower(found: float) -> float:
        low, high = 0.0, found
        for _ in range(55):
            middle = (low + high) / 2
            shrunk = 1 / (1 / many + abs(2 * middle - 1) * (1 / few - 1 / many))
            own = max(scale * model_variance(middle, few, many), model_variance(middle, few, shrunk))
            low, high = (middle, high) if middle + z * math.sqrt(own) < found else (low, middle)
        return low

    return lower(area), 1 - lower(1 - area)
