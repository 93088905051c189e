"""The interval of an AUC: DeLong's or Obuchowski's where it holds, and Newcombe's where it does not."""

from __future__ import annotations

import math
from typing import NamedTuple

from pybridge.core.inference import critical_z
from pybridge.cutpoints.counts import auc
from pybridge.inputs.clusters import ClusterRows
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts

_LEAST_SPREAD = 5  # of people * AUC * (1 - AUC), as for the normal approximation of a proportion
_MANY_CLUSTERS = 30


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
        variance = placement_variance(counts.controls, counts.n0, counts.cases, counts.n1)
        variance += placement_variance(counts.cases, counts.n1, counts.controls, counts.n0)
        n0, n1 = float(counts.n0), float(counts.n1)
    else:
        variance, (n0, n1) = _clustered_variance(counts, clusters), _effective_sizes(counts, clusters)
    std_error, z = math.sqrt(variance), critical_z(alpha)
    margin = std_error * critical_value(alpha, clusters)
    if interval == "auto":
        holds = std_error > 0 and min(n0, n1) * area * (1 - area) >= _LEAST_SPREAD
        # A class that happens to be all but tied shrinks DeLong's variance, and makes noise look like a finding.
        if holds and margin < abs(area - 0.5):
            holds = _rank_test_rejects(counts, area, n0, n1, z)
        interval = "delong" if holds else "newcombe"
    if interval == "newcombe":
        return AreaInterval(_lower_limit(area, n0, n1, z), 1 - _lower_limit(1 - area, n0, n1, z), std_error, interval)
    name = "delong" if clusters is None else "obuchowski"
    return AreaInterval(max(area - margin, 0.0), min(area + margin, 1.0), std_error, name)


def ranks_differ(counts: ScoreCounts) -> bool:
    """Whether the Mann-Whitney test tells the classes apart, at 5%."""
    area = auc(counts.controls, counts.cases, "<")
    return _rank_test_rejects(counts, area, counts.n0, counts.n1, critical_z(0.05))


def critical_value(alpha: float, clusters: ClusterRows | None) -> float:
    """Student's where the variance rests on few clusters, and otherwise the normal one."""
    if clusters is None or clusters.n_clusters >= _MANY_CLUSTERS:
        return critical_z(alpha)
    from scipy.special import stdtrit

    return float(stdtrit(clusters.n_clusters - 1, 1 - alpha / 2))


def _doubled_ranks(people: Array) -> Array:
    """For each score, twice the people below it, and once those who have it."""
    ranks = people.cumsum()
    ranks += ranks
    ranks -= people
    return ranks


def _deviations(values: Array, people: Array, n: int) -> Array:
    return values - int(values.dot(people)) / n


def placement_variance(own: Array, n_own: int, other: Array, n_other: int) -> float:
    """The variance of one class's mean placement among the other class."""
    if n_own < 2:
        return math.nan
    deviations = _deviations(_doubled_ranks(other), own, n_own)
    deviations *= deviations
    return float(deviations.dot(own)) / (4 * n_other**2 * n_own * (n_own - 1))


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


def _effective_sizes(counts: ScoreCounts, clusters: ClusterRows) -> tuple[float, float]:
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
    limit = z * _score_error(0.5, n0, n1)
    if abs(area - 0.5) > limit:  # ties can only lower it
        return True
    people, n = (counts.controls + counts.cases).astype(float), counts.n0 + counts.n1
    untied = 1 - float((people**3 - people).sum()) / (n**3 - n)
    return abs(area - 0.5) > limit * math.sqrt(max(untied, 0))


def _score_error(area: float, n0: float, n1: float) -> float:
    """Newcombe's standard error at a true AUC. At one half it is that of the Mann-Whitney test."""
    shape = 1 + ((n0 + n1) / 2 - 1) * ((1 - area) / (2 - area) + area / (1 + area))
    return math.sqrt(area * (1 - area) * shape / (n0 * n1))


def _lower_limit(area: float, n0: float, n1: float, z: float) -> float:
    """The true AUC that lies z of its own standard errors below the one found, by bisection."""
    low, high = 0.0, area
    for _ in range(55):
        middle = (low + high) / 2
        low, high = (middle, high) if middle + z * _score_error(middle, n0, n1) < area else (low, middle)
    return low
