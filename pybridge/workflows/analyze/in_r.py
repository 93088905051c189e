"""`analyze` as one R program, which starts from the user's columns and chains the steps by itself."""

from __future__ import annotations

import inspect
import math
from dataclasses import replace
from typing import Any

import numpy as np

from pybridge.core.job import Job, traced
from pybridge.cutpoints.evaluation import in_r as evaluation
from pybridge.cutpoints.roc import roc
from pybridge.cutpoints.youden import youden
from pybridge.cutpoints.zones import NOBODY_DECIDED
from pybridge.errors import InputError
from pybridge.inputs.columns import Array
from pybridge.inputs.frames import gather
from pybridge.inputs.labels import group_rows
from pybridge.parity.case import Case, flatten
from pybridge.parity.chain import Chain, Values
from pybridge.parity.compare import FAILED, KNOWN, MISMATCH, Row, allowance, gaps
from pybridge.parity.counterpart import Fields, counterpart_of, r_name
from pybridge.parity.crosscheck import check_job
from pybridge.parity.given import given
from pybridge.parity.tolerances import CLOSED_FORM, closed_form, matches
from pybridge.r.literals import RList
from pybridge.r.programs import COMPLETE_SAMPLE, beside
from pybridge.workflows.analyze.choice import METHODS
from pybridge.workflows.analyze.result import Analysis

_CARRIED_ON = ("lower", "upper", "direction", "threshold", "counts.", "ranges.", "auc", "ci_low", "table.icc")
_RESAMPLED = ("validated.estimate", "validated.ci_*", "at_prevalence.estimate", "at_prevalence.ci_*", "*.validated_*")
_OF_STEPS = {"icc": ("n",), "roc": ("auc", "ci_low"), "quality": ("counts.*", "threshold*")}


def _printed(result: Analysis) -> Values:
    """The steps' other fields are compared step by step."""
    values = {name: cells for name, cells in flatten(result).items() if name != "reason" and len(cells)}
    for step, names in _OF_STEPS.items():
        if own := getattr(result, step):
            values |= {f"{step}.{name}": cells for name, cells in flatten(own).items() if matches(name, names)}
    if result.method == "ui_binormal":
        values["transformed"] = np.array([_transformed(result.interval)], float)
    sites = evaluation.printed(result.sites) if result.sites else {}
    return values | {f"sites.{name}": cells for name, cells in sites.items() if "promised" not in name}


def _transformed(found: Any) -> bool:
    return getattr(found, "box_cox", None) is not None


def _aligned(ours: Values, r: Values) -> Values:
    """R gives at least the groups' positions if it would leave them out, so without those we must not."""
    unasked = [name for name in ours if name.startswith("sites.validation.") and "sites.validation.position" not in r]
    return evaluation.in_our_order(ours, r, "sites.") | dict.fromkeys(unasked, np.zeros(0))


def _astray(case: Case, rows: list[Row]) -> bool:
    return bool(case.error) or any(row.status == KNOWN and row.field.startswith(_CARRIED_ON) for row in rows)


def _settled(name: str, result: Analysis) -> Any:
    if name == "icc":
        return result.reliability
    if name == "roc":
        return RList(auc=result.roc.auc, ci_low=result.roc.ci_low)
    return _rule(result.youden if name == "youden" else result.intervals[name])


def _rule(found: Any) -> RList:
    ends = {end: getattr(found, end, math.nan) for end in ("lower", "upper", "threshold")}
    return RList(evaluation.rule_for_r(found.zones, found.direction), **ends, transformed=_transformed(found))


def _arguments(job: Job[Any]) -> Fields:
    arguments, result = given(job, "ref", "test", "retest", "freq", "by", "cluster"), job.run()
    chosen = arguments.pop("method_options", {}).keys()
    takers = [name for name, function in METHODS.items() if chosen <= inspect.signature(function).parameters.keys()]
    own, settings, settled = set(map(r_name, chosen)), RList(), RList(job.options.get("refits", {}))
    for case, rows in job.options["steps"]:
        name = case.job.name
        if name in result.intervals:
            settings[name] = RList((k, v) for k, v in counterpart_of(case.job).arguments(case.job).items() if k in own)
        if name in (*result.intervals, "icc", "roc", "youden") and _astray(case, rows):
            settled[name] = _settled(name, result)
    others = list(result.intervals) if job.options["method"] == "all" else None
    direction = settings[result.method].get("direction")
    chain = {"others": others, "takers": (chosen and takers) or None, "settings": settings, "settled": settled}
    return arguments | chain | {"rng": None, "direction": direction}


def _with_refits_checked(job: Job[Any], ours: Values, r: Values) -> Job[Any] | None:
    """Where R finds another rule without a group, that fit is compared by itself, and R goes on from what holds."""
    names = [name for name in ours if name.startswith("sites.validation.") and ".summary." not in name]
    if not names or any(len(r.get(name, ())) != len(ours[name]) for name in names):
        return None
    differing = np.flatnonzero(np.any([gaps(ours[name], r[name]) > CLOSED_FORM for name in names], axis=0))
    if not len(differing):
        return None
    result, sample, arguments = job.run(), job.data, job.call.arguments
    lead = [case.job for case, _ in job.options["steps"] if case.job.name == result.method][-1]
    by = gather(arguments.get("data"), {"by": arguments["by"]}, grouped=True)["by"]
    groups, refits = list(group_rows(by.take(sample.rows.kept)).values()), {}
    columns = {"ref": sample.is_case, "test": sample.row_scores, "freq": sample.rows.freq}
    for group in differing:
        others = {role: np.delete(x, groups[group]) for role, x in columns.items() if x is not None}
        if (rule := _checked_refit(lead, others, result.interval.held_options())) is not None:
            refits[f"without.{r['sites.validation.position'][group]:.0f}"] = rule
    return replace(job, options={**job.options, "refits": refits})


def _checked_refit(lead: Job[Any], columns: Fields, held: Fields) -> RList | None:
    function = METHODS[lead.name]
    arguments = {**lead.call.arguments, **columns, "data": None}
    arguments |= {name: x for name, x in held.items() if name in inspect.signature(function).parameters}
    try:
        job = traced(function, **arguments)[1][0]
        found = replace(job, options={**job.options, **held}).run()
    except InputError:
        return RList(evaluation.rule_for_r(NOBODY_DECIDED, "<"), lower=math.nan, upper=math.nan)
    case, rows = check_job(job)
    if any(row.status in (MISMATCH, FAILED) for row in rows):
        return None
    inexact = any(row.difference > 0 for row in rows if row.field in ("lower", "upper"))
    return _rule(found) if _astray(case, rows) or inexact or found.direction != case.ours["direction"][0] else None


def _tolerance(case: Case, name: str, size: Array) -> Any:
    """What the steps hand on is as exact as they are."""
    steps, end = {own.job.name: own for own, _ in case.options["steps"]}, name.rpartition(".")[2]
    if name == "reliability" and "icc" in steps:
        return allowance(steps["icc"], "table.icc", steps["icc"].ours["table.icc"])[1]
    if end in ("lower", "upper") and not name.startswith("sites."):
        methods = case.ours["comparison.method"][: len(size)]
        own = [steps[method] for method in methods]
        return np.array([allowance(step, end, step.ours[end])[0] if end in step.ours else 0 for step in own])
    return closed_form(case, name, size)


_STEPS = tuple(vars(function)["in_r"].program for function in (roc, youden, *METHODS.values()))
_HELPERS = (evaluation.GROUP_LABELS, evaluation.PIECEWISE, evaluation.BY_GROUP, beside(__file__, "rule_of.R"))
COUNTERPART = Chain(
    beside(__file__, "analyze.R", "psych", calls=(COMPLETE_SAMPLE, *_STEPS, *_HELPERS)),
    Analysis,
    _arguments,
    tolerance=_tolerance,
    unchecked=dict.fromkeys(_RESAMPLED, "resampled"),
    omitted={"sites.validation.*": "resampled in batches of groups"},
    revised=_with_refits_checked,
    sources={"reliability": "psych", "*": "base R"},
    printed=_printed,
    aligned=_aligned,
)
