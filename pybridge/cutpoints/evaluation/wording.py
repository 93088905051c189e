"""An evaluation in sentences, and in tables to read."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from pybridge.core import paper
from pybridge.core.intervals import proportion_method, ratio_method
from pybridge.core.table import Table
from pybridge.core.text import percent, show
from pybridge.cutpoints.figures import WORDS, in_words, worth_printing

if TYPE_CHECKING:
    from pybridge.cutpoints.evaluation.result import Evaluation

Row = Mapping[str, Any]
_ERRORS = {"cases_missed": "cases are called negative", "controls_flagged": "controls are called positive"}
_RULES = {"three-way rule": "This rule", "youden cut": "The single cut", "left out": "The rule from the other groups"}


def conclusion(result: Evaluation) -> str:
    figures, prevalence = paper.rows_of(result.stored("figures")), result.stored("overall")["prevalence"][0]
    if not (said := in_words(figures, result._zones, result.about.level)):
        return "The rule decides none of these people."
    uncertain = percent(figures["share_uncertain"]["estimate"])
    parts = [
        result._rule,
        f"Of these people, {percent(prevalence)} have the disease, and the rule leaves {uncertain} uncertain.",
    ]
    return " ".join(filter(None, [*parts, f"Here, {said}.", *_against_promise(result, figures), groups(result)]))


def _against_promise(result: Evaluation, figures: Mapping[str, Row]) -> Iterator[str]:
    """By the error rates, which do not follow the prevalence as predictive values do."""
    judged = {
        name: text
        for name, text in _ERRORS.items()
        if name in worth_printing(result._zones)
        and not math.isnan(figures[name]["estimate"] + figures[name]["promised"])
    }
    worse = []
    for name, text in judged.items():
        row, most = figures[name], result._guaranteed.get(name)
        if row["ci_low"] > (row["promised_ci_high"] if most is None else most):
            promised = percent(row["promised"]) if most is None else f"at most {100 * most:.6g}%"
            worse.append(f"More {text} than was promised: {percent(row['estimate'])} against {promised}.")
    yield from worse or ["The error rates are not clearly worse than was promised."] * bool(judged)


def groups(result: Evaluation) -> str:
    if (n := len(result.stored("table"))) == 1:
        return ""
    rule, cut = result.stored("summary")["both_reached"][:2]
    target = paper.given_share(result.accuracy)
    return f"NPV and PPV both reach {target} in {rule} of {n} groups; with the single cut, in {cut}."


def _cut(result: Evaluation, score: float) -> str:
    levels = result.about.levels
    return paper.UNDEFINED if math.isnan(score) else levels[int(score) - 1] if levels else show(score, 6)


def _rival(result: Evaluation) -> str:
    return f"the single cut at {_cut(result, result.youden_threshold)}, which is Youden's in {result.youden_origin}"


def overall(result: Evaluation) -> Iterator[tuple[str, Table]]:
    figures, row = paper.rows_of(result.stored("figures")), paper.rows_of(result.stored("overall"))["all"]
    rows = [
        ("Patients with the disease", paper.share(row["prevalence"]), paper.share(result.promised_prevalence)),
        *(
            (WORDS[name], paper.cell(paper.share, figures[name]), paper.cell(paper.share, figures[name], "promised"))
            for name in worth_printing(result._zones)
        ),
    ]
    header = ("Figure", f"Here ({result.about.level} CI)", f"Promised ({result.promise}, 95% CI)")
    yield "Overall", paper.printed(header[: 3 if result.promise else 2], rows)
    forms = {"lr_negative": paper.ratio, "lr_positive": paper.ratio}
    ratios = [(paper.INDICES[name], paper.cell(form, row, name)) for name, form in forms.items() if row[name] >= 0]
    if ratios:
        yield "For another prevalence", paper.printed(header[:2], [*ratios, *_at_prevalence(result, row)])
    single = [
        (WORDS[name].split(" among")[0], paper.share(row[f"youden_{name}"]))
        for name in WORDS
        if f"youden_{name}" in row
    ]
    single.append(("Its errors that the rule calls uncertain", paper.share(row["errors_inside"])))
    yield f"With {_rival(result)}", paper.printed(("Figure", "Here"), single)


def _at_prevalence(result: Evaluation, row: Row) -> list[tuple[str, str]]:
    if (prevalence := result.about.options["prevalence"]) is None:
        return []
    return [
        (
            f"{name.upper()} if {paper.given_share(prevalence)} have the disease",
            paper.cell(paper.share, row, f"{name}_at_prevalence"),
        )
        for name in ("npv", "ppv")
    ]


def by_group(result: Evaluation) -> Iterator[tuple[str, Table]]:
    rows, shown = paper.rows_of(result.stored("table")), worth_printing(result._zones)

    def table(columns: Mapping[str, Callable[[Row], Any]]) -> Table:
        cells = [(str(label), *(cell(row) for cell in columns.values())) for label, row in rows.items()]
        return paper.printed(("Group", *columns), cells)

    def estimates(**titles: str) -> dict[str, Callable[[Row], Any]]:
        return {
            title: lambda row, name=name: paper.cell(paper.share, row, name)  # type: ignore[misc]
            for name, title in titles.items()
            if name in shown or name not in WORDS
        }

    people = {"People": lambda row: row["n"], "Diseased": lambda row: paper.share(row["prevalence"])}
    heading = f"By group in this sample, with {result.about.level} intervals"
    yield heading, table(people | estimates(share_uncertain="Uncertain", npv="NPV", ppv="PPV"))
    if (prevalence := result.about.options["prevalence"]) is not None:
        moved = {f"{name}_at_prevalence": name.upper() for name in ("npv", "ppv") if name in shown}
        yield f"If {paper.given_share(prevalence)} had the disease", table(estimates(**moved))
    if among := estimates(sensitivity="Sensitivity", specificity="Specificity", accuracy="Right decisions"):
        yield "Among those who get a decision", table(among)
    rates = estimates(
        cases_found="Cases positive",
        cases_missed="Cases negative",
        controls_cleared="Controls negative",
        controls_flagged="Controls positive",
    )
    yield "Of all cases, and of all controls", table(rates)
    single = {
        "NPV": lambda row: paper.share(row["youden_npv"]),
        "PPV": lambda row: paper.share(row["youden_ppv"]),
        "Its errors that the rule calls uncertain": lambda row: paper.share(row["errors_inside"]),
        "The group's own Youden cut": lambda row: _cut(result, row["own_youden_threshold"]),
    }
    yield f"With {_rival(result)}", table(single)
    summary = [
        (_RULES[name], row["npv_reached"], row["ppv_reached"], row["both_reached"])
        for name, row in paper.rows_of(result.stored("summary")).items()
    ]
    heading = f"Groups, of {len(rows)}, that reach {paper.given_share(result.accuracy)}"
    yield heading, paper.printed(("Decided by", "NPV", "PPV", "Both"), summary)


def groups_text(result: Evaluation) -> str:
    others = ", as was the rule found in the other groups" * bool(len(result.stored("validation")))
    return (
        f"The rule was tried in each of {len(result.stored('table')):,} groups{others}, and the groups were counted "
        f"whose predictive values reached {paper.given_share(result.accuracy)}."
    )


def intervals_text(result: Evaluation) -> str:
    widened = " Counts were divided by the design effect of the clusters." * result.about.options["clustered"]
    return f"Observed proportions were given {result.about.level} intervals by {proportion_method()}.{widened}"


def methods_text(result: Evaluation) -> str:
    prevalence = result.about.options["prevalence"]
    moved = "" if prevalence is None else f", and predictive values at a prevalence of {paper.given_share(prevalence)},"
    sentences = [
        result._rule and f"{result._rule} It was fixed beforehand.",
        groups_text(result) * (len(result.stored("table")) > 1),
        intervals_text(result),
        f"Likelihood ratios{moved} had intervals by {ratio_method()}.",
        f"The rule was set beside {_rival(result)}.",
    ]
    return " ".join(filter(None, sentences))
