"""A fitted model in the user's hands."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.inputs.forms import Data
from pybridge.inputs.frames import column_names
from pybridge.inputs.from_r import from_r
from pybridge.inputs.study import complete, read_columns
from pybridge.markers.nested_models import Model

if TYPE_CHECKING:
    import pandas as pd


class RiskModel:
    """A logistic model that predicts by column name.

    Every other attribute, such as `params`, `llf` or `summary()`, is that of the same fit as a statsmodels GLM.
    """

    def __init__(self, outcome: str, model: Model) -> None:
        self._model = model
        self.formula = f"{outcome} ~ {str(model.design.terms) or 1}"

    def predict(self, data: Data | None = None) -> Array | pd.Series:
        """The risk of each row of `data`, or without it of each person who fitted the model.

        A row that lacks a predictor gets NaN. A pandas DataFrame gives a Series with its index. A missing column, and
        a level that nobody had in fitting, raise InputError.
        """
        import pandas as pd

        if data is None:
            return self._model.risks()
        data = from_r(data)
        columns = read_columns(data, self._model.design.terms.columns or column_names(data)[:1])
        risks = np.full(max((len(column.values) for column in columns.values()), default=0), np.nan)
        kept = complete(columns[name] for name in self._model.design.terms.columns)
        if n := len(risks if kept is None else kept):
            matrix = self._model.design.matrix({name: column.take(kept) for name, column in columns.items()}, n)
            risks[slice(None) if kept is None else kept] = self._model.fit.risks(matrix)
        return pd.Series(risks, data.index) if isinstance(data, pd.DataFrame) else risks

    @cached_property
    def glm(self) -> Any:
        """The fit as statsmodels' GLMResults, for its diagnostics."""
        import pandas as pd
        from statsmodels.genmod.families import Binomial
        from statsmodels.genmod.generalized_linear_model import GLM

        cohort, design, matrix, fit = self._model
        terms = pd.DataFrame(matrix[fit.terms].T, columns=[design.names[term] for term in fit.terms])
        return GLM(cohort.is_case.astype(float), terms, Binomial()).fit(None if fit.separated else fit.coefficients)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.glm, name)

    def __repr__(self) -> str:
        cohort = self._model.cohort
        return f"Logistic model {self.formula}, fitted to {cohort.n:,} people with {cohort.n_cases:,} cases"
