"""From a table of scores and diagnoses to a three-way rule."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from pybridge.api.icc import icc
from pybridge.api.intervals import greyzone, rpv, tg_roc, ui_nonpar, ui_ordinal
from pybridge.api.job import Engine, Job, prepare
from pybridge.api.models import ui_binormal
from pybridge.api.quality import quality_threshold
from pybridge.api.roc import youden
from pybridge.errors import InputError, RError
from pybridge.inputs import options
from pybridge.inputs.columns import Vector
from pybridge.inputs.frames import gather
from pybridge.inputs.reference import check_two_classes
from pybridge.inputs.sample import Sample, sample_of
from pybridge.limits import MAX_RATING_CELLS
from pybridge.results.analysis import Analysis
from pybridge.results.cutpoints import Quality, RuleResult
from pybridge.results.table import from_rows
from pybridge.results.zones import POSITIVE, UNCERTAIN

METHODS: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (rpv, ui_nonpar, ui_binormal, ui_ordinal, tg_roc, greyzone)
}
_WIDEST_SCALE = 200  # whole numbers that span more are measurements: too few people have each for rpv


def analyze(
    data: Any = None,
    *,
    ref: Vector,
    test: Vector,
    retest: Vector = None,
    reliability: float | None = None,
    method: str = "auto",
    by: Vector = None,
    accuracy: float = 0.8,
    prevalence: float | None = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
    **method_options: Any,
) -> Analysis:
    """Find the uncertain scores, measure the rule's quality, and set it beside the Youden cut.

    - `retest`, `reliability`: for `rpv`. The reliability of a retest is the ICC2 of the complete pairs.
    - `method`: one of the interval functions by name; "auto" is `rpv` for whole numbers that span at most 200
      and `ui_nonpar` otherwise; "all" runs every method that suits the data, and leads with that one.
    - `by`, `accuracy`, `prevalence`: as in `Rule.evaluate`. `sites.validation` then tries on each group the
      rule found in the others.
    - Other options go to the method.

    The result holds each step: `icc`, `interval`, `quality`, `youden` and `sites`.

    >>> from pybridge import simulated_screening
    >>> result = analyze(simulated_screening(), ref="impaired", test="score", retest="retest")
    >>> result.method, result.lower, result.upper
    ('rpv', 23.0, 24.0)
    """
    return _analyze({}, **locals())


def _steps(*args: Any, **kwargs: Any) -> dict[str, Job[Any]]:
    """The jobs of an analysis, for crosscheck."""
    call = inspect.signature(analyze).bind(*args, **kwargs)
    call.apply_defaults()
    jobs: dict[str, Job[Any]] = {}
    _analyze(jobs, **{"method_options": {}, **call.arguments})
    return jobs


analyze.__dict__["steps"] = _steps


def _analyze(
    jobs: dict[str, Job[Any]],
    data: Any,
    retest: Vector,
    reliability: float | None,
    method: str,
    by: Vector,
    accuracy: float,
    prevalence: float | None,
    positive: Any,
    engine: Engine,
    method_options: dict[str, Any],
    **wanted: Vector,
) -> Analysis:
    def run(step: str, job: Job[Any]) -> Any:
        result = job.on(engine).run()
        jobs[step] = job
        return result

    method = options.choice("method", method, ("auto", "all", *METHODS))
    if retest is not None and reliability is not None:
        raise InputError("Give either retest or reliability, not both.")
    extra = {name: column for name, column in (("retest", retest), ("by", by)) if column is not None}
    columns = gather(data, wanted | extra, grouped=True)
    groups, second = columns.pop("by", None), columns.pop("retest", None)
    sample = sample_of(columns, positive)
    check_two_classes(columns["ref"].name, sample.n0, sample.n1)
    is_scale = sample.is_integer() and sample.scores[-1] - sample.scores[0] <= _WIDEST_SCALE
    lead = method if method in METHODS else "rpv" if is_scale else "ui_nonpar"
    names = [lead, *(name for name in METHODS if method == "all" and name != lead)]

    retested, notes = None, []
    if second is not None:
        if second.scale_labels() != sample.levels:
            raise InputError("test and retest must be on the same scale, with the same ordered categories.")
        retested = run("icc", prepare(icc, _pairs(sample, second.numeric().take(sample.rows.kept).values)))
        reliability = float(retested._table("table")["icc"][1])
        if math.isnan(reliability):
            raise InputError("The pairs of test and retest do not vary, so they give no reliability.")
    if reliability is not None:
        method_options = {**method_options, "reliability": options.number("reliability", reliability, 0, 1)}
        if "rpv" not in names:
            notes.append(f"{lead} does not use the reliability.")
    settings = _options_by_method(names, method_options)

    cut = run("youden", prepare(youden, sample, None, direction=method_options.get("direction", "auto")))
    intervals, qualities = {}, {}
    for name in names:
        try:
            if name != lead and name in ("rpv", "ui_ordinal") and not is_scale:
                raise InputError("It is for short scales of whole numbers.")
            intervals[name] = run(name, prepare(METHODS[name], sample, None, **settings[name]))
        except (InputError, RError) as error:
            if name == lead:
                raise
            notes.append(f"{name} was left out. {error}")
            continue
        qualities[name] = run(f"quality of {name}", _quality_job(sample, intervals[name]))
        notes += [note if name == lead else f"{name}: {note}" for note in intervals[name].notes]
    single = run("quality of youden", prepare(quality_threshold, sample, None, cut.threshold, direction=cut.direction))
    rows = [_row(name, intervals[name], qualities[name], sample, cut) for name in intervals]

    sites = None
    if groups is not None or prevalence is not None:
        from pybridge.workflows.sites import evaluate_sample

        groups = groups and groups.take(sample.rows.kept)
        sites = evaluate_sample(intervals[lead].rule, sample, groups, accuracy, prevalence, 0.05, jobs[lead])
        notes += sites.notes
    return Analysis(
        method=lead,
        lower=intervals[lead].lower,
        upper=intervals[lead].upper,
        reliability=reliability,
        comparison=from_rows([*rows, _row("youden", cut, single, sample, cut)]),
        icc=retested,
        interval=intervals[lead],
        quality=qualities[lead],
        youden=cut,
        sites=sites,
        engine=engine,
        n=sample.rows.n,
        n_dropped=sample.rows.n_dropped,
        notes=tuple(dict.fromkeys((*(retested.notes if retested else ()), *notes, *cut.notes, *qualities[lead].notes))),
        _intervals=intervals,
    )


def _options_by_method(names: list[str], given: dict[str, Any]) -> dict[str, dict[str, Any]]:
    accepted = {name: list(inspect.signature(METHODS[name]).parameters) for name in names}
    for option in given.keys() - {"reliability"}.union(*accepted.values()):
        raise options.unknown_name(f"option of {' or '.join(names)} called", option, accepted[names[0]])
    return {name: {option: given[option] for option in given if option in accepted[name]} for name in names}


def _pairs(sample: Sample, retest: Any) -> Any:
    rows = np.flatnonzero(retest == retest)
    if sample.rows.freq is not None:
        people = sample.rows.freq[rows]
        if 2 * people.sum() > MAX_RATING_CELLS:
            raise InputError(f"{people.sum():,} retests are over the ICC's limit. Pass reliability from a sample.")
        rows = rows.repeat(people)
    if len(rows) < 3:
        raise InputError(f"A reliability needs at least three people with both test and retest, not {len(rows)}.")
    return np.array([sample.row_scores.take(rows), retest.take(rows)], dtype=float).T


def _quality_job(sample: Sample, found: RuleResult) -> Job[Quality]:
    """quality_threshold for the decisions that a rule makes in this sample, whatever the rule's shape."""
    decisions = found._zones.classify(sample.scores)
    ascending = decisions if found.direction == "<" else decisions[::-1]
    scores = sample.scores if found.direction == "<" else sample.scores[::-1]
    if (ascending[1:] >= ascending[:-1]).all():
        uncertain, positive = scores[ascending == UNCERTAIN], scores[ascending == POSITIVE]
        if len(uncertain) or len(positive):
            cuts = (uncertain[0], uncertain[-1]) if len(uncertain) else (positive[0],)
            return prepare(quality_threshold, sample, None, *cuts, direction=found.direction)
    people = np.concatenate([sample.controls, sample.cases])
    is_case = np.arange(len(people)) >= len(decisions)
    return prepare(quality_threshold, is_case, np.tile(decisions, 2), UNCERTAIN, UNCERTAIN, freq=people, direction="<")


def _row(name: str, found: RuleResult, quality: Quality, sample: Sample, cut: RuleResult) -> dict[str, Any]:
    """A rule's line in the comparison. Inside its interval, it is judged by what the Youden cut would do."""
    inside = found._zones.classify(sample.scores) == UNCERTAIN
    right = np.where(cut._zones.classify(sample.scores) == POSITIVE, sample.cases, sample.controls)
    uncertain = int((sample.controls + sample.cases).dot(inside))
    return {
        "method": name,
        **{bound: getattr(found, bound if found is not cut else "threshold") for bound in ("lower", "upper")},
        "share_uncertain": uncertain / sample.rows.n,
        "accuracy_inside": int(right.dot(inside)) / uncertain if uncertain else math.nan,
        "accuracy_outside": quality.accuracy,
        **{index: getattr(quality, index) for index in ("sensitivity", "specificity", "npv", "ppv")},
    }
