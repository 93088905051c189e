"""The result of `select_predictors`."""

from __future__ import annotations

from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame
from pybridge.markers.odds import ODDS_COLUMNS, odds_picture


class PredictorSelection(Result):
    """Predictors alone, and those that forward selection keeps.

    Attributes
    ----------
    selected, formula
        The chosen predictors, and their model as a formula.
    table
        Each term alone: its people, odds ratio, Wald p-value and Nagelkerke's R2.
    steps
        The likelihood-ratio test of each step.
    """

    title = "Predictors, alone and stepwise"
    main_table = "table"

    selected: tuple[str, ...]
    formula: str
    table: Frame = Frame("term", ("n", *ODDS_COLUMNS, "nagelkerke_r2"))
    steps: Frame = Frame("predictor", ("df", "lr_chi2", "lr_p", "nagelkerke_r2"))

    @property
    def conclusion(self) -> str:
        return f"Forward selection keeps {', '.join(self.selected) or 'no predictor'}."

    @property
    def methods_text(self) -> str:
        return (
            "Each predictor was screened in a logistic model of its own. The base model was chosen by forward "
            f"selection, with likelihood-ratio tests at a level of {self.about.options['p_enter']:g}."
        )

    def pictures(self) -> dict[str, Picture]:
        return {"forest": odds_picture(self.stored("table"), self.about.level)}
