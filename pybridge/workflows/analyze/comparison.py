"""The methods of an analysis side by side: what each aims at, its rule, and what it will do."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pybridge.core import paper
from pybridge.core.glossary import CRITERIA
from pybridge.core.table import Table
from pybridge.cutpoints.axes import sample_counts
from pybridge.cutpoints.rule import Rule
from pybridge.cutpoints.zones import DECISIONS, Segment
from pybridge.workflows.analyze.choice import METHODS, title_of

if TYPE_CHECKING:
    from pybridge.workflows.analyze.result import Analysis

_MOST_RANGES = 3
_FIGURES = {
    "share_uncertain": "Uncertain",
    "npv": "NPV",
    "ppv": "PPV",
    "accuracy": "Right decisions",
    "cases_missed": "Cases negative",
}


def _aim(name: str, found: Any) -> str:
    """What a method sets out to do, with the settings that it had."""
    options, given = found.about.options, paper.given_share
    match name:
        case "rank_zones":
            return f"Decides where a score is over {found.decision_odds:g} times as common in one class as in the other"
        case "rpv":
            return f"Decides by {CRITERIA[found.decision_use]}, at odds of {found.decision_odds:g} to 1"
        case "ui_nonpar" | "ui_binormal":
            se, sp = given(options["ui_se"]), given(options["ui_sp"])
            return f"Leaves uncertain where a cut's sensitivity is {se} and its specificity {sp}"
        case "ui_ordinal":
            return f"Leaves uncertain where a cut is right for at most {given(options['constraints']['Acc'])}"
        case "tg_roc":
            se, sp = given(found.se_criterion), given(found.sp_criterion)
            return f"Rules out at {se} sensitivity and in at {sp} specificity, in this sample"
        case "greyzone":
            low, high = map(given, options["criterion_values"])
            return f"Decides where the probability of disease falls to {low} or rises to {high}"
        case "two_cutoffs":
            se, sp, sure = map(given, (found.sensitivity, found.specificity, found.confidence_level))
            return f"Rules out at {se} sensitivity and in at {sp} specificity, with {sure} confidence"
    return f"Decides everyone, at {found.aim}"


def sections(result: Analysis) -> Iterator[tuple[str, Table]]:
    found: dict[str, Any] = {**result.intervals, result.method: result.leading, "youden": result.youden}
    titles = {name: own.title + " (recommended)" * (name == result.method) for name, own in found.items()}
    aims = [(titles[name], _aim(name, own)) for name, own in found.items()]
    yield "What each method aims at", paper.printed(("Method", "Aim"), aims)
    whole = sample_counts(result.about).is_integer()
    rules = [(titles[name], *inequalities(own.rule, whole)) for name, own in found.items()]
    heading = "Each method's rule" + ", for whole scores" * (whole and not result.about.levels)
    yield heading, paper.printed(("Method", *map(str.capitalize, DECISIONS)), rules)
    figures = [
        (titles[name], *(_figure(row, f"validated_{figure}") for figure in _FIGURES))
        for name, row in paper.rows_of(result.stored("comparison")).items()
    ]
    yield (
        "Each method in new patients, cross-validated (95% CI)",
        paper.printed(("Method", *_FIGURES.values()), figures),
    )
    if remarks := on_other_methods(result):
        yield "Remarks on the other methods", paper.printed(("Method", "Remark"), list(remarks.values()))


def _figure(row: dict[str, float], name: str) -> str:
    """One that the rule fixes, by lacking a decision, needs no interval."""
    fixed = row[f"{name}_ci_low"] == row[f"{name}_ci_high"]
    return paper.share(row[name]) if fixed else paper.cell(paper.share, row, name)


def on_other_methods(result: Analysis) -> dict[str, tuple[str, str]]:
    """The notes that do not bear on the rule, each as its method and the remark."""
    titles, parts = set(map(title_of, METHODS)), {note: note.partition(": ") for note in result.notes}
    return {note: (title, remark) for note, (title, _, remark) in parts.items() if title in titles}


def inequalities(rule: Rule, whole: bool) -> list[str]:
    """The scores that get each decision. With `whole` scores every bound is inclusive, so that rules compare."""
    ranges: list[list[str]] = [[] for _ in DECISIONS]
    for zone in rule.zones.segments():
        own = _in_whole_numbers(zone) if whole else zone
        if own.start <= own.end:
            ranges[own.decision].append(_inequality(rule, own))
    return [" or ".join(own) or "no score" if len(own) <= _MOST_RANGES else f"{len(own)} ranges" for own in ranges]


def _in_whole_numbers(zone: Segment) -> Segment:
    start, end = zone.start, zone.end
    if math.isfinite(start):
        start = math.ceil(start) if zone.includes_start else math.floor(start) + 1
    if math.isfinite(end):
        end = math.floor(end) if zone.includes_end else math.ceil(end) - 1
    return zone._replace(start=start, end=end, includes_start=True, includes_end=True)


def _inequality(rule: Rule, zone: Segment) -> str:
    start, end = rule.name_of(zone.start), rule.name_of(zone.end)
    below = f"score {'<=' if zone.includes_end else '<'} {end}"
    if math.isinf(zone.start):
        return "every score" if math.isinf(zone.end) else below
    if math.isinf(zone.end):
        return f"score {'>=' if zone.includes_start else '>'} {start}"
    return f"score = {start}" if zone.start == zone.end else f"{start} {'<=' if zone.includes_start else '<'} {below}"
