"""The intervals that a statistic has without resampling. Resamples of few people or of a rare event vary too little."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from pybridge.agreement.crosstabs import CROSS_INDEX, cells_of
from pybridge.agreement.mi_agreement.limits import information_limits
from pybridge.agreement.mi_agreement.result import MutualInformation
from pybridge.core.inference import critical_z, two_sided_p
from pybridge.core.intervals import proportions
from pybridge.core.result import Result
from pybridge.core.table import Table
from pybridge.cutpoints.area import LEAST_SPREAD, score_interval, spread
from pybridge.cutpoints.figures import FIGURES, fixed_by, fractions
from pybridge.cutpoints.indices import predictive_intervals
from pybridge.cutpoints.results import CountedResult, Indices
from pybridge.cutpoints.zones import DECISIONS
from pybridge.inputs.columns import Array
from pybridge.workflows.bootstrap.bound_limits import Limits, bound_limits

_LEAST_ALPHA = 1e-12  # below it, quantiles lose their digits
_TABLES = ("table", "coefficients", "error", "differences", "intervals")


def own_limits(result: Result, alpha: float) -> Limits:
    """By the name of an estimate. A result has them in the rows of a table, or in fields beside the estimate."""
    estimates, fields = result.estimates(), result.outputs()
    found = _from_sizes(result, estimates, alpha)
    for table in (fields[name] for name in _TABLES if name in fields):
        found |= _in_rows(table, estimates)
    for position, name in enumerate(estimates):
        for prefix in (f"{name.removesuffix('_auc')}_", *[""] * (position == 0)):
            if fields.get(f"{prefix}ci_low") is not None:
                found[name] = fields[f"{prefix}ci_low"], fields[f"{prefix}ci_high"]
    if isinstance(result, MutualInformation):
        counts, weights = result.stored("counts"), cells_of(result.stored("weights"))
        found |= information_limits(cells_of(counts), weights, list(counts[CROSS_INDEX]) == list(counts.columns), alpha)
    if isinstance(result, CountedResult):
        found |= _of_a_rule(result, alpha) | bound_limits(result, alpha)
    if isinstance(result, CountedResult | Indices):
        controls, cases = _people(result)
        standardized = predictive_intervals(controls, cases, None, alpha)
        for name in found.keys() & {"npv", "ppv"}:
            found[f"s{name}"] = float(standardized[f"s{name}_ci_low"]), float(standardized[f"s{name}_ci_high"])
    return found


def for_clusters(limits: Limits, errors: Mapping[str, float], alpha: float, n_clusters: int) -> float:
    """The level at which limits that take rows for people are as wide as they would be for the clusters.

    It goes by the largest design effect that the resamples' standard errors show, since a rare event shows none.
    """
    from scipy.special import stdtrit

    widths = {name: (high - low) / (2 * critical_z(alpha)) for name, (low, high) in limits.items() if high > low}
    ratios = [error / widths[name] for name, error in errors.items() if name in widths]
    return max(two_sided_p(np.nanmax([1, *ratios]) * stdtrit(n_clusters - 1, alpha / 2)), _LEAST_ALPHA)


def _from_sizes(result: Result, estimates: Mapping[str, float], alpha: float) -> Limits:
    """For the areas and the raw agreement that a result gives without an interval."""
    if "observed_agreement" in estimates:
        share = proportions(np.array([estimates["observed_agreement"] * result.n]), result.n, alpha, "auto")
        return {"observed_agreement": (share.ci_low[0], share.ci_high[0])}
    n1 = result.about.n_cases or 0
    n0, n1 = _people(result).sum(axis=1) if isinstance(result, Indices) else (result.n - n1, n1)
    areas = {name: estimates[name] for name in ("auc", "auc_a", "auc_b") if name in estimates and n0 and n1}
    few = {name: area for name, area in areas.items() if spread(area, n0, n1) < LEAST_SPREAD}
    return {name: score_interval(area, 0, n0, n1, critical_z(alpha)) for name, area in few.items()}


def _people(result: Result) -> Array:
    return np.array(list(result.stored("counts").columns.values()))


def _in_rows(table: Table, estimates: Mapping[str, float]) -> Limits:
    """The rows are the estimates if a column holds just these, and otherwise they go by their labels."""
    if "ci_low" not in table.columns or table.labels is None:
        return {}
    values, numbers = list(estimates.values()), (x for x in table.columns.values() if x.dtype.kind == "f")
    names = estimates if any(np.array_equal(x, values, equal_nan=True) for x in numbers) else table.labels
    return dict(zip(names, zip(table["ci_low"], table["ci_high"], strict=True), strict=True))


def _of_a_rule(result: CountedResult, alpha: float) -> Limits:
    """Those of its counts, except where the rule fixes a figure by lacking a decision."""
    people = _people(result)
    hits, among = fractions(people)
    shares = proportions(np.append(hits, people.sum(axis=0)), np.append(among, [people.sum()] * 3), alpha, "auto")
    names = (*FIGURES, *(f"share_{decision}" for decision in DECISIONS))
    fixed = (*fixed_by(result.zones), *(decision not in result.zones.decisions for decision in range(3)))
    rows = zip(names, shares.ci_low, shares.ci_high, fixed, strict=True)
    return {name: (low, high) for name, low, high, is_fixed in rows if not is_fixed}
