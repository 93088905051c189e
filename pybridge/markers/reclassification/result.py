"""The result of `reclassification`, and its pictures."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.core import style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import CLASSES, Frame
from pybridge.inputs.columns import Array
from pybridge.inputs.risks import MOVES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STATISTICS = ("kappa", "excess_correct", "excess_share", "nri", "nri_events", "nri_nonevents", "idi")

RISK_INDEX = "old \\ new"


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

    @property
    def methods_text(self) -> str:
        if self.step is not None:
            move = f"a change in risk of more than {self.step:g}"
        elif self.about.options.get("cuts") == "event_rate":
            move = "a change across the event rate"
        elif self.cuts:
            move = f"a change of risk category, with cuts at {', '.join(f'{cut:.3g}' for cut in self.cuts)}"
        else:
            move = "as counted in the given table"
        return (
            "Reclassification was summarised by its kappa, the net reclassification improvement and the integrated "
            f"discrimination improvement, with {self.about.level} confidence intervals. A move was {move}."
        )

    def pictures(self) -> dict[str, Picture]:
        moves = Picture(lambda ax: _moves(ax, self), "How people's risks moved, beside what chance would give.")
        caption = "Each person's risk by the old and the new model; at most 5,000 are drawn."
        risks = {"risks": Picture(lambda ax: _risks(ax, self), caption)} if self._points else {}
        return {} if "expected" in self.not_returned else {"moves": moves, **risks}


def _moves(ax: Axes, result: Any) -> Axes:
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
    ax.set_ylabel("People whose risk moved")
    return style.legend(ax)


def _risks(ax: Axes, result: Any) -> Axes:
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
    ax.set(xlim=(0, top), ylim=(0, top), aspect="equal", xlabel="Risk by the old model", ylabel="Risk by the new model")
    return style.legend(ax)
