"""Two instruments' table as a field of a result."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.core.table import Table
from pybridge.inputs.columns import Array

CROSS_INDEX = "a \\ b"


def crosstab(cells: Array, row_levels: list[Any], column_levels: list[Any]) -> dict[Any, Any]:
    """A matrix as the columns of a table whose index is named by `CROSS_INDEX`."""
    return {CROSS_INDEX: row_levels, **dict(zip(column_levels, cells.T, strict=True))}


def cells_of(table: Table) -> Array:
    return np.array(list(table.columns.values())).T


def commonest(counts: Table) -> float:
    """The largest share of both raters' ratings that one category holds."""
    cells = cells_of(counts)
    return float((cells.sum(axis=0) + cells.sum(axis=1)).max() / (2 * cells.sum()))
