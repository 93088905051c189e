"""R's vectors and data frames, as rpy2 and reticulate hand them over."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from pybridge.errors import InputError

_NA_INTEGER = -(2**31)


def from_r(value: Any) -> Any:
    """An R object as NumPy or pandas holds it, with R's NA as missing. Anything else stays as it is."""
    if type(value).__module__.startswith("rpy2.") and hasattr(value, "typeof"):
        return _from_rpy2(value)
    return _from_reticulate(value) if inside_r() else value


def inside_r() -> bool:
    """Whether R runs this Python, through reticulate."""
    return "rpycall" in sys.modules


def _from_rpy2(vector: Any) -> Any:
    import pandas as pd

    kind, slots = vector.typeof.name, {name: vector.do_slot(name) for name in vector.list_attrs()}
    if kind == "NILSXP":
        return None
    if kind == "VECSXP":
        columns = [_from_rpy2(column) for column in vector]
        return pd.concat(map(pd.Series, columns), axis=1, keys=list(slots["names"])) if "names" in slots else columns
    if kind == "STRSXP":
        values = np.array([text if type(text) is str else None for text in vector], object)
    elif kind in ("INTSXP", "LGLSXP", "REALSXP"):
        values = _missing_as_nan(np.array(vector.memoryview()).ravel("F") if len(vector) else np.zeros(0))
    else:
        raise InputError(f"Expected an R vector, factor, matrix or data frame, not {', '.join(vector.rclass)}.")
    if "levels" in slots:
        codes = np.nan_to_num(values).astype(int) - 1
        return pd.Categorical.from_codes(codes, list(slots["levels"]), ordered="ordered" in vector.rclass)
    if "dim" in slots and len(slots["dim"]) > 1:
        table = values.reshape(tuple(slots["dim"]), order="F")
        names = [list(own) if own.typeof.name == "STRSXP" else None for own in slots.get("dimnames", ())]
        return pd.DataFrame(table, *names) if any(names) else table
    return pd.array(values, "boolean") if kind == "LGLSXP" else values


def _missing_as_nan(values: Any) -> Any:
    """R's NA is the lowest integer, or a NaN that signals."""
    with np.errstate(invalid="ignore"):
        missing = np.isnan(values) if values.dtype.kind == "f" else values == _NA_INTEGER
    return np.where(missing, np.nan, values) if missing.any() else values


def _from_reticulate(value: Any) -> Any:
    """reticulate leaves the NA of integers as R stores it."""
    if isinstance(value, list):
        return [None if type(item) is int and item == _NA_INTEGER else item for item in value]
    if isinstance(value, dict):
        return {name: _from_reticulate(column) for name, column in value.items()}
    if isinstance(value, np.ndarray) and value.dtype == np.int32:
        return _missing_as_nan(value)
    return value.replace(_NA_INTEGER, np.nan) if hasattr(value, "iloc") else value
