"""`analyze` as one R program, which starts from the user's columns and chains the steps by itself."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.core.job import Job
from pybridge.cutpoints.evaluation import in_r as evaluation
from pybridge.cutpoints.roc import roc
from pybridge.cutpoints.youden import youden
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case, flatten
from pybridge.parity.chain import Chain, Values
from pybridge.parity.compare import KNOWN, Row, allowance
from pybridge.parity.counterpart import Fields, counterpart_of, r_name
from pybridge.parity.given import given
from pybridge.parity.tolerances import closed_form
from pybridge.r.literals import RList
from pybridge.r.programs import COMPLETE_SAMPLE, beside
from pybridge.workflows.analyze.choice import METHODS
from pybridge.workflows.analyze.result import Analysis

_CARRIED_ON = ("lower", "upper", "direction", "threshold", "counts.", "ranges.", "auc", "ci_low", "table.icc")
_RESAMPLED = ("validated.estimate", "validated.ci_*", "at_prevalence.estimate", "at_prevalence.ci_*", "*.validated_*")
_OF_STEPS = {"icc": ("n",), "roc": ("auc", "ci_low"), "quality": ("counts.controls", "counts.cases")}


def _printed(result: Analysis) -> Values:
    """The steps' other fields are compared step by step."""
    values = {name: cells for name, cells in flatten(result).items() if name != "reason" and len(cells)}
    for step, names in _OF_STEPS.items():
        if own := getattr(result, step):
            values |= {f"{step}.{name}": flatten(own)[name] for name in names}
    sites = evaluation.printed(result.sites) if result.sites else {}
    return values | {f"sites.{name}": cells for name, cells in sites.items() if "promised" not in name}


def _astray(case: Case, rows: list[Row]) -> bool:
    return bool(case.error) or any(row.status == KNOWN and row.field.startswith(_CARRIED_ON) for row in rows)


def _settled(name: str, result: Analysis) -> Any:
    if name == "icc":
        return result.reliability
    if name == "roc":
        return RList(auc=result.roc.auc, ci_low=result.roc.ci_low)
    own = result.youden if name == "youden" else result.intervals[name]
    lower, upper = (result.youden.threshold,) * 2 if name == "youden" else (own.lower, own.upper)
    return RList(evaluation.rule_for_r(own.zones, own.direction), lower=lower, upper=upper)


def _arguments(job: Job[Any]) -> Fields:
    arguments, result = given(job, "ref", "test", "retest", "freq", "by", "cluster"), job.run()
    own = {r_name(name) for name in arguments.pop("method_options", {})}
    settings, settled = RList(asked=job.options["method"] in METHODS), RList()
    for case, rows in job.options["steps"]:
        name = case.job.name
        if name in result.intervals:
            settings[name] = RList((k, v) for k, v in counterpart_of(case.job).arguments(case.job).items() if k in own)
        if name in (*result.intervals, "icc", "roc", "youden") and _astray(case, rows):
            settled[name] = _settled(name, result)
    if result.reason.startswith("it takes"):
        arguments["method"] = result.method
    others = list(result.intervals) if job.options["method"] == "all" else None
    direction = settings[result.method].get("direction")
    return arguments | {"rng": None, "others": others, "settings": settings, "settled": settled, "direction": direction}


def _tolerance(case: Case, name: str, size: Array) -> Any:
    """What the steps hand on is as exact as they are."""
    steps, end = {own.job.name: own for own, _ in case.options["steps"]}, name.rpartition(".")[2]
    if name == "reliability" and "icc" in steps:
        return allowance(steps["icc"], "table.icc", steps["icc"].ours["table.icc"])[1]
    if end in ("lower", "upper") and not name.startswith("sites."):
        methods = case.ours["comparison.method"][: len(size)]
        own = [steps[method] for method in methods if method != "youden"]
        return np.array([*(allowance(step, end, step.ours[end])[0] for step in own), 0])[: len(size)]
    return closed_form(case, name, size)


_STEPS = tuple(vars(function)["in_r"].program for function in (roc, youden, *METHODS.values()))
_HELPERS = (evaluation.GROUP_LABELS, evaluation.PIECEWISE, evaluation.BY_GROUP, beside(__file__, "rule_of.R"))
COUNTERPART = Chain(
    beside(__file__, "analyze.R", "psych", calls=(COMPLETE_SAMPLE, *_STEPS, *_HELPERS)),
    Analysis,
    _arguments,
    tolerance=_tolerance,
    unchecked=dict.fromkeys(_RESAMPLED, "resampled"),
    omitted={"sites.validation.*": "refitted for each group"},
    sources={"reliability": "psych", "*": "base R"},
    printed=_printed,
    aligned=lambda ours, r: evaluation.in_our_order(ours, r, "sites."),
)
