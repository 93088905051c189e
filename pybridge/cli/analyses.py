"""The analysis commands. Each turns its options into one call of the library."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import pybridge as pb
from pybridge.cli.running import Call, analysis
from pybridge.cli.source import Source
from pybridge.errors import InputError

_SIDES = {"higher": "<", "lower": ">", "<": "<", ">": ">"}
_METHODS = "auto, rank_zones, rpv, two_cutoffs, cutpoint, ui_nonpar, ui_binormal, ui_ordinal, tg_roc, greyzone or all."

Ref = Annotated[str, Option(metavar="COL", help="The true diagnosis.")]
Test = Annotated[str, Option(metavar="COL", help="The test score.")]
Positive = Annotated[str | None, Option(metavar="LABEL", help="The label that means diseased; needless for 0/1.")]
Freq = Annotated[str | None, Option(metavar="COL", help="The number of people in each row.")]
By = Annotated[str | None, Option(metavar="COL", help="Give a row per value of this column, such as a centre.")]
Cluster = Annotated[str | None, Option(metavar="COL", help="The patient, if a patient can have several rows.")]
Least = Annotated[float | None, Option(help="Find the best single cut that reaches this.")]
CostRatio = Annotated[float | None, Option(help="Find the cheapest single cut: a missed case over a false alarm.")]
Reached = Annotated[float, Option(help="With --by: count the groups whose predictive values reach this.")]
Prevalence = Annotated[float | None, Option(help="Add the predictive values at this prevalence.")]


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def side(text: str) -> str:
    """The library's direction, from a word that a shell leaves alone."""
    if text not in _SIDES:
        raise InputError(f"--direction says whether cases score higher or lower, and cannot be {text!r}.")
    return _SIDES[text]


def cutpoints(
    source: Source,
    ref: Ref,
    test: Test,
    retest: Annotated[str | None, Option(metavar="COL", help="A second measurement, for the reliability.")] = None,
    reliability: Annotated[float | None, Option(help="The test's reliability, if it is known.")] = None,
    positive: Positive = None,
    method: Annotated[str, Option(help=_METHODS)] = "auto",
    decision_odds: Annotated[
        float | None, Option(help="For rank_zones and rpv: the odds that a decision needs.")
    ] = None,
    ui_se: Annotated[float | None, Option(help="For ui_nonpar and ui_binormal: the sensitivity inside.")] = None,
    ui_sp: Annotated[float | None, Option(help="For ui_nonpar and ui_binormal: the specificity inside.")] = None,
    sensitivity: Annotated[float | None, Option(help="For two_cutoffs: the share of cases not ruled out.")] = None,
    specificity: Annotated[float | None, Option(help="For two_cutoffs: the share of controls not ruled in.")] = None,
    confidence_level: Annotated[float | None, Option(help="For two_cutoffs: the chance that both hold.")] = None,
    min_sensitivity: Least = None,
    min_specificity: Least = None,
    cost_ratio: CostRatio = None,
    direction: Annotated[str | None, Option(metavar="higher|lower", help="How cases score; else as found.")] = None,
    by: By = None,
    cluster: Cluster = None,
    accuracy: Reached = 0.8,
    prevalence: Prevalence = None,
    seed: Annotated[int, Option(min=0, help="Of the cross-validation's folds.")] = 0,
    freq: Freq = None,
    save_rule: Annotated[Path | None, Option(help="Write the rule as JSON, for `apply` and `validate`.")] = None,
) -> Call:
    """Find the scores that are too uncertain to decide on, and what the rule will do for new patients."""
    data = source.read(scores=[test, retest], categories=[ref], groups=[by, cluster], counts=[freq])
    arguments = given(
        data=data, ref=ref, test=test, retest=retest, reliability=reliability,
        positive=positive, method=method, decision_odds=decision_odds, ui_se=ui_se, ui_sp=ui_sp, by=by,
        sensitivity=sensitivity, specificity=specificity, confidence_level=confidence_level,
        min_sensitivity=min_sensitivity, min_specificity=min_specificity, cost_ratio=cost_ratio,
        direction=direction and side(direction),
        cluster=cluster, accuracy=accuracy, prevalence=prevalence, freq=freq, rng=seed,
    )  # fmt: skip
    return Call(pb.analyze, arguments, save_rule=save_rule)


def validate(
    rule: Annotated[Path, Argument(metavar="RULE", help="A rule saved by `cutpoints --save-rule`.")],
    source: Source,
    ref: Ref,
    test: Test,
    positive: Positive = None,
    by: By = None,
    cluster: Cluster = None,
    accuracy: Reached = 0.8,
    prevalence: Prevalence = None,
    freq: Freq = None,
) -> Call:
    """Try a saved rule on another cohort, beside what it promised."""
    saved = pb.Rule.load(rule)
    data = source.read(scores=[test], categories=[ref], groups=[by, cluster], counts=[freq])
    arguments = given(
        data=data, ref=ref, test=test, positive=positive, by=by, cluster=cluster, accuracy=accuracy,
        prevalence=prevalence, freq=freq,
    )  # fmt: skip
    return Call(saved.evaluate, arguments, reads=(rule,))


def demo() -> Call:
    """Run `cutpoints` on a simulated screening study."""
    arguments = {"data": pb.simulated_screening(), "ref": "impaired", "test": "score", "retest": "retest"}
    return Call(pb.analyze, arguments, title="Simulated screening study (no real patients)")


COMMANDS = [analysis(command) for command in (cutpoints, validate, demo)]
