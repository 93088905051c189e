"""The result of an intraclass correlation."""

from __future__ import annotations

import math

from pybridge.results.base import Result
from pybridge.results.table import Frame

FORMS = ("ICC1", "ICC2", "ICC3", "ICC1k", "ICC2k", "ICC3k")


class ICC(Result):
    title = "Intraclass correlations"
    main_table = "table"

    method: str
    n_subjects: int
    n_raters: int
    reversed_raters: tuple[str, ...]
    table: Frame = Frame("form", ("icc", "f", "df1", "df2", "p_value", "ci_low", "ci_high"), FORMS)
    variances: Frame = Frame("source", ("variance", "mean_square"), ("subject", "rater", "residual"))

    @property
    def conclusion(self) -> str:
        icc, low, high = (self._table("table")[name][1] for name in ("icc", "ci_low", "ci_high"))
        if math.isnan(icc):
            return "The absolute agreement of single ratings (ICC2) is undefined."
        return f"The absolute agreement of single ratings (ICC2) is {icc:.3f} ({low:.3f} to {high:.3f})."
