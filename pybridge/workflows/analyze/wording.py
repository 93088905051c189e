"""An analysis in sentences, and in tables to read."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from pybridge.core import paper
from pybridge.core.intervals import proportion_method
from pybridge.core.result import Result
from pybridge.core.table import Table
from pybridge.core.text import percent
from pybridge.cutpoints.evaluation import wording as by_site
from pybridge.cutpoints.figures import WORDS, in_words, worth_printing
from pybridge.cutpoints.single_cut import SingleCut
from pybridge.cutpoints.two_cutoffs.result import TwoCutoffs
from pybridge.cutpoints.zones import POSITIVE
from pybridge.workflows.analyze import comparison

if TYPE_CHECKING:
    from pybridge.workflows.analyze.result import Analysis

_FEWEST = 20  # of a class, for which the validation is known to hold


def conclusion(result: Analysis) -> str:
    return " ".join(filter(None, _sentences(result)))


def _sentences(result: Analysis) -> Iterator[str]:
    found, area = result.interval, _area(result, "95%")
    yield found.caveat if result.zones == found.zones else ""
    if result.roc.ci_high < 0.5:
        yield result.roc.conclusion
    elif not result.informative:
        yield f"There is no evidence that the test separates cases from controls: the AUC is {area}."
    yield result.leading.describe(result.quality.share_uncertain)
    yield result.leading.promise
    if result.zones.cuts:
        yield from _expected(result)
    if result.informative and not result.zones.cuts and not found.caveat:
        yield f"The test tells something, with an AUC of {area}, but no range of scores tells enough to decide on."
    elif result.informative:
        yield f"The AUC is {_area(result, '' if result.zones.cuts else '95%')}."
    if min(result._independent) < _FEWEST:
        fewer, kind = min(zip(result._independent, ("control", "case"), strict=True))
        has = f"{fewer} {'independent ' * bool(result._clusters)}{kind}{'s' * (fewer > 1)}"
        yield f"The sample is too small to judge the rule: it has {has}, and that takes {_FEWEST}."
    yield by_site.groups(result.sites) if result.sites and result.zones.cuts else ""


def _expected(result: Analysis) -> Iterator[str]:
    figures, prevalence = paper.rows_of(result.stored("validated")), result.quality.prevalence
    quote = _range if result._narrowly else paper.cell
    if said := in_words(figures, result.zones, "95%", quote):
        yield f"In new patients like these, of whom {percent(prevalence)} have the disease, {said}."
    moved = paper.rows_of(result.stored("at_prevalence"))
    if known := [f"{name.upper()} is {quote(percent, row)}" for name, row in moved.items() if row["estimate"] >= 0]:
        given = paper.given_share(result.about.options["prevalence"])
        yield f"Where {given} have the disease, the {' and the '.join(known)}."
    if result._narrowly:
        yield "The evidence for the test is weak, so these ranges take in what a useless test would give."
        return
    for name, side, before, verb in (
        ("npv", "negative", 1 - prevalence, "lowers"),
        ("ppv", "positive", prevalence, "raises"),
    ):
        if math.isnan(figures[name]["estimate"]) and not math.isnan(figures[name]["apparent"]):
            yield f"The {side} results could not be validated: with a part of the sample left out, there are none."
        elif figures[name]["ci_low"] <= before and result.informative:
            yield f"There is no evidence that a {side} result {verb} the chance of disease."


def _range(form: Callable[[float], str], row: Mapping[str, Any], level: str = "") -> str:
    """Where a test only just passes, luck has raised the estimate by an amount that nothing can tell."""
    return paper.span(form, row) + f" ({level} CI)" * bool(level)


def _area(result: Analysis, level: str) -> str:
    return paper.with_interval(paper.area, result.roc.auc, result.roc.ci_low, result.roc.ci_high, level)


def sections(result: Analysis) -> Iterator[tuple[str, Table]]:
    figures, shown = paper.rows_of(result.stored("validated")), worth_printing(result.zones)
    titled = {WORDS[name]: figures[name] for name in shown}
    for name, row in paper.rows_of(result.stored("at_prevalence")).items():
        if name in shown:
            titled[f"{name.upper()} if {paper.given_share(result.about.options['prevalence'])} have the disease"] = row
    rows = [(title, paper.cell(paper.share, row), paper.share(row["apparent"])) for title, row in titled.items()]
    if rows:
        yield "Expected in new patients", paper.printed(("Figure", "Cross-validated (95% CI)", "In this sample"), rows)
    yield "People in this sample", result.leading.people_by_decision()
    yield "How the rule was found", paper.printed(("Step", "Finding"), list(_steps(result)))
    if isinstance(result.interval, TwoCutoffs):
        yield result.interval.cost_section()
    if len(result.intervals) > 1:
        yield from comparison.sections(result)
    if result.sites and result.zones.cuts and len(result.sites.stored("table")) > 1:
        yield from by_site.by_group(result.sites)


def _steps(result: Analysis) -> Iterator[tuple[str, str]]:
    yield "Method", result.interval.title
    yield "Why", result.reason.capitalize()
    if result.reliability is not None:
        source = f"the ICC2 of {result.icc.n:,} pairs of test and retest" if result.icc else "as given"
        yield "Reliability", f"{result.reliability:.3f}, {source}"
    if result._clusters:
        yield "Clusters", f"{result._clusters:,}, each kept whole in the validation and counted in the intervals"
    if result.informative:
        rows, cut = paper.rows_of(result.stored("comparison")), result.youden.rule.describe(POSITIVE)
        right = paper.cell(paper.share, rows["youden"], "validated_accuracy", "95%")
        yield "Single cut", f"With scores {cut} positive (Youden), {right} are right, cross-validated"
        if result.zones.cuts and (inside := rows[result.method]["errors_inside"]) > 0:
            yield "Its errors", f"{percent(inside)} of them are at scores that the rule calls uncertain"


def methods_text(result: Analysis) -> str:
    found, options = result.interval, result.about.options
    steps = [step.methods_text for step in (result.icc, result.roc) if step]
    steps.append(_how_found(found))
    if result.icc and "reliability" in found.about.options:
        steps.insert(1, f"The ICC2 of test and retest, {result.reliability:.3f}, served as the reliability.")
    if result.zones != found.zones:
        steps.append("As the interval of the area did not lie above one half, no score was classified.")
    if others := [_how_found(own) for own in result.intervals.values() if own is not found]:
        steps += [f"Also tried, for comparison, were {len(others)} other methods.", *others]
    if result.zones.cuts or others:
        steps.append(_validation(result))
    if result.zones.cuts and result._narrowly:
        steps.append(
            "As a rule is reported only if the area's interval excludes one half, which it did narrowly, the "
            "intervals were extended to the figures of an uninformative test."
        )
    if options["prevalence"] is not None and result.zones.cuts:
        given = paper.given_share(options["prevalence"])
        steps.append(f"The predictive values were also converted to a prevalence of {given}, by Bayes' theorem.")
    if result.informative:
        steps.append("The rule was set beside the single cut that maximises Youden's index.")
    if result.sites and result.zones.cuts and len(result.sites.stored("table")) > 1:
        steps.append(f"{by_site.groups_text(result.sites)} {by_site.intervals_text(result.sites)}")
    return " ".join(steps)


def _how_found(found: Result) -> str:
    return found.choice_text if isinstance(found, SingleCut) else found.methods_text


def _validation(result: Analysis) -> str:
    (folds, repeats), seed, clustered = result._plan, result.about.options["seed"], bool(result._clusters)
    plan = paper.joined([f"repeated {repeats} times"] * (repeats > 1) + [f"with seed {seed}"] * (seed is not None))
    anew = "the rule and its direction were" if result.roc.about.options["direction"] == "auto" else "the rule was"
    return (
        f"The figures were corrected for optimism by stratified {folds}-fold cross-validation{plan and f', {plan},'} "
        f"in which {anew} found anew{' and clusters were kept whole' * clustered}. The 95% intervals are by "
        f"{proportion_method()}, and were widened towards the uncorrected figure"
        f"{', allowing for the design effect' * clustered}."
    )
