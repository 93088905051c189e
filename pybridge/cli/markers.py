"""The commands for a study of what a marker adds."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import pybridge as pb
from pybridge.cli.analyses import Freq, Positive, Ref, given
from pybridge.cli.running import Call, analysis
from pybridge.cli.source import Source

Cuts = Annotated[list[float] | None, Option(help="A limit between risk categories; repeatable.")]
Alpha = Annotated[float | None, Option(help="The tests' level, and one minus the intervals'; by default 0.05.")]


def markers(
    source: Source,
    ref: Ref,
    candidate: Annotated[
        list[str], Option(metavar="TERMS", help='A column, "log(crp)", or a block such as "hdl + ldl"; repeatable.')
    ],
    base: Annotated[list[str] | None, Option(metavar="TERMS", help="Of the base model, likewise; repeatable.")] = None,
    cut: Cuts = None,
    validation: Annotated[Path | None, Option(metavar="FILE", help="Another cohort, to judge the models in.")] = None,
    validation_sheet: Annotated[str | None, Option(help="Its worksheet or data frame.")] = None,
    folds: Annotated[int, Option(help="Of the cross-validation; 0 leaves it out.")] = 10,
    alpha: Alpha = None,
    positive: Positive = None,
) -> Call:
    """What each candidate marker adds to a logistic model."""
    from pybridge.inputs.formula import may_be_terms, read_terms, safe_formula

    texts = [*(base or ()), *candidate]
    names = texts
    if any(map(may_be_terms, texts)):
        with source.reader().opened([ref], whole=False) as table:
            names = [name.strip() for name in table.names]
    terms = {text: read_terms(text, names) for text in texts}
    columns = list(dict.fromkeys(name for own in terms.values() for name in own.columns))
    arguments: dict[str, Any] = {
        "formula": safe_formula(ref, [terms[text] for text in base or ()]),
        "candidates": candidate,
        "data": source.read(categories=[ref], predictors=columns),
        "folds": folds or None,
        **given(cuts=cut or None, alpha=alpha, positive=positive),
    }
    if validation or validation_sheet:
        second = replace(source, file=validation or source.file, sheet=validation_sheet)
        arguments["validation"] = second.read(categories=[ref], predictors=columns)
        source.notes += [f"In the validation cohort: {note}" for note in second.notes]
    return Call(pb.compare_markers, arguments, reads=(validation,) if validation else ())


def reclassify(
    source: Source,
    ref: Ref,
    old: Annotated[str, Option(metavar="COL", help="The risk by the old model.")],
    new: Annotated[str, Option(metavar="COL", help="The risk by the new model.")],
    cut: Cuts = None,
    step: Annotated[float | None, Option(help="Count changes of more than this; 0 counts any.")] = None,
    alpha: Alpha = None,
    positive: Positive = None,
    freq: Freq = None,
) -> Call:
    """Whether new risks move people the right way: kappa, NRI and IDI. By default across the event rate."""
    data = source.read(scores=[old, new], categories=[ref], counts=[freq])
    settings = given(cuts=cut or None, step=step, alpha=alpha, positive=positive, freq=freq)
    return Call(pb.reclassification, {"ref": ref, "old": old, "new": new, "data": data, **settings})


def calibration(
    source: Source,
    ref: Ref,
    risk: Annotated[str, Option(metavar="COL", help="The predicted risk, from 0 to 1.")],
    alpha: Alpha = None,
    positive: Positive = None,
    freq: Freq = None,
) -> Call:
    """Whether predicted risks match what is observed."""
    data = source.read(scores=[risk], categories=[ref], counts=[freq])
    return Call(pb.calibration, given(ref=ref, risk=risk, data=data, alpha=alpha, positive=positive, freq=freq))


def net_benefit(
    source: Source,
    ref: Ref,
    risk: Annotated[list[str], Option(metavar="COL", help="A model's risk, or a yes-or-no test; repeatable.")],
    threshold: Annotated[list[float] | None, Option(help="A risk from which one would treat; repeatable.")] = None,
    test_positive: Annotated[str | None, Option(metavar="LABEL", help="The result that is positive.")] = None,
    alpha: Alpha = None,
    positive: Positive = None,
    freq: Freq = None,
) -> Call:
    """Decision curves. The other models are compared with the first."""
    data = source.read(predictors=risk, categories=[ref], counts=[freq])
    settings = given(
        thresholds=threshold or None, test_positive=test_positive, alpha=alpha, positive=positive, freq=freq
    )
    return Call(pb.net_benefit, {"ref": ref, "risks": risk, "data": data, **settings})


COMMANDS = [analysis(command) for command in (markers, reclassify, calibration, net_benefit)]
