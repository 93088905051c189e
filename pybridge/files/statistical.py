"""Files that declare their columns' types: Parquet, and those of SPSS, Stata and SAS."""

from __future__ import annotations

import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import dataset, parquet

from pybridge.errors import InputError
from pybridge.files.table import Cells, Table, as_text, named_like
from pybridge.inputs.columns import Column
from pybridge.inputs.options import listing


class Typed(Table):
    def extended(self, added: Column, suffix: str) -> bytes:
        columns = [self.cells(position) for position in range(len(self.names))]
        if labelled := [name for name, column in zip(self.names, columns, strict=True) if column.labels]:
            self.notes = (f"Text has no place for value labels, so {listing(labelled)} are written as their codes.",)
        texts = (map(_text, column.shown or column.values.to_pylist()) for column in columns)
        return as_text([[*self.names, added.name], *zip(*texts, added.texts(), strict=True)], suffix)


def _text(value: Any) -> str:
    return "" if pd.isna(value) is True else repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def declared(shown: Any, labels: Mapping[Any, str], missing: Sequence[Sequence[Any]], ordered: bool = False) -> Cells:
    """A column without the codes in the `missing` ranges."""
    codes = [*shown.dropna().unique(), *labels] if missing else []
    absent = {
        c for c in codes for low, high in missing if isinstance(c, str) == isinstance(low, str) and low <= c <= high
    }
    values = pa.array(shown.mask(shown.isin(absent)).infer_objects() if absent else shown, from_pandas=True)
    labels = {code: label for code, label in labels.items() if code not in absent}
    return Cells(values, labels, ordered, shown.tolist() if absent else ())


def _as_typed(single: Any) -> Any:
    """Single precision by way of text, where it is 1.3 and not 1.2999999."""
    return single.cast(pa.string()).cast(pa.float64())


class Parquet(Typed):
    def __init__(self, path: Path, wanted: Sequence[str], whole: bool) -> None:
        # A folder such as site=007 is a column, of text.
        keys = {part.name.partition("=")[0]: pa.string() for part in path.rglob("*=*") if part.is_dir()}
        data = dataset.dataset(path, partitioning=dataset.partitioning(pa.schema(keys), flavor="hive"))
        stored = data.schema.names
        self.names = [re.sub(r"^__index_level_\d+__$", "", name) for name in stored]
        self.keys = {i: stored[i] for i in (range(len(stored)) if whole else named_like(self.names, wanted))}
        self.table = data.to_table(None if whole else {name: dataset.field(name) for name in self.keys.values()})
        self.rows = range(1, len(self.table) + 1)

    def cells(self, position: int) -> Cells:
        column = self.table[self.keys[position]].unify_dictionaries()
        is_ordered = getattr(column.type, "ordered", False)
        return Cells(_as_typed(column) if column.type == pa.float32() else column, ordered=is_ordered)

    def extended(self, added: Column, suffix: str) -> bytes:
        if not suffix:
            raise InputError("Name a .parquet or .csv file with --output.")
        if suffix not in (".parquet", ".pq"):
            return super().extended(added, suffix)
        decisions = pa.array(pd.Categorical.from_codes(added.values, added.levels, ordered=True))
        parquet.write_table(self.table.append_column(added.name, decisions), out := io.BytesIO())
        return out.getvalue()


class Labelled(Typed):
    def __init__(self, path: Path, kind: str, wanted: Sequence[str], whole: bool, encoding: str | None) -> None:
        try:
            import pyreadstat
        except ImportError:
            raise InputError("SPSS, Stata and SAS files need a reader: pip install pyreadstat") from None
        read, settings = getattr(pyreadstat, f"read_{kind}"), {"encoding": encoding} if encoding else {}
        self.names = read(path, metadataonly=True, **settings)[1].column_names
        needed = [] if whole else [self.names[i] for i in named_like(self.names, wanted)]
        with_codes = {} if kind in ("por", "xport") else {"user_missing": True}
        self.frame, self.meta = read(path, usecols=needed or None, **settings, **with_codes)
        self.rows = range(1, len(self.frame) + 1)

    def cells(self, position: int) -> Cells:
        name, meta = self.names[position], self.meta
        column, missing = self.frame[name], [(one["lo"], one["hi"]) for one in meta.missing_ranges.get(name, ())]
        if meta.readstat_variable_types[name] == "float" and column.dtype.kind != "M":
            single = pa.array(pd.to_numeric(column, errors="coerce").astype("float32"))
            column = _as_typed(single).to_pandas().where(pd.notna, column)
        if letters := meta.missing_user_values.get(name):
            column, missing = column.replace({letter: f".{letter}" for letter in letters}), [(".", ".z")]
        labels = meta.variable_value_labels.get(name, {})
        return declared(column, labels, missing, meta.variable_measure.get(name) == "ordinal")
