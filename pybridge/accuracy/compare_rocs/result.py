"""The result of `compare_rocs`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress
from typing import Any

from pybridge.accuracy import delong
from pybridge.accuracy.pictures import roc_curves
from pybridge.core import style
from pybridge.core.paper import area, cell, direction_text, joined, p_is, p_value, printed, rows_of
from pybridge.core.result import Result, held
from pybridge.core.style import Picture
from pybridge.core.table import ESTIMATE, Frame, Table
from pybridge.cutpoints.area import SCORE_INTERVAL
from pybridge.inputs.columns import Array

_MOST_NAMED = 4
_MOST_PAIRS = 15
_MOST_CURVES = 8  # more than these are a tangle, so the areas become the first picture


class RocComparison(Result):
    """Several areas under the ROC curve.

    Attributes
    ----------
    chi_square, df
        DeLong's statistic for the hypothesis that all areas are equal, and its degrees of freedom.
    p_value, method
        The p-value of that hypothesis, and whether it is DeLong's own or corrected for a small sample.
    table
        A row per marker or group: its area, as `estimate`, with its interval, direction and people.
    pairs
        A row per pair: the area of `a` minus that of `b`, with its interval and test. `p_holm` is adjusted for the
        number of pairs; the interval is not.
    """

    title = "Comparison of ROC curves"
    main_table = "table"

    chi_square: float
    df: int
    p_value: float
    method: str
    table: Frame = Frame("curve", (*ESTIMATE, "std_error", "interval", "direction", "cases", "controls"))
    pairs: Frame = Frame(None, ("a", "b", *delong.Difference._fields, "p_holm"))
    _points: tuple[list[Array], ...] = held(default=())

    @property
    def _grouped(self) -> bool:
        return len(self.about.options["direction"]) == 1

    def _name(self, curve: Any) -> str:
        return f"{self.about.columns.get('by', 'group')} {curve}" if self._grouped else str(curve)

    @property
    def conclusion(self) -> str:
        curves = [(self._name(x), row) for x, row in rows_of(self.stored("table")).items() if row["std_error"] >= 0]
        of = f" of {self.about.columns['marker 1']}" if self._grouped else ""
        if len(curves) > _MOST_NAMED:
            low, *_, high = sorted(curves, key=lambda curve: curve[1]["estimate"])
            sizes = f"ranged from {area(low[1]['estimate'])} for {low[0]} to {area(high[1]['estimate'])} for {high[0]}"
        else:
            levels = [self.about.level, *[""] * len(curves)]
            sizes = "was " + joined(
                [f"{cell(area, row, level=x)} for {name}" for (name, row), x in zip(curves, levels, strict=False)]
            )
        return f"The area under the ROC curve{of} {sizes}. {self._finding(len(curves))}"

    def _finding(self, n_curves: int) -> str:
        pairs, alpha = list(rows_of(self.stored("pairs")).values()), self.about.options["alpha"]
        if len(pairs) == 1:
            verdict = "The areas differed" if self.p_value < alpha else "There was no evidence that the areas differ"
            return (
                f"{verdict}: the first minus the second was {cell(area, pairs[0], 'difference')}, {p_is(self.p_value)}."
            )
        if self.p_value >= alpha:
            return f"There was no evidence that the {n_curves} areas differ (joint test, {p_is(self.p_value)})."
        start, apart = (
            f"The areas differed (joint test, {p_is(self.p_value)}).",
            [x for x in pairs if x["p_holm"] < alpha],
        )
        if not 0 < len(apart) < _MOST_NAMED:
            return f"{start} After Holm's adjustment, {len(apart) or 'none'} of the {len(pairs)} pairs differed."
        return f"{start} After Holm's adjustment, {joined([self._lead(pair) for pair in apart])}."

    def _lead(self, pair: dict[str, Any]) -> str:
        a, b, lead, low, high = (pair[name] for name in ("a", "b", "difference", "ci_low", "ci_high"))
        if lead < 0:
            a, b, lead, low, high = b, a, -lead, -high, -low
        return (
            f"{self._name(a)} exceeded {self._name(b)} by {area(lead)} ({area(low)} to {area(high)}; "
            f"{p_is(pair['p_holm'])})"
        )

    @property
    def methods_text(self) -> str:
        table, pairs = self.stored("table"), self.stored("pairs")
        limits = "DeLong's"
        if "newcombe" in table["interval"]:
            either = "DeLong's or, where a class was small or an area close to 1, " * ("delong" in table["interval"])
            limits = either + SCORE_INTERVAL
        text = (
            f"Areas under the ROC curve were estimated non-parametrically. Each {self.about.level} confidence interval "
            f"is {limits}. The areas were compared by DeLong's test for "
            f"{'independent' if self._grouped else 'paired'} curves"
        )
        if len(pairs) > 1:
            text += ", jointly and in pairs. Holm's method adjusted the pairs' p-values, but not their intervals"
        if delong.CORRECTED in (self.method, *pairs["method"]):
            text += f". {delong.CORRECTION}"
        if delong.CORRECTED in pairs["method"]:
            text += f". {delong.RECOVERY}"
        return f"{text}. {direction_text(*self.about.options['direction'])}"

    def sections(self) -> Iterator[tuple[str, Table]]:
        limits = f"({self.about.level} CI)"
        first = self.about.columns.get("by", "Group") + " " if self._grouped else "Marker"
        curves = [
            (
                name,
                int(row["cases"]),
                int(row["controls"]),
                cell(area, row),
                "high scores" if row["direction"] == "<" else "low scores",
            )
            for name, row in rows_of(self.stored("table")).items()
        ]
        yield "Areas", printed((first, "Cases", "Controls", f"AUC {limits}", "Taken as positive"), curves)
        pairs = [
            (
                f"{self._name(row['a'])} minus {self._name(row['b'])}",
                cell(area, row, "difference"),
                p_value(row["p_value"]),
                p_value(row["p_holm"]),
            )
            for row in rows_of(self.stored("pairs")).values()
        ]
        header = ("Pair", f"Difference {limits}", "p", "p, adjusted")
        if len(pairs) > _MOST_PAIRS:
            apart = self.stored("pairs")["p_holm"] < self.about.options["alpha"]
            if apart.any():
                yield f"The pairs that differ, of {len(pairs):,}", printed(header, list(compress(pairs, apart)))
        elif len(pairs) > 1:
            yield "Pairs", printed(header, pairs)

    def estimates(self) -> dict[str, float]:
        return {f"auc of {name}": row["estimate"] for name, row in rows_of(self.stored("table")).items()}

    def held_options(self) -> dict[str, Any]:
        return {"direction": tuple(self.stored("table")["direction"])}

    def pictures(self) -> dict[str, Picture]:
        table, level = self.stored("table"), self.about.level
        names = [self._name(curve) for curve in table["curve"]]
        curves = [
            (f"{style.literal(name)}: {cell(area, row)}", points)
            for name, row, points in zip(names, rows_of(table).values(), self._points, strict=True)
            if row["cases"] and row["controls"]
        ]
        pictures = {
            "roc": roc_curves(curves, f"ROC curves, each with its area and {level} confidence interval."),
            "forest": style.forest(table, "estimate", f"Area under the ROC curve, with {level} interval", 0.5, names),
        }
        return pictures if len(curves) <= _MOST_CURVES else {"forest": pictures["forest"]}
