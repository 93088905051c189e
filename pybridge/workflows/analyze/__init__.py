"""From a table of scores and diagnoses to a three-way rule, and what it will do for new patients."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

import numpy as np

from pybridge.core.job import Engine, finished, public
from pybridge.core.progress import watched
from pybridge.core.table import from_rows
from pybridge.cutpoints.evaluation.native import evaluate
from pybridge.cutpoints.figures import VALIDATED, inside
from pybridge.cutpoints.folds import held_out, plan
from pybridge.cutpoints.roc import roc
from pybridge.cutpoints.validation import at_prevalence, cross_validate, passed_narrowly, reaching_chance
from pybridge.cutpoints.youden import youden
from pybridge.cutpoints.zones import NOBODY_DECIDED
from pybridge.errors import InputError, RError
from pybridge.inputs import options
from pybridge.inputs.about import names_of
from pybridge.inputs.columns import Array
from pybridge.inputs.forms import Data, Label, Seed, Vector
from pybridge.inputs.frames import gather
from pybridge.inputs.reference import check_two_classes
from pybridge.inputs.sample import Sample, sample_of
from pybridge.workflows.analyze.choice import METHODS, Method, is_scale, leading_method, options_by_method, title_of
from pybridge.workflows.analyze.in_r import COUNTERPART
from pybridge.workflows.analyze.result import Analysis
from pybridge.workflows.analyze.steps import Step, quality_of, retest_icc, step

_ALPHA = 0.05


@public(COUNTERPART)
def analyze(
    data: Data | None = None,
    *,
    ref: Vector,
    test: Vector,
    retest: Vector | None = None,
    reliability: float | None = None,
    method: Method = "auto",
    by: Vector | None = None,
    cluster: Vector | None = None,
    accuracy: float = 0.8,
    prevalence: float | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    rng: Seed = 0,
    engine: Engine = "native",
    **method_options: object,
) -> Analysis:
    """Find a three-way rule, and cross-validate it to tell what it will do for new patients.

    Parameters
    ----------
    retest, reliability
        For `rpv`. The reliability of a retest is the ICC2 of the complete pairs.
    method
        One of the interval functions by name. "auto" is `rpv(ordered=True)` for whole numbers that span at most 200
        and have a reliability, and `rank_zones` otherwise; it decides nobody unless the AUC's interval lies above one
        half. "all" leads with that rule, and adds every method that suits the data.
    by, accuracy, prevalence
        As in `Rule.evaluate`. `sites.validation` then tries on each group the rule found in the others. With
        `cost_ratio`, the cut of `cutpoint` is the cheapest at `prevalence`.
    **method_options
        They go to the method. With "auto", an option of another method chooses that one.

    Returns
    -------
    Analysis
        The rule, its validated figures, and the result of each step.

    References
    ----------
    The steps follow the vignette of the R package UncertainInterval. The validation: docs/validation.md.

    Examples
    --------
    >>> from pybridge import simulated_screening
    >>> result = analyze(simulated_screening(), ref="impaired", test="score", retest="retest")
    >>> result.method, result.lower, result.upper
    ('rpv', 23.0, 24.0)
    >>> result.validated.loc["ppv"].round(2).tolist()
    [0.89, 0.87, 0.91, 0.89]
    """
    chosen, random = options.choice("method", method, Method), options.generator(rng)
    if retest is not None and reliability is not None:
        raise InputError("Give either retest or reliability, not both.")
    optional = {"retest": retest, "by": by, "cluster": cluster}
    wanted = {"ref": ref, "test": test} | {name: x for name, x in optional.items() if x is not None}
    columns = gather(data, {**wanted, "freq": freq}, grouped=True)
    groups, second = columns.pop("by", None), columns.pop("retest", None)
    sample = sample_of(columns, positive, names_of(wanted))
    check_two_classes(columns["ref"].name, sample.n0, sample.n1)

    retested = retest_icc(sample, second, engine) if second else None
    reliability = float(retested.stored("table")["icc"][1]) if retested else reliability
    if reliability is not None:
        method_options = {**method_options, "reliability": options.number("reliability", reliability, 0, 1)}
    lead, reason = leading_method(chosen, sample, method_options)
    settings = options_by_method(chosen, lead, method_options)
    if "cost_ratio" in method_options:
        settings["cutpoint"]["prevalence"] = prevalence
    direction = settings[lead].get("direction", "auto")
    curve, cut = (step(function, sample, engine, direction=direction) for function in (roc, youden))
    steps, notes = _run_methods(sample, settings, engine)
    if reliability is not None and "rpv" not in steps:
        notes.append(f"This method ({title_of(lead)}) does not use the reliability.")

    found, procedures = steps[lead].result, {name: own.procedure() for name, own in (steps | {"youden": cut}).items()}
    bounds = {name: own.bounds for name, own in steps.items()}
    if withheld := chosen not in METHODS and not curve.result.informative:
        procedures[lead], bounds[lead] = procedures[lead]._replace(zones=NOBODY_DECIDED), (math.nan, math.nan)
    zones, bounds["youden"] = procedures[lead].zones, (cut.result.threshold,) * 2
    folds = watched(held_out(sample, curve.result.direction, random), math.prod(plan(sample)), "validation", "folds")
    figures = cross_validate(sample, procedures, folds, _ALPHA)
    if narrowly := chosen not in METHODS and passed_narrowly(curve.result.auc, curve.result.ci_low, _ALPHA):
        figures = {name: reaching_chance(figures[name], sample, own.zones, _ALPHA) for name, own in procedures.items()}
    rows = [
        _row(name, bounds[name], inside(sample, own.zones, cut.result.zones), figures[name])
        for name, own in procedures.items()
    ]

    if engine == "r" and zones.cuts:
        notes.append("R found the rule. The refits of the cross-validation are native.")

    sites, elsewhere = None, {"figure": np.array([])}
    if (prevalence := options.optional_probability("prevalence", prevalence)) is not None:
        moved = at_prevalence(figures[lead], sample.n1 / sample.rows.n, prevalence)
        elsewhere = {"figure": np.array(["npv", "ppv"]), **moved}
    if groups is not None or prevalence is not None:
        refit = None if withheld else steps[lead].procedure(**found.held_options()).fit
        groups = groups and groups.take(sample.rows.kept)
        sites = evaluate(zones, found.direction, sample, groups, accuracy, prevalence, _ALPHA, refit)
        notes += sites.notes
    seed = rng if isinstance(rng, int) else None
    result = Analysis(
        method=lead,
        reason=reason,
        lower=bounds[lead][0],
        upper=bounds[lead][1],
        informative=curve.result.informative,
        reliability=reliability,
        validated=figures[lead],
        at_prevalence=elsewhere,
        comparison=from_rows(rows),
        icc=retested,
        roc=curve.result,
        interval=found,
        quality=quality_of(sample, zones, found.direction, engine),
        youden=cut.result,
        sites=sites,
        zones=zones,
        engine=engine,
        about=replace(
            sample.about,
            function="analyze",
            options={"method": chosen, "prevalence": prevalence, "seed": seed, **method_options},
        ),
        notes=tuple(dict.fromkeys((*sample.notes, *(retested.notes if retested else ()), *notes))),
        _intervals={name: own.result for name, own in steps.items()},
        _independent=sample.clusters.per_class() if sample.clusters else [sample.n0, sample.n1],
        _clusters=sample.clusters.n_clusters if sample.clusters else None,
        _plan=plan(sample),
        _narrowly=narrowly,
    )
    return finished(result, sample)


def _run_methods(
    sample: Sample, settings: dict[str, dict[str, Any]], engine: Engine
) -> tuple[dict[str, Step], list[str]]:
    """Only the first method has to suit the data."""
    steps: dict[str, Step] = {}
    notes = []
    for name, own in settings.items():
        try:
            if steps and name in ("rpv", "ui_ordinal") and not is_scale(sample):
                raise InputError("It is for short scales of whole numbers.")
            found = step(METHODS[name], sample, engine, **own)
        except (InputError, RError) as error:
            if not steps:
                raise
            notes.append(f"{title_of(name)}: It was left out. {error}")
            continue
        said = [note for note in found.result.notes if note not in sample.notes]
        if found.job.options.get("box_cox") and "box_cox" not in own:
            said.append(f"The normal model needed a Box-Cox transform, with power {found.result.box_cox:.3g}.")
        notes += [f"{title_of(name)}: {note}" for note in (found.result.caveat, *said) if note] if steps else said
        steps[name] = found
    return steps, notes


def _row(name: str, bounds: tuple[float, float], within: dict[str, float], figures: dict[str, Array]) -> dict[str, Any]:
    """A rule's line in the comparison. Inside its interval, it is judged by what the Youden cut would do."""
    apparent = dict(zip(VALIDATED, figures["apparent"], strict=True))
    return {
        "method": name,
        "lower": bounds[0],
        "upper": bounds[1],
        "share_uncertain": apparent["share_uncertain"],
        "accuracy_inside": within["accuracy_inside"],
        "accuracy_outside": apparent["accuracy"],
        **{index: apparent[index] for index in ("sensitivity", "specificity", "npv", "ppv")},
        "errors_inside": within["errors_inside"],
        **{
            f"validated_{index}{end}": value
            for column, end in (("estimate", ""), ("ci_low", "_ci_low"), ("ci_high", "_ci_high"))
            for index, value in zip(VALIDATED, figures[column], strict=True)
        },
    }
