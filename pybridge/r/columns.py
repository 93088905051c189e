"""The user's columns as R will hold them, labels and missing values included.

Nothing here uses the native engine's reading of columns, so that R can object to a fault in it.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from pybridge.inputs.columns import Array, Column

type Kind = Literal["numeric", "logical", "character", "factor", "ordered"]


class RColumn(NamedTuple):
    name: str
    kind: Kind
    values: Array  # doubles with NaN for missing; for text and factors, positions in `levels` from 1 on
    levels: tuple[str, ...] = ()
    labels: tuple[tuple[str, float], ...] = ()  # what a file calls its codes, as haven keeps them


class RFrame(NamedTuple):
    columns: tuple[RColumn, ...]


def text(label: object) -> str:
    return unicodedata.normalize("NFC", str(label))


def r_column(data: Any, value: Any, role: str) -> RColumn:
    """An argument that holds values, or names a column of `data`, which is in memory."""
    import pandas as pd

    named = data is not None and isinstance(value, str | int)
    cells = data[value] if named else value
    name = str(value) if named else role
    labels = _value_labels(cells)
    known = tuple((text(label), float(code)) for code, label in labels.items() if isinstance(code, int | float))
    series = _series(cells)
    if isinstance(series.dtype, pd.CategoricalDtype):
        kind: Kind = "ordered" if series.cat.ordered else "factor"
        return RColumn(name, kind, _positions(series.cat.codes), tuple(map(text, series.cat.categories)), known)
    inferred = pd.api.types.infer_dtype(series.dropna())
    if inferred in ("boolean", "integer", "floating", "mixed-integer-float", "decimal", "empty"):
        if str(series.dtype).lower() in ("float16", "float32", "float[pyarrow]"):  # 0.3 stands for the decimal
            series = pd.Series(
                series.to_numpy(
                    series.dtype if isinstance(series.dtype, np.dtype) else np.float32, na_value=np.nan
                ).astype(str)
            )
        if inferred != "integer" or not series.dropna().abs().max() > 2**53:  # long identifiers stay text
            return RColumn(
                name,
                "logical" if inferred == "boolean" else "numeric",
                series.to_numpy(float, na_value=np.nan),
                (),
                known,
            )
    codes, distinct = pd.factorize(series)
    return RColumn(name, "character", _positions(codes), tuple(map(text, distinct)), known)


def r_frame(data: Any, names: Sequence[Any] | None = None) -> RFrame:
    """Some columns of a table, or all of them. The rows of an array or a list have the columns 1, 2 and so on."""
    if isinstance(data, np.ndarray | list | tuple):
        data = dict(enumerate((data if isinstance(data, np.ndarray) else np.array(data, dtype=object)).T, 1))
    data = fetched(data, names)
    return RFrame(tuple(r_column(data, name, "") for name in (data if names is None else names)))


def _value_labels(cells: Any) -> Mapping[Any, str]:
    if isinstance(cells, Column):
        return cells.value_labels
    return getattr(cells, "attrs", {}).get("value_labels", {}).get(getattr(cells, "name", None), {})


def _positions(codes: Any) -> Array:
    return np.where(np.asarray(codes) < 0, np.nan, np.asarray(codes) + 1.0)


def fetched(data: Any, names: Sequence[Any] | None = None) -> Any:
    """Another engine's columns in pandas, all from one query, since a second might order the rows otherwise."""
    import narwhals as nw
    import pandas as pd

    if data is None or isinstance(data, Mapping | pd.DataFrame):
        return data
    table = nw.from_native(data).lazy()
    schema = table.collect_schema()
    wanted = [name for name in schema if names is None or name in names]
    if all(re.fullmatch(r"\w+", name) for name in wanted):  # an engine reads other names as patterns or paths
        table = table.select(*wanted)
    frame = table.collect().to_pandas()
    scales = {name: list(schema[name].categories) for name in wanted if schema[name] == nw.Enum}
    return frame.astype({name: pd.CategoricalDtype(levels, ordered=True) for name, levels in scales.items()})


def _series(cells: Any) -> Any:
    import pandas as pd

    if isinstance(cells, Column):  # as a command read it from its file
        if cells.levels is None:
            return pd.Series(cells.values)
        coded = pd.Series(pd.Categorical.from_codes(cells.values, pd.Index(cells.levels, dtype=object), cells.ordered))
        return coded if cells.categorical or cells.ordered else coded.astype(object)
    if isinstance(cells, np.ndarray):
        return pd.Series(cells.ravel())
    if getattr(getattr(getattr(cells, "dtype", None), "pyarrow_dtype", None), "ordered", False):
        cells = cells.array.__arrow_array__()
    return pd.Series(cells.to_pandas() if hasattr(cells, "to_pandas") else cells)
