"""The text of a file's cells as numbers or labels, and the row that holds the column names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pybridge.errors import InputError
from pybridge.inputs.options import plain, unknown_name

_MISSING = ("", "na", "n/a", "nan", "#n/a", "null", "<na>", ".")
_SPACES = " \t\r\n\u00a0\u202f\ufeff"
_LOOKS_NUMERIC = re.compile(r"[-+]?[\d.,]*\d([eE][-+]?\d+)?")


def _notation(decimal: str) -> str:
    groups = "[" + (".,".replace(decimal, "")) + " \u00a0\u202f']"
    return rf"^[-+\x{{2212}}]?((\d+|[1-9]\d{{0,2}}({groups}\d{{3}})+)([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?$"


def check_not_total(last_row: Sequence[Any]) -> None:
    """A row of totals would pass for one more person."""
    label = next((plain(cell) for cell in last_row if plain(cell)), "").rstrip(":")
    if label in ("total", "totals", "grand total", "sum", "mean", "average"):
        raise InputError(f"The last row is labelled {label!r}, so it is not a person. Remove it.")


def find_header(rows: Sequence[Sequence[str]], wanted: Sequence[str]) -> int:
    """The position of the row of column names, below any title."""
    names = {plain(name) for name in wanted}
    filled = [[bool(plain(cell)) for cell in row] for row in rows]
    if not any(map(any, filled)):
        raise InputError("The file is empty.")
    width = len({position for row in filled for position, has in enumerate(row) if has})
    # R leaves the first cell empty above its row names.
    sizes = [
        sum(row)
        + (sum(row) > 0 and sum(row) == width - 1 and (len(row) < width or not row[0]) and (width > 2 or not row[0]))
        for row in filled
    ]
    named = [i for i, row in enumerate(rows) if names and names <= set(map(plain, row))]
    if named:
        return max(named[:2], key=lambda i: sizes[i])
    full = [i for i, size in enumerate(sizes) if 2 * size > min(width, max(sizes))]
    numeric = next(
        (n for n, i in enumerate(full) if any(_LOOKS_NUMERIC.fullmatch(plain(c)) for c in rows[i])), len(full)
    )
    return max(full[: max(numeric, 1)], key=lambda i: sizes[i])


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


def typed(name: str, cells: Any, required: bool, decimal: str | None, usual: str, row_of: Callable[[int], int]) -> Any:
    """Numbers if every cell is one, truth values likewise, and otherwise text with None for missing.

    `usual` holds the decimal marks that go without saying in this file. `required` makes text an error.
    """
    try:
        # Whole numbers, and points in a file that uses them, need none of the care below.
        quick = pc.cast(cells, pa.int64() if decimal == "," or (usual != "." and not decimal) else pa.float64())
        if not pc.any(pc.starts_with(cells, "0x", ignore_case=True)).as_py():
            return _narrow(quick.to_numpy())
    except pa.ArrowInvalid:
        pass
    encoded = pc.dictionary_encode(cells, null_encoding="encode").combine_chunks()
    codes = encoded.indices.to_numpy()
    texts = pc.utf8_trim(encoded.dictionary, _SPACES)
    texts = pc.if_else(pc.is_in(pc.utf8_lower(texts), pa.array(_MISSING)), None, texts)
    fits = {
        mark: pc.match_substring_regex(texts, _notation(mark)).fill_null(True).to_numpy(False)
        for mark in decimal or ".,"
    }
    readings = {mark: _numbers(texts, mark) for mark, fit in fits.items() if fit.all()}

    def place(entry: int) -> str:
        return f"Row {row_of(int(np.argmax(codes == entry)))} of column {name!r} has {texts[entry].as_py()!r}"

    if len(readings) == 2 and not np.array_equal(readings["."], readings[","], equal_nan=True):
        entry = int(np.argmax(np.abs(readings["."] - readings[","]) > 0))
        if usual not in texts[entry].as_py():
            raise InputError(
                f"{place(entry)}, which could have decimals or thousands. Say which with decimal (--decimal)."
            )
        return _narrow(readings[usual][codes])
    if readings:
        return _narrow(next(iter(readings.values()))[codes])
    labels = texts.to_pylist()
    if {label.upper() for label in labels if label is not None} <= {"TRUE", "FALSE"}:
        import pandas as pd

        return pd.array([label and label.upper() == "TRUE" for label in labels], dtype="boolean")[codes]
    if required:
        entry = int(np.argmin(max(fits.values(), key=np.sum)))
        raise InputError(
            f"{place(entry)}, which is not a number like the others. Correct it, or empty the cell if it is missing."
        )
    return np.array(labels, dtype=object)[codes]


def _numbers(texts: Any, mark: str) -> Any:
    digits = pc.replace_substring_regex(pc.replace_substring(texts, "\u2212", "-"), rf"[^-\deE{mark}]", "")
    return pc.cast(pc.replace_substring(digits, mark, "."), pa.float64()).to_numpy(False)


def _narrow(numbers: Any) -> Any:
    whole = (
        numbers.dtype.kind == "f"
        and len(numbers)
        and np.abs(numbers).max() < 2**53
        and (numbers == np.floor(numbers)).all()
    )
    return numbers.astype(np.int64) if whole else numbers


def merge_labels(columns: dict[str, Any]) -> dict[str, Any]:
    """Give labels that differ only in case or spaces their commonest spelling, in all the columns alike."""
    import pandas as pd

    texts = {
        name: pd.Categorical(column)
        for name, column in columns.items()
        if pd.api.types.infer_dtype(getattr(column.dtype, "categories", column)) == "string"
    }
    spellings: Counter[str] = Counter()
    for column in texts.values():
        for label, count in zip(
            column.categories,
            np.bincount(column.codes + 1, minlength=len(column.categories) + 1)[1:],
            strict=True,
        ):
            spellings[label.strip(_SPACES)] += int(count)
    chosen = {plain(label): label or None for label in sorted(spellings, key=lambda label: (spellings[label], label))}
    for name, column in texts.items():
        labels = [chosen[plain(label)] for label in column.categories]
        levels = [label for label in dict.fromkeys(labels) if label is not None]
        was_factor = isinstance(columns[name].dtype, pd.CategoricalDtype)
        levels = levels if was_factor else sorted(levels, key=plain)
        codes = np.append(pd.Index(levels, dtype=object).get_indexer(labels), -1).take(column.codes)
        merged = pd.Categorical.from_codes(codes, levels, column.ordered)
        columns[name] = merged if was_factor else np.array([*levels, None], dtype=object).take(codes)
    return columns
