"""The types of what users pass."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias

import numpy as np


class ArrayLike(Protocol):
    """A NumPy array, or a pandas, Polars or Arrow column."""

    def __array__(self) -> Any: ...


class DataFrame(Protocol):
    """A pandas, Polars, Arrow, DuckDB, Dask or PySpark table."""

    @property
    def columns(self) -> object: ...


Vector: TypeAlias = Sequence[object] | ArrayLike | str | int  # values or, with data=, a column's name
Data: TypeAlias = DataFrame | Mapping[Any, object]
Matrix: TypeAlias = Sequence[Sequence[object]] | ArrayLike | DataFrame
Label: TypeAlias = Hashable
Seed: TypeAlias = int | np.random.Generator | None
Direction: TypeAlias = Literal["auto", "<", ">"]
