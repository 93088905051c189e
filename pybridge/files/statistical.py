"""Files that declare their columns' types: Parquet, and those of SPSS, Stata and SAS."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import dataset, parquet

from pybridge.errors import InputError
from pybridge.files.table import Cells, Table, as_text
from pybridge.inputs.columns import Column
from pybridge.inputs.options import listing, plain


class Typed(Table):
    def shown(self, position: int) -> Any:
        """A column as its own program shows it, with its codes for missing."""
        values = self.cells(position).values
        return (values.cast(pa.string()) if values.type == pa.float32() else values).to_pandas(
            types_mapper=pd.ArrowDtype
        )

    def extended(self, added: Column, suffix: str) -> bytes:
        columns = [_texts(self.shown(position)) for position in range(len(self.names))]
        if labelled := [name for position, name in enumerate(self.names) if self.cells(position).labels]:
            self.notes = (f"Text has no place for value labels, so {listing(labelled)} are written as their codes.",)
        return as_text([[*self.names, added.name], *zip(*columns, added.texts(), strict=True)], suffix)


def _texts(column: Any) -> Iterator[str]:
    for value, absent in zip(column.tolist(), column.isna().tolist(), strict=True):
        yield "" if absent else repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def declared(shown: Any, labels: Mapping[Any, str], missing: Sequence[Sequence[Any]], ordered: bool = False) -> Cells:
    """A column without the codes in the `missing` ranges."""
    codes = [*shown.dropna().unique(), *labels] if missing else []
    absent = {
        c for c in codes for low, high in missing if isinstance(c, str) == isinstance(low, str) and low <= c <= high
    }
    values = pa.array(shown.mask(shown.isin(absent)).infer_objects() if absent else shown, from_pandas=True)
    return Cells(values, {code: label for code, label in labels.items() if code not in absent}, ordered)


class Parquet(Typed):
    def __init__(self, path: Path) -> None:
        # A folder such as site=007 is a column, of text.
        keys = dict.fromkeys(
            key for part in path.rglob("*=*") if part.is_dir() for key in re.findall("^[^=]+", part.name)
        )
        self.data = dataset.dataset(
            path, partitioning=dataset.partitioning(pa.schema(dict.fromkeys(keys, pa.string())), flavor="hive")
        )
        self.names = [re.sub(r"^__index_level_\d+__$", "", name) for name in self.data.schema.names]
        self.rows = range(1, self.data.count_rows() + 1)

    def cells(self, position: int) -> Cells:
        column = self.data.to_table({"x": dataset.field(self.data.schema.names[position])}).unify_dictionaries()["x"]
        return Cells(column, ordered=getattr(column.type, "ordered", False))

    def extended(self, added: Column, suffix: str) -> bytes:
        if suffix not in ("", ".parquet", ".pq"):
            return super().extended(added, suffix)
        if not suffix:
            raise InputError("Name a .parquet or .csv file with --output.")
        decisions = pa.array(pd.Categorical.from_codes(added.values, added.levels, ordered=True))
        parquet.write_table(self.data.to_table().append_column(added.name, decisions), out := io.BytesIO())
        return out.getvalue()


class Labelled(Typed):
    def __init__(self, path: Path, kind: str, wanted: Sequence[str], encoding: str | None) -> None:
        try:
            import pyreadstat
        except ImportError:
            raise InputError("SPSS, Stata and SAS files need a reader: pip install pyreadstat") from None
        read, settings = getattr(pyreadstat, f"read_{kind}"), {"encoding": encoding} if encoding else {}
        self.names = read(path, metadataonly=True, **settings)[1].column_names
        needed = [name for name in self.names if plain(name) in map(plain, wanted)]
        with_codes = {} if kind in ("por", "xport") else {"user_missing": True}
        self.frame, self.meta = read(path, usecols=needed or None, **settings, **with_codes)
        self.rows = range(1, len(self.frame) + 1)

    def shown(self, position: int) -> Any:
        name = self.names[position]
        column, letters = self.frame[name], self.meta.missing_user_values.get(name, [])
        if self.meta.readstat_variable_types[name] == "float" and column.dtype.kind != "M":
            single = pa.array(pd.to_numeric(column, errors="coerce").astype("float32"))
            column = single.cast(pa.string()).cast(pa.float64()).to_pandas().where(pd.notna, column)  # 1.3, as typed
        return column.replace({letter: f".{letter}" for letter in letters}) if letters else column

    def cells(self, position: int) -> Cells:
        name, meta = self.names[position], self.meta
        missing = [(one["lo"], one["hi"]) for one in meta.missing_ranges.get(name, ())]
        missing += [(".", ".z")] * (name in meta.missing_user_values)
        labels = meta.variable_value_labels.get(name, {})
        return declared(self.shown(position), labels, missing, meta.variable_measure.get(name) == "ordinal")
