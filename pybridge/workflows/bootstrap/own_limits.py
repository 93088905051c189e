"""The intervals that a statistic has without resampling. Resamples of few people or of a rare event vary too little."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from pybridge.accuracy.intervals import proportions
from pybridge.core.result import Result
from pybridge.core.table import Table
from pybridge.cutpoints.figures import FIGURES, fixed_by, fractions
from pybridge.cutpoints.indices import predictive_intervals
from pybridge.cutpoints.results import CountedResult
from pybridge.cutpoints.zones import DECISIONS

Limits = dict[str, tuple[float, float]]
_TABLES = ("table", "coefficients", "error", "differences", "intervals")


def own_limits(result: Result, alpha: float) -> Limits:
    """By the name of an estimate. A result has them in the rows of a table, or in fields beside the estimate."""
    estimates, fields = result.estimates(), result.outputs()
    found: Limits = {}
    for table in (fields[name] for name in _TABLES if name in fields):
        found |= _in_rows(table, estimates)
    for position, name in enumerate(estimates):
        for prefix in (f"{name.removesuffix('_auc')}_", *[""] * (position == 0)):
            if fields.get(f"{prefix}ci_low") is not None:
                found[name] = fields[f"{prefix}ci_low"], fields[f"{prefix}ci_high"]
    return found | (_of_a_rule(result, alpha) if isinstance(result, CountedResult) else {})


def _in_rows(table: Table, estimates: Mapping[str, float]) -> Limits:
    """The rows are the estimates if a column holds just these, and otherwise they go by their labels."""
    if "ci_low" not in table.columns or table.labels is None:
        return {}
    values, numbers = list(estimates.values()), (x for x in table.columns.values() if x.dtype.kind == "f")
    names = estimates if any(np.array_equal(x, values, equal_nan=True) for x in numbers) else table.labels
    return dict(zip(names, zip(table["ci_low"], table["ci_high"], strict=True), strict=True))


def _of_a_rule(result: CountedResult, alpha: float) -> Limits:
    """Those of its counts, except where the rule fixes a figure by lacking a decision."""
    people = np.array(list(result.stored("counts").columns.values()))
    hits, among = fractions(people)
    shares = proportions(np.append(hits, people.sum(axis=0)), np.append(among, [people.sum()] * 3), alpha, "auto")
    names = (*FIGURES, *(f"share_{decision}" for decision in DECISIONS))
    fixed = (*fixed_by(result.zones), *(decision not in result.zones.decisions for decision in range(3)))
    rows = zip(names, shares.ci_low, shares.ci_high, fixed, strict=True)
    found = {name: (low, high) for name, low, high, is_fixed in rows if not is_fixed}
    standardized = predictive_intervals(people[0], people[1], None, alpha)
    for name in found.keys() & {"npv", "ppv"}:
        found[f"s{name}"] = float(standardized[f"s{name}_ci_low"]), float(standardized[f"s{name}_ci_high"])
    return found
