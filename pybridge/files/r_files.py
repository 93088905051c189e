"""R's .rds and .rda files, without R. Only the columns that are used are converted."""

from __future__ import annotations

import gzip
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from dateutil import tz
from rdata import conversion, parser
from rdata.parser._xdr import ParserXDR

from pybridge.errors import InputError
from pybridge.files.statistical import Typed, declared
from pybridge.files.table import Cells, position_of


class _PastModels(ParserXDR):  # type: ignore[misc]
    """rdata's parser, taught to pass what fitted models hold: R's base namespace, unbound values and byte code."""

    def parse_R_object(self, references: Any = None, repeats: Any = None, info_int: int | None = None) -> Any:
        if info_int not in (2, 6, 21, 239, 240, 243, 244):  # outside byte code's own lists, a type comes first
            if (kind := self.parse_int()) in (24, 250, 252):
                return self.parse_string(self.parse_int() if kind == 24 else 0) and None
            self.file.seek(-4, 1)
            return super().parse_R_object(references)
        return super().parse_R_object(references, repeats, info_int)


class RFrame(Typed):
    def __init__(self, path: Path, sheet: str | None) -> None:
        with warnings.catch_warnings(action="ignore"):
            try:
                content = parser.parse_file(path)
            except (ValueError, NotImplementedError):
                data = memoryview(gzip.decompress(path.read_bytes()).partition(b"X\n")[2])
                content = _PastModels(
                    data, expand_altrep=True, altrep_constructor_dict=parser.DEFAULT_ALTREP_MAP
                ).parse_all()
        self.converter = conversion.SimpleConverter({}, default_encoding=content.extra.encoding or "utf_8")
        objects = {path.stem: content.object} if path.suffix.lower() == ".rds" else self._pairs(content.object)
        tables = {name: x for name, x in objects.items() if x and "data.frame" in self._get(x, "class")}
        tables = tables or {name: x for name, x in objects.items() if x and len(self._get(x, "dim")) == 2}
        if not tables:
            raise InputError("It holds no data frame.")
        table = list(tables.values())[position_of("data frame", list(tables), sheet)]
        self.parts = list(self._columns(table, ""))
        self.names = [name for name, *_ in self.parts]
        self.rows = range(1, len(self.shown(0)) + 1)
        own = self._pairs(table.attributes)
        row_names = own["dimnames"].value[0] if "dimnames" in own else own.get("row.names")
        numbers = self._convert(row_names) if row_names else None
        if numbers is not None and not np.ma.is_masked(numbers):  # else R numbers the rows itself
            self.names, self.parts = ["", *self.names], [("", row_names, None), *self.parts]

    def _convert(self, node: Any) -> Any:
        with warnings.catch_warnings(action="ignore"):  # about classes that it has no type for, whose values it keeps
            value = self.converter.convert(replace(node, attributes=None))
        return (
            value
            if node.info.type.name != "VEC"
            else [[] if one is None else np.ma.ravel(one).tolist() for one in value]
        )

    def _pairs(self, node: Any) -> dict[str, Any]:
        pairs = {}
        while node and node.tag:
            pairs[self._convert(node.tag)], node = node.value
        return pairs

    def _get(self, node: Any, attribute: str) -> list[Any]:
        found = self._pairs(node.attributes).get(attribute)
        value = self._convert(found) if found else []
        return value if isinstance(value, list) else value.tolist()

    def _columns(self, node: Any, name: str) -> Iterator[tuple[str, Any, slice | None]]:
        """A table within a table, such as a Surv, gives the columns name.time and name.status."""
        prefix, shape = name and f"{name}.", self._get(node, "dim")
        if "data.frame" in self._get(node, "class"):
            for own, column in zip(self._get(node, "names"), node.value, strict=True):
                yield from self._columns(column, f"{prefix}{own}")
        elif len(shape) == 2 and (shape[1] > 1 or not name):
            names = (self._get(node, "dimnames") or [[]])[-1] or [f"V{j + 1}" for j in range(shape[1])]
            yield from (
                (f"{prefix}{own}", node, slice(j * shape[0], (j + 1) * shape[0])) for j, own in enumerate(names)
            )
        else:
            yield name, node, None

    def shown(self, position: int) -> Any:
        _, node, part = self.parts[position]
        values, classes = self._convert(node)[part or slice(None)], self._get(node, "class")
        if "POSIXlt" in classes:
            parts = pd.DataFrame(dict(zip(("second", "minute", "hour", "day", "month", "year"), values, strict=False)))
            return pd.to_datetime(parts.astype(float) + np.array([0, 0, 0, 0, 1, 1900]))
        if isinstance(values, list):
            return pd.Series([", ".join(map(str, cell)) for cell in values])
        if "integer64" in classes:
            values = np.ma.masked_equal(values.view(np.int64), -(2**63))
        column = pa.array(values, from_pandas=True).to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
        if "factor" in classes:
            return column.map(dict(enumerate(levels := self._get(node, "levels"), 1))).astype(
                pd.CategoricalDtype([level for level in levels if level is not None], "ordered" in classes)
            )
        if "POSIXct" in classes:
            zone = tz.gettz(*self._get(node, "tzone")[:1])
            return pd.to_datetime(column, unit="s", utc=True).dt.round("us").dt.tz_convert(zone)
        if "Date" in classes:
            return pd.to_datetime(column, unit="D").dt.date
        return pd.to_datetime(column, unit="s").dt.time if "hms" in classes and column.max() < 86400 else column

    def cells(self, position: int) -> Cells:
        column, node = self.shown(position), self.parts[position][1]
        labels = self._pairs(node.attributes).get("labels")
        named = zip(self._convert(labels).tolist(), self._get(labels, "names"), strict=False) if labels else ()
        missing = [(code, code) for code in self._get(node, "na_values")] + [self._get(node, "na_range")]
        return declared(column, dict(named), list(filter(None, missing)), getattr(column.dtype, "ordered", False))
