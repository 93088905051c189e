"""Results about the agreement of categorical instruments."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from pybridge.inputs.columns import Array
from pybridge.results.base import Result
from pybridge.results.table import Frame
from pybridge.results.text import percent, show

KAPPA_COLUMNS = ("n", "raw_agreement", "kappa", "ci_low", "ci_high")
INFORMATION_COLUMNS = ("agreement", "disagreement", "mutual_information", "g", "df", "p_value", "verdict")

_VERDICTS = {
    "agreement": "The instruments agree",
    "disagreement": "The instruments disagree systematically",
    "associated": "The instruments are associated, but neither agree nor disagree as a whole",
    "inconclusive": "The data show neither agreement nor disagreement",
    "mixed": "Some pairs of instruments differ from others",
}


def crosstab(cells: Array, row_levels: list[Any], column_levels: list[Any]) -> dict[Any, Any]:
    """A matrix as the columns of a table whose index is named by `CROSS_INDEX`."""
    return {CROSS_INDEX: row_levels, **dict(zip(column_levels, cells.T, strict=True))}


CROSS_INDEX = "a \\ b"


class Kappa(Result):
    title = "Cohen's kappa"
    unprinted = ("weights",)

    kappa: float
    std_error: float
    ci_low: float
    ci_high: float
    z: float
    p_value: float
    raw_agreement: float
    observed_agreement: float
    expected_agreement: float
    counts: Frame = Frame(CROSS_INDEX)
    weights: Frame = Frame(CROSS_INDEX)

    @property
    def conclusion(self) -> str:
        if math.isnan(self.kappa):
            return "Kappa is undefined."
        kind = "Weighted kappa" if abs(self.raw_agreement - self.observed_agreement) > 1e-12 else "Kappa"
        measured = f"{kind} is {self.kappa:.3f} ({self.ci_low:.3f} to {self.ci_high:.3f})"
        if math.isnan(self.observed_agreement):
            return f"{measured}."
        return (
            f"{measured}: {percent(self.observed_agreement)} agreement, {percent(self.expected_agreement)} by chance."
        )


class MutualInformation(Result):
    title = "Agreement by local mutual information"
    unprinted = ("weights",)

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

    @property
    def conclusion(self) -> str:
        return (
            f"{_VERDICTS[self.verdict]}: {self.agreement:.3f} bits of agreement against {self.disagreement:.3f} "
            f"of disagreement (p = {show(self.p_value, 2)}), with kappa {self.kappa:.3f}."
        )


class AgreementTable(Result):
    title = "Agreement by local mutual information"
    main_table = "table"

    table: Frame = Frame()
    _results: dict[Any, MutualInformation]

    @property
    def results(self) -> Mapping[Any, MutualInformation]:
        """Each row's full result, under its group, its pair of names, or the pair and the group."""
        return dict(self._results)

    @property
    def conclusion(self) -> str:
        verdicts = self._table("table")["verdict"].tolist()
        return f"The instruments agree in {verdicts.count('agreement')} of {len(verdicts)} comparisons."


class Panel(Result):
    title = "Agreement of a panel"
    main_table = "pairs"

    verdict: str
    fleiss_kappa: float
    light_kappa: float
    agreement: float
    disagreement: float
    mutual_information: float
    pairs: Frame = Frame(None, ("a", "b", *KAPPA_COLUMNS, *INFORMATION_COLUMNS))

    @property
    def conclusion(self) -> str:
        kappas = f"Fleiss' kappa is {self.fleiss_kappa:.3f} and Light's {self.light_kappa:.3f}."
        return kappas if "verdict" in self.not_returned else f"{_VERDICTS[self.verdict]}. {kappas}"
