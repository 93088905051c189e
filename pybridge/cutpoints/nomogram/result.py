"""The result of `nomogram`, and its picture."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from pybridge.core import style
from pybridge.core.paper import share
from pybridge.core.result import Result
from pybridge.core.style import Picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PERCENTS = (0.1, 0.5, 1, 2, 5, 10, 20, 30, 50, 70, 80, 90, 95, 98, 99, 99.5, 99.9)

_RATIOS = (0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 1000)


class Nomogram(Result):
    """A test's effect on the probability of disease.

    Attributes
    ----------
    pre, post_pos, post_neg
        The probability before the test, after a positive result, and after a negative one.
    min_lrpos, max_lrneg
        The likelihood ratios that this takes.
    minse, minsp
        The sensitivity and specificity that this takes.
    """

    title = "Fagan's nomogram"

    pre: float
    post_pos: float
    post_neg: float
    min_lrpos: float
    max_lrneg: float
    minse: float
    minsp: float

    @property
    def conclusion(self) -> str:
        return (
            f"A probability of {share(self.pre)} becomes {share(self.post_pos)} after a positive test and "
            f"{share(self.post_neg)} after a negative one."
        )

    @property
    def methods_text(self) -> str:
        return "Post-test probabilities and likelihood ratios were related by Bayes' theorem (Fagan, 1975)."

    def pictures(self) -> dict[str, Picture]:
        caption = "Fagan's nomogram: a line from the pretest probability through the likelihood ratio."
        return {"nomogram": Picture(lambda ax: _draw(ax, self), caption, 5.6, alone=True)}


def _logit(p: float) -> float:
    p = min(max(p, 1e-9), 1 - 1e-9)
    return math.log(p / (1 - p))


def _draw(ax: Axes, result: Nomogram) -> None:
    """The pretest scale runs downwards, so that a straight line adds the log likelihood ratio."""
    top = _logit(0.999)
    scales = (
        (0.0, "Pretest\nprobability, %", {f"{p:g}": -_logit(p / 100) for p in _PERCENTS}),
        (0.5, "Likelihood\nratio", {f"{ratio:g}": math.log(ratio) / 2 for ratio in _RATIOS}),
        (1.0, "Post-test\nprobability, %", {f"{p:g}": _logit(p / 100) for p in _PERCENTS}),
    )
    for x, title, ticks in scales:
        side = 1 if x else -1
        ax.vlines(x, min(ticks.values()), max(ticks.values()), color=style.INK, linewidth=1)
        ax.hlines(list(ticks.values()), x, x + side * 0.012, color=style.INK, linewidth=0.8)
        for text, y in ticks.items():
            ax.text(x + side * 0.02, y, text, ha="left" if x else "right", va="center", fontsize=8)
        ax.text(x, -top - 0.5, title, ha="center", va="top", fontsize=9)
    for name, post, look in (("positive", result.post_pos, style.CASES), ("negative", result.post_neg, style.CONTROLS)):
        ax.plot([0, 1], [-_logit(result.pre), _logit(post)], label=f"{name} test: {100 * post:.3g}%", **look)
    ax.set(xlim=(-0.18, 1.18), ylim=(-top - 2, top + 0.4))
    ax.set_axis_off()
