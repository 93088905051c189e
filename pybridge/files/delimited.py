"""CSV and TSV files as people save them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from charset_normalizer import from_bytes
from pyarrow import csv as arrow

from pybridge.errors import InputError
from pybridge.files.table import HEAD, NUMBER, SPACES, Cells, Table, as_numpy, as_text, find_header, has_names, take
from pybridge.inputs.columns import Array, Column
from pybridge.inputs.options import plain

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_SEPARATORS = "\t;|, "  # in order of preference


class Delimited(Table):
    has_types = False

    def __init__(
        self, raw: bytes, suffix: str, wanted: Sequence[str], needed: Sequence[str], encoding: str | None
    ) -> None:
        if encoding is None:
            matches = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=9, preemptive_behaviour=False)
            match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
            if match is None:
                raise InputError("It is not text in a known encoding. Name that with encoding (--encoding).")
            encoding = match.encoding.replace("ascii", "utf_8")
            if encoding == "cp1252":
                self.notes = ("The file is not Unicode, and was read as Windows-1252. Another needs --encoding.",)
        self.encoding, self.suffix = encoding, suffix
        self.text = raw if encoding == "utf_8" else raw.decode(encoding).encode()
        head = list(islice(io.TextIOWrapper(io.BytesIO(self.text), "utf_8", newline=""), HEAD))
        layouts = [_layout(head, mark, wanted) for mark in _SEPARATORS if mark == "\t" or mark in "".join(head)]
        _, self.separator, self.above, self.header_line, first_rows = max(layouts, key=lambda layout: layout[0])
        self.decimal = "," if self.separator == ";" else "."
        self.escape = "\\" if self.separator == " " and b'\\"' in self.text else None  # as R's write.table has it
        header = self.above[-1]
        self.width = int(np.bincount([len(cells) for cells in first_rows] or [len(header)]).argmax())
        if any(cell.strip(SPACES) for cell in header[self.width :]):
            self.width = len(header)
        has_row_names = any(cell.strip(SPACES) for cells in first_rows for cell in cells[len(header) : self.width])
        self.names = ([""] * has_row_names + header + [""] * self.width)[: self.width]
        self.surplus = self.width - len(header) - has_row_names  # of empty cells at the end of a row over the header
        self.body = memoryview(self.text)[len("".join(head[: self.header_line]).encode()) :]
        self._find_rows([str(i) for i, name in enumerate(self.names) if plain(name) in map(plain, needed)])
        tail = bytes(self.body[-20_000:]).decode(errors="ignore").replace('"', "").rstrip(SPACES + _SEPARATORS)
        self.last_rows = [line.split(self.separator) for line in tail.splitlines()[-50:]]
        # A decimal comma gives a row one more cell, as R's row names do. But those differ, and R quotes them.
        if has_row_names and (
            self.surplus
            or len({cells[0] for cells in first_rows}) < len(first_rows)
            or (self.separator == "," and re.match(r"\s*[-+]?\d+,", head[self.rows[0] - 1]))
        ):
            raise InputError(f"The rows have more cells than the header. Is {self.separator!r} used inside values?")

    def _split(self, keys: list[str]) -> list[Any]:
        """Read these columns, or else all. Returns the records that have another number of cells."""
        odd: list[Any] = []
        names = [str(i) for i in range(self.width)]
        self.table = arrow.read_csv(
            pa.py_buffer(self.body or b"\n"),
            arrow.ReadOptions(column_names=names, use_threads=False),
            arrow.ParseOptions(
                delimiter=self.separator, newlines_in_values=b'"' in self.text, ignore_empty_lines=False,
                escape_char=self.escape or False,
                invalid_row_handler=lambda row: odd.append(row) or "skip",  # type: ignore[func-returns-value]
            ),
            arrow.ConvertOptions(
                include_columns=keys, column_types=dict.fromkeys(names, pa.string()),
                null_values=[""], strings_can_be_null=True,
            ),
        )  # fmt: skip
        return odd

    def _find_rows(self, keys: list[str]) -> None:
        odd = self._split(keys)
        lines = self.text.splitlines() if b'"' in self.text else []  # without quotes, a record is a line
        spans = np.ones(len(self.table) + len(odd), int)
        has_breaks = len(lines) > self.header_line + len(spans)
        blank = self._blank()
        if keys and (has_breaks or len(blank)):  # which only the other columns can explain
            self._split([])
            blank = self._blank()
        records = np.delete(np.arange(len(spans)), [row.number - 1 for row in odd])
        for column in self.table.columns if has_breaks else ():
            spans[records] += as_numpy(pc.count_substring_regex(column, "\r\n?|\n"))
        spans[[row.number - 1 for row in odd]] = [len(row.text.encode().splitlines()) for row in odd]
        ends = self.header_line + spans.cumsum()
        starts = ends - spans + 1
        for i in [*np.flatnonzero(spans > 1), -1] if lines and self.body else ():
            if self._is_open([line.decode() for line in lines[starts[i] - 1 : ends[i]]]):
                raise InputError(f"Row {starts[i]} opens a quote that is not closed.")
        for row in odd:
            if row.text.strip(SPACES + _SEPARATORS + '"'):
                raise InputError(
                    f"Row {starts[row.number - 1]} has {row.actual_columns} cell(s), but the header has {self.width}. "
                    f"Look there for a note, an open quote, or a {self.separator!r} too many or too few."
                )
        if has_breaks and ends[-1] != len(lines):
            raise InputError(f"Its rows cover {ends[-1]} of its {len(lines)} lines. Look for a stray quote.")
        if len(blank):
            self.table, records = take(self.table, np.delete(np.arange(len(records)), blank)), np.delete(records, blank)
        self.rows, self.ends = starts[records], ends[records]

    def _blank(self) -> Array:
        rows = np.arange(len(self.table))
        for column in self.table.columns:
            column = column if len(rows) == len(column) else take(column, rows)
            rows = rows[as_numpy(pc.binary_length(pc.utf8_ltrim(column, SPACES))) == 0]
            if not len(rows):
                break
        return rows

    def _is_open(self, lines: list[str]) -> bool:
        """Whether a record has an open quote, or holds whole rows because a second one closed the first."""
        try:
            list(csv.reader(lines, delimiter=self.separator, escapechar=self.escape, strict=True))
        except csv.Error:
            return len(lines) > 1 or lines[0].count('"') % 2 == 1
        rows = [line.split(self.separator) for line in lines]
        return sum(len(cells) >= self.width and any(map(NUMBER.fullmatch, cells)) for cells in rows) > 1

    def cells(self, position: int) -> Cells:
        return Cells(self.table[str(position)])

    def extended(self, added: Column, suffix: str) -> bytes:
        name, texts = added.name, added.texts()
        fitting = _SEPARATORS if suffix in ("", ".txt", self.suffix) else {".csv": ",;", ".tsv": "\t"}.get(suffix, "")
        if self.separator not in fitting:
            self._find_rows([])
            body = zip(*(column.to_pylist() for column in self.table.columns), texts, strict=True)
            return as_text([*self.above[:-1], [*self.names, name], *body], suffix)
        out, lines = io.StringIO(), self.text.splitlines(keepends=True)
        csv.writer(out, delimiter=self.separator).writerow([""] * (1 + max(self.surplus, 0)) + [name])
        cells = {text: (self.separator * (1 - min(self.surplus, 0)) + text).encode() for text in set(texts)}
        cells_added = [out.getvalue()[:-2].encode(), *map(cells.__getitem__, texts)]
        for end, cell in zip([self.header_line, *self.ends.tolist()], cells_added, strict=True):
            line = lines[end - 1].rstrip(b"\r\n")
            lines[end - 1] = line + cell + lines[end - 1][len(line) :]
        return b"".join(lines) if self.encoding == "utf_8" else b"".join(lines).decode().encode(self.encoding)


def _layout(head: list[str], separator: str, wanted: Sequence[str]) -> tuple[Any, str, list[Any], int, list[Any]]:
    """How well a separator fits; then it, the rows down to the header, that one's last line, and the rows below."""
    reader = csv.reader((line.removeprefix("\ufeff") for line in head), delimiter=separator)
    records = [(cells, reader.line_num) for cells in reader]
    position = find_header([cells for cells, _ in records], wanted)
    header, line = records[position]
    below = [cells for cells, _ in records[position + 1 :] if "".join(cells).strip(SPACES + _SEPARATORS)]
    regular = sum(len(cells) > 1 and -2 < len(cells) - len(header) < 2 for cells in [header, *below]) / len(records)
    divides = len(header) > 1  # under a lone name, commas are decimal marks
    if separator == " ":  # as R writes it: no title, and quotes or numbers
        is_quoted, has_numbers = head[0].startswith('"'), any(map(NUMBER.fullmatch, chain(*below[:1])))
        divides = line == 1 and regular > 0 and (is_quoted or (divides and has_numbers))
    fit = has_names(header, wanted), divides * (round(regular, 1) - 0.5 * (separator == " "))
    return fit, separator, [cells for cells, _ in records[: position + 1]], line, below
