"""The result of `net_benefit`, and its pictures."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.core import paper, style
from pybridge.core.result import Result
from pybridge.core.style import Picture
from pybridge.core.table import ESTIMATE, Frame, Table
from pybridge.inputs.columns import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes

DEFAULTS = {"treat_all": "treating everyone", "treat_none": "treating no one"}
_USUAL = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7)
_MOST_PRINTED = 12


def _percent(threshold: float) -> str:
    return f"{100 * threshold:.4g}%"


class NetBenefit(Result):
    """Decision curves.

    Attributes
    ----------
    table
        Per threshold, the net benefit of each model, of `treat_all` and of `treat_none`.
    differences
        Per threshold, each `model` minus what it is set `against`: the first model, `treat_all` and `treat_none`.
        The intervals hold for one threshold, not for all at once.
    """

    title = "Net benefit"
    main_table = "table"

    table: Frame = Frame("threshold")
    differences: Frame = Frame("threshold", ("model", "against", *ESTIMATE))

    @property
    def models(self) -> list[str]:
        return [name for name in self.stored("table").columns if name not in DEFAULTS]

    @property
    def _prevalence(self) -> float:
        return (self.about.n_cases or 0) / self.n

    @property
    def _per(self) -> int:
        """Net benefit is told per so many people, more where the disease is rare."""
        return next((per for per in (100, 1000, 10_000) if self._prevalence * per >= 5), 100_000)

    def _people(self, value: float) -> str:
        return f"{self._per * value:z,.1f}"

    def _gain(self, model: str, against: str | None = None) -> dict[str, Array]:
        """By default against the better of treating everyone and no one."""
        table, thresholds = self.stored("differences"), self.stored("table")["threshold"]
        if against is None:
            below, above = (self._gain(model, default) for default in DEFAULTS)
            return {name: np.where(thresholds <= self._prevalence, below[name], above[name]) for name in below}
        size = len(thresholds)  # each pair has a block of rows
        block = np.argmax((table["model"][::size] == model) & (table["against"][::size] == against))
        return {name: table[name].reshape(-1, size)[block] for name in ESTIMATE}

    def _cell(self, gain: dict[str, Array], row: int, level: str = "") -> str:
        return paper.cell(self._people, {name: values[row] for name, values in gain.items()}, level=level)

    @property
    def conclusion(self) -> str:
        # One threshold, chosen without a look at the curves: the best of 99 would show a gain that is not there.
        thresholds, (first, *others) = self.stored("table")["threshold"], self.models
        row = int(np.abs(thresholds - self._prevalence).argmin())
        which = f" (the nearest to the event rate of {paper.share(self._prevalence)})" * (len(thresholds) > 1)
        default = DEFAULTS["treat_all" if thresholds[row] <= self._prevalence else "treat_none"]
        gains = [f"{self._cell(self._gain(name, first), row)} for {name}" for name in others[:5]]
        more = f" Relative to {first}, the net benefit is {paper.joined(gains)}." if gains else ""
        return (
            f"At a risk threshold of {_percent(thresholds[row])}{which}, the net benefit of {first} relative to "
            f"{default} is {self._cell(self._gain(first), row, self.about.level)} cases per {self._per:,} "
            f"people.{more}"
        )

    @property
    def methods_text(self) -> str:
        thresholds = list(map(_percent, self.stored("table")["threshold"]))
        at = f"{len(thresholds)} risk thresholds from {thresholds[0]} to {thresholds[-1]}"
        if len(thresholds) <= 5:
            at = f"{'risk thresholds' if thresholds[1:] else 'a risk threshold'} of {paper.joined(thresholds)}"
        return (
            f"Decision curves (Vickers and Elkin, 2006) compared {paper.joined(self.models)} with treating everyone "
            f"and no one, in {self.n:,} people with {self.about.n_cases:,} cases, at {at}. A risk at or above the "
            f"threshold was treated. Differences have pointwise {self.about.level} Wald intervals for paired "
            "decisions, with two people per class added to the variance."
        )

    def _printed_rows(self) -> list[int]:
        thresholds = self.stored("table")["threshold"]
        if len(thresholds) <= _MOST_PRINTED:
            return list(range(len(thresholds)))
        usual = _USUAL if self.about.options["thresholds"] is None else np.linspace(thresholds[0], thresholds[-1], 10)
        return sorted({int(np.abs(thresholds - value).argmin()) for value in (*usual, self._prevalence)})

    def sections(self) -> Iterator[tuple[str, Table]]:
        table, rows, (first, *others) = self.stored("table"), self._printed_rows(), self.models
        labels = [_percent(table["threshold"][row]) for row in rows]

        def printed(columns: dict[str, list[str]]) -> Table:
            return paper.printed(("Threshold", *columns), list(zip(labels, *columns.values(), strict=True)))

        shown = {**{name: name for name in self.models}, "treat_all": "Treat everyone"}
        benefits = {title: [self._people(table[name][row]) for row in rows] for name, title in shown.items()}
        yield f"Net benefit, in cases per {self._per:,} people; treating no one has 0", printed(benefits)
        comparisons: list[tuple[str, str | None, list[str]]] = [
            ("the better of treating everyone and no one", None, self.models),
            (first, first, others),
        ]
        for title, against, names in comparisons[: 1 + bool(others)]:
            gains = {name: self._gain(name, against) for name in names}
            cells = {name: [self._cell(gain, row) for row in rows] for name, gain in gains.items()}
            yield f"Gain over {title} ({self.about.level} CI)", printed(cells)

    def estimates(self) -> dict[str, float]:
        table = self.stored("differences")
        rows = zip(*(table[name].tolist() for name in ("model", "against", "threshold", "estimate")), strict=True)
        return {f"{model} - {against} at {threshold:.12g}": value for model, against, threshold, value in rows}

    def pictures(self) -> dict[str, Picture]:
        first, *others = self.models
        against = first if others else "the better of treating everyone and no one"
        caption = f"The gain in net benefit over {against}, with pointwise {self.about.level} intervals."
        return {
            "curves": Picture(
                self._draw_curves, "Decision curves. At each threshold, the highest did best in this sample."
            ),
            "gain": Picture(self._draw_gains, caption),
        }

    def _looks(self) -> dict[str, dict[str, Any]]:
        marker = "o" if len(self.stored("table")) <= _MOST_PRINTED else ""
        return {
            name: {"label": f" {style.literal(name)}", "color": colour, "linestyle": dashes, "marker": marker}
            for name, colour, dashes in zip(self.models, cycle(style.COLOURS), cycle(style.DASHES))
        }

    def _draw_curves(self, ax: Axes) -> None:
        table, top = self.stored("table"), self._per * self._prevalence
        for name, look in self._looks().items():
            ax.plot(table["threshold"], self._per * table[name], **look)
        everyone: dict[str, Any] = {"color": style.GREY, "linewidth": 1.2, "marker": look["marker"] and "x"}
        ax.plot(table["threshold"], self._per * table["treat_all"], label="treat everyone", **everyone)
        ax.axhline(0, label="treat no one", **style.GUIDE)
        ax.set_ylim(-0.15 * top, 1.05 * top)
        self._label(ax, "Net benefit")

    def _draw_gains(self, ax: Axes) -> None:
        thresholds, (first, *others), looks = self.stored("table")["threshold"], self.models, self._looks()
        for name in others or [first]:
            gain, low, high = (self._per * x for x in self._gain(name, first if others else None).values())
            ax.plot(thresholds, gain, **looks[name])
            if looks[name]["marker"]:
                ax.vlines(thresholds, low, high, color=looks[name]["color"])
            else:
                ax.fill_between(thresholds, low, high, color=looks[name]["color"], alpha=0.15, linewidth=0)
        ax.axhline(0, **style.GUIDE)
        # Near a threshold of 1 a single control outweighs every case, and the band would dwarf the rest.
        most = self._per * self._prevalence / 2
        lines = np.concatenate([line.get_ydata() for line in ax.lines])
        ax.set_ylim(max(ax.get_ylim()[0], -most), min(ax.get_ylim()[1], max(most, 1.2 * lines.max())))
        self._label(ax, f"Gain over {style.literal(first) if others else 'all or none'}")

    def _label(self, ax: Axes, what: str) -> None:
        from matplotlib.ticker import PercentFormatter

        table = self.stored("table")
        if self.about.options["thresholds"] is None:  # as far as any model gains much
            gaining = np.max([table[name] for name in self.models], axis=0) > self._prevalence / 30
            ax.set_xlim(0, min(1, 1.2 * table["threshold"][gaining].max(initial=max(2 * self._prevalence, 0.05))))
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        ax.set(xlabel="Risk threshold for treatment", ylabel=f"{what}, cases per {self._per:,} people")
