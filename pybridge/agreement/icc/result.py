"""The result of `icc`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from pybridge.core import style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMS = ("ICC1", "ICC2", "ICC3", "ICC1k", "ICC2k", "ICC3k")


class ICC(Result):
    """Intraclass correlations.

    Attributes
    ----------
    method
        "reml" or "anova".
    n_subjects, n_raters
        Those with at least one rating.
    reversed_raters
        Those whom `check_keys` reversed.
    table
        Each form with its F test and interval. The `k` forms describe the mean of all the ratings.
    variances
        The variance and the mean square of subjects, raters and the residual.
    """

    n_headline = 3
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
        icc, low, high = (self.stored("table")[name][1] for name in ("icc", "ci_low", "ci_high"))
        if math.isnan(icc):
            return "The absolute agreement of single ratings (ICC2) is undefined."
        return f"The absolute agreement of single ratings (ICC2) is {icc:.3f} ({low:.3f} to {high:.3f})."

    @property
    def methods_text(self) -> str:
        by = "restricted maximum likelihood" if self.method == "reml" else "analysis of variance"
        return (
            f"Intraclass correlations (Shrout and Fleiss, 1979) of {self.n_subjects:,} subjects and {self.n_raters} "
            f"raters were estimated by {by}, with F-based {self.about.level} confidence intervals."
        )

    def estimates(self) -> dict[str, float]:
        return dict(zip(FORMS, self.stored("table")["icc"].tolist(), strict=True))

    def pictures(self) -> dict[str, Picture]:
        forest = style.forest(self.stored("table"), "icc", f"Intraclass correlation, with {self.about.level} interval")

        def draw(ax: Axes) -> None:
            forest.draw(ax)
            ax.set_xlim(max(min(ax.get_xlim()[0], 0), -1), 1.01)

        return {"forest": forest._replace(draw=draw)}
