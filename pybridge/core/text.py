"""Numbers and tables as readable text and HTML."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any, NamedTuple

import numpy as np

from pybridge.core import paper
from pybridge.core.table import Printed, Table
from pybridge.inputs.columns import Array

MOST_ROWS = 60
GAP = "..."
# In characters of a table's type: what an A4 page and a phone hold, and what a column's padding takes.
_PAGE, _PHONE, _HALF_A_PHONE, _PADDING = 104, 47, 20, 2
_BOLD = 1.15  # the width of a heading's letters
_SHORTEST_HEADING, _LONGEST_WORD, _SENTENCE = 12, 24, 36
_NUMBER = re.compile(rf"([<>] )?-?\d[\d.,/]*(e[+-]\d+)?%?|{paper.UNDEFINED}|(minus )?infinity|none|\.\.\.|")
_ESTIMATE = re.compile(r"(-?\d\S*|infinite) (\([^()]{1,44}\))")
_INEQUALITY = re.compile(r"(?=.{,40}$)\S+( [<>]?=? \S+){1,2}")
_UNBROKEN = re.compile(r"\bp (?:=|&lt;|&gt;) [\d.]*\d|-?\d[\d.]*e[+-]\d+|\([\d.]+% CI\)")


def show(value: Any, digits: int = 4) -> str:
    """A value as a program writes it."""
    if isinstance(value, tuple):
        return ", ".join(show(item, digits) for item in value[:12]) + (", ..." if len(value) > 12 else "")
    if isinstance(value, float):
        return paper.number(value, digits) if np.isfinite(value) else "NaN" if value != value else str(value)
    return str(value)


def percent(share: float) -> str:
    """A whole percentage, which says 0% or 100% only if that is exact."""
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


class _Column(NamedTuple):
    heading: str
    cells: list[str]
    is_text: bool


def shortened(columns: Mapping[str, Array], most: int) -> dict[str, list[Any]]:
    """A long table loses its middle."""
    return {
        name: values.tolist() if len(values) <= most else [*values[:10].tolist(), GAP, *values[-10:].tolist()]
        for name, values in columns.items()
    }


def _columns(table: Table, most: int, digits: int) -> tuple[list[_Column], int]:
    """The columns as text, and how many of them label a row."""
    columns = []
    for name, values in shortened(table.with_labels(), most).items():
        cells = [show(x, digits) if isinstance(x, tuple) else paper.number(x, digits) for x in values]
        columns.append(_Column(str(name), cells, name == table.index or not all(map(_NUMBER.fullmatch, cells))))
    return columns, table.n_labels if isinstance(table, Printed) else 1


def _blocks(widths: list[int], n_labels: int, room: int) -> Iterator[slice]:
    """The stretches of the other columns that fit beside the labels."""
    start = n_labels
    for end in range(start + 1, len(widths)):
        if sum(width + _PADDING for width in (*widths[:n_labels], *widths[start : end + 1])) - _PADDING > room:
            yield slice(start, end)
            start = end
    yield slice(start, None)


def _width(text: str) -> int:
    """On a screen, where a Chinese character takes two places and an accent none."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _padded(columns: list[_Column], fold: bool) -> list[list[str]]:
    """If `fold`, a heading takes several lines, so as to be no wider than its cells."""
    bodies = [list(map(printable, column.cells)) for column in columns]
    headings = [[printable(column.heading)] for column in columns]
    if fold:
        sizes = (max([_SHORTEST_HEADING, *map(_width, body)]) for body in bodies)
        headings = [textwrap.wrap(own[0], n, break_long_words=False) for own, n in zip(headings, sizes, strict=True)]
    depth, padded = max(map(len, headings)), []
    for column, heading, body in zip(columns, headings, bodies, strict=True):
        cells = [""] * (depth - len(heading)) + heading + body
        size = max(map(_width, cells))
        spaces = ((cell, " " * (size - _width(cell))) for cell in cells)
        padded.append([cell + space if column.is_text else space + cell for cell, space in spaces])
    return padded


def table_text(table: Table, most: int = MOST_ROWS, digits: int = 4, width: int = 118) -> str:
    """Aligned columns. Those that do not fit `width` continue below, beside all of a row's labels."""
    columns, n_labels = _columns(table, most, digits)
    for fold in (False, True):
        padded = _padded(columns, fold)
        blocks = list(_blocks([_width(column[0]) for column in padded], n_labels, width))
        if len(blocks) == 1:
            break
    lines = [map("  ".join, zip(*padded[:n_labels], *padded[block], strict=True)) for block in blocks]
    return "\n\n".join("\n".join(line.rstrip() for line in block if line.strip()) for block in lines)


def printable(text: str) -> str:
    """Users' labels without the control characters that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def _whole(html: str) -> str:
    return f'<span style="white-space:nowrap">{html}</span>'


def text_html(text: str) -> str:
    """Escaped, and with no line break inside a p-value or a number."""
    html = escape(text).replace(" &lt;= ", " \u2264 ").replace(" &gt;= ", " \u2265 ")
    return _UNBROKEN.sub(lambda found: _whole(found[0]), html)


def _narrowest(column: _Column) -> int:
    """A line may break between words, and before an interval."""
    pieces = [min(_LONGEST_WORD, round(_BOLD * _width(word))) for word in column.heading.split()]
    for cell in column.cells:
        if estimate := _ESTIMATE.fullmatch(cell):
            pieces += map(len, estimate.groups())
        elif column.is_text and not _INEQUALITY.fullmatch(
            cell
        ):  # a sentence needs more than the room of its longest word
            pieces += [min(_LONGEST_WORD, max([_width(cell) // 3, *map(_width, cell.split())]))]
        else:
            pieces += [len(cell)]
    return max(pieces, default=0)


def table_html(table: Table, most: int = MOST_ROWS, digits: int = 4) -> str:
    """Columns that do not fit a printed page continue below. A block too wide for a phone has the class `wide`."""
    columns, n_labels = _columns(table, most, digits)
    widths, blocks = list(map(_narrowest, columns)), []
    for block in _blocks(widths, n_labels, _PAGE):
        wide = sum(width + _PADDING for width in widths[:n_labels] + widths[block]) > _PHONE
        blocks.append(_html_block(columns[:n_labels], columns[block], wide))
    return "".join(blocks)


def _html_block(labels: list[_Column], others: list[_Column], wide: bool) -> str:
    head, body = [], []
    for place, column in enumerate((*labels, *others)):
        look = f'style="text-align:{"left" if column.is_text else "right"}"'
        head.append(f'<th scope="col" {look}>{_cell_html(column.heading)}</th>')
        if wide:
            is_long = _narrowest(column) > _HALF_A_PHONE or any(len(cell) > _SENTENCE for cell in column.cells)
            kind = "label" if place < len(labels) else "long" * is_long
            look += f' class="{kind}"' * bool(kind) + f' data-heading="{escape(column.heading)}"'
        body.append([f"<td {look}>{_cell_html(cell)}</td>" for cell in column.cells])
    rows = "".join(f"<tr>{''.join(row)}</tr>" for row in zip(*body, strict=True))
    opening = '<table class="wide">' if wide else "<table>"
    return f"{opening}<thead><tr>{''.join(head)}</tr></thead><tbody>{rows}</tbody></table>"


def _cell_html(cell: str) -> str:
    if estimate := _ESTIMATE.fullmatch(cell):
        return " ".join(_whole(escape(part)) for part in estimate.groups())
    if _NUMBER.fullmatch(cell):
        return _whole(escape(cell)) if " " in cell or "-" in cell else cell
    if _INEQUALITY.fullmatch(cell):
        return _whole(text_html(cell))
    if max(map(_width, cell.split()), default=0) > _LONGEST_WORD:
        return f'<span style="overflow-wrap:anywhere">{text_html(cell)}</span>'
    return text_html(cell)
