"""R's .rds and .rda files, without R. Only the columns that are used are converted."""

from __future__ import annotations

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
from pybridge.files import packer
from pybridge.files.statistical import Typed, declared
from pybridge.files.table import Cells, finder

_PACKED = {b"\x1f\x8b": ".gz", b"BZ": ".bz2", b"\xfd7": ".xz", b"(\xb5": ".zst"}
_RAW, _BASE_NAMESPACE, _UNBOUND = 24, 250, 252
_CODE_LISTS = (2, 6, 21, 239, 240, 243, 244)


class _PastModels(ParserXDR):  # type: ignore[misc]
    """rdata's parser, taught to pass what a saved glm or lmer holds. pyreadr and rds2py stop there too."""

    def parse_R_object(self, references: Any = None, repeats: Any = None, info_int: int | None = None) -> Any:
        if info_int in _CODE_LISTS:  # everywhere but in byte code's own lists, a type comes first
            return super().parse_R_object(references, repeats, info_int)
        if (kind := int.from_bytes(self.file.read(4))) in (_RAW, _BASE_NAMESPACE, _UNBOUND):
            content = np.frombuffer(self.parse_string(self.parse_int() if kind == _RAW else 0), np.uint8)
            return parser.RObject(parser.RObjectInfo(parser.RObjectType.INT, 0, 0, 0, 0, 0), content, None)
        self.file.seek(-4, 1)
        return super().parse_R_object(references)


def _parse(raw: bytes) -> Any:
    raw = packer(_PACKED[raw[:2]]).decompress(raw) if raw[:2] in _PACKED else raw
    start = raw.find(b"X\n", 0, 7)  # the mark of R's usual form
    with warnings.catch_warnings(action="ignore"):
        if start < 0:
            return parser.parse_data(raw)
        data = memoryview(raw)[start + 2 :]
        return _PastModels(data, expand_altrep=True, altrep_constructor_dict=parser.DEFAULT_ALTREP_MAP).parse_all()


class RFrame(Typed):
    def __init__(self, path: Path, sheet: str | None, encoding: str | None) -> None:
        content = _parse(path.read_bytes())
        self.converter = conversion.SimpleConverter({}, default_encoding=encoding or content.extra.encoding or "utf_8")
        objects = {path.stem: content.object} if path.suffix.lower() == ".rds" else self._pairs(content.object)
        tables = {name: x for name, x in objects.items() if "data.frame" in self._get(x, "class")}
        tables = tables or {name: x for name, x in objects.items() if len(self._get(x, "dim")) == 2}
        if not tables:
            raise InputError("It holds no data frame.")
        table = list(tables.values())[finder("data frame", list(tables))(sheet)]
        self.parts, own = list(self._columns(table, "")), self._pairs(table.attributes)
        row_names = own["dimnames"].value[0] if "dimnames" in own else own.get("row.names")
        if row_names and row_names.value is not None and not np.ma.is_masked(row_names.value):  # else R numbers them
            self.parts.insert(0, ("", row_names, slice(None)))
        self.names = [name for name, *_ in self.parts]
        self.rows = range(1, len(self.cells(0).values) + 1)

    def _convert(self, node: Any) -> Any:
        with warnings.catch_warnings(action="ignore"):  # about classes that it has no type for, whose values it keeps
            value = self.converter.convert(replace(node, attributes=None))
        is_list = node.info.type.name == "VEC"
        return [[] if one is None else np.ma.ravel(one).tolist() for one in value] if is_list else value

    def _pairs(self, node: Any) -> dict[str, Any]:
        pairs = {}
        while node and node.tag:
            pairs[self._convert(node.tag)], node = node.value
        return pairs

    def _get(self, node: Any, attribute: str) -> list[Any]:
        found = self._pairs(node.attributes).get(attribute)
        value = self._convert(found) if found else []
        return value if isinstance(value, list) else value.tolist()

    def _columns(self, node: Any, name: str) -> Iterator[tuple[str, Any, slice]]:
        """A table within a table, such as a Surv, gives the columns name.time and name.status."""
        prefix, shape = name and f"{name}.", self._get(node, "dim")
        if "data.frame" in self._get(node, "class"):
            for own, column in zip(self._get(node, "names"), node.value, strict=True):
                yield from self._columns(column, f"{prefix}{own}")
        elif len(shape) == 2 and (shape[1] > 1 or not name):
            names = (self._get(node, "dimnames") or [[]])[-1] or [f"V{j + 1}" for j in range(shape[1])]
            for j, own in enumerate(names):
                yield f"{prefix}{own}", node, slice(j * shape[0], (j + 1) * shape[0])
        else:
            yield name, node, slice(None)

    def _series(self, node: Any, part: slice) -> Any:
        values, classes = self._convert(node)[part], self._get(node, "class")
        if "POSIXlt" in classes:
            parts = pd.DataFrame(dict(zip(("second", "minute", "hour", "day", "month", "year"), values, strict=False)))
            return pd.to_datetime(parts.astype(float) + np.array([0, 0, 0, 0, 1, 1900]))
        if isinstance(values, list):
            return pd.Series([", ".join(map(str, cell)) for cell in values])
        if "integer64" in classes:
            values = np.ma.masked_equal(values.view(np.int64), -(2**63))
        column = pa.array(values, from_pandas=True).to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
        if "factor" in classes:
            levels = self._get(node, "levels")
            kind = pd.CategoricalDtype([level for level in levels if level is not None], "ordered" in classes)
            return column.map(dict(enumerate(levels, 1))).astype(kind)
        if "POSIXct" in classes:  # the earliest of no times is infinite, and R prints it as missing or Inf
            times = pd.to_datetime(column.where(np.isfinite), unit="s", utc=True)
            return times.dt.round("us").dt.tz_convert(tz.gettz(*self._get(node, "tzone")[:1]))
        if "Date" in classes:
            return pd.to_datetime(column.where(np.isfinite), unit="D").dt.date
        return pd.to_datetime(column, unit="s").dt.time if "hms" in classes and column.max() < 86400 else column

    def cells(self, position: int) -> Cells:
        _, node, part = self.parts[position]
        column, labels = self._series(node, part), self._pairs(node.attributes).get("labels")
        named = zip(self._convert(labels).tolist(), self._get(labels, "names"), strict=False) if labels else ()
        missing = [(code, code) for code in self._get(node, "na_values")] + [self._get(node, "na_range")]
        return declared(column, dict(named), list(filter(None, missing)), getattr(column.dtype, "ordered", False))
