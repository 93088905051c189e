"""Read a data file of any usual kind."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from pybridge.core.progress import working
from pybridge.errors import InputError
from pybridge.files import PACKERS, format_of, packer
from pybridge.files.cells import Role, Typist
from pybridge.files.delimited import Delimited
from pybridge.files.table import SPACES, Table, check_no_summary, check_no_sums
from pybridge.inputs import options
from pybridge.inputs.columns import Column, as_frame
from pybridge.inputs.labels import Spellings, as_values, merge_spellings

if TYPE_CHECKING:
    import pandas as pd

type Codes = float | str | Sequence[float | str] | Mapping[str, float | str | Sequence[float | str]]

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_LABELLED = {".sav": "sav", ".zsav": "sav", ".por": "por", ".dta": "dta", ".sas7bdat": "sas7bdat", ".xpt": "xport"}


def read_file(
    path: str | PathLike[str],
    columns: Sequence[str] | None = None,
    *,
    numeric: Sequence[str] = (),
    text: Sequence[str] = (),
    missing: Codes = (),
    real: Codes = (),
    spellings: Spellings = "auto",
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal[".", ","] | None = None,
) -> pd.DataFrame:
    """Read CSV, TSV, Excel, Parquet, R's .rds and .rda, SPSS, Stata or SAS, by the file's extension.

    Parameters
    ----------
    path
        The file, or a folder of Parquet files.
    columns
        Read these only.
    numeric, text
        Columns of scores, in which a cell that is no number is an error; and columns that stay text as written.
    missing, real
        Values that mean missing, and values that only look so, such as 999. A dict gives them by column.
    spellings
        Whether labels that differ in letter case or spaces are one: "merge", "keep", or "auto" unless in doubt.
    sheet
        The worksheet, or the data frame in an .rda file, if there are several.
    encoding, decimal
        For a text file that is not Unicode or Windows-1252, or whose numbers are ambiguous.

    Returns
    -------
    pandas.DataFrame
        Each repair is in its `attrs["notes"]`, and is logged as a warning. A column with value labels holds its
        codes, and `attrs["value_labels"]` has the labels.

    References
    ----------
    Shafranovich (2005). Common format and MIME type for comma-separated values (CSV) files. RFC 4180.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "a.csv").write_text("site;score\\n1.1;21,5\\n1.10;999\\n")
    ...     read_file(f"{folder}/a.csv", text=["site"], missing=999).to_dict("list")
    {'site': ['1.1', '1.10'], 'score': [21.5, nan]}
    """
    roles: dict[str, Role] = dict.fromkeys(() if columns is None else options.sequence("columns", columns), "any")
    roles |= dict.fromkeys(options.sequence("numeric", numeric), "score")
    roles |= dict.fromkeys(options.sequence("text", text), "text")
    decimal = decimal and options.choice("decimal", decimal, (".", ","))  # type: ignore[assignment]
    spellings = options.choice("spellings", spellings, ("auto", "merge", "keep"))  # type: ignore[assignment]
    reader = Reader(Path(path), sheet, encoding, decimal, _pairs(missing), _pairs(real), spellings)
    return reader.frame(roles, whole=columns is None)


def _pairs(codes: Codes) -> list[tuple[str | None, str]]:
    by_column: Any = codes if isinstance(codes, Mapping) else {None: codes}
    return [(name, str(code)) for name, own in by_column.items() for code in np.array(own, object).ravel()]


def _by_position(codes: Sequence[tuple[str | None, str]], place: Callable[[str], int]) -> dict[int | None, list[str]]:
    found: dict[int | None, list[str]] = defaultdict(list)
    for name, code in codes:
        found[place(name) if name else None].append(code)
    return found


@dataclass(frozen=True)
class Reader:
    """A file, and what the user says about it. A code comes after its column's name, or None for all columns."""

    path: Path
    sheet: str | None
    encoding: str | None
    decimal: str | None
    missing: Sequence[tuple[str | None, str]]
    real: Sequence[tuple[str | None, str]]
    spellings: Spellings

    def frame(self, roles: Mapping[str, Role], whole: bool) -> pd.DataFrame:
        with self.opened(list(roles), whole) as table:
            found, notes = self.columns(table, roles, "any" if whole else None)
        for note in notes:
            logging.getLogger("pybridge").warning("%s: %s", self.path.name, note)
        return as_frame(found, notes)

    @contextmanager
    def opened(self, wanted: Sequence[str], whole: bool) -> Iterator[Table]:
        """The table with these columns. Whatever goes wrong in reading it becomes one error that names the file."""
        if not (self.path.is_file() or any(self.path.glob("*"))):
            raise InputError(f"There is no file {self.path}.")
        try:
            with working("reading the file"):
                yield self._table(wanted, whole)
        except InputError as error:
            raise InputError(f"{self.path.name}: {error}") from None
        except MemoryError:
            raise
        except Exception as error:  # each library has its own ways to say that a file is damaged
            hint = " Name its encoding (--encoding)." * (isinstance(error, UnicodeError) or "encod" in str(error))
            raise InputError(f"{self.path.name} cannot be read ({error or type(error).__name__}).{hint}") from error

    def _table(self, wanted: Sequence[str], whole: bool) -> Table:
        path, suffix = self.path, self.path.suffix.lower()
        if suffix in _WORKBOOKS:
            from pybridge.files.workbooks import Worksheet

            return Worksheet(path, self.sheet, wanted, self.decimal)
        if suffix in (".rds", ".rda", ".rdata"):
            from pybridge.files.r_files import RFrame

            return RFrame(path, self.sheet, self.encoding)
        if self.sheet is not None:
            raise InputError("This kind of file has no sheets.")
        if suffix in (".parquet", ".pq", *_LABELLED) or path.is_dir():
            from pybridge.files.statistical import Labelled, Parquet

            kind = _LABELLED.get(suffix)
            return Labelled(path, kind, wanted, whole, self.encoding) if kind else Parquet(path, wanted, whole)
        raw = packer(suffix).decompress(path.read_bytes()) if suffix in PACKERS else path.read_bytes()
        return Delimited(raw, format_of(path), wanted, whole, self.encoding)

    def columns(
        self, table: Table, roles: Mapping[str, Role], others: Role | None = None, scale: Sequence[float] = ()
    ) -> tuple[dict[str, Any], list[str]]:
        """The columns by their roles, and the notes. With `others`, also all that were not named."""
        place = table.position
        named = {place(name): role for name, role in roles.items()}
        check_no_summary(table.last_rows, [code for _, code in self.real])
        notes, typists = list(table.notes), {}
        missing, real = (_by_position(codes, place) for codes in (self.missing, self.real))
        for name in filter(None, (name.strip(SPACES) for name in table.names)) if others else roles:
            role = named.get(at := place(name), others or "any")
            # Patient 99 is a patient, and 99 people are people.
            codes = missing[at] + missing[None] * (role not in ("group", "count")), real[at] + real[None]
            typists[name] = Typist(table, name, role, at in named or role != "any", self.decimal, *codes, scale, notes)
        for i in (i for i, name in enumerate(table.names) if others and i and not name.strip(SPACES)):
            if any(table.cells(i).values.to_pylist()):
                notes.append(f"Column {i + 1} has no name, and was left out.")
        found = {name: typist.column(place(name)) for name, typist in typists.items()}
        labels = {name: c for name, c in found.items() if isinstance(c, Column) and c.levels is not None}
        if len(labels) > 1 and all(labels.keys() & (c.levels or ()) == {name} for name, c in labels.items()):
            raise InputError("The header stands again among the rows, as when two files are joined. Remove it there.")
        # Instruments share their categories. Each group stands alone.
        groups = [[name] for name in labels if typists[name].role == "group"]
        for names in [*groups, [name for name in labels if typists[name].role != "group"]]:
            asked = [name for name in names if typists[name].asked]
            found |= merge_spellings({name: labels[name] for name in names}, self.spellings, asked, notes)
            found |= as_values({name: found[name] for name in names if not typists[name].stays_text})
        numbers = {name: c.values for name, c in found.items() if isinstance(c, Column) and c.levels is None}
        check_no_sums([x for name, x in numbers.items() if typists[name].role != "count"], table.rows)
        return found, notes
