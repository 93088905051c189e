"""Workbooks. A column is added in the sheet's own XML, so that all else stays as it is."""

from __future__ import annotations

import io
import posixpath
import re
from collections.abc import Iterator, Sequence
from copy import copy
from html import escape
from itertools import accumulate, pairwise
from pathlib import Path
from shutil import copyfileobj
from typing import Any
from xml.dom import minidom
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.utils import column_index_from_string, coordinate_to_tuple, get_column_letter
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum

from pybridge.errors import InputError
from pybridge.files.table import HEAD, SPACES, Cells, Table, as_text, find_header, finder, has_names
from pybridge.inputs.columns import Column

_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?(?: t="n")?><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')


class Worksheet(Table):
    has_types = False

    def __init__(self, path: Path, sheet: str | None, wanted: Sequence[str], decimal: str | None) -> None:
        self.path, self.suffix, self.decimal = path, path.suffix.lower(), decimal or "."
        with CalamineWorkbook.from_path(path) as book:
            names = [one.name for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
            self.sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=self.suffix != ".ods") for name in names
            }
        heads = {name: [list(map(self._text, row)) for row in self._values(name, HEAD)] for name in names}
        self.used = [name for name in names if self.sheets[name].height]
        if sheet is None:
            names = [name for name in self.used if any(has_names(row, wanted) for row in heads[name])]
            names = names or self.used or list(heads)[:1]
        self.name = names[finder("sheet", names)(sheet)]
        self.header_row = find_header(heads[self.name], wanted) + 1
        self.names = heads[self.name][self.header_row - 1]
        seeming, self.grid = self._seem_empty(), self._values(self.name)
        for row, left, top in seeming:
            if self.header_row <= (row if top is None else top) <= row < len(self.grid) and left < len(self.names):
                self.grid[row][left] = "#UNCALCULATED!" if top is None else self.grid[top][left]
                if top is not None:
                    self.notes = ("A cell that is merged over rows counts for each of them.",)
        below = enumerate(self.grid[self.header_row :], self.header_row + 1)
        self.rows = [number for number, row in below if any(str(cell).strip(SPACES) for cell in row)]
        self.last_rows = [list(map(self._text, self.grid[row - 1])) for row in self.rows[-50:]]

    def _values(self, sheet: str, most: int | None = None) -> list[list[Any]]:
        return self.sheets[sheet].to_python(skip_empty_area=False, nrows=most, preserve_errors=True)

    def _text(self, cell: Any) -> str:
        if isinstance(cell, float):  # a spreadsheet shows and compares 15 digits, so its 22.000000000000004 is 22
            return (f"{cell:.0f}" if cell.is_integer() else f"{cell:.15g}").replace(".", self.decimal)
        return cell.value if isinstance(cell, CellError) else str(cell)

    def _seem_empty(self) -> list[tuple[int, int, int | None]]:
        """The row and column, from 0, of each cell that is merged with a `top` row, or is a formula without a value."""
        merged = [] if self.suffix == ".ods" else self.sheets[self.name].merged_cell_ranges
        xml = self._xml()[1] if self.suffix in (".xlsx", ".xlsm", ".ods") else b""
        for rows, _, cells in _ods_rows(minidom.parseString(xml), self.name) if b"rows-spanned" in xml else ():
            merged += [((rows[0] - 1, j), (rows[0] - 2 + _count(cell, "rows-spanned"), j)) for cell, j in cells]
        places = (coordinate_to_tuple(place.decode()) for place in (_UNCALCULATED.findall(xml) if b"<f" in xml else ()))
        below = ((row, left, top) for (top, left), (bottom, _) in merged for row in range(top + 1, bottom + 1))
        return [*below, *((row - 1, column - 1, None) for row, column in places)]

    def _xml(self) -> tuple[str, bytes]:
        """The name and content of the part that holds the sheet."""
        with ZipFile(self.path) as book:
            if self.suffix == ".ods":
                return "content.xml", book.read("content.xml")
            sheets = minidom.parseString(book.read("xl/workbook.xml")).getElementsByTagNameNS("*", "sheet")
            own = next(sheet.attributes for sheet in sheets if sheet.getAttribute("name") == self.name)
            key = next(value for name, value in own.items() if name.endswith(":id"))
            links = minidom.parseString(book.read("xl/_rels/workbook.xml.rels")).getElementsByTagName("*")
            target = next(link.getAttribute("Target") for link in links if link.getAttribute("Id") == key)
            copyfileobj(book.open(part := posixpath.join("/xl", target)[1:]), xml := io.BytesIO())  # in half the memory
            return part, xml.getvalue()

    def cells(self, position: int) -> Cells:
        texts = [self._text(self.grid[row - 1][position]).encode() for row in self.rows]
        buffers = map(pa.py_buffer, (np.cumsum([0, *map(len, texts)], dtype=np.int32), b"".join(texts)))
        return Cells(pa.StringArray.from_buffers(len(texts), *buffers))  # pa.array would import pandas

    def extended(self, column: Column, suffix: str) -> bytes:
        texts = zip([self.header_row, *self.rows], [column.name, *column.texts()], strict=True)
        added = {row: text for row, text in texts if text}
        out = io.BytesIO()
        if suffix == self.suffix and suffix in (".xlsx", ".xlsm", ".ods"):
            self.grid, self.sheets = [], {}  # to make room
            part, xml = self._xml()
            if b"autoFilter " in xml or b"tablePart " in xml:
                self.notes += ("The new column is outside the sheet's filter or table. Include it before you sort.",)
            with ZipFile(self.path) as old, ZipFile(out, "w") as new:
                for entry in old.infolist():
                    with new.open(copy(entry), "w") as target:
                        extend = _extend_ods if suffix == ".ods" else _extend_xlsx
                        target.writelines(extend(xml, self, added) if entry.filename == part else [old.read(entry)])
            if added:
                raise InputError(f"Row {min(added)} cannot be found in the sheet. Save the workbook anew.")
            return out.getvalue()
        self.notes += ("In another format, the cells' values are kept, but no formulas, styles or drawings.",)
        rows = [[*row, added.get(number, "")] for number, row in enumerate(self._values(self.name), 1)]
        if suffix in (".csv", ".tsv", ".txt") and self.used == [self.name]:
            return as_text((map(self._text, row) for row in rows), suffix)
        if suffix != ".xlsx":
            raise InputError("All its sheets can only be kept in a workbook. Name an .xlsx file with --output.")
        book = Workbook(write_only=True)
        for name in self.sheets:
            sheet = book.create_sheet(name)
            for row in rows if name == self.name else self._values(name):
                sheet.append([_kept(sheet, cell) for cell in row])
        book.save(out)
        return out.getvalue()


def _kept(sheet: Any, value: Any) -> Any:
    cell = Cell(sheet, 1, 1, value.value if isinstance(value, CellError) else None if value == "" else value)
    cell.data_type = "s" if cell.data_type == "f" else cell.data_type  # text that begins with = stays text
    return cell


def _extend_xlsx(xml: bytes, sheet: Worksheet, added: dict[int, str]) -> Iterator[bytes]:
    taken = {found[1].decode() for found in re.finditer(rb' r="([A-Z]+)', xml)}
    letter = get_column_letter(max([len(sheet.names), *map(column_index_from_string, taken)]) + 1)
    number, done, corner = 0, 0, rf"\1:{letter}{max(sheet.header_row, *sheet.rows, 1)}".encode()
    for tag in re.finditer(rb"<(/?)(\w+:|)row\b([^>]*)>", xml):
        x, before, done = tag[2].decode(), xml[done : tag.start()], tag.end()
        yield before if number else re.sub(rb'(dimension ref="\w+)[^"]*', corner, before)
        if not tag[1]:
            number = int(found[1]) if (found := re.search(rb"""\sr=["'](\d+)""", tag[3])) else number + 1
        elif text := escape(added.pop(number, "")):
            yield f'<{x}c r="{letter}{number}" t="inlineStr"><{x}is><{x}t>{text}</{x}t></{x}is></{x}c>'.encode()
        yield re.sub(rb' spans="[^"]*"', b"", tag[0])  # an optional hint, which no longer holds
    yield xml[done:]


def _ods_rows(document: Any, name: str) -> Iterator[tuple[range, Any, list[tuple[Any, int]]]]:
    """Each row's numbers, itself, and its cells with the columns to their left. Equal neighbours are stored once."""
    numbers, tables = range(1), document.getElementsByTagName("table:table")
    for row in next(t for t in tables if t.getAttribute("table:name") == name).getElementsByTagName("table:table-row"):
        numbers = range(numbers.stop, numbers.stop + _count(row, "rows-repeated"))
        cells = [cell for cell in row.childNodes if cell.attributes is not None]
        lefts = accumulate((_count(cell, "columns-repeated") for cell in cells), initial=0)
        yield numbers, row, list(zip([*cells, None], lefts, strict=True))


def _count(node: Any, what: str) -> int:
    return int((node and node.getAttribute(f"table:number-{what}")) or 1)


def _extend_ods(xml: bytes, sheet: Worksheet, added: dict[int, str]) -> Iterator[bytes]:
    document = minidom.parseString(xml)
    rows = list(_ods_rows(document, sheet.name))
    width = max(len(sheet.names), *(left + 1 for *_, cells in rows for c, left in cells if c and c.hasChildNodes()))
    for numbers, row, cells in (entry for entry in rows if entry[0].start in added):
        for (cell, left), (_, right) in pairwise([*cells, (None, width)]):  # end the row at that width
            if left < width:
                cell = cell or row.appendChild(document.createElement("table:table-cell"))
                cell.setAttribute("table:number-columns-repeated", str(min(right, width) - left))
            elif cell:
                row.removeChild(cell)
        (text,) = {added.pop(number) for number in numbers}
        cell = row.appendChild(document.createElement("table:table-cell"))
        cell.setAttribute("office:value-type", "string")
        cell.appendChild(document.createElement("text:p")).appendChild(document.createTextNode(text))
    yield document.toxml("utf-8")
