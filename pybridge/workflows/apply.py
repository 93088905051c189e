"""Add a rule's decision to a file as one more column, and leave the other cells as they are."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from pybridge.cutpoints.rule import Rule
from pybridge.cutpoints.zones import DECISIONS
from pybridge.errors import InputError
from pybridge.files.delimited import Delimited, has_content
from pybridge.files.reading import PARQUET, Worksheet, is_text, read_columns, read_typed, reading
from pybridge.inputs.columns import Array, as_column
from pybridge.inputs.options import plain


def apply_rule(
    rule: Rule, path: Path, test: str, column: str, suffix: str | None, tell: Callable[[str], None], **reader: Any
) -> bytes:
    """The new file's content, in the input's format; that of R, SPSS, Stata and SAS files is CSV."""
    scores = read_columns(path, [test], numeric=[] if rule.levels else [test], **reader)[test]
    scores = as_column(scores, f"column {test!r}")
    codes = rule.codes(scores)
    low, high = rule.origin.get("score_range", (-np.inf, np.inf))
    values = rule.positions(scores).values
    if far := np.count_nonzero((values < 2 * low - high) | (values > 2 * high - low)):
        tell(f"{far:,} score(s) are far outside the rule's range of {low:g} to {high:g}. Codes for missing?")
    texts = np.array([*DECISIONS, ""], dtype=object).take(codes).tolist()
    own = path.suffix.lower()
    kind = "text" if is_text(path) else own if own in (".xlsx", ".xlsm") else ".parquet" if own in PARQUET else "text"
    asked = (
        "text"
        if suffix is None or is_text(Path(f"x{suffix}"))
        else ".parquet"
        if suffix.lower() in PARQUET
        else suffix.lower()
    )
    if asked != kind:
        needed = "a text file, such as .csv" if kind == "text" else f"a {kind} file; name one with --output"
        raise InputError(f"The output for {path.name} is {needed}.")
    with reading(path):
        if is_text(path):
            return _extend_text(Delimited(path, [test], reader["encoding"]), column, texts)
        if kind == ".parquet":
            return _extend_parquet(path, column, codes)
        if own in (".xls", ".xlsb", ".ods"):
            raise InputError("This kind of workbook cannot be written. Save it as .xlsx or .csv first.")
        if kind != "text":
            return _extend_workbook(path, Worksheet(path, reader["sheet"], [test]), column, texts)
        frame = read_typed(path, reader["sheet"], None, None)
        _check_name(column, list(frame))
        has_row_names = frame.index.dtype.kind not in "iu"
        text = frame.assign(**{column: texts}).to_csv(index=has_row_names, float_format=_shortest)
        return text.encode()


def _shortest(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def _check_name(column: str, header: list[Any]) -> None:
    if plain(column) in map(plain, header):
        raise InputError(f"It already has a column {column!r}. Choose another name with --column.")


def _extend_text(file: Delimited, column: str, decisions: list[str]) -> bytes:
    _check_name(column, file.header)
    name = io.StringIO()
    csv.writer(name, delimiter=file.separator, lineterminator="").writerow([column])
    remaining, lines = iter(decisions), []
    for position, (_, cells, raw) in enumerate(file.records()):
        if position < file.n_skipped - 1 or not has_content(cells):
            lines.append(raw)
            continue
        text = raw.rstrip("\r\n")
        ending = raw[len(text) :]
        if position >= file.n_skipped:
            added = next(remaining)
        else:
            # Where the header and the rows end in different numbers of empty cells, the longer one counts.
            added = file.separator * max(len(file.header) - file.has_row_names - len(cells), 0) + name.getvalue()
            text = text.removesuffix(file.separator * max(len(cells) - len(file.header), 0))
        lines.append(f"{text}{file.separator}{added}{ending}")
    return "".join(lines).encode(file.encoding if file.encoding != "ascii" else "utf-8")


def _extend_parquet(path: Path, column: str, codes: Array) -> bytes:
    from pyarrow import parquet

    table, out = parquet.read_table(path), io.BytesIO()
    _check_name(column, table.column_names)
    decisions = pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes < 0), pa.array(DECISIONS), ordered=True)
    parquet.write_table(table.append_column(column, decisions), out)
    return out.getvalue()


def _extend_workbook(path: Path, sheet: Worksheet, column: str, decisions: list[str]) -> bytes:
    import openpyxl

    _check_name(column, sheet.header)
    book, out = (openpyxl.load_workbook(path, keep_vba=path.suffix.lower() == ".xlsm", rich_text=True), io.BytesIO())
    position = book[sheet.name].max_column + 1
    for row, text in zip([sheet.header_row, *sheet.rows], [column, *decisions], strict=True):
        if text:
            book[sheet.name].cell(row, position, text).data_type = "s"
    book.save(out)
    return out.getvalue()
