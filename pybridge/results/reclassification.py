"""Results about whether a new model or marker does better than an old one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pybridge.inputs.columns import Array
from pybridge.inputs.risks import MOVES
from pybridge.results.base import Result
from pybridge.results.cutpoints import CLASSES
from pybridge.results.table import Frame
from pybridge.results.text import show

STATISTICS = ("kappa", "excess_correct", "excess_share", "nri", "nri_events", "nri_nonevents", "idi")
RISK_INDEX = "old \\ new"
FORMS = ("continuous", "unit", "event_rate")
MARKER_COLUMNS = (
    *("n", "df", "odds_ratio", "ci_low", "ci_high", "wald_p", "lr_chi2", "lr_p"),
    *("auc_base", "auc_extended", "auc_p", "idi"),
    *(f"{statistic}_{form}" for form in FORMS for statistic in ("nri", "kappa")),
    "verdict",
)
ODDS_COLUMNS = ("odds_ratio", "ci_low", "ci_high", "p_value")


class Reclassification(Result):
    title = "Reclassification"
    main_table = "table"

    kappa: float
    excess_correct: float
    excess_share: float
    nri: float
    nri_events: float
    nri_nonevents: float
    idi: float
    p_value: float
    p_value_v0: float
    cuts: tuple[float, ...] | None
    step: float | None
    table: Frame = Frame("statistic", ("estimate", "std_error", "ci_low", "ci_high", "p_value"), STATISTICS)
    counts: Frame = Frame("move", CLASSES, MOVES)
    expected: Frame = Frame("move", CLASSES, MOVES)
    categories_controls: Frame = Frame(RISK_INDEX)
    categories_cases: Frame = Frame(RISK_INDEX)
    _points: tuple[Array, Array, Array] | None = None  # class, old and new risk of some rows, for the picture

    @property
    def conclusion(self) -> str:
        side = "more" if self.excess_correct >= 0 else "fewer"
        return (
            f"The new model moves {abs(self.excess_correct):.0f} {side} people the right way than chance would "
            f"({abs(self.excess_share):.1%}): kappa {self.kappa:.3f}, NRI {self.nri:.3f}."
        )


class AucComparison(Result):
    title = "DeLong's comparison of two AUCs"

    auc_a: float
    auc_b: float
    difference: float
    std_error: float
    ci_low: float
    ci_high: float
    z: float
    p_value: float
    direction_a: str
    direction_b: str

    @property
    def conclusion(self) -> str:
        return (
            f"The AUCs are {self.auc_a:.3f} and {self.auc_b:.3f}, a difference of {self.difference:.3f} "
            f"({self.ci_low:.3f} to {self.ci_high:.3f}, p = {show(self.p_value, 2)})."
        )


class MarkerResult(Result):
    """Everything about one candidate."""

    title = "One candidate marker"
    main_table = "coefficients"

    marker: str
    coefficients: Frame = Frame("term", ("coefficient", "std_error", *ODDS_COLUMNS))
    auc: AucComparison
    continuous: Reclassification
    unit: Reclassification
    event_rate: Reclassification
    _design: tuple[Array, Array]

    @property
    def conclusion(self) -> str:
        return f"With {self.marker}: {self.event_rate.conclusion}"

    def model(self) -> Any:
        """The extended model as a fitted statsmodels GLM, for its diagnostics."""
        import pandas as pd
        from statsmodels.genmod.families import Binomial
        from statsmodels.genmod.generalized_linear_model import GLM

        is_case, columns = self._design
        table = self._table("coefficients")
        design = pd.DataFrame(columns.T, columns=table["term"])
        return GLM(is_case.astype(float), design, Binomial()).fit(start_params=table["coefficient"])


class MarkerComparison(Result):
    title = "Candidate markers"
    main_table = "table"

    table: Frame = Frame("marker", MARKER_COLUMNS)
    odds_ratios: Frame = Frame("term", ODDS_COLUMNS)
    _results: dict[str, MarkerResult] | None = None

    @property
    def results(self) -> Mapping[str, MarkerResult]:
        """The full result of each candidate that could be fitted. The R engine has the tables only."""
        return dict(self._results or {})

    @property
    def conclusion(self) -> str:
        table = self._table("table")
        useful = table["marker"][table["verdict"] == "useful"].tolist()
        names = f": {', '.join(useful)}" if useful else ""
        return f"By the likelihood-ratio test, {len(useful)} of {len(table)} candidates improve the model{names}."


class PredictorSelection(Result):
    title = "Predictors, alone and stepwise"
    main_table = "table"

    selected: tuple[str, ...]
    formula: str
    table: Frame = Frame("term", ("n", *ODDS_COLUMNS, "nagelkerke_r2"))
    steps: Frame = Frame("predictor", ("df", "lr_chi2", "lr_p", "nagelkerke_r2"))

    @property
    def conclusion(self) -> str:
        return f"Forward selection keeps {', '.join(self.selected) or 'no predictor'}."
