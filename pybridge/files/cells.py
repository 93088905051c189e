"""The text of a file's cells as numbers or labels, and the row that holds the column names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pybridge.errors import InputError
from pybridge.inputs.columns import Array, Column, recode
from pybridge.inputs.options import plain, unknown_name

_MISSING = r"^(|na|n/a|nan|#n/a|null|<na>|\.)$"
_SUMMARIES = ("total", "totals", "grand total", "sum", "mean", "average", "median", "sd")
_SPACES = " \t\r\n\u00a0\u202f\ufeff"
_LOOKS_NUMERIC = re.compile(r"[-+]?[\d.,]*\d([eE][-+]?\d+)?")


def _notation(decimal: str) -> str:
    groups = "[" + (".,".replace(decimal, "")) + " \u00a0\u202f']"
    return rf"^[-+\x{{2212}}]?((\d+|[1-9]\d{{0,2}}({groups}\d{{3}})+)([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?$"


def check_no_summary(rows: Sequence[Sequence[Any]]) -> None:
    """A row of totals or means, among the last of these, would pass for one more person."""
    labels = [next((plain(cell) for cell in row if plain(cell)), "").rstrip(":") for row in rows]
    for label, row in list(zip(labels, rows, strict=True))[-10:]:
        is_data = labels.count(label) > 1 or not any(_LOOKS_NUMERIC.fullmatch(plain(cell)) for cell in row)
        if label in _SUMMARIES and not is_data:
            raise InputError(f"A row near the end is labelled {label!r}, so it is not a person. Remove it.")


def check_no_sums(columns: Sequence[Array]) -> None:
    if len(columns) > 1 and all(
        len(x) > 4 and np.nanmax(x[:-1], initial=0) < x[-1] == np.nansum(x[:-1]) for x in columns
    ):
        raise InputError("The last row holds the sums of the others, so it is not a person. Remove it.")


def find_header(rows: Sequence[Sequence[str]], wanted: Sequence[str]) -> int:
    """The position of the row of column names, below any title."""
    names = {plain(name) for name in wanted}
    filled = [[bool(cell.strip()) for cell in row] for row in rows]
    if not any(map(any, filled)):
        raise InputError("The file is empty.")
    width = len({position for row in filled for position, has in enumerate(row) if has})
    sizes = [sum(row) + _has_row_name_gap(row, width) for row in filled]
    named = next((i for i, row in enumerate(rows) if names and names <= set(map(plain, row))), None)
    if named is not None:
        # A title can repeat the one name that is wanted, just above the header.
        repeats = (i for i in range(named, min(named + 5, len(rows))) if names <= set(map(plain, rows[i])))
        return max(repeats, key=lambda i: sizes[i])
    full = [i for i, size in enumerate(sizes) if 2 * size > min(width, max(sizes))]
    numeric = next(
        (n for n, i in enumerate(full) if any(_LOOKS_NUMERIC.fullmatch(plain(c)) for c in rows[i])), len(full)
    )
    return max(full[: max(numeric, 1)], key=lambda i: sizes[i])


def _has_row_name_gap(filled: list[bool], width: int) -> bool:
    """Above its row names, R's header has an empty first cell, or one cell fewer."""
    return sum(filled) == width - 1 > 0 and (not filled[0] or 2 <= len(filled) < width)


def select(header: Sequence[Any], wanted: Sequence[str] | None) -> dict[str, int]:
    """The position of each wanted column; by default of every column that has a name."""
    names = [str(name).strip(_SPACES) for name in header]
    positions = {}
    for name in [name for name in names if name] if wanted is None else wanted:
        found = [i for i, own in enumerate(names) if own == name] or [
            i for i, own in enumerate(names) if plain(own) == plain(name)
        ]
        if not found:
            raise unknown_name("column", name, filter(None, names))
        if len(found) > 1:
            raise InputError(f"The file has {len(found)} columns named {name!r}. Rename all but one.")
        positions[name] = found[0]
    return positions


def as_numpy(array: Any, fill: float = 0) -> Array:
    """Arrow's own conversions import pandas, which takes a command longer than all its other work."""
    array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
    if pa.types.is_boolean(array.type):
        return as_numpy(array.cast(pa.uint8()), fill).astype(bool)
    dtype = np.dtype(str(array.type))
    values = np.frombuffer(array.buffers()[1] or b"", dtype, len(array), array.offset * dtype.itemsize)
    return np.where(as_numpy(array.is_null()), fill, values) if array.null_count else values


def typed(
    name: str, cells: Any, required: bool, decimal: str | None, usual: str, row_of: Callable[[int], int]
) -> Column:
    """Numbers if every cell is one, truth values likewise, and otherwise labels.

    `usual` is the decimal mark that goes without saying in this file. `required` makes text an error.
    """
    if (decimal or usual) == ".":
        try:
            cells[:100].cast(pa.float64())  # fails early for labels
            return Column(name, _narrow(as_numpy(cells.cast(pa.float64()), np.nan)))
        except pa.ArrowInvalid:
            pass
    encoded = pc.dictionary_encode(cells, null_encoding="encode").combine_chunks()
    codes, texts = as_numpy(encoded.indices), pc.utf8_trim(encoded.dictionary, _SPACES)

    def matches(pattern: str) -> Array:
        return as_numpy(pc.match_substring_regex(texts, pattern, ignore_case=True), True)

    def place(entry: int) -> str:
        return f"Row {row_of(int(np.argmax(codes == entry)))} of column {name!r} has {texts[entry].as_py()!r}"

    missing = matches(_MISSING)
    fits = {mark: missing | matches(_notation(mark)) for mark in decimal or ".,"}
    readings = {mark: _numbers(texts, mark, missing) for mark, fit in fits.items() if fit.all()}
    if len(readings) == 2 and not np.array_equal(readings["."], readings[","], equal_nan=True):
        entry = int(np.argmax(np.abs(readings["."] - readings[","]) > 0))
        if usual not in texts[entry].as_py():
            raise InputError(
                f"{place(entry)}, which could have decimals or thousands. Say which with decimal (--decimal)."
            )
    if readings:
        return Column(name, _narrow(readings.get(usual, next(iter(readings.values())))).take(codes))
    if (missing | matches("^(true|false)$")).all():
        return Column(name, np.where(missing, -1, matches("^true$")).take(codes), [False, True])
    if required:
        entry = int(np.argmin(max(fits.values(), key=np.sum)))
        if not (fits[decimal or "."] & ~missing).any() and not (fits[decimal or ","] & ~missing).any():
            raise InputError(f"{place(entry)}, and the column has no numbers. Labels need an order to be scores.")
        raise InputError(
            f"{place(entry)}, which is not a number like the others. Correct it, or empty the cell if it is missing."
        )
    labels = [label for label, absent in zip(texts.to_pylist(), missing, strict=True) if not absent]
    return Column(name, np.where(missing, -1, (~missing).cumsum() - 1).take(codes), labels)


def _numbers(texts: Any, mark: str, missing: Array) -> Array:
    digits = pc.replace_substring(pc.replace_substring_regex(texts, f"(?i){_MISSING}", "0"), "\u2212", "-")
    digits = pc.replace_substring(pc.replace_substring_regex(digits, rf"[^-\deE{mark}]", ""), mark, ".")
    return np.where(missing, np.nan, as_numpy(digits.cast(pa.float64())))


def _narrow(numbers: Array) -> Array:
    whole = len(numbers) and np.abs(numbers).max() < 2**53 and (numbers == np.floor(numbers)).all()
    return numbers.astype(np.int64) if whole else numbers


def merge_labels(columns: dict[str, Any]) -> dict[str, Any]:
    """Give labels that differ only in case or spaces their commonest spelling, in all the columns alike."""
    texts = {
        name: (column, [label.strip(_SPACES) for label in column.levels])
        for name, column in columns.items()
        if isinstance(column, Column) and column.levels and all(isinstance(label, str) for label in column.levels)
    }
    spellings: Counter[str] = Counter()
    for column, labels in texts.values():
        counts = np.bincount(column.values.astype(np.intp) + 1, minlength=len(labels) + 1)[1:]
        for label, count in zip(labels, counts.tolist(), strict=True):
            spellings[label] += count
    chosen = {plain(label): label for label in sorted(spellings, key=lambda label: (spellings[label], label))}
    for name, (column, labels) in texts.items():
        merged = replace(column, levels=[chosen[plain(label)] for label in labels])
        levels = [label for label in dict.fromkeys(merged.levels or ()) if label]
        columns[name] = replace(column, values=recode(merged, levels), levels=levels)
    return columns
