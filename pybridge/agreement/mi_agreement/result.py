"""The result of `mi_agreement`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from pybridge.agreement.crosstabs import CROSS_INDEX, cells_of
from pybridge.agreement.pictures import framed_table
from pybridge.core import style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame, Table
from pybridge.core.text import show

if TYPE_CHECKING:
    from matplotlib.axes import Axes

KAPPA_COLUMNS = ("n", "raw_agreement", "kappa", "ci_low", "ci_high")

INFORMATION_COLUMNS = ("agreement", "disagreement", "mutual_information", "g", "df", "p_value", "verdict")

VERDICTS = {
    "agreement": "The instruments agree",
    "disagreement": "The instruments disagree systematically",
    "associated": "The instruments are associated, but neither agree nor disagree as a whole",
    "inconclusive": "The data show neither agreement nor disagreement",
    "mixed": "Some pairs of instruments differ from others",
}


def tested(options: Mapping[str, Any]) -> str:
    how = {"chi2": "against chi-square", "exact": "conditional on the margins"}.get(
        options["test"], "conditional on the margins unless the counts were large"
    )
    return f"tested by the G statistic ({how}) at a level of {options['alpha']:g}"


class MutualInformation(Result):
    """Agreement of two instruments, in bits. With `by`, the numbers are of all groups; with several `pairs`, NaN.

    Attributes
    ----------
    verdict
        "agreement", "disagreement", "associated" or "inconclusive"; "mixed" for pairs whose verdicts differ.
    agreement, disagreement, mutual_information
        The local information of the agreeing cells, of the others, and their sum.
    g, df, p_value, test
        The G test of independence, and how its p-value was found.
    raw_agreement, observed_agreement
        The share of people on whom the instruments agree fully, and that with the weights' partial credit.
    kappa, kappa_ci_low, kappa_ci_high
        Cohen's kappa, with its 95% interval.
    odds_ratio, odds_ratio_ci_low, odds_ratio_ci_high
        For a 2 x 2 table, with Woolf's 95% interval; otherwise None.
    counts, local, weights
        Per cell: the people, the local information, and how far it counts as agreement.
    table
        The main numbers, in a row per pair and group.
    """

    resampled = ("agreement", "disagreement", "mutual_information", "kappa")
    title = "Agreement by local mutual information"
    unprinted = ("weights", "table")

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
    odds_ratio: float | None
    odds_ratio_ci_low: float | None
    odds_ratio_ci_high: float | None
    counts: Frame = Frame(CROSS_INDEX)
    local: Frame = Frame(CROSS_INDEX)
    weights: Frame = Frame(CROSS_INDEX)
    table: Frame = Frame()
    _results: dict[Any, MutualInformation] | None = None

    @property
    def conclusion(self) -> str:
        if self._results:
            verdicts = self.stored("table")["verdict"].tolist()
            return f"The instruments agree in {verdicts.count('agreement')} of {len(verdicts)} comparisons."
        return (
            f"{VERDICTS[self.verdict]}: {self.agreement:.3f} bits of agreement against {self.disagreement:.3f} "
            f"of disagreement (p = {show(self.p_value, 2)}), with kappa {self.kappa:.3f}."
        )

    @property
    def methods_text(self) -> str:
        return (
            "Local mutual information was summed over the agreeing and the disagreeing cells, and "
            f"{tested(self.about.options)}. Cohen's kappa is given with 95% confidence intervals."
        )

    @property
    def results(self) -> Mapping[Any, MutualInformation]:
        """With `by` or `pairs`, each row's full result: under its group, its pair of names, or both."""
        return dict(self._results or {})

    def held_options(self) -> dict[str, Any]:
        return {"test": "none"}

    def main(self) -> Table:
        return self.stored("table") if self._results else super().main()

    def sections(self) -> Iterator[tuple[str, Table]]:
        if len(self.stored("counts")):
            yield from super().sections()
        if self._results:
            yield "Each comparison", self.stored("table")

    def pictures(self) -> dict[str, Picture]:
        table, found = self.stored("table"), {}
        if self._results:
            keys = zip(*(table[name] for name in ("a", "b", "group") if name in table.columns), strict=True)
            found["forest"] = style.forest(
                table, "kappa", "Kappa, with 95% interval", 0, [", ".join(map(str, key)) for key in keys]
            )
        if len(self.stored("counts")):
            found["information"] = Picture(
                self._draw, "Each cell's local mutual information. Framed cells count as agreement."
            )
        return found

    def _draw(self, ax: Axes) -> None:
        local, people = cells_of(self.stored("local")), cells_of(self.stored("counts"))
        framed_table(
            ax, self, local, lambda i, j: f"{local[i, j]:+.3f}\nn = {people[i, j]:,}", "Local mutual information, bits"
        )
