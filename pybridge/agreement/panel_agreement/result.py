"""The result of `panel_agreement`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from pybridge.agreement.mi_agreement.result import INFORMATION_COLUMNS, KAPPA_COLUMNS, VERDICTS, tested
from pybridge.agreement.pictures import heat
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import Frame

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Panel(Result):
    """Agreement among several instruments.

    Attributes
    ----------
    verdict
        The pairs' verdict if they share one, and otherwise "mixed".
    fleiss_kappa
        Unweighted, of the subjects whom all rated.
    light_kappa, agreement, disagreement, mutual_information
        The means over the pairs.
    pairs
        Each pair's kappa and mutual information, of the subjects whom both rated.
    """

    title = "Agreement of a panel"
    main_table = "pairs"

    verdict: str
    fleiss_kappa: float
    light_kappa: float
    agreement: float
    disagreement: float
    mutual_information: float
    pairs: Frame = Frame(None, ("a", "b", *KAPPA_COLUMNS, *INFORMATION_COLUMNS))

    @property
    def conclusion(self) -> str:
        kappas = f"Fleiss' kappa is {self.fleiss_kappa:.3f} and Light's {self.light_kappa:.3f}."
        return kappas if "verdict" in self.not_returned else f"{VERDICTS[self.verdict]}. {kappas}"

    @property
    def methods_text(self) -> str:
        return (
            "Each pair of instruments was compared by Cohen's kappa and by local mutual information, "
            f"{tested(self.about.options)}. The panel was summarised by Fleiss' and Light's kappa."
        )

    def pictures(self) -> dict[str, Picture]:
        return {"pairs": Picture(lambda ax: _draw(ax, self), "Kappa for each pair of instruments.")}


def _draw(ax: Axes, result: Panel) -> Axes:
    table = result.stored("pairs")
    names = list(dict.fromkeys([*table["a"], *table["b"]]))
    kappas, texts = np.full((len(names) - 1,) * 2, np.nan), {}
    for a, b, kappa, verdict in zip(table["a"], table["b"], table["kappa"], table["verdict"], strict=True):
        cell = names.index(b) - 1, names.index(a)
        kappas[cell], texts[cell] = (
            kappa,
            f"{kappa:.2f}" + (f"\n{verdict}" if isinstance(verdict, str) and len(names) < 8 else ""),
        )
    heat(ax, kappas, lambda i, j: texts.get((i, j), ""), names[1:], names[:-1], "Kappa", 1.0)
    return ax
