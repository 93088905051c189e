"""A file's table, read once: its header, its cells, and where each row stands."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from pybridge.errors import InputError
from pybridge.inputs.columns import Array, Column
from pybridge.inputs.options import listing, plain, unknown_name

SPACES = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\0\x1a\u200b\ufeff"
NUMBER = re.compile(r"\s*[-+]?[\d.,]*\d([eE][-+]?\d+)?\s*")
_SUMMARIES = ("total", "totals", "grand total", "sum", "mean", "average", "median")
HEAD = 200  # rows that show a file's layout


class Cells(NamedTuple):
    """A column, with what the format declares of it."""

    values: Any  # an Arrow array, with null for what is declared missing
    labels: Mapping[Any, str] = {}
    ordered: bool = False
    shown: Sequence[Any] = ()  # the cells with their codes for missing, if there are any


class Table:
    """What each format provides. A decision is written by `rows`, from which its score was read."""

    names: list[str]
    rows: Sequence[int] | Array  # numbered as the file's own program does
    last_rows: Sequence[Sequence[str]] = ()  # where people put totals
    notes: tuple[str, ...] = ()
    decimal = "."  # the mark that goes without saying
    has_types = True

    @cached_property
    def position(self) -> Callable[[str], int]:
        return finder("column", self.names)

    def cells(self, position: int) -> Cells:
        raise NotImplementedError

    def extended(self, added: Column, suffix: str) -> bytes:
        """The file with one more column, in the format of the suffix."""
        raise NotImplementedError


def as_text(rows: Iterable[Iterable[object]], suffix: str) -> bytes:
    if suffix not in ("", ".csv", ".tsv", ".txt"):
        raise InputError(f"It cannot be written as {suffix}. Name a .csv or .tsv file with --output.")
    out = io.StringIO()
    csv.writer(out, "excel-tab" if suffix == ".tsv" else "excel").writerows(rows)
    return out.getvalue().encode()


def find_header(rows: Sequence[Sequence[str]], wanted: Sequence[str]) -> int:
    """The position of the row of column names, below any title."""
    filled = [[bool(cell.strip(SPACES)) for cell in row] for row in rows]
    if not any(map(any, filled)):
        raise InputError("It is empty.")
    width = len({position for row in filled for position, has in enumerate(row) if has})
    # Above its row names, R's header has an empty first cell, or one cell fewer.
    sizes = [sum(row) + (sum(row) == width - 1 > 0 and (not row[0] or 2 <= len(row) < width)) for row in filled]
    named = (i for i, row in enumerate(rows) if wanted and has_names(row, wanted))
    if (first := next(named, None)) is not None:
        is_title = 2 * sizes[first] <= width  # which can repeat a name that is wanted
        return next((i for i in named if i < first + 5 and sizes[i] > sizes[first]), first) if is_title else first
    full = [i for i, size in enumerate(sizes) if 2 * size > min(width, max(sizes))]
    numeric = next((n for n, i in enumerate(full) if any(map(NUMBER.fullmatch, rows[i]))), len(full))
    return max(full[: max(numeric, 1)], key=lambda i: sizes[i])


def has_names(row: Sequence[str], wanted: Sequence[str]) -> bool:
    return set(map(plain, wanted)) <= set(map(plain, row))


def check_no_summary(rows: Sequence[Sequence[str]], real: Sequence[str]) -> None:
    """A row of totals or means below the data would pass for one more person."""
    labels = [next(filter(None, map(plain, row))).rstrip(":") for row in rows if any(map(NUMBER.fullmatch, row))]
    for label in takewhile({*_SUMMARIES, "sd", "n", "min", "max"}.__contains__, reversed(labels)):
        if label in _SUMMARIES and labels.count(label) == 1 and label not in map(plain, real):
            raise InputError(f"A row at the end is labelled {label!r}. Remove it or, if it is a person, use --real.")


def check_no_sums(columns: Iterable[Array], rows: Sequence[int] | Array) -> None:
    """Whatever its label, a row of totals near the end is the sum of too many values above it for chance."""
    terms: Counter[int] = Counter()
    for x in (x for x in columns if len(x) > 4):
        last = len(x) - 5 + int(np.argmax(np.nan_to_num(x[-5:])))
        above = x[:last]
        if last > 3 and np.fmax.reduce(above) < x[last] and np.isclose(np.nansum(np.abs(above)), x[last]):
            terms[last] += int(np.count_nonzero(above > 0))
    for last in (last for last, n in terms.items() if n > 5):
        raise InputError(f"Row {rows[last]} holds the sums of the others, so it is not a person. Remove it.")


def finder(kind: str, names: Sequence[str]) -> Callable[[str | None], int]:
    """Says which column, sheet or data frame has a name; without one, there must be no choice."""
    exact: dict[str | None, list[int]] = {None: list(range(len(names)))}
    for i, own in enumerate(names):
        exact.setdefault(own.strip(SPACES), []).append(i)

    def position(name: str | None) -> int:
        if name is None and len(names) > 1:
            raise InputError(f"It has the {kind}s {listing(names)}. Choose one with sheet (--sheet).")
        found = exact.get(name) or named_like(names, [str(name)])
        if not found:
            raise unknown_name(kind, name, filter(None, names))
        if len(found) > 1:
            raise InputError(f"It has {len(found)} {kind}s named {name!r}. Rename all but one.")
        return found[0]

    return position


def named_like(names: Sequence[str], wanted: Sequence[str]) -> list[int]:
    keys = set(map(plain, wanted))
    return [i for i, name in enumerate(names) if plain(name) in keys]


def as_numpy(array: Any, fill: float = 0) -> Array:
    """Arrow's own conversions import pandas, which takes a command longer than all its other work."""
    array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
    if pa.types.is_boolean(array.type):
        return as_numpy(array.cast(pa.uint8()), fill).astype(bool)
    dtype = np.dtype(str(array.type))
    values = np.frombuffer(array.buffers()[1] or b"", dtype, len(array), array.offset * dtype.itemsize)
    return np.where(as_numpy(array.is_null()), fill, values) if array.null_count else values


def take(array: Any, rows: Array) -> Any:
    return array.take(pa.Array.from_buffers(pa.int64(), len(rows), [None, pa.py_buffer(rows.astype(np.int64))]))
