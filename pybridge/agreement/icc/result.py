"""The result of `icc`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pybridge.agreement import wording
from pybridge.agreement.wording import cells, decimals, estimate
from pybridge.core import style
from pybridge.core.paper import p_value
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import ESTIMATE, Frame, Table
from pybridge.core.text import show

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMS = ("ICC1", "ICC2", "ICC3", "ICC1k", "ICC2k", "ICC3k")
_QUESTIONS = ("each subject has other raters", "a rater's bias counts as error", "a rater's bias does not count")
_ERRORS = ("Absolute agreement (any rater)", "Consistency (raters' bias removed)", "The same rater again")


class ICC(Result):
    """Intraclass correlations, and the error of measurement.

    Attributes
    ----------
    method
        "reml" or "anova".
    n_subjects, n_raters, n_ratings
        The subjects and the raters with at least one rating, and all their ratings.
    n_compared
        The subjects with two ratings or more, on whom the error rests.
    reversed_raters
        Those whom `check_keys` reversed.
    sem, mdc
        The standard error of measurement for absolute agreement, and the minimal detectable change at 95%, which is
        1.96 * sqrt(2) * sem.
    table
        Each form with its F test and interval, as psych gives them. The `k` forms describe the mean of one rating by
        each rater. With repeated ratings the intervals are modified large-sample ones.
    reliability
        The row between_raters is ICC2 with a modified large-sample interval, which holds for few raters too. With
        repeated ratings, within_rater is the correlation of two ratings by one rater.
    error
        The rows sem and mdc with their intervals; the same for consistency and, with repeated ratings, within a rater.
    variances
        The variance and the mean square of subjects, raters, their interaction if ratings are repeated, and the
        residual.
    """

    n_headline = 3
    title = "Intraclass correlations"
    main_table = "table"

    method: str
    n_subjects: int
    n_raters: int
    n_ratings: int
    n_compared: int
    reversed_raters: tuple[str, ...]
    sem: float
    mdc: float
    table: Frame = Frame("form", ("icc", "f", "df1", "df2", "p_value", "ci_low", "ci_high"), FORMS)
    reliability: Frame = Frame("kind", ESTIMATE)
    error: Frame = Frame("measure", ESTIMATE)
    variances: Frame = Frame("source", ("variance", "mean_square"))

    @property
    def _repeated(self) -> bool:
        return len(self.stored("variances")) == 4

    @property
    def _data(self) -> str:
        twice = f" ({self.n_compared:,} of them rated more than once)" * (self.n_compared < self.n_subjects)
        return f"{self.n_ratings:,} ratings of {self.n_subjects:,} subjects{twice} by {self.n_raters:,} raters"

    def _row(self, table: str, row: int) -> tuple[float, float, float]:
        value, low, high = (self.stored(table)[name][row] for name in ESTIMATE)
        return value, low, high

    @property
    def conclusion(self) -> str:
        icc, low, high = (self.stored("table")[name][1] for name in ("icc", "ci_low", "ci_high"))
        level, units = self.about.level, wording.in_units(self.sem)
        text = (
            f"In {self._data}, the intraclass correlation for the absolute agreement of single ratings (ICC2) was "
            f"{estimate(decimals, icc, low, high, level)}"
        )
        if math.isnan(icc):
            return f"{text}."
        if not self.sem:
            return f"{text}. No subject's ratings differed, so these data do not show the error of measurement."
        if self._repeated:
            text += f" between raters, and {estimate(decimals, *self._row('reliability', 1), level)} within a rater."
        else:
            text += (
                ". The modified large-sample interval, which holds for few raters too, was "
                f"{' to '.join(map(decimals, self._row('reliability', 0)[1:]))}."
            )
        sem, mdc = (estimate(units, *self._row("error", row), level) for row in (0, 1))
        return f"{text} The standard error of measurement was {sem}, and the minimal detectable change {mdc}."

    @property
    def methods_text(self) -> str:
        by = "restricted maximum likelihood" if self.method == "reml" else "analysis of variance"
        level, missing = self.about.level, self.n_subjects * self.n_raters - self.n_ratings
        text = f"Intraclass correlations (Shrout and Fleiss, 1979) were estimated by {by} from {self._data}"
        if self._repeated:
            text += (
                ", with random effects for subjects, raters and their interaction, since raters rated subjects more "
                f"than once. All {level} confidence intervals are modified large-sample ones."
            )
        else:
            text += f", of {missing + self.n_ratings:,} possible ratings" * (missing > 0)
            text += (
                f", with F-based {level} confidence intervals and, for ICC2 and the error of measurement, modified "
                "large-sample ones."
            )
        if self.reversed_raters:
            text += f" The ratings of {', '.join(self.reversed_raters)} ran against the others, and were reversed."
        elif self.about.options["check_keys"]:
            text += " No rater ran against the others, so none was reversed."
        return (
            f"{text} The standard error of measurement includes the variance between raters, and the minimal "
            "detectable change is 1.96 times the square root of 2 times that error."
        )

    def estimates(self) -> dict[str, float]:
        return dict(zip(FORMS, self.stored("table")["icc"].tolist(), strict=True)) | {"sem": self.sem, "mdc": self.mdc}

    def sections(self) -> Iterator[tuple[str, Table]]:
        table, variances, interval = self.stored("table"), self.stored("variances"), f"({self.about.level} CI)"
        units = ("one rating", f"mean of {self.n_raters:,} raters")
        columns = {
            "Form": FORMS,
            "Use it for": [f"{unit}; {question}" for unit in units for question in _QUESTIONS],
            f"ICC {interval}": cells(decimals, table, "icc"),
            "F": [show(f) if math.isfinite(f) else wording.decimals(f) for f in table["f"].tolist()],
            "Degrees of freedom": [
                f"{first:.0f}, {second:.0f}" for first, second in zip(table["df1"], table["df2"], strict=True)
            ],
            "p": [p_value(p) for p in table["p_value"]],
        }
        yield "", Table(columns)
        errors = cells(wording.in_units(self.sem), self.stored("error"))
        columns = {f"Standard error {interval}": errors[::2], f"Minimal detectable change {interval}": errors[1::2]}
        yield "Error of measurement", Table({"For": _ERRORS[: len(errors) // 2], **columns})
        sources = [source.replace("_", " ").capitalize() for source in variances["source"]]
        yield "Variances", Table({"Source": sources, "Variance": variances["variance"]})

    def pictures(self) -> dict[str, Picture]:
        table, more = self.stored("table"), self.stored("reliability")
        rows = {name: [*table[name.replace("estimate", "icc")], more[name][-1]] for name in ESTIMATE}
        labels = [*FORMS, "Within a rater" if self._repeated else "ICC2, modified large-sample"]
        title = f"Intraclass correlation, with {self.about.level} interval"
        forest = style.forest(
            Table(rows | {"ci_low": [max(x, -9) for x in rows["ci_low"]]}), "estimate", title, labels=labels
        )

        def draw(ax: Axes) -> None:
            forest.draw(ax)
            ax.set_xlim(max(min(ax.get_xlim()[0], 0), -1), 1.01)

        return {"forest": forest._replace(draw=draw)}
