"""Numbers and tables as readable text and HTML."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import Any

import numpy as np

from pybridge.core.table import Table

_MOST_ROWS = 60
_MOST_COLUMNS = 10


def show(value: Any, digits: int = 4) -> str:
    if isinstance(value, float):
        if value != value:
            return "NaN"
        if value.is_integer() and abs(value) < 1e15:
            return str(int(value))
        return f"{value:.{digits}g}" if abs(value) < 10**digits else f"{value:.{digits + 4}g}"
    if isinstance(value, tuple):
        return ", ".join(show(item, digits) for item in value[:12]) + (", ..." if len(value) > 12 else "")
    return str(value)


def percent(share: float) -> str:
    """A whole percentage, which says 0% or 100% only if that is exact."""
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def cells(table: Table, most: int = _MOST_ROWS, digits: int = 4) -> list[tuple[bool, list[str]]]:
    """Per column, whether it is text, and its header and cells. A long table loses its middle."""
    columns = []
    for name, values in table.with_labels().items():
        shown = values.tolist() if len(values) <= most else [*values[:10].tolist(), "...", *values[-10:].tolist()]
        is_text = values.dtype.kind in "OU" and all(isinstance(value, str) for value in shown)
        columns.append((is_text or name == table.index, [str(name), *(show(value, digits) for value in shown)]))
    return columns


def table_text(table: Table, most: int = _MOST_ROWS, digits: int = 4, width: int = 118) -> str:
    """Aligned columns. Those that do not fit `width` continue below, beside the row labels."""
    padded = []
    for is_text, column in cells(table, most, digits):
        column = [printable(cell) for cell in column] if is_text else [printable(column[0]), *column[1:]]
        size = max(map(len, column))
        padded.append([cell.ljust(size) if is_text else cell.rjust(size) for cell in column])
    blocks = [padded[:1]]
    for column in padded[1:]:
        if len(blocks[-1]) > 1 and sum(len(other[0]) + 2 for other in blocks[-1]) + len(column[0]) > width:
            blocks.append(padded[:1])
        blocks[-1].append(column)
    return "\n\n".join("\n".join("  ".join(row).rstrip() for row in zip(*block, strict=True)) for block in blocks)


def printable(text: str) -> str:
    """Users' labels without the control characters that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def table_html(table: Table, most: int = _MOST_ROWS, digits: int = 4) -> str:
    """A wide table continues below, beside its first column, so that it fits a printed page."""
    first, *others = cells(table, most, digits)
    blocks = range(0, max(len(others), 1), _MOST_COLUMNS)
    return "".join(_html_block([first, *others[start : start + _MOST_COLUMNS]]) for start in blocks)


def _html_block(columns: list[tuple[bool, list[str]]]) -> str:
    styles = [' style="text-align:left"' if is_text else "" for is_text, _ in columns]
    header, *body = zip(*(column for _, column in columns), strict=True)

    def line(tag: str, row: Iterable[str]) -> str:
        return (
            "<tr>" + "".join(f"<{tag}{style}>{cell}</{tag}>" for style, cell in zip(styles, row, strict=True)) + "</tr>"
        )

    head = line("th", (escape(name).replace("_", "_<wbr>") for name in header))
    return f"<table><thead>{head}</thead><tbody>{''.join(line('td', map(escape, row)) for row in body)}</tbody></table>"


def field_table(fields: dict[str, Any]) -> Table:
    values = np.fromiter(fields.values(), object, len(fields))
    return Table({"field": list(fields), "value": values}, "field")
