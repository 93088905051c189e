"""The tables by group."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from pybridge.core.progress import watched
from pybridge.core.table import ESTIMATE, from_rows
from pybridge.cutpoints.counts import best_cuts
from pybridge.cutpoints.evaluation.promise import promise_of
from pybridge.cutpoints.evaluation.result import Evaluation
from pybridge.cutpoints.figures import FIGURES, decided, design_effects, fractions, inside, limits
from pybridge.cutpoints.indices import ENDS, indices, predictive_intervals, zone_shares
from pybridge.cutpoints.validation import refitted, without
from pybridge.cutpoints.zones import NEGATIVE, NOBODY_DECIDED, POSITIVE, Zones
from pybridge.inputs import options
from pybridge.inputs.columns import Array, Column
from pybridge.inputs.labels import group_rows
from pybridge.inputs.sample import Sample
from pybridge.inputs.tally import ScoreCounts

_FOLLOWED = ("npv", "ppv", "snpv", "sppv", "sensitivity", "specificity")
_ONE_SIDED = "nobody is negative, or nobody positive"
_MOST_REFITS = 500
_MOST_REFITTED_SCORES = 10_000_000


def evaluate(
    zones: Zones,
    direction: str,
    sample: Sample,
    groups: Column | None,
    accuracy: float,
    prevalence: float | None,
    alpha: float,
    refit: Callable[[ScoreCounts], Any] | None = None,
    origin: Mapping[str, Any] | None = None,
) -> Evaluation:
    """With `refit`, the method that found the rule, each group is also judged by the rule from the others."""
    accuracy, alpha = options.probability("accuracy", accuracy), options.probability("alpha", alpha)
    prevalence = options.optional_probability("prevalence", prevalence)
    pooled = {"all": sample.without_rows()}
    sites = pooled if groups is None else {label: sample.subset(rows) for label, rows in group_rows(groups).items()}
    with np.errstate(all="ignore"):
        promise, effects = promise_of(origin or {}, zones), design_effects(sample, zones, alpha)
        threshold = _own_cut(sample, direction) if promise.youden_threshold is None else promise.youden_threshold
        cut = Zones.single(threshold, direction)
        table, overall = (_table(own, zones, cut, direction, prevalence, effects, alpha) for own in (sites, pooled))
        variants = {"three-way rule": table, "youden cut": {name: table[f"youden_{name}"] for name in _FOLLOWED}}
        notes = [
            f"{label}: {reason}."
            for label, reason in zip(sites, table["reason"], strict=True)
            if reason and ({NEGATIVE, POSITIVE} <= set(zones.decisions) or reason != _ONE_SIDED)
        ]
        validation: dict[str, Any] = {"group": []}
        if refit and len(sites) > 1:
            batches = min(len(sites), _MOST_REFITS, max(10, _MOST_REFITTED_SCORES // len(sample.scores)))
            held_out = variants["left out"] = _left_out(refit, sample, sites, batches)
            validation = {name: held_out[name] for name in ("group", "lower", "upper", "share_uncertain", "npv", "ppv")}
            if batches < len(sites):
                notes.append(f"To save time, the groups were left out in {batches} batches, and not one by one.")
        summary = [{"rule": name} | _summary(own, table["prevalence"], accuracy) for name, own in variants.items()]
    if ungrouped := sample.rows.n - int(table["n"].sum()):
        notes.append(f"{ungrouped:,} people have no group, and count only in the overall figures.")
    found = [[overall[name + end][0] for name in FIGURES] for end in ENDS]
    columns = (*ESTIMATE, *(f"promised{end}" for end in ENDS))
    settings = {"prevalence": prevalence, "alpha": alpha, "clustered": sample.clusters is not None}
    return Evaluation(
        accuracy=accuracy,
        youden_threshold=threshold,
        youden_origin="these data" if promise.youden_threshold is None else "the rule's own sample",
        promise=promise.basis,
        promised_prevalence=promise.prevalence,
        figures=dict(zip(columns, np.vstack([found, promise.figures]), strict=True)),
        overall=overall,
        table=table,
        summary=from_rows(summary),
        validation=validation,
        notes=(*sample.notes, *notes),
        about=replace(sample.about, function="evaluate", options=settings),
        _zones=zones,
        _guaranteed=promise.guaranteed,
    )


def _own_cut(counts: ScoreCounts, direction: str) -> float:
    return best_cuts(counts, direction)[0][0] if counts.n0 and counts.n1 else math.nan


def _by_zone(sites: list[ScoreCounts], zones: list[Zones]) -> Array:
    """Controls and cases, each with a row per zone and a column per site."""
    return np.stack([decided(site, own) for site, own in zip(sites, zones, strict=True)], axis=-1)


def _performance(controls: Array, cases: Array, values: dict[str, Array]) -> dict[str, Array]:
    """A site with one class says nothing about how well the rule tells the classes apart."""
    both = controls.any(axis=0) & cases.any(axis=0)
    return {name: np.where(both, column, np.nan) for name, column in values.items()}


def _table(
    sites: dict[Any, ScoreCounts],
    zones: Zones,
    cut: Zones,
    direction: str,
    prevalence: float | None,
    effects: Array,
    alpha: float,
) -> dict[str, Any]:
    counts = list(sites.values())
    controls, cases = people = _by_zone(counts, [zones] * len(counts))
    hits, among = (cells.T for cells in fractions(people))
    estimates = zip(ENDS, (hits / among, *limits(hits / among, among / effects, zones, alpha)), strict=True)
    figures = {name + end: cells[:, place] for end, cells in estimates for place, name in enumerate(FIGURES)}
    columns = predictive_intervals(controls / effects.max(), cases / effects.max(), prevalence, alpha)
    columns |= {name + end: figures.pop(name + end) for name in FIGURES[:5] for end in ENDS}
    single = indices(*_by_zone(counts, [cut] * len(counts)))
    columns |= {f"youden_{name}": single[name] for name in _FOLLOWED}
    reasons = [
        "no cases" if not site.n1 else "no controls" if not site.n0 else _ONE_SIDED if math.isnan(npv + ppv) else ""
        for site, npv, ppv in zip(counts, columns["npv"], columns["ppv"], strict=True)
    ]
    return {
        "group": list(sites),
        "n": people.sum(axis=(0, 1)),
        "prevalence": single["prevalence"],
        **zone_shares(controls, cases),
        **_performance(controls, cases, columns),
        **{name + end: figures[name + end] for name in FIGURES[5:] for end in ENDS},
        "own_youden_threshold": [_own_cut(site, direction) for site in counts],
        "errors_inside": [inside(site, zones, cut)["errors_inside"] for site in counts],
        "reason": reasons,
    }


def _left_out(
    refit: Callable[[ScoreCounts], Any], sample: Sample, sites: dict[Any, ScoreCounts], batches: int
) -> dict[str, Any]:
    counts, found = list(sites.values()), []
    for batch in watched(range(batches), batches, "leaving out groups", "refits"):
        held = np.zeros((2, len(sample.scores)), np.int64)
        for site in counts[batch::batches]:
            held[:, sample.scores.searchsorted(site.scores)] += site.controls, site.cases
        result = refitted(refit, without(sample, held))
        bounds = (getattr(result, end, math.nan) for end in ("lower", "upper"))  # a single cut has none
        found.append((result.zones if result else NOBODY_DECIDED, *bounds))
    zones, lower, upper = zip(*(found[place % batches] for place in range(len(counts))), strict=True)
    controls, cases = _by_zone(counts, list(zones))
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
