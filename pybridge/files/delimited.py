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
from pybridge.files.table import (
    HEAD,
    NUMBER,
    SPACES,
    Cells,
    Table,
    as_numpy,
    as_text,
    find_header,
    has_names,
    named_like,
    take,
)
from pybridge.inputs.columns import Array, Column

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_SEPARATORS = "\t;|, "  # in order of preference
_BLANK = SPACES + _SEPARATORS + '"'
_WRITE_TABLE = re.compile(r'"[^"]*"( "|\r?\n"[^"]*" )')  # how R's default begins


class Delimited(Table):
    has_types = False

    def __init__(self, raw: bytes, suffix: str, wanted: Sequence[str], whole: bool, encoding: str | None) -> None:
        self.encoding, self.suffix = encoding or _encoding(raw), suffix
        if self.encoding == "cp1252" != encoding:
            self.notes = ("The file is not Unicode, and was read as Windows-1252. Another needs --encoding.",)
        self.text = raw if self.encoding == "utf_8" else raw.decode(self.encoding).encode()
        head = list(islice(io.TextIOWrapper(io.BytesIO(self.text), "utf_8", newline=""), HEAD))
        layouts = [_layout(head, mark, wanted) for mark in _SEPARATORS if mark == "\t" or mark in "".join(head)]
        _, self.separator, self.above, self.header_line, below = max(layouts, key=lambda layout: layout[0])
        self.decimal = "," if self.separator == ";" else "."
        self.escape = "\\" if self.separator == " " and b'\\"' in self.text else None  # as R's write.table has it
        self.body = memoryview(self.text)[len("".join(head[: self.header_line]).encode()) :]
        self._name_columns(self.above[-1], below, head[self.header_line - 1 :])
        self._read([] if whole else [str(i) for i in named_like(self.names, wanted)])
        tail = bytes(self.body[-5000:]).decode(errors="ignore").replace('"', "").rstrip(_BLANK)
        self.last_rows = [line.split(self.separator) for line in tail.splitlines()[-50:]]

    def _name_columns(self, header: list[str], below: list[list[str]], lines: list[str]) -> None:
        """A name for each cell of the usual row, which may end in more empty cells than the header, or in fewer."""
        width = int(np.bincount([len(cells) for cells in below] or [len(header)]).argmax())
        if "".join(header[width:]).strip(SPACES):
            width = len(header)
        if any("".join(cells[len(header) : width]).strip(SPACES) for cells in below):
            # R has no name above its row names, and quotes them as it does its header. A stray cell looks the same.
            is_quoted = [line.startswith('"') for line in lines[:2]]
            is_like_r = all(is_quoted) or (not any(is_quoted) and self.separator in "\t ")
            if not is_like_r or width > len(header) + 1 or len({cells[0] for cells in below}) < len(below):
                raise InputError(f"The rows have more cells than the header. Is {self.separator!r} used inside values?")
            if not any(is_quoted):
                self.notes += ("The header is one name short, so the first cells were taken for R's row names.",)
            header = ["", *header]
        self.names, self.surplus = (header + [""] * width)[:width], width - len(header)

    def _read(self, keys: list[str]) -> None:
        """Split these columns, or else all."""
        odd: list[Any] = []  # the records that have another number of cells
        names, has_quotes = [str(i) for i in range(len(self.names))], b'"' in self.text
        # An open quote with none after it runs to the end, which Arrow's usual block of a megabyte would not reach.
        block = min(len(self.text), 2**30) if has_quotes and b'"' not in self.text[-1000:] else None
        table = arrow.read_csv(
            pa.py_buffer(self.body or b"\n"),
            arrow.ReadOptions(column_names=names, use_threads=False, block_size=block),
            arrow.ParseOptions(
                delimiter=self.separator, newlines_in_values=has_quotes, ignore_empty_lines=False,
                escape_char=self.escape or False,
                invalid_row_handler=lambda row: odd.append(row) or "skip",  # type: ignore[func-returns-value]
            ),
            arrow.ConvertOptions(
                include_columns=keys, column_types=dict.fromkeys(names, pa.string()),
                null_values=[""], strings_can_be_null=True,
            ),
        )  # fmt: skip
        n_records, blank = len(table) + len(odd), _blank_rows(table)
        n_lines = _count_lines(self.body) if has_quotes else n_records  # without quotes, a record is a line
        if keys and (n_lines > n_records or len(blank)):  # which only the other columns can explain
            self._read([])
            return
        self.table, self.rows = table, range(self.header_line + 1, self.header_line + 1 + n_records)
        self.ends: Sequence[int] | Array = self.rows  # each row's last line
        if has_quotes and n_lines == n_records:
            self._check_quotes(self.rows[-1], self.text[-100_000:].splitlines()[-1:])
        if odd or len(blank) or n_lines != n_records:
            self._locate_rows(odd, blank, n_lines)

    def _locate_rows(self, odd: list[Any], blank: Array, n_lines: int) -> None:
        """Where not each line is a person: pass over the blank ones, and name one that is faulty."""
        spans, odd_ones = np.ones(len(self.table) + len(odd), int), [row.number - 1 for row in odd]
        records, has_breaks = np.delete(np.arange(len(spans)), odd_ones), n_lines != len(spans)
        for column in self.table.columns if has_breaks else ():
            spans[records] += as_numpy(pc.count_substring_regex(column, "\r\n?|\n"))
        spans[odd_ones] = [len(row.text.encode().splitlines()) for row in odd]
        ends = self.header_line + spans.cumsum()
        starts, lines = ends - spans + 1, self.text.splitlines() if has_breaks else []
        for i in [*np.flatnonzero(spans > 1), -1] if has_breaks else ():
            self._check_quotes(starts[i], lines[starts[i] - 1 : ends[i]])
        if row := next((row for row in odd if row.text.strip(_BLANK)), None):
            cells = f"{row.actual_columns} cell{'s' * (row.actual_columns > 1)}"
            raise InputError(
                f"Row {starts[row.number - 1]} has {cells}, but the header has {len(self.names)}. "
                f"Look there for a note, an open quote, or a {self.separator!r} too many or too few."
            )
        if spans.sum() != n_lines:
            raise InputError(f"Its rows cover {spans.sum()} of its {n_lines} lines. Look for a stray quote.")
        kept = np.delete(np.arange(len(records)), blank)
        self.table, self.rows, self.ends = take(self.table, kept), starts[records[kept]], ends[records[kept]]

    def _check_quotes(self, row: int, record: list[bytes]) -> None:
        """An open quote takes the rest of the file into one cell, or the rows down to the next quote."""
        lines = [line.decode(errors="ignore") for line in record]
        try:
            list(csv.reader(lines, delimiter=self.separator, escapechar=self.escape, strict=True))
        except csv.Error:
            is_open = len(lines) > 1 or lines[0].count('"') % 2 == 1
        else:  # prose has a space after its commas, and a row has none before its numbers
            rows = [cells for line in lines if len(cells := line.split(self.separator)) >= len(self.names)]
            is_open = sum(any(NUMBER.fullmatch(c) and c[0] != " " for c in cells) for cells in rows) > 1
        if is_open:
            raise InputError(f"Row {row} opens a quote that is not closed.")

    def cells(self, position: int) -> Cells:
        return Cells(self.table[str(position)])

    def extended(self, added: Column, suffix: str) -> bytes:
        name, texts = added.name, added.texts()
        is_as_it_came = suffix in ("", ".txt") or (suffix == self.suffix and len(self.names) > 1)
        if not is_as_it_came and self.separator not in {".csv": ",;", ".tsv": "\t"}.get(suffix, ""):
            body = zip(*(column.to_pylist() for column in self.table.columns), texts, strict=True)
            return as_text([*self.above[:-1], [*self.names, name], *body], suffix)
        out, lines = io.StringIO(), self.text.splitlines(keepends=True)
        csv.writer(out, delimiter=self.separator).writerow([""] * (1 + max(self.surplus, 0)) + [name])
        cells = {text: (self.separator * (1 - min(self.surplus, 0)) + text).encode() for text in set(texts)}
        cells_added = [out.getvalue()[:-2].encode(), *map(cells.__getitem__, texts)]
        for end, cell in zip([self.header_line, *self.ends], cells_added, strict=True):
            line = lines[end - 1].rstrip(b"\r\n")
            lines[end - 1] = line + cell + lines[end - 1][len(line) :]
        return b"".join(lines) if self.encoding == "utf_8" else b"".join(lines).decode().encode(self.encoding)


def _encoding(raw: bytes) -> str:
    sample = raw[:10_000] if raw.isascii() else raw
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=9, preemptive_behaviour=False)
    if not matches:
        raise InputError("It is not text in a known encoding. Name that with encoding (--encoding).")
    # What is valid UTF-8 is UTF-8, however odd its letters, unless it has the zeros of UTF-16.
    return min(matches, key=lambda match: match.encoding != "utf_8" or b"\0" in raw[:9]).encoding


def _layout(head: list[str], separator: str, wanted: Sequence[str]) -> tuple[Any, str, list[Any], int, list[Any]]:
    """How well a separator fits; then it, the rows down to the header, that one's last line, and the rows below."""
    reader = csv.reader((line.removeprefix("\ufeff") for line in head), delimiter=separator)
    records = [(cells, reader.line_num) for cells in reader]
    position = find_header([cells for cells, _ in records], wanted)
    header, line = records[position]
    below = [cells for cells, _ in records[position + 1 :] if "".join(cells).strip(_BLANK)]
    regular = sum(len(cells) > 1 and -2 < len(cells) - len(header) < 2 for cells in [header, *below]) / len(records)
    divides = len(header) > 1  # under a lone name, commas are decimal marks
    is_r = separator == " " and bool(_WRITE_TABLE.match("".join(head)))
    if separator == " ":  # which names and remarks have too
        divides = divides and regular == 1 and any(map(NUMBER.fullmatch, chain(*below[:1])))
    fit = has_names(header, wanted), is_r, divides * round(regular, 1)
    return fit, separator, [cells for cells, _ in records[: position + 1]], line, below


def _blank_rows(table: Any) -> Array:
    rows = np.arange(len(table))
    for column in table.columns:
        if len(rows):
            column = column if len(rows) == len(column) else take(column, rows)
            rows = rows[as_numpy(pc.binary_length(pc.utf8_ltrim(column, SPACES))) == 0]
    return rows


def _count_lines(text: memoryview) -> int:
    """As many as `splitlines` gives, without making them: each ends in LF (10), or in CR (13) without one."""
    data = np.frombuffer(text, np.uint8)
    blocks = (data[i : i + 65_537] for i in range(0, len(data), 65_536))  # which stay in the cache
    return 1 + sum(int(np.count_nonzero((x[:-1] == 10) | ((x[:-1] == 13) & (x[1:] != 10)))) for x in blocks)
