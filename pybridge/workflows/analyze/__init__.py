"""From a table of scores and diagnoses to a three-way rule."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np

from pybridge.agreement.icc import icc
from pybridge.core.job import Engine, public, traced
from pybridge.core.table import from_rows
from pybridge.cutpoints.evaluation.native import evaluate
from pybridge.cutpoints.greyzone import greyzone
from pybridge.cutpoints.quality_threshold import quality_threshold
from pybridge.cutpoints.quality_threshold.result import Quality
from pybridge.cutpoints.results import RuleResult
from pybridge.cutpoints.rpv import rpv
from pybridge.cutpoints.tg_roc import tg_roc
from pybridge.cutpoints.ui_binormal import ui_binormal
from pybridge.cutpoints.ui_nonpar import ui_nonpar
from pybridge.cutpoints.ui_ordinal import ui_ordinal
from pybridge.cutpoints.youden import youden
from pybridge.cutpoints.zones import POSITIVE, UNCERTAIN
from pybridge.errors import InputError, RError
from pybridge.inputs import options
from pybridge.inputs.about import names_of
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.frames import gather
from pybridge.inputs.reference import check_two_classes
from pybridge.inputs.sample import Sample, sample_of
from pybridge.limits import MAX_RATING_CELLS
from pybridge.workflows.analyze.result import Analysis

METHODS: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (rpv, ui_nonpar, ui_binormal, ui_ordinal, tg_roc, greyzone)
}
_WIDEST_SCALE = 200  # whole numbers that span more are measurements: too few people have each for rpv


Method: TypeAlias = Literal["auto", "all", "rpv", "ui_nonpar", "ui_binormal", "ui_ordinal", "tg_roc", "greyzone"]


@public()
def analyze(
    data: Data | None = None,
    *,
    ref: Vector,
    test: Vector,
    retest: Vector | None = None,
    reliability: float | None = None,
    method: Method = "auto",
    by: Vector | None = None,
    accuracy: float = 0.8,
    prevalence: float | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
    **method_options: object,
) -> Analysis:
    """Find the uncertain scores, measure the rule's quality, and set it beside the Youden cut.

    Parameters
    ----------
    retest, reliability
        For `rpv`. The reliability of a retest is the ICC2 of the complete pairs.
    method
        One of the interval functions by name. "auto" is `rpv` for whole numbers that span at most 200 and `ui_nonpar`
        otherwise; "all" runs every method that suits the data, and leads with that one.
    by, accuracy, prevalence
        As in `Rule.evaluate`. `sites.validation` then tries on each group the rule found in the others.
    **method_options
        They go to the method.

    Returns
    -------
    Analysis
        The rule, and the result of each step.

    References
    ----------
    The steps follow the vignette of the R package UncertainInterval.

    Examples
    --------
    >>> from pybridge import simulated_screening
    >>> result = analyze(simulated_screening(), ref="impaired", test="score", retest="retest")
    >>> result.method, result.lower, result.upper
    ('rpv', 23.0, 24.0)
    """
    chosen = options.choice("method", method, Method)
    if retest is not None and reliability is not None:
        raise InputError("Give either retest or reliability, not both.")
    wanted = {"ref": ref, "test": test} | {name: x for name, x in (("retest", retest), ("by", by)) if x is not None}
    columns = gather(data, {**wanted, "freq": freq}, grouped=True)
    groups, second = columns.pop("by", None), columns.pop("retest", None)
    sample = sample_of(columns, positive, names_of(wanted))
    check_two_classes(columns["ref"].name, sample.n0, sample.n1)
    is_scale = sample.is_integer() and sample.scores[-1] - sample.scores[0] <= _WIDEST_SCALE
    lead = chosen if chosen in METHODS else "rpv" if is_scale else "ui_nonpar"
    people: dict[str, Any] = {"ref": "ref", "test": "test", "data": sample, "engine": engine}
    names = [lead, *(name for name in METHODS if chosen == "all" and name != lead)]

    retested, notes = None, []
    if second is not None:
        if second.scale_labels() != sample.about.levels:
            raise InputError("test and retest must be on the same scale, with the same ordered categories.")
        retested = icc(_pairs(sample, second.numeric().take(sample.rows.kept).values), engine=engine)
        reliability = float(retested.stored("table")["icc"][1])
        if math.isnan(reliability):
            raise InputError("The pairs of test and retest do not vary, so they give no reliability.")
    if reliability is not None:
        method_options = {**method_options, "reliability": options.number("reliability", reliability, 0, 1)}
        if "rpv" not in names:
            notes.append(f"{lead} does not use the reliability.")
    settings = _options_by_method(names, method_options)

    cut = youden(**people, direction=settings[lead].get("direction", "auto"))
    intervals, qualities, jobs = {}, {}, {}
    for name in names:
        try:
            if name != lead and name in ("rpv", "ui_ordinal") and not is_scale:
                raise InputError("It is for short scales of whole numbers.")
            intervals[name], (jobs[name],) = traced(METHODS[name], **people, **settings[name])
        except (InputError, RError) as error:
            if name == lead:
                raise
            notes.append(f"{name} was left out. {error}")
            continue
        qualities[name] = _quality(sample, intervals[name], engine)
        notes += [note if name == lead else f"{name}: {note}" for note in intervals[name].notes]
    single = _quality(sample, cut, engine)
    rows = [_row(name, intervals[name], qualities[name], sample, cut) for name in intervals]

    sites = None
    if groups is not None or prevalence is not None:
        groups = groups and groups.take(sample.rows.kept)
        found = intervals[lead]
        refit = partial(jobs[lead].fit, **{**jobs[lead].options, **found.held_options()})
        sites = evaluate(found.zones, found.direction, sample, groups, accuracy, prevalence, 0.05, refit)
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
        about=replace(sample.about, function="analyze", options={"method": chosen, **method_options}),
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


def _quality(sample: Sample, found: RuleResult, engine: Engine) -> Quality:
    """quality_threshold for the decisions that a rule makes in this sample, whatever the rule's shape."""
    decisions = found.zones.classify(sample.scores)
    ascending = decisions if found.direction == "<" else decisions[::-1]
    scores = sample.scores if found.direction == "<" else sample.scores[::-1]
    if (ascending[1:] >= ascending[:-1]).all():
        uncertain, positive = scores[ascending == UNCERTAIN], scores[ascending == POSITIVE]
        if len(uncertain) or len(positive):
            cuts = (uncertain[0], uncertain[-1]) if len(uncertain) else (positive[0],)
            return quality_threshold(
                "ref", "test", *cuts, direction="<" if found.direction == "<" else ">", data=sample, engine=engine
            )
    people = np.concatenate([sample.controls, sample.cases])
    is_case = np.arange(len(people)) >= len(decisions)
    return quality_threshold(
        is_case, np.tile(decisions, 2), UNCERTAIN, UNCERTAIN, freq=people, direction="<", engine=engine
    )


def _row(name: str, found: RuleResult, quality: Quality, sample: Sample, cut: RuleResult) -> dict[str, Any]:
    """A rule's line in the comparison. Inside its interval, it is judged by what the Youden cut would do."""
    inside = found.zones.classify(sample.scores) == UNCERTAIN
    right = np.where(cut.zones.classify(sample.scores) == POSITIVE, sample.cases, sample.controls)
    uncertain = int((sample.controls + sample.cases).dot(inside))
    return {
        "method": name,
        **{bound: getattr(found, bound if found is not cut else "threshold") for bound in ("lower", "upper")},
        "share_uncertain": uncertain / sample.rows.n,
        "accuracy_inside": int(right.dot(inside)) / uncertain if uncertain else math.nan,
        "accuracy_outside": quality.accuracy,
        **{index: getattr(quality, index) for index in ("sensitivity", "specificity", "npv", "ppv")},
    }
