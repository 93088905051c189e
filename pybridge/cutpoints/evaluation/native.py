"""The tables by group."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from pybridge.core.table import from_rows
from pybridge.cutpoints.counts import best_cuts, zone_counts
from pybridge.cutpoints.evaluation.result import Evaluation
from pybridge.cutpoints.indices import indices, predictive_intervals, zone_shares
from pybridge.cutpoints.zones import Zones
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.columns import Array, Column
from pybridge.inputs.labels import group_rows
from pybridge.inputs.sample import Sample
from pybridge.inputs.tally import ScoreCounts

_FOLLOWED = ("npv", "ppv", "snpv", "sppv", "sensitivity", "specificity")
_MOST_REFITS = 500


def evaluate(
    zones: Zones,
    direction: str,
    sample: Sample,
    groups: Column | None,
    accuracy: float,
    prevalence: float | None,
    alpha: float,
    refit: Callable[[ScoreCounts], Any] | None = None,
) -> Evaluation:
    """With `refit`, the method that found the rule, each group is also judged by the rule from the others."""
    accuracy, alpha = options.probability("accuracy", accuracy), options.probability("alpha", alpha)
    prevalence = options.optional_probability("prevalence", prevalence)
    pooled = {"all": sample.without_rows()}
    sites = pooled if groups is None else {label: sample.subset(rows) for label, rows in group_rows(groups).items()}
    with np.errstate(all="ignore"):
        threshold = best_cuts(sample, direction)[0][0] if sample.n0 and sample.n1 else math.nan
        cut = Zones.single(threshold, direction)
        table, overall = (_table(counts, zones, cut, prevalence, alpha) for counts in (sites, pooled))
        variants = {"three-way rule": table, "youden cut": {name: table[f"youden_{name}"] for name in _FOLLOWED}}
        notes = [f"{label}: {reason}." for label, reason in zip(sites, table["reason"], strict=True) if reason]
        validation: dict[str, Any] = {"group": []}
        if refit and len(sites) > _MOST_REFITS:
            notes.append(f"Leaving out one group at a time stops at {_MOST_REFITS} groups.")
        elif refit and len(sites) > 1:
            held_out = variants["left out"] = _leave_one_out(refit, sample, sites, direction)
            validation = {name: held_out[name] for name in ("group", "lower", "upper", "share_uncertain", "npv", "ppv")}
        summary = [{"rule": name} | _summary(own, table["prevalence"], accuracy) for name, own in variants.items()]
    if ungrouped := sample.rows.n - int(table["n"].sum()):
        notes.append(f"{ungrouped:,} people have no group, and count only in the overall figures.")
    return Evaluation(
        accuracy=accuracy,
        youden_threshold=threshold,
        overall=overall,
        table=table,
        summary=from_rows(summary),
        validation=validation,
        notes=tuple(notes),
        about=replace(sample.about, function="evaluate", options={"prevalence": prevalence, "alpha": alpha}),
    )


def _by_zone(sites: list[ScoreCounts], zones: list[Zones]) -> tuple[Array, Array]:
    """Controls and cases, with a row per zone and a column per site."""
    cells = np.array([list(zone_counts(site, own).values()) for site, own in zip(sites, zones, strict=True)]).T
    return cells[:, 0], cells[:, 1]


def _performance(controls: Array, cases: Array, values: dict[str, Array]) -> dict[str, Array]:
    """A site with one class says nothing about how well the rule tells the classes apart."""
    both = controls.any(axis=0) & cases.any(axis=0)
    return {name: np.where(both, column, np.nan) for name, column in values.items()}


def _table(
    sites: dict[Any, ScoreCounts], zones: Zones, cut: Zones, prevalence: float | None, alpha: float
) -> dict[str, Any]:
    counts = list(sites.values())
    controls, cases = _by_zone(counts, [zones] * len(counts))
    values, single = indices(controls, cases), indices(*_by_zone(counts, [cut] * len(counts)))
    columns = predictive_intervals(controls, cases, prevalence, alpha)
    columns |= {name: values[name] for name in ("sensitivity", "specificity", "accuracy")}
    columns |= {f"youden_{name}": single[name] for name in _FOLLOWED}
    reasons = [
        "no cases"
        if not site.n1
        else "no controls"
        if not site.n0
        else "nobody is negative, or nobody positive"
        if math.isnan(npv + ppv)
        else ""
        for site, npv, ppv in zip(counts, values["npv"], values["ppv"], strict=True)
    ]
    return {
        "group": list(sites),
        "n": (controls + cases).sum(axis=0),
        "prevalence": values["prevalence"],
        **zone_shares(controls, cases),
        **_performance(controls, cases, columns),
        "reason": reasons,
    }


def _leave_one_out(
    refit: Callable[[ScoreCounts], Any], sample: Sample, sites: dict[Any, ScoreCounts], direction: str
) -> dict[str, Any]:
    zones, bounds = [], []
    for site in sites.values():
        controls, cases = sample.controls.copy(), sample.cases.copy()
        positions = sample.scores.searchsorted(site.scores)
        controls[positions] -= site.controls
        cases[positions] -= site.cases
        others = ScoreCounts.of(sample.scores, controls, cases)
        try:
            found = refit(others) if min(others.n0, others.n1) > 1 else None
        except InputError:
            found = None
        zones.append(found.zones if found else Zones.single(math.nan, direction))
        bounds.append((found.lower, found.upper) if found else (math.nan, math.nan))
    controls, cases = _by_zone(list(sites.values()), zones)
    lower, upper = zip(*bounds, strict=True)
    performance = _performance(controls, cases, indices(controls, cases))
    return {"group": list(sites), "lower": lower, "upper": upper} | zone_shares(controls, cases) | performance


def _summary(values: dict[str, Array], prevalence: Array, accuracy: float) -> dict[str, Any]:
    npv, ppv = values["npv"] >= accuracy, values["ppv"] >= accuracy
    reached = {"npv_reached": npv, "ppv_reached": ppv, "both_reached": npv & ppv}
    row: dict[str, Any] = {name: int(groups.sum()) for name, groups in reached.items()}
    for name in _FOLLOWED:
        known = ~np.isnan(values[name])
        row[f"r_{name}"] = np.corrcoef(prevalence[known], values[name][known])[0, 1] if known.sum() > 2 else math.nan
    return row
