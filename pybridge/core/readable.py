"""A result's tables as a reader gets them: in words, with an estimate and its interval in one cell."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from pybridge.core import paper
from pybridge.core.glossary import GLOSSARY, term
from pybridge.core.table import Printed, Table
from pybridge.core.text import GAP, MOST_ROWS, shortened

if TYPE_CHECKING:
    from pybridge.core.result import Result

_OF_MEASURES = ("field", "index", "statistic", "figure")  # each row is a measure, and says how its numbers are written
_OF_OUR_WORDS = (*_OF_MEASURES, "decision", "move", "test", "source")  # any other row's label is the user's
_UNNAMED = {"a": "the first", "b": "the second", "old": "the old risk", "new": "the new risk"}


def readable(result: Result, most: int = MOST_ROWS) -> list[tuple[str, Table]]:
    """Every table that is printed, with its heading."""
    return [
        _cross_table(heading, table, result.about.columns)
        if " \\ " in (table.index or "")
        else (heading, in_words(table, result.about.level, most))
        for heading, table in result.sections()
    ]


def _cross_table(heading: str, table: Table, names: Mapping[str, str]) -> tuple[str, Table]:
    """Its corner has two roles, and its other labels are the user's."""
    rows, columns = (names.get(role, _UNNAMED.get(role, role)) for role in str(table.index).split(" \\ "))
    corner = f"By {rows}"
    cells = dict(zip([corner, *table.columns], table.with_labels().values(), strict=False))
    return f"{heading} (rows: {rows}; columns: {columns})", table if corner in table.columns else Printed(cells, corner)


def in_words(table: Table, level: str, most: int) -> Table:
    """Only a table whose columns all have code names is worded. Any other is in words already."""
    if not all(re.fullmatch("[a-z][a-z0-9_]*", str(name)) for name in table.with_labels()):
        return table
    columns = shortened(table.with_labels(), most)
    rows = [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
    shown = list(_columns(list(columns), level))
    return paper.printed(
        [heading for heading, *_ in shown],
        [[_cell(row, table.index, name, limits) for _, name, limits in shown] for row in rows],
        n_labels=1 if table.index else 2,
    )


def _columns(names: list[str], level: str) -> Iterator[tuple[str, str, str | None]]:
    """Each heading and column, with the prefix of its limits: `x_ci_low` belongs to `x`, `ci_low` to what precedes."""
    estimate = None
    if "ci_low" in names:
        estimate = "estimate" if "estimate" in names else names[names.index("ci_low") - 1]
    for name in names:
        if not name.endswith(("ci_low", "ci_high")):
            limits = "" if name == estimate else f"{name}_" if f"{name}_ci_low" in names else None
            yield term(name).words + f" ({level} CI)" * (limits is not None), name, limits


def _cell(row: Mapping[str, Any], index: str | None, name: str, limits: str | None) -> str:
    value = row[name]
    if value is GAP:
        return GAP
    if name == index and index in _OF_OUR_WORDS:
        return term(value).words
    if name == index and index not in GLOSSARY:
        return str(value)
    form: Callable[[Any], str] = term(name).form
    if index in _OF_MEASURES and name in ("value", "estimate", "in_sample", "out_of_bag", "std_error"):
        form = term(row[index]).form
        form = paper.number if name == "std_error" and form is paper.score else form
    if limits is not None:
        return paper.with_interval(form, value, row[f"{limits}ci_low"], row[f"{limits}ci_high"])
    if isinstance(value, tuple):
        return ", ".join(map(form, value[:12])) + ", ..." * (len(value) > 12) or "none"
    return form(value)
