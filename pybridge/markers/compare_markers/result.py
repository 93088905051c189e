"""The results of `compare_markers`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pybridge.accuracy.compare_auc.result import AucComparison
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame
from pybridge.inputs.columns import Array
from pybridge.markers.odds import ODDS_COLUMNS, odds_picture
from pybridge.markers.reclassification.result import Reclassification

FORMS = ("continuous", "unit", "event_rate")

MARKER_COLUMNS = (
    *("n", "df", "odds_ratio", "ci_low", "ci_high", "wald_p", "lr_chi2", "lr_p"),
    *("auc_base", "auc_extended", "auc_p", "idi"),
    *(f"{statistic}_{form}" for form in FORMS for statistic in ("nri", "kappa")),
    "verdict",
)


class MarkerResult(Result):
    """Everything about one candidate.

    Attributes
    ----------
    marker
        Its name.
    coefficients
        Those of the extended model, with odds ratios.
    auc
        The extended model's AUC beside the base model's.
    continuous, unit, event_rate
        Reclassification with any change as a move, with one of more than `step`, and with one across the event rate.
    """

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
        table = self.stored("coefficients")
        design = pd.DataFrame(columns.T, columns=table["term"])
        return GLM(is_case.astype(float), design, Binomial()).fit(start_params=table["coefficient"])

    @property
    def methods_text(self) -> str:
        return f"{self.marker} was added to the base logistic model. {self.event_rate.methods_text}"

    def pictures(self) -> dict[str, Picture]:
        return self.event_rate.pictures()


class MarkerComparison(Result):
    """What each candidate adds to a base model.

    Attributes
    ----------
    table
        Per candidate: its people, odds ratio, tests, AUCs and reclassification. The verdict is "useful", "not shown",
        or "constant", "collinear" or "separates" where there is no estimate.
    odds_ratios
        Those of every candidate's terms.
    """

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
        table = self.stored("table")
        useful = table["marker"][table["verdict"] == "useful"].tolist()
        names = f": {', '.join(useful)}" if useful else ""
        return f"By the likelihood-ratio test, {len(useful)} of {len(table)} candidates improve the model{names}."

    @property
    def methods_text(self) -> str:
        risks = "in-sample" if self.about.options["folds"] is None else "cross-validated"
        return (
            "Each candidate was added to the base logistic model, both fitted to the same people, and judged by the "
            f"likelihood-ratio test at a level of {self.about.options['alpha']:g}. AUCs and reclassification "
            f"describe the {risks} risks."
        )

    def pictures(self) -> dict[str, Picture]:
        return {"forest": odds_picture(self.stored("odds_ratios"), self.about.level)}
