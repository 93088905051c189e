"""The result of `bland_altman`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.agreement import wording
from pybridge.agreement.wording import cells, decimals
from pybridge.core import style
from pybridge.core.paper import p_is, p_value, printed, with_interval
from pybridge.core.result import Result, held
from pybridge.core.style import Picture
from pybridge.core.table import ESTIMATE, Frame, Table
from pybridge.inputs.about import counted
from pybridge.inputs.columns import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ROWS = ("bias", "lower_limit", "upper_limit")
_VARIANCES = {"lin": "his variance", "widened": "the sum of his variance and that of a jackknife"}


class BlandAltman(Result):
    """The differences between two measurements. With `log`, all but `ratios` concerns natural logarithms.

    Attributes
    ----------
    n_subjects
        The subjects; `n` counts the pairs.
    sd, n_outside
        The standard deviation of a difference, and the number of differences outside the limits.
    ccc, ccc_ci_low, ccc_ci_high, ccc_interval
        Lin's concordance correlation, with its interval, which is "lin", "jackknife" or, from both, "widened".
    table
        The rows bias, lower_limit and upper_limit of a minus b. The limits are the bias and 1.96 SD either way.
    ratios
        With `log`, the same rows as ratios of a to b. Otherwise it is empty.
    trends
        Slopes against the mean of the two measurements: that of the difference (proportional bias), and that of its
        distance from the fitted line (the spread). If either is not zero, the limits do not hold at every level.
    points
        The means and the differences, for the picture; a random 5,000 if there are more.
    """

    title = "Limits of agreement"
    main_table = "table"
    n_headline = 3

    n_subjects: int
    sd: float
    n_outside: int
    ccc: float
    ccc_ci_low: float
    ccc_ci_high: float
    ccc_interval: str
    table: Frame = Frame("quantity", ESTIMATE, ROWS)
    ratios: Frame = Frame("quantity", ESTIMATE)
    trends: Frame = Frame("trend", (*ESTIMATE, "p_value"), ("difference", "spread"))
    points: Array | None = held(default=None)

    @property
    def _log(self) -> bool:
        return self.about.options["log"]

    @property
    def _names(self) -> tuple[str, str]:
        return self.about.columns.get("a", "method A"), self.about.columns.get("b", "method B")

    @property
    def _data(self) -> str:
        subjects = counted(self.n_subjects, "subject")
        return subjects if self.n == self.n_subjects else f"{self.n:,} pairs of measurements of {subjects}"

    @property
    def _shown(self) -> tuple[Table, Callable[[float], str]]:
        """The table in the units that a reader wants, and their format."""
        if self._log:
            return self.stored("ratios"), wording.in_units(min(self.sd * 10, 1) or 1)
        return self.stored("table"), wording.in_units(self.sd or abs(self.stored("table")["estimate"][0]))

    @property
    def conclusion(self) -> str:
        (a, b), (table, units), level = self._names, self._shown, self.about.level
        bias, lower, upper = cells(units, table, level=level)
        mean = f"geometric mean ratio of {a} to {b}" if self._log else f"mean difference of {a} minus {b}"
        text = f"In {self._data}, the {mean} was {bias}, and the 95% limits of agreement were {lower} and {upper}."
        trends, what = self.stored("trends"), "ratio" if self._log else "difference"
        found = [
            f"{name} {'rose' if slope > 0 else 'fell'} ({p_is(p)})"
            for name, slope, p in zip(
                (f"the {what}", f"the spread of the {what}s"), trends["estimate"], trends["p_value"], strict=True
            )
            if p <= self.about.options["alpha"] / 2
        ]
        if found:
            text += f" As the measurements grew, {' and '.join(found)}, so these limits do not hold at every level."
        return text

    @property
    def methods_text(self) -> str:
        level, repeated = self.about.level, self.n > self.n_subjects
        text = (
            f"Agreement in {self._data} was assessed by the method of Bland and Altman"
            f"{', on natural logarithms, and transformed back to ratios' * self._log}. The limits of agreement are the "
            "mean difference and 1.96 standard deviations either way"
        )
        if repeated:
            text += ", with each subject weighing the same, and the variances between and within subjects added"
        return (
            f"{text}. The mean has a {level} confidence interval from Student's t, and the limits have theirs by the "
            "method of variance estimates recovery. The differences, and their distances from the fitted line, were "
            "regressed on the mean of the two measurements, with standard errors from a jackknife over subjects "
            "and, for the differences, Satterthwaite's degrees of freedom (for the distances, the error was at least "
            "that of an even spread); each "
            f"slope was tested at a level of {self.about.options['alpha'] / 2:g}. Lin's concordance correlation has an "
            f"interval on Fisher's scale, from {_VARIANCES.get(self.ccc_interval, 'a jackknife')}."
        )

    def estimates(self) -> dict[str, float]:
        return dict(zip(ROWS, self.stored("table")["estimate"].tolist(), strict=True)) | {"ccc": self.ccc}

    def sections(self) -> Iterator[tuple[str, Table]]:
        (table, units), trends, heading = self._shown, self.stored("trends"), f"Estimate ({self.about.level} CI)"
        names = (
            "Geometric mean ratio" if self._log else "Bias",
            "Lower limit of agreement",
            "Upper limit of agreement",
        )
        logs = " of the logarithms" * self._log
        rows = [
            *zip(names, cells(units, table), strict=True),
            (f"SD of the differences{logs}", units(self.sd)),
            ("Pairs outside the limits", f"{self.n_outside:,} of {self.n:,}"),
            (f"Lin's concordance{logs}", with_interval(decimals, self.ccc, self.ccc_ci_low, self.ccc_ci_high)),
        ]
        yield "", printed(("Measure", heading), rows)
        slopes = {heading: cells(wording.in_units(0.01), trends), "p": [p_value(p) for p in trends["p_value"]]}
        names_of_slopes = ["The difference (proportional bias)", "The spread of the differences"]
        yield f"Slopes against the mean{logs}", Table({"Of": names_of_slopes, **slopes})

    def pictures(self) -> dict[str, Picture]:
        if self.points is None:
            return {}
        drawn = "Each pair" if self.points.shape[1] == self.n else f"A random {self.points.shape[1]:,} of the pairs"
        caption = f"{drawn}, with the bias and the 95% limits of agreement. Bands are {self.about.level} intervals."
        return {"differences": Picture(self._draw, caption)}

    def _draw(self, ax: Axes) -> None:
        assert self.points is not None
        (table, units), (a, b) = self._shown, map(style.literal, self._names)
        means, differences = np.exp(self.points) if self._log else self.points
        crowded = len(means) > 500
        look: dict[str, Any] = {
            "markersize": 2.5 if crowded else 4.5,
            "alpha": 0.35 if crowded else 0.75,
            "rasterized": crowded,
        }
        ax.plot(means, differences, "o", color=style.BLUE, markeredgewidth=0, **look)
        ax.axhline(float(self._log), **style.GUIDE)
        bias, lower, upper = map(units, table["estimate"])
        labels = f"bias {bias}", f"limits of agreement {lower} and {upper}", ""
        for label, line, *row in zip(labels, ("-", "--", "--"), *(table[name] for name in ESTIMATE), strict=True):
            ax.axhspan(row[1], row[2], color=style.ORANGE, alpha=0.15, linewidth=0)
            ax.axhline(row[0], color=style.ORANGE, linestyle=line, label=label)
        if self._log:
            ax.set(xlabel=f"Geometric mean of {a} and {b}", ylabel=f"Ratio of {a} to {b}")
            style.log_scale(ax, "x")
            style.log_scale(ax, "y")
        else:
            ax.set(xlabel=f"Mean of {a} and {b}", ylabel=f"Difference, {a} minus {b}")
