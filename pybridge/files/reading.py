"""Read a data file of any usual kind into a DataFrame."""

from __future__ import annotations

import csv
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from pybridge.errors import InputError
from pybridge.files.cells import check_no_summary, check_no_sums, find_header, merge_labels, select, typed
from pybridge.files.delimited import Delimited
from pybridge.files.statistical import LABELLED_FILES, R_FILES, read_labelled, read_r_frames
from pybridge.inputs import options
from pybridge.inputs.columns import Column, as_column
from pybridge.inputs.options import plain

if TYPE_CHECKING:
    import pandas as pd

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET = (".parquet", ".pq")


def is_text(path: Path) -> bool:
    return path.suffix.lower() not in (*WORKBOOKS, *PARQUET, *R_FILES, *LABELLED_FILES)


def read_file(
    path: str | PathLike[str],
    columns: Sequence[str] | None = None,
    *,
    numeric: Sequence[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """Read CSV, TSV, Excel, Parquet, R's .rds and .rda, SPSS, Stata or SAS, by the file's extension.

    Titles, empty rows, stray spaces and R's row names are passed over. Labels that differ only in letter case
    or spaces become one label.

    Parameters
    ----------
    path, columns
        The file, and the only columns to read.
    numeric
        Columns in which a cell that is no number is an error that names its row.
    sheet
        The worksheet, or the data frame in an .rda file, if there are several.
    encoding, decimal
        For a text file that is not Unicode or Windows-1252, or whose numbers are ambiguous.

    Returns
    -------
    DataFrame

    References
    ----------
    docs/commands.md

    Examples
    --------
    >>> read_file("study.csv", ["score"])  # doctest: +SKIP
    """
    import pandas as pd

    found = read_columns(path, columns, numeric=numeric, sheet=sheet, encoding=encoding, decimal=decimal)
    return pd.DataFrame({name: _as_pandas(column) for name, column in found.items()})


def _as_pandas(column: Any) -> Any:
    import pandas as pd

    if not isinstance(column, Column):
        return column
    if column.levels is None:
        return column.values
    if column.categorical:
        return pd.Categorical.from_codes(column.values, column.levels, column.ordered)
    labels = pd.array(column.levels, "boolean") if column.levels == [False, True] else pd.Series(column.levels).array
    return labels.take(column.values, allow_fill=True)


def read_columns(
    path: str | PathLike[str],
    columns: Sequence[str] | None,
    *,
    numeric: Sequence[str],
    sheet: str | None,
    encoding: str | None,
    decimal: str | None,
) -> dict[str, Any]:
    """`read_file` without the DataFrame: a mapping that serves as `data=`."""
    path, wanted = Path(path), None if columns is None else list(dict.fromkeys(options.sequence("columns", columns)))
    decimal = decimal and options.choice("decimal", decimal, (".", ","))
    suffix = path.suffix.lower()
    with reading(path):
        if sheet is not None and suffix not in (*WORKBOOKS, ".rda", ".rdata"):
            raise InputError("This kind of file has no sheets.")
        if is_text(path):
            found = Delimited(path, wanted or (), encoding).read(wanted, numeric, decimal)
        elif suffix in WORKBOOKS:
            found = Worksheet(path, sheet, wanted or ()).read(wanted, numeric, decimal)
        else:
            frame = read_typed(path, sheet, wanted, numeric)
            found = {name: frame.iloc[:, position] for name, position in select(list(frame), wanted).items()}
            for name, column in found.items() if wanted else ():
                if code := frame.attrs.get(column.name):
                    raise InputError(f"Column {name!r} has the code {code}. Declare it missing in the file.")
            found = {name: _retyped(name, column, name in numeric, decimal) for name, column in found.items()}
        check_no_sums([c.values for c in found.values() if isinstance(c, Column) and c.levels is None])
    return merge_labels(found)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Whatever a reader raises about a file becomes one error that names the file."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    try:
        yield
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{path.name} cannot be read ({error}). If it is text, name its encoding (--encoding)."
        ) from None
    except csv.Error as error:
        raise InputError(
            f"{path.name} is not a table in text ({error}). Look for a quote that is not closed."
        ) from None
    except MemoryError:
        raise
    except Exception as error:  # each library has its own ways to say that a file is damaged
        raise InputError(f"{path.name} cannot be read as a {path.suffix or 'text'} file: {error}") from error


class Worksheet:
    """One sheet of a workbook, as text."""

    def __init__(self, path: Path, sheet: str | None, wanted: Sequence[str]) -> None:
        from python_calamine import CalamineWorkbook

        with CalamineWorkbook.from_path(path) as book:
            names = book.sheet_names if sheet is None else [_named("sheet", book.sheet_names, sheet)]
            loaded = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
            sheets: dict[str, Any] = {
                name: cells.to_python(skip_empty_area=False, preserve_errors=True) for name, cells in loaded.items()
            }
        heads = {
            name: [list(map(_text, row)) for row in rows[:200]] for name, rows in sheets.items() if any(map(any, rows))
        }
        if not heads:
            raise InputError("It is empty.")
        needed = {plain(name) for name in wanted}
        fitting = [name for name, head in heads.items() if any(needed <= set(map(plain, row)) for row in head)]
        self.name = _single("sheet", fitting or list(heads))
        position = find_header(heads[self.name], wanted)
        self.header, self.header_row = heads[self.name][position], position + 1
        numbered = enumerate(sheets[self.name][self.header_row :], self.header_row + 1)
        self.rows = {number: row for number, row in numbered if any(str(cell).strip() for cell in row)}
        check_no_summary([list(map(_text, row)) for row in list(self.rows.values())[-50:]])

    def read(self, wanted: Sequence[str] | None, numeric: Sequence[str], decimal: str | None) -> dict[str, Any]:
        columns = {}
        for name, position in select(self.header, wanted).items():
            cells = pa.chunked_array([[_text(row[position], decimal) for row in self.rows.values()]], pa.string())
            columns[name] = typed(name, cells, name in numeric, decimal, ".", list(self.rows).__getitem__)
        return columns


def _text(cell: Any, decimal: str | None = None) -> str:
    if type(cell).__name__ == "CellError":
        return cell.value
    return repr(cell).removesuffix(".0").replace(".", decimal or ".") if isinstance(cell, float) else str(cell)


def _named(kind: str, names: Sequence[str], chosen: str) -> str:
    match = next((name for name in names if plain(name) == plain(chosen)), None)
    if match is None:
        raise options.unknown_name(kind, chosen, names)
    return chosen if chosen in names else match


def _single(kind: str, names: Sequence[str]) -> str:
    if len(names) > 1:
        raise InputError(f"It has the {kind}s {options.listing(names)}. Choose one with sheet (--sheet).")
    return names[0]


def read_typed(
    path: Path, sheet: str | None, wanted: Sequence[str] | None, numeric: Sequence[str] | None
) -> pd.DataFrame:
    """A file that knows its columns' types."""
    suffix = path.suffix.lower()
    if suffix in PARQUET:
        from pyarrow import parquet

        with parquet.ParquetFile(path) as file:
            names = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
            return file.read([names[i] for i in dict.fromkeys(select(names, wanted).values())]).to_pandas(
                ignore_metadata=True
            )
    if suffix in R_FILES:
        frames = read_r_frames(path)
        names = list(frames)
        return frames[_single("data frame", names) if sheet is None else _named("data frame", names, sheet)]
    return read_labelled(path, numeric)


def _retyped(name: str, column: Any, required: bool, decimal: str | None) -> Any:
    """A column's values. Text where numbers belong is read as in a text file."""
    if required and column.dtype.kind not in "biuf" and not getattr(column.dtype, "ordered", False):
        cells = pa.chunked_array([pa.array(column.astype("string").fillna("").tolist(), pa.string())])
        return typed(name, cells, True, decimal, ".", lambda position: position + 1)
    if column.dtype.kind in "OU":
        return replace(as_column(column, name), index=None)
    return column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array
