"""The result of `mi_agreement`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from pybridge.agreement import wording
from pybridge.agreement.crosstabs import CROSS_INDEX, cells_of, commonest
from pybridge.agreement.pictures import against_information, framed_picture, framed_table
from pybridge.agreement.wording import cells, decimals
from pybridge.core import style
from pybridge.core.paper import p_is, p_value, printed, ratio, share, with_interval
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame, Table
from pybridge.inputs.about import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

KAPPA_COLUMNS = ("n", "raw_agreement", "kappa", "ci_low", "ci_high")

INFORMATION_COLUMNS = ("agreement", "disagreement", "mutual_information", "g", "df", "p_value", "verdict")

_FINDINGS = {
    "agreement": "more than chance would give",
    "disagreement": "which shows systematic disagreement",
    "associated": "which shows an association, but no agreement as a whole",
    "inconclusive": "which chance could explain",
}
_TESTS = {
    "chi2": "against chi-square",
    "exact": "exactly, conditional on the margins",
    "random tables": "against random tables with the same margins",
    "upper bound": "by an upper bound on its p-value, conditional on the margins",
}


def tested(options: Mapping[str, Any], used: str = "") -> str:
    how = _TESTS.get(used) or {"chi2": "against chi-square", "exact": "conditional on the margins"}.get(
        options["test"], "conditional on the margins unless the counts were large"
    )
    return f"tested by the G statistic ({how}) at a level of {options['alpha']:g}"


class MutualInformation(Result):
    """Agreement of two instruments, in bits. With `by`, the numbers are of all groups; with several `pairs`, NaN.

    Attributes
    ----------
    verdict
        "agreement", "disagreement", "associated" or "inconclusive"; "mixed" for pairs whose verdicts differ.
        It says whether the information is more than chance, and not that there is much of it.
    agreement, disagreement, mutual_information
        The local information of the agreeing cells, of the others, and their sum.
    g, df, p_value, test
        The G test of the mutual information, and how its p-value was found.
    raw_agreement, observed_agreement
        The share of people on whom the instruments agree fully, and that with the weights' partial credit.
    kappa, kappa_ci_low, kappa_ci_high
        Cohen's kappa, with its 95% interval.
    kappa_interval, kappa_p_value
        "wald" or "score", as in `cohen_kappa`; and the p-value of kappa's own test.
    gwet, gwet_ci_low, gwet_ci_high
        Gwet's AC1 or AC2, with its 95% interval. None if the instruments have different categories.
    odds_ratio, odds_ratio_ci_low, odds_ratio_ci_high
        For a 2 x 2 table, with Woolf's 95% interval; otherwise None.
    counts, local, weights
        Per cell: the people, the local information, and how far it counts as agreement.
    table
        The main numbers, in a row per pair and group. Its interval is kappa's, and its p-value the information's.
    """

    resampled = ("agreement", "disagreement", "mutual_information", "kappa")
    title = "Agreement by local mutual information"

    verdict: str
    agreement: float
    disagreement: float
    mutual_information: float
    g: float
    df: int
    p_value: float
    test: str
    raw_agreement: float
    observed_agreement: float
    kappa: float
    kappa_ci_low: float
    kappa_ci_high: float
    kappa_interval: str
    kappa_p_value: float
    gwet: float | None
    gwet_ci_low: float | None
    gwet_ci_high: float | None
    odds_ratio: float | None
    odds_ratio_ci_low: float | None
    odds_ratio_ci_high: float | None
    counts: Frame = Frame(CROSS_INDEX)
    local: Frame = Frame(CROSS_INDEX)
    weights: Frame = Frame(CROSS_INDEX)
    table: Frame = Frame()
    _results: dict[Any, MutualInformation] | None = None

    @property
    def _whole(self) -> bool:
        """Whether the plain fields describe one pair of instruments."""
        return bool(len(self.stored("counts")))

    @property
    def _several(self) -> bool:
        """Whether `table` is by pair or by group."""
        return bool(self.stored("table").columns.keys() & {"a", "group"})

    @property
    def _kappa(self) -> str:
        return with_interval(decimals, self.kappa, self.kappa_ci_low, self.kappa_ci_high, "95%")

    @property
    def _gwet(self) -> tuple[Any, Any, Any]:
        return self.gwet, self.gwet_ci_low, self.gwet_ci_high

    @property
    def conclusion(self) -> str:
        return " ".join(
            [*([self._of_one_pair()] if self._whole else []), *([self._of_each()] if self._several else [])]
        )

    def _of_one_pair(self) -> str:
        if not self.n:
            return "No subject has both ratings."
        text = (
            f"The instruments agreed on {share(self.raw_agreement)} of {counted(self.n, 'subject')}, and "
            f"{wording.kappa_name(self)} was {self._kappa}."
        )
        if self.gwet is not None:
            text += wording.lopsided(self, commonest(self.stored("counts")), self.kappa, self._gwet, "95%")
        if math.isnan(self.p_value):
            return f"{text} An instrument is constant, so they share no information."
        return (
            f"{text} Their mutual information was {decimals(self.mutual_information)} bits "
            f"({decimals(self.agreement)} from agreement and {decimals(self.disagreement)} from disagreement), "
            f"{_FINDINGS[self.verdict]} (G test of the information, {p_is(self.p_value)})."
        )

    def _of_each(self) -> str:
        table, names = self.stored("table"), self._comparisons
        kappas, rows = table["kappa"].tolist(), zip(table["kappa"], table["ci_low"], table["ci_high"], strict=True)
        spans = [f"{with_interval(decimals, *row, '95%')} for {name}" for row, name in zip(rows, names, strict=True)]
        order = sorted((row for row, kappa in enumerate(kappas) if kappa == kappa), key=kappas.__getitem__)
        if not order:
            return "Kappa is undefined in every comparison."
        kappa = "kappa" if self._whole else wording.kappa_name(self)
        if len(order) == 1:
            return f"In the one comparison that has it, {kappa} was {spans[order[0]]}."
        return f"Over {len(order):,} comparisons, {kappa} ranged from {spans[order[0]]} to {spans[order[-1]]}."

    @property
    def _comparisons(self) -> list[str]:
        table = self.stored("table")
        keys = zip(*(table[name].tolist() for name in ("a", "b", "group") if name in table.columns), strict=True)
        return [" and ".join(map(str, key[:2])) + "".join(f" in {own}" for own in key[2:]) for key in keys]

    @property
    def methods_text(self) -> str:
        how = wording.WALD_INTERVAL if self.kappa_interval == "wald" else wording.SCORE_INTERVAL
        on = f"the {counted(self.n, 'subject')} with both ratings"
        if self._several:
            how = (
                f"{wording.WALD_INTERVAL}, or a score interval where few subjects disagree or agree on a rarer category"
            )
            on = f"the subjects with both ratings, in each of {counted(len(self.stored('table')), 'comparison')},"
        return (
            f"Agreement on {on} was measured by {wording.kappa_name(self)}. Its 95% confidence interval is {how}."
            f"{wording.scale_of(self.stored('counts'))} Local mutual information was summed over the agreeing and "
            "the disagreeing cells, and "
            f"{tested(self.about.options, '' if self._several else self.test)}."
            + " The comparisons were not adjusted for their number."
            * self._several
        )

    @property
    def results(self) -> Mapping[Any, MutualInformation]:
        """With `by` or `pairs`, each row's full native result: under its group, its pair of names, or both."""
        return dict(self._results or {})

    def held_options(self) -> dict[str, Any]:
        return {"test": "none"}

    def main(self) -> Table:
        return self.stored("table") if self._several else super().main()

    def sections(self) -> Iterator[tuple[str, Table]]:
        if self._whole:
            yield "", printed(("Measure", "Value"), list(self._figures()))
            yield "Subjects by the two ratings", self.stored("counts")
            local = self.stored("local")
            bits = {name: [decimals(x) for x in own] for name, own in local.columns.items()}
            yield "Local mutual information, bits", Table(local.with_labels() | bits, local.index)
        if self._several:
            table = self.stored("table")
            columns = {
                "Comparison": self._comparisons,
                "Subjects": table["n"],
                "Raw agreement": [decimals(own) for own in table["raw_agreement"]],
                "Kappa (95% CI)": cells(decimals, table, "kappa"),
                "Information, bits": [decimals(bits) for bits in table["mutual_information"]],
                "p of the information": [p_value(p) for p in table["p_value"]],
            }
            yield "Each comparison", Table(columns)

    def _figures(self) -> Iterator[tuple[str, str]]:
        yield "Raw agreement", decimals(self.raw_agreement)
        yield (wording.kappa_name(self), self._kappa)
        yield "p of kappa", p_value(self.kappa_p_value)
        if self.gwet is not None:
            yield wording.gwet_name(self), with_interval(decimals, *self._gwet, "95%")
        if self.odds_ratio is not None:
            odds: Any = self.odds_ratio, self.odds_ratio_ci_low, self.odds_ratio_ci_high
            yield ("Odds ratio", with_interval(ratio, odds[0], odds[1], odds[2], "95%"))
        yield "Mutual information, bits", decimals(self.mutual_information)
        yield "p of the information", p_value(self.p_value)

    def pictures(self) -> dict[str, Picture]:
        table, found = self.stored("table"), {}
        if self._several:
            found["forest"] = style.forest(
                table, "kappa", "Kappa, with 95% interval", 0, self._comparisons, self.about.columns.get("by", "")
            )
            found |= against_information(table)
        if len(self.stored("counts")):
            found["information"] = framed_picture(self, self._draw, "Each cell's local mutual information.")
        return found

    def _draw(self, ax: Axes) -> None:
        local, people = cells_of(self.stored("local")), cells_of(self.stored("counts"))
        framed_table(
            ax, self, local, lambda i, j: f"{local[i, j]:+.3f}\nn = {people[i, j]:,}", "Local mutual information, bits"
        )
