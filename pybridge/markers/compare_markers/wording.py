"""A comparison of markers in words and printed tables."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pybridge.core import paper
from pybridge.core.table import Table
from pybridge.inputs.about import About
from pybridge.markers.areas import area_methods
from pybridge.markers.calibration.result import STATISTICS
from pybridge.markers.printing import every_row
from pybridge.markers.reclassification.result import risk_categories

type Row = Mapping[str, Any]

# Each sample's table, and what its columns end in within the main table.
SAMPLES = {"in_sample": "", "cross_validated": "_cv", "validated": "_validation"}
HEADINGS = {
    "validated": "In the validation cohort",
    "cross_validated": "Cross-validated",
    "in_sample": "In the people who fitted the models, which flatters",
}
FORMS = {
    "continuous": "continuous",
    "unit": "unit form",
    "event_rate": "at the event rate",
    "categories": "across risk categories",
}
GAINS = {
    "auc_base": "AUC, base model",
    "auc_extended": "AUC, extended",
    "auc_gain": "Change in AUC",
    "idi": "IDI",
    **{f"{name.lower()}_{form}": f"{name} {words}" for form, words in FORMS.items() for name in ("NRI", "Kappa")},
}


def by_marker(table: Table) -> dict[str, dict[str, Row]]:
    found: dict[str, dict[str, Row]] = {}
    for row in every_row(table):
        found.setdefault(row["marker"], {})[row["statistic"]] = row
    return found


def nri_form(about: About) -> str:
    return "categories" if about.options["cuts"] else "event_rate"


def people(row: Row, suffix: str = "") -> str:
    return f"{row['n' + suffix]:,.0f} people with {row['n_cases' + suffix]:,.0f} cases"


def test_of(row: Row, several: bool) -> str:
    return f"{'Holm-adjusted ' * several}{paper.p_is(row['holm_p'])}"


def gain_cell(row: Row, level: str = "") -> str:
    return paper.cell(paper.area, row, level=level) if "ci_low" in row else paper.area(row["estimate"])


def gain_of(row: Row, samples: Mapping[str, Mapping[str, Row]], about: About, level: str) -> str:
    """One candidate's gain in the sample that is least flattering, to follow its name."""
    sample = next((name for name in HEADINGS if samples.get(name)), None)
    if sample is None:
        return "there is no estimate of the gain"
    own = samples[sample]
    where = "the cross-validated AUC" if sample == "cross_validated" else "the in-sample AUC, which flatters,"
    if sample == "validated":
        where = f"the AUC in the validation cohort ({people(row, '_validation')})"
    base, larger = (paper.area(own[name]["estimate"]) for name in ("auc_base", "auc_extended"))
    text = f"{where} goes from {base} to {larger}, a change of {gain_cell(own['auc_gain'], level)}"
    if about.options["cuts"]:
        nri = gain_cell(own["nri_categories"])
        text += f", and the net reclassification improvement across risk categories is {nri}"
    return text


def gain_table(gains: Mapping[str, Mapping[str, Row]], about: About) -> Table:
    names = ("auc_base", "auc_extended", "auc_gain", f"nri_{nri_form(about)}")
    rows = [(marker, *(gain_cell(own[name]) for name in names)) for marker, own in gains.items()]
    return paper.printed(("Candidate", *(GAINS[name] for name in names)), rows)


def calibration_table(gains: Mapping[str, Mapping[str, Row]], rows: Mapping[str, Row]) -> Table:
    """The base model stands again wherever its people differ."""
    names, shown, last = ("oe_ratio", "slope", "brier"), [], None
    for marker, own in gains.items():
        size = f"{rows[marker]['n_validation']:,.0f} ({rows[marker]['n_cases_validation']:,.0f})"
        base, larger = (
            (size, *(paper.cell(STATISTICS[name][1], own[f"{name}_{model}"]) for name in names))
            for model in ("base", "extended")
        )
        shown += [(f"Base, beside {marker}" if last else "Base", *base)] * (base != last) + [
            (f"With {marker}", *larger)
        ]
        last = base
    return paper.printed(("Model", "People (cases)", *(STATISTICS[name][0] for name in names)), shown)


def test_table(rows: Mapping[str, Row]) -> Table:
    def cells(row: Row) -> Iterator[str]:
        yield f"{row['n']:,.0f} ({row['n_cases']:,.0f})"
        tested = not math.isnan(row["lr_p"])
        yield f"{row['lr_chi2']:,.1f} ({row['df']:.0f})" if tested else ""
        yield from (paper.p_value(row[name]) if tested else "" for name in ("lr_p", "holm_p")[: len(rows)])
        yield "no evidence" if row["verdict"] == "not shown" else row["verdict"]

    header = ("Candidate", "People (cases)", "Chi-square (df)", *("p", "Holm-adjusted p")[: len(rows)], "Verdict")
    return paper.printed(header, [(marker, *cells(row)) for marker, row in rows.items()])


def methods(rows: Mapping[str, Row], gains: Iterable[Mapping[str, Row]], about: About, family: int) -> str:
    """`family` is the number of tests that were adjusted for."""
    options = about.options
    base = f"the predictors {options['base']}" if options["base"] else "no predictors"
    named = [name if name == options["added"][name] else f"{name} ({options['added'][name]})" for name in rows]
    own = [f"{name}, {people(row)}" for name, row in rows.items() if row["n"] != about.n]
    holm = f", after Holm's adjustment for {family} tests"
    everyone = f", in {people({'n': about.n, 'n_cases': about.n_cases})}" * (len(own) < len(rows))
    parts = [
        f"The base model was a logistic regression of {about.columns['ref']} with {base}{everyone}. "
        f"{'Each of ' * (len(rows) > 1)}{paper.joined(named)} was added to it, and judged by the likelihood-ratio "
        f"test at a level of {options['alpha']:g}{holm * (family > 1)}."
    ]
    if own:
        parts.append(f"Where a candidate was missing, both models were fitted to those who had it: {'; '.join(own)}.")
    if any(row.get("score_p", math.nan) >= 0 for row in rows.values()):
        parts.append(
            "With separation, or fewer than ten cases or controls per term, the score test had to agree with it."
        )
    if not (gains := [own for own in gains if "interval" in own["auc_gain"]]):
        return " ".join(parts)
    areas, differences, moves = (
        {own[name]["interval"] for own in gains for name in names}
        for names in (("auc_base", "auc_extended"), ("auc_gain",), (f"nri_{nri_form(about)}",))
    )
    used = " or, where few moved, the ".join(sorted(moves, reverse=True))
    corrected = ", corrected for small samples where needed" * (differences != {"DeLong"})
    move = f"a change of {risk_categories(options['cuts'])}" if options["cuts"] else "a change across the event rate"
    parts.append(
        f"At {about.level}, each AUC had {area_methods(areas)}. Their difference had DeLong's interval"
        f"{corrected}, and the net reclassification improvement the {used} interval; a move was {move}."
    )
    if options["folds"]:
        fewest = min(
            min(row["n_cases"], row["n"] - row["n_cases"]) for row in rows.values() if row.get("lr_p", -1) >= 0
        )
        fewer = " (or a fold per person of the smaller class)" * (fewest < options["folds"])
        parts.append(
            f"These were estimated by stratified {options['folds']}-fold cross-validation{fewer}, the AUCs from ranks "
            "within folds, with the squared optimism per term added to each variance."
        )
        if (size := len(options["added"])) > 1:
            parts.append(f"Their intervals were widened to hold for all {size} candidates at once (Bonferroni).")
    if sizes := {people(row, "_validation"): None for row in rows.values() if row.get("n_validation", 0) > 0}:
        cohort = (
            next(iter(sizes))
            if len(sizes) == 1
            else "; ".join(
                f"{name}, {people(row, '_validation')}" for name, row in rows.items() if row["n_validation"] > 0
            )
        )
        parts.append(
            f"Both models were applied unchanged to a validation cohort ({cohort}), and their calibration assessed."
        )
    return " ".join(parts)
