"""The file that a command reads, and the options for reading it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

Sheet = Annotated[str | None, Option(help="The worksheet, or the data frame of an .rda file.")]
Encoding = Annotated[str | None, Option(help="Of a text file, if not Unicode or Windows-1252.")]
Decimal = Annotated[str | None, Option(help="The decimal mark, if the numbers are ambiguous.")]


@dataclass
class Source:
    """A data file, and how to read it."""

    file: Annotated[Path, Argument(help="CSV, TSV, Excel, Parquet, .rds, .rda, SPSS, Stata or SAS.", metavar="FILE")]
    sheet: Sheet = None
    encoding: Encoding = None
    decimal: Decimal = None

    def settings(self) -> dict[str, Any]:
        return {"sheet": self.sheet, "encoding": self.encoding, "decimal": self.decimal}

    def read(self, labels: Sequence[str | None] | None, numeric: Sequence[str | None] = ()) -> Any:
        """These columns, or all of them if `labels` is None."""
        from pybridge.files.reading import read_columns

        numbers = [name for name in numeric if name is not None]
        wanted = None if labels is None else [*(name for name in labels if name is not None), *numbers]
        return read_columns(self.file, wanted, numeric=numbers, **self.settings())
