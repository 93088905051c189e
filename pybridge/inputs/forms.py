"""The types of what users pass."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Literal, Protocol

import numpy as np


class ArrayLike(Protocol):
    """A NumPy array, or a pandas, Polars or Arrow column."""

    def __array__(self) -> Any: ...


class DataFrame(Protocol):
    """A pandas, Polars, Arrow, DuckDB, Dask or PySpark table."""

    @property
    def columns(self) -> object: ...


type Vector = Sequence[object] | ArrayLike | str | int  # values or, with data=, a column's name
type Data = DataFrame | Mapping[Any, object]
type Matrix = Sequence[Sequence[object]] | ArrayLike | DataFrame
type Label = Hashable
type Seed = int | np.random.Generator | None
type Direction = Literal["auto", "<", ">"]
