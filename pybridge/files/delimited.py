"""CSV and TSV files as people save them."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from charset_normalizer import from_bytes
from pyarrow import csv as arrow_csv

from pybridge.errors import InputError
from pybridge.files.cells import as_numpy, check_no_summary, find_header, select, typed
from pybridge.inputs.options import plain

_HEAD = 200  # records that show a file's layout
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


class Delimited:
    """A text file's encoding, separator and header."""

    def __init__(self, path: Path, wanted: Sequence[str], encoding: str | None) -> None:
        self.raw = path.read_bytes()
        if encoding is None:
            match = from_bytes(self.raw, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
            if match is None:
                raise InputError("It is not text in a known encoding. Name that with encoding (--encoding).")
            encoding = match.encoding
        self.encoding = encoding
        layouts = [
            self._layout(separator, wanted)
            for separator in "\t;,|"
            if separator == "," or separator.encode() in self.raw[:100_000]
        ]
        _, self.separator, head, position = max(layouts, key=lambda layout: layout[0])
        if len(head[position][1]) == 1 and self.separator == ",":  # one column: its commas are decimal marks
            _, self.separator, head, position = self._layout("\t", wanted)
        self.header_line, header, _ = head[position]
        self.n_skipped = position + 1
        body = [cells for _, cells, _ in head[position + 1 :] if has_content(cells)]
        width = Counter(map(len, body)).most_common(1)[0][0] if body else len(header)
        self.has_row_names = width == len(header) + 1 and any(c[-1].strip() for c in body if len(c) == width)
        if self.has_row_names:
            self._check_row_names(body)
            header = ["", *header]
        while len(header) > width and not header[-1].strip():
            header = header[:-1]
        if not any(cell.strip() for cells in body for cell in cells[len(header) :]):
            header = header + [""] * (width - len(header))
        self.header = header

    def _check_row_names(self, body: list[list[str]]) -> None:
        """R's write.table has one more cell in each row than in the header. So has a stray decimal comma."""
        names = [cells[0] for cells in body]
        counted = all(name.strip().isdigit() for name in names)
        if len(set(names)) < len(names) or (counted and names != sorted(names, key=int)):
            raise InputError(
                f"The rows have one more cell than the header in line {self.header_line}. "
                f"Is {self.separator!r} also used inside values?"
            )

    def records(self, separator: str | None = None) -> Iterator[tuple[int, list[str], str]]:
        """Each record's last line number, its cells, and its text as it stands in the file."""
        taken: list[str] = []

        def lines() -> Iterator[str]:
            for line in io.TextIOWrapper(io.BytesIO(self.raw), self.encoding, newline=""):
                taken.append(line)
                yield line.removeprefix("\ufeff")

        reader = csv.reader(lines(), delimiter=separator or self.separator)
        for cells in reader:
            yield reader.line_num, cells, "".join(taken)
            taken.clear()

    def _layout(self, separator: str, wanted: Sequence[str]) -> tuple[Any, str, list[Any], int]:
        """How well a separator explains the first records, and the header that goes with it."""
        head = list(islice(self.records(separator), _HEAD))
        position = find_header([cells for _, cells, _ in head], wanted)
        header = head[position][1]
        widths = [len(cells) for _, cells, _ in head[position:] if has_content(cells)]
        has_names = {plain(name) for name in wanted} <= set(map(plain, header))
        regular = sum(width > 1 and abs(width - len(header)) < 2 for width in widths) / len(head)
        fit = (has_names, len(header) > 1, round(regular, 1), len(header) > 1 and separator != ",", len(header))
        return fit, separator, head, position

    @property
    def usual_decimal(self) -> str:
        return "," if self.separator == ";" else "."

    def body(self) -> Iterator[tuple[int, list[str], str]]:
        return islice(self.records(), self.n_skipped, None)

    def row_of(self, position: int) -> int:
        return next(islice((line for line, cells, _ in self.body() if has_content(cells)), position, None))

    def check_width(self, line: int, cells: list[str]) -> None:
        if len(cells) != len(self.header):
            raise InputError(
                f"Row {line} has {len(cells)} cell(s), but the header has {len(self.header)}. Look there for a note, "
                f"an open quote, or a {self.separator!r} too many or too few."
            )

    def read(self, wanted: Sequence[str] | None, numeric: Sequence[str], decimal: str | None) -> dict[str, Any]:
        positions = select(self.header, wanted)
        text = self.raw if self.encoding in ("ascii", "utf_8") else self.raw.decode(self.encoding).encode()
        start = len("".join(raw for _, _, raw in islice(self.records(), self.n_skipped)).encode())
        body = memoryview(text)[start:]
        if text.find(b'"', start) >= 0 and text.count(b'"', start) % 2:
            self._check_quotes()
        tail = bytes(body[-10_000:]).decode(errors="ignore").rstrip(' \t\r\n;,|"').splitlines()
        check_no_summary([line.replace('"', "").split(self.separator) for line in tail[-50:]])
        table = self._parse(body, positions)
        if table.num_columns and _has_blank_row(table):
            # Only the whole line shows whether this is an empty row, or a person without these values.
            table = self._parse(re.sub(rb'(?<![^\r\n])(?:[ \t;,|]|"")+(?![^\r\n])', b"", body), positions)
        return {
            name: typed(name, table[str(position)], name in numeric, decimal, self.usual_decimal, self.row_of)
            for name, position in positions.items()
        }

    def _check_quotes(self) -> None:
        """A quote that is never closed would swallow the rows after it. One inside a cell is harmless."""
        for line, _, raw in self.body():
            if raw.count('"') % 2 and (spanned := len(raw.splitlines())) > 1:
                raise InputError(f"Row {line - spanned + 1} opens a quote that is not closed.")

    def _parse(self, body: Any, positions: dict[str, int]) -> Any:
        included = [str(position) for position in set(positions.values())]
        try:
            return arrow_csv.read_csv(
                pa.py_buffer(body if len(body) else b"\n"),
                arrow_csv.ReadOptions(column_names=[str(i) for i in range(len(self.header))], use_threads=False),
                arrow_csv.ParseOptions(
                    delimiter=self.separator,
                    newlines_in_values=b'"' in self.raw,
                    invalid_row_handler=lambda row: "error" if row.text.strip(' \t;,|"') else "skip",
                ),
                arrow_csv.ConvertOptions(
                    include_columns=included,
                    column_types=dict.fromkeys(included, pa.string()),
                    null_values=["", "NA"],
                    strings_can_be_null=True,
                ),
            )
        except pa.ArrowInvalid:
            for line, cells, _ in self.body():
                if has_content(cells):
                    self.check_width(line, cells)
            raise


def _has_blank_row(table: Any) -> bool:
    blank = np.ones(len(table), bool)
    for column in table.columns:
        blank &= as_numpy(pc.binary_length(pc.ascii_trim_whitespace(column))) == 0
        if not blank.any():
            return False
    return True


def has_content(cells: list[str]) -> bool:
    return bool("".join(cells).strip())
