"""A result's fields as the lists, vectors and data frames that R has."""

from __future__ import annotations

import gzip
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pybridge.core.table import Table
from pybridge.inputs.columns import Array


def r_values(value: Any) -> Any:
    """Dicts, DataFrames, None, and arrays of one type each."""
    import pandas as pd

    if isinstance(value, Table):
        columns = {str(name): _vector(cells.tolist()) for name, cells in value.with_labels().items()}
        return pd.DataFrame({name: pd.Series(cells, dtype=cells.dtype) for name, cells in columns.items()})
    if isinstance(value, Mapping):
        return {str(name): r_values(item) for name, item in value.items()}
    if isinstance(value, np.ndarray) and value.dtype.kind in "iuf":
        return value.astype(float)
    return None if value is None else _vector(value if type(value) in (tuple, list) else [value])


def _vector(items: Sequence[Any]) -> Array:
    if items and all(isinstance(item, bool | np.bool_) for item in items):
        return np.array(items)
    if all(item is None or isinstance(item, int | float | np.number) for item in items):
        return np.array(items, float)
    return np.array([None if item is None or item != item else str(item) for item in items], object)


def rds_bytes(values: dict[str, Any]) -> bytes:
    import rdata

    return gzip.compress(
        rdata.unparser.unparse_data(rdata.conversion.convert_python_to_r_data(_with_na(values))), mtime=0
    )


def _with_na(value: Any) -> Any:
    """rdata writes R's NA for pandas' missing number, and wants plain objects for names."""
    if isinstance(value, dict):
        return {name: _with_na(item) for name, item in value.items()}
    if hasattr(value, "columns"):
        frame = value.astype({name: "Float64" for name in value if value[name].dtype.kind == "f"})
        return frame.set_axis(frame.columns.astype(object), axis=1).set_axis(range(1, len(frame) + 1))
    return value
