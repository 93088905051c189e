"""The result of `reclassification`, and its pictures."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.core import paper, style
from pybridge.core.result import Result, held
from pybridge.core.style import Picture
from pybridge.core.table import CLASSES, Frame, Table
from pybridge.inputs.columns import Array
from pybridge.inputs.risks import MOVES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STATISTICS = ("kappa", "excess_correct", "excess_share", "nri", "nri_events", "nri_nonevents", "idi")

RISK_INDEX = "old \\ new"
ADJUSTED, FEW_MOVES = "Bonett-Price", 5
# Each statistic's heading and form, and whether it has a test of its own.
_PRINTED: dict[str, tuple[str, Callable[[float], str], bool]] = {
    "nri": ("Net reclassification improvement (NRI)", paper.area, True),
    "nri_events": ("NRI among cases", paper.area, True),
    "nri_nonevents": ("NRI among controls", paper.area, True),
    "kappa": ("Kappa of reclassification", paper.area, True),
    "excess_correct": ("People moved the right way beyond chance", "{:z,.0f}".format, False),
    "idi": ("Integrated discrimination improvement (IDI)", paper.area, True),
}


def risk_categories(cuts: Sequence[float]) -> str:
    shown = paper.joined([paper.given_share(cut) for cut in cuts])
    return f"risk category, with {'cuts' if len(cuts) > 1 else 'a cut'} at {shown}"


class Reclassification(Result):
    """How a new model moves people, beside an old one.

    Attributes
    ----------
    kappa
        The share of the right moves beyond chance, of those that were possible.
    excess_correct, excess_share
        The people who moved the right way beyond chance, as a number and as a share.
    nri, nri_events, nri_nonevents
        The net reclassification improvement, and its parts among cases and among controls.
    idi
        How much more the cases' risks rose than the controls'.
    p_value, p_value_v0
        Kappa's test with the variance of its interval; and the paper's test, which noise markers fool far more often.
    interval
        "Wald", or "Bonett-Price" where few moved. The tests agree with it; the standard errors are always Wald's.
    in_sample
        Whether `compare_markers` fitted both models to these very people, so that the conclusion claims nothing.
    cuts, step
        What counted as a move.
    table
        Each statistic with its standard error, interval and p-value.
    counts, expected
        The controls and cases who moved down, stayed and moved up; and what chance would give.
    categories_controls, categories_cases
        The people by old and new risk category.
    """

    resampled = STATISTICS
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
    interval: str
    in_sample: bool = held(default=False)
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
        rows, level = paper.rows_of(self.stored("table")), self.about.level
        if not self.stored("counts")["cases"][[0, 2]].any() and not self.stored("counts")["controls"][[0, 2]].any():
            verdict = "Nobody moves under the new model"
        elif self.in_sample:
            verdict = "These figures flatter the new model, since it was fitted to the same people"
        elif min(rows["nri"]["ci_low"], rows["kappa"]["ci_low"]) > 0:
            verdict = "The new model moves more people the right way than chance would"
        elif max(rows["nri"]["ci_high"], rows["kappa"]["ci_high"]) < 0:
            verdict = "The new model moves fewer people the right way than chance would"
        else:
            verdict = "There is no evidence that the new model moves more people the right way than chance would"
        nri, kappa = paper.cell(paper.area, rows["nri"], level=level), paper.cell(paper.area, rows["kappa"])
        return f"{verdict}: net reclassification improvement {nri}, kappa {kappa}. A move is {self.move}."

    @property
    def move(self) -> str:
        """What counts as a move, in words."""
        if self.step is not None:
            return f"a change in risk of more than {self.step:g}" if self.step else "any change in risk"
        if self.cuts and self.about.options.get("cuts") == "event_rate":
            return f"a change in risk across the event rate of {paper.share(self.cuts[0])}"
        return f"a change of {risk_categories(self.cuts)}" if self.cuts else "as counted in the given table"

    @property
    def methods_text(self) -> str:
        old, new = (self.about.columns.get(role) for role in ("old", "new"))
        between = f" from {old} to {new}" if old and new else ""
        idi = "" if self.idi != self.idi else " The integrated discrimination improvement has Wald's interval."
        few = f", since fewer than {FEW_MOVES} cases or controls moved one way" * (self.interval == ADJUSTED)
        return (
            f"Reclassification{between} was summarised in {self.about.n_cases:,} cases and "
            f"{self.n - (self.about.n_cases or 0):,} controls by the net reclassification improvement and its kappa, "
            f"with {self.about.level} confidence intervals by the {self.interval} method{few}. "
            f"A move was {self.move}.{idi}"
        )

    def sections(self) -> Iterator[tuple[str, Table]]:
        rows = paper.rows_of(self.stored("table"))
        shown = [
            (title, paper.cell(form, rows[name]), paper.p_value(rows[name]["p_value"]) if tested else "")
            for name, (title, form, tested) in _PRINTED.items()
            if rows[name]["estimate"] == rows[name]["estimate"]
        ]
        yield "", paper.printed(("Statistic", f"Estimate ({self.about.level} CI)", "p"), shown)
        yield "People whose risk moved", self.stored("counts")
        for name in CLASSES if len(self.stored("categories_cases")) else ():
            yield f"{name.capitalize()} by risk category", self.stored(f"categories_{name}")

    def pictures(self) -> dict[str, Picture]:
        moves = Picture(
            lambda ax: _moves(ax, self), "How people's risks moved, beside what chance would give.", alone=True
        )
        n_drawn = len(self._points[0]) if self._points else 0
        drawn = "each person" if n_drawn == self.n else f"{n_drawn:,} of the people"
        caption = f"The old and the new risk of {drawn}. Above the diagonal, the new one is higher."
        risks = {"risks": Picture(lambda ax: _risks(ax, self), caption)} if self._points else {}
        return {"moves": moves, **risks}


def _moves(ax: Axes, result: Any) -> None:
    observed, expected = result.stored("counts"), result.stored("expected")
    places = np.array([[0, 1, 2], [3.6, 4.6, 5.6]])
    for x, name, look in zip(places, ("controls", "cases"), (style.CONTROL_BARS, style.CASE_BARS), strict=True):
        ax.bar_label(ax.bar(x - 0.2, observed[name], 0.4, label=f"{name} observed", **look), fmt="%.0f", fontsize=8)
        chance = ax.bar(
            x + 0.2,
            expected[name],
            0.4,
            facecolor="white",
            edgecolor=style.INK,
            linewidth=0.8,
            label="expected by chance" * (name == "cases"),
        )
        ax.bar_label(chance, fmt="%.0f", fontsize=8)
    ax.set_xticks(
        places.ravel(),
        [move + (f"\n{name}" if move == "unchanged" else "") for name in ("Controls", "Cases") for move in MOVES],
    )
    ax.set_ylabel("People")
    ax.set_xlabel(
        "From {} to {}".format(*(style.literal(result.about.columns.get(x, f"the {x} risk")) for x in ("old", "new")))
    )


def _risks(ax: Axes, result: Any) -> None:
    is_case, old, new = result._points
    for rows, label, colour, marker in ((~is_case, "controls", style.BLUE, "o"), (is_case, "cases", style.ORANGE, "+")):
        ax.scatter(
            old[rows],
            new[rows],
            7 if marker == "o" else 16,
            colour,
            marker=marker,
            alpha=0.55,
            linewidths=0.7 * (marker == "+"),
            label=label,
            rasterized=True,
        )
    ax.plot([0, 1], [0, 1], color=style.GREY, linewidth=0.8)
    for number, cut in enumerate(result.cuts or ()):
        ax.axvline(cut, label="" if number else "cuts", **style.GUIDE)
        ax.axhline(cut, **style.GUIDE)
    top = min(1.0, 1.05 * max(old.max(), new.max(), 0.01))
    if result.step:
        ax.plot(
            [0, 1, np.nan, 0, 1],
            np.array([0, 1, np.nan, 0, 1]) + np.array([1, 1, 0, -1, -1]) * result.step,
            label="step",
            **style.GUIDE,
        )
    ax.set(
        xlim=(0, top),
        ylim=(0, top),
        aspect="equal",
        xlabel=style.axis_title(result.about, "old", "Old risk"),
        ylabel=style.axis_title(result.about, "new", "New risk"),
    )
