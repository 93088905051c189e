"""The result of `select_predictors`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pybridge.core import paper, style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame, Table
from pybridge.markers.nested_models import LEVEL_COLUMNS, ODDS_COLUMNS
from pybridge.markers.printing import every_row, odds_table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_EXPLAINED = "Nagelkerke's R\u00b2"


class PredictorSelection(Result):
    """Predictors alone, and those that forward selection keeps.

    Attributes
    ----------
    selected, formula
        The chosen predictors, and their model as a formula.
    n_complete
        The people who have every predictor, on whom the choice rests.
    table
        Each term alone: its people, odds ratio, Wald p-value, Nagelkerke's R2 and its predictor.
    levels
        The people and the cases per level of each categorical predictor.
    steps
        The likelihood-ratio test of each step.
    """

    title = "Predictors, alone and stepwise"
    main_table = "table"

    selected: tuple[str, ...]
    formula: str
    n_complete: int
    table: Frame = Frame("term", ("n", *ODDS_COLUMNS, "nagelkerke_r2", "predictor"))
    levels: Frame = Frame("predictor", LEVEL_COLUMNS)
    steps: Frame = Frame("predictor", ("df", "lr_chi2", "lr_p", "nagelkerke_r2"))

    def _explained(self) -> dict[str, float]:
        table = self.stored("table")
        return dict(zip(table["predictor"].tolist(), table["nagelkerke_r2"].tolist(), strict=True))

    @property
    def conclusion(self) -> str:
        start = f"Of {len(self._explained())} predictors, forward selection in {self.n_complete:,} people keeps"
        if not self.selected:
            return f"{start} none."
        return f"{start} {paper.joined(self.selected)}. Being chosen on these people, they will do less well in others."

    @property
    def methods_text(self) -> str:
        return (
            f"Each of {paper.joined(list(self._explained()))} was screened in a logistic regression of "
            f"{self.about.columns['ref']}, in the people who had it. The base model was chosen by forward selection in "
            f"the {self.n_complete:,} who had all, with likelihood-ratio tests at a level of "
            f"{self.about.options['p_enter']:g}. With separation, or fewer than ten cases or controls per term, the "
            "score test had to agree. What a model explains was measured by Nagelkerke's R\u00b2."
        )

    def sections(self) -> Iterator[tuple[str, Table]]:
        table = self.stored("table")
        beside = {"People": [f"{n:,}" for n in table["n"]], _EXPLAINED: [_share(x) for x in table["nagelkerke_r2"]]}
        yield "Each predictor alone", Table(odds_table(table, self.about.level).with_labels() | beside, "Term")
        if levels := every_row(self.stored("levels")):
            having = dict(zip(table["predictor"].tolist(), table["n"].tolist(), strict=True))
            rows = [
                (x["predictor"], x["level"], _of(x["n"], having[x["predictor"]]), _of(x["cases"], x["n"]))
                for x in levels
            ]
            yield "People per level", paper.printed(("Predictor", "Level", "People", "Cases"), rows)
        if steps := every_row(self.stored("steps")):
            rows = [
                (
                    x["predictor"],
                    f"{x['lr_chi2']:,.1f} ({x['df']})",
                    paper.p_value(x["lr_p"]),
                    _share(x["nagelkerke_r2"]),
                )
                for x in steps
            ]
            yield "Steps", paper.printed(("Added", "Chi-square (df)", "p", _EXPLAINED), rows)

    def pictures(self) -> dict[str, Picture]:
        caption = f"{_EXPLAINED} of each predictor alone. Filled bars are those that forward selection keeps."
        return {"explained": Picture(self._draw, caption, min(1.2 + 0.3 * len(self._explained()), 30), alone=True)}

    def _draw(self, ax: Axes) -> None:
        shares = sorted(self._explained().items(), key=lambda item: -item[1] if item[1] >= 0 else 1)
        fills = [style.BLUE if name in self.selected else "white" for name, _ in shares]
        ax.barh(range(len(shares)), [share for _, share in shares], 0.6, color=fills, edgecolor=style.BLUE)
        ax.set_yticks(range(len(shares)), [style.literal(name) + " (no estimate)" * (x != x) for name, x in shares])
        ax.set(ylim=(len(shares) - 0.4, -0.6), xlabel=f"{_EXPLAINED} of the predictor alone; filled if kept")


def _share(value: float) -> str:
    return paper.area(value) if value == value else ""


def _of(part: int, whole: int) -> str:
    return f"{part:,} ({paper.share(part / whole)})"
