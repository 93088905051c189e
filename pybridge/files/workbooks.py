"""Workbooks. A column is added in the sheet's own XML, so that all else stays as it is."""

from __future__ import annotations

import io
import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any
from xml.dom import minidom
from xml.sax.saxutils import escape
from zipfile import ZipFile

import pyarrow as pa
from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.utils import column_index_from_string, coordinate_to_tuple, get_column_letter
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum

from pybridge.errors import InputError
from pybridge.files.table import HEAD, SPACES, Cells, Table, as_text, find_header, has_names, position_of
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
        self.used = [name for name, head in heads.items() if any(map(any, head))]
        if sheet is None:
            names = [name for name in self.used if any(has_names(row, wanted) for row in heads[name])]
            names = names or self.used or list(heads)[:1]
        self.name = names[position_of("sheet", names, sheet)]
        self.grid = self._values(self.name)
        self._complete()
        self.header_row = find_header([list(map(self._text, row)) for row in self.grid[:HEAD]], wanted) + 1
        self.names = list(map(self._text, self.grid[self.header_row - 1]))
        below = enumerate(self.grid[self.header_row :], self.header_row + 1)
        self.rows = [number for number, row in below if any(str(cell).strip(SPACES) for cell in row)]
        self.last_rows = [list(map(self._text, self.grid[row - 1])) for row in self.rows[-50:]]

    def _values(self, sheet: str, most: int | None = None) -> list[list[Any]]:
        return self.sheets[sheet].to_python(skip_empty_area=False, nrows=most, preserve_errors=True)

    def _text(self, cell: Any) -> str:
        if isinstance(cell, float):
            return repr(cell).removesuffix(".0").replace(".", self.decimal)
        return cell.value if isinstance(cell, CellError) else str(cell)

    def _complete(self) -> None:
        """Cells that only seem empty: those merged with one above, and formulas without a stored value."""
        merged = [] if self.suffix == ".ods" else self.sheets[self.name].merged_cell_ranges
        xml = self._xml()[1] if self.suffix in (".xlsx", ".xlsm", ".ods") else b""
        for rows, _, cells in _ods_rows(minidom.parseString(xml), self.name) if b"rows-spanned" in xml else ():
            merged += [
                ((rows[0] - 1, left), (rows[0] - 2 + _count(cell, "rows-spanned"), left)) for cell, left in cells
            ]
        filled = [(row, left, self.grid[top][left]) for (top, left), (bottom, _) in merged
                  for row in range(top + 1, min(bottom + 1, len(self.grid))) if left < len(self.grid[0])]  # fmt: skip
        if filled:
            self.notes = ("A cell that is merged over several rows counts for each of them.",)
        places = (coordinate_to_tuple(place.decode()) for place in (_UNCALCULATED.findall(xml) if b"<f" in xml else ()))
        for row, left, value in [*filled, *((row - 1, column - 1, "#UNCALCULATED!") for row, column in places)]:
            if row < len(self.grid) and left < len(self.grid[0]):
                self.grid[row][left] = value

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
            return (part := posixpath.join("/xl", target)[1:]), book.read(part)

    def cells(self, position: int) -> Cells:
        return Cells(pa.array([self._text(self.grid[row - 1][position]) for row in self.rows], pa.string()))

    def extended(self, column: Column, suffix: str) -> bytes:
        texts = zip([self.header_row, *self.rows], [column.name, *column.texts()], strict=True)
        added = {row: text for row, text in texts if text}
        out = io.BytesIO()
        if suffix == self.suffix and suffix in (".xlsx", ".xlsm", ".ods"):
            part, xml = self._xml()
            xml = (_extend_ods if suffix == ".ods" else _extend_xlsx)(xml, self, added)
            if added:
                raise InputError(f"Row {min(added)} cannot be found in the sheet. Save the workbook anew.")
            with ZipFile(self.path) as old, ZipFile(out, "w") as new:
                for entry in old.infolist():
                    new.writestr(entry, xml if entry.filename == part else old.read(entry))
            return out.getvalue()
        rows = [[*row, added.get(number, "")] for number, row in enumerate(self._values(self.name), 1)]
        if suffix in (".csv", ".tsv", ".txt") and self.used == [self.name]:
            return as_text((map(self._text, row) for row in rows), suffix)
        if suffix != ".xlsx":
            raise InputError("All its sheets can only be kept in a workbook. Name an .xlsx file with --output.")
        book = Workbook(write_only=True)
        for sheet in map(book.create_sheet, self.sheets):
            for row in rows if sheet.title == self.name else self._values(sheet.title):
                sheet.append([_kept(sheet, cell) for cell in row])
        book.save(out)
        return out.getvalue()


def _kept(sheet: Any, value: Any) -> Any:
    cell = Cell(sheet, 1, 1, value.value if isinstance(value, CellError) else None if value == "" else value)
    cell.data_type = "s" if cell.data_type == "f" else cell.data_type  # text that begins with = stays text
    return cell


def _extend_xlsx(xml: bytes, sheet: Worksheet, added: dict[int, str]) -> bytes:
    taken = {found[1].decode() for found in re.finditer(rb'(?:c r="|Cell ref="\w+:)([A-Z]+)', xml)}
    letter, number = get_column_letter(max([len(sheet.names), *map(column_index_from_string, taken)]) + 1), 0
    start, rest = re.split(r"(?<=sheetData>)", xml.decode(), maxsplit=1)
    x = start[start.rindex("<") + 1 : -len("sheetData>")]  # the prefix of the namespace, if there is one
    rows = rest.split(f"</{x}row>")
    for i, row in enumerate(rows[:-1]):
        for tag in re.findall(rf"<{x}row\b[^>]*", row):  # an empty row has no end tag
            number = int(found[1]) if (found := re.search(r"""\sr=["'](\d+)""", tag)) else number + 1
        if text := escape(added.pop(number, "")):
            row = re.sub(r' spans="[\d: ]*"(?=[^<]*>)', "", row)
            rows[i] = f'{row}<{x}c r="{letter}{number}" t="inlineStr"><{x}is><{x}t>{text}</{x}t></{x}is></{x}c>'
    start = re.sub(r'(dimension ref="\w+)[^"]*', rf"\1:{letter}{number}", start)
    return (start + f"</{x}row>".join(rows)).encode()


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


def _extend_ods(xml: bytes, sheet: Worksheet, added: dict[int, str]) -> bytes:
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
    return document.toxml("utf-8")
