"""Columns taken together: paired, complete, counted, and within range."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.about import About
from pybridge.inputs.columns import LARGEST_EXACT_INTEGER, Array, Column
from pybridge.limits import MAX_MAGNITUDE, MAX_PEOPLE


def check_paired(columns: Iterable[Column]) -> None:
    """Refuse columns whose rows cannot be matched by position."""
    first, *others = columns
    indexed = first if first.index is not None else None
    for column in others:
        if len(column.values) != len(first.values):
            raise InputError(
                f"{first.name} has {len(first.values)} values and {column.name} has {len(column.values)}. "
                "They need the same length: one value each per person."
            )
        if column.index is None:
            continue
        if indexed and column.index is not indexed.index and not column.index.equals(indexed.index):
            raise InputError(
                f"{indexed.name} and {column.name} are Series with different indexes. Align them first, "
                "or pass .to_numpy() to pair them by position."
            )
        indexed = column


@dataclass(slots=True)
class Rows:
    """The complete rows of some columns."""

    columns: dict[str, Column]
    freq: Array | None
    kept: Array | None  # positions in the input, or None for all of them
    n: int
    n_dropped: int
    gaps: dict[str, int]  # how many lack each column that some lack

    def count(self, chosen: Array) -> int:
        """The people in the chosen rows."""
        return int(np.count_nonzero(chosen) if self.freq is None else self.freq.dot(chosen))

    def about(self, *others: Any) -> About:
        """These rows, and About's other fields from `columns` on."""
        return About(self.n, self.n_dropped, *others, gaps=self.gaps)  # type: ignore[misc]


def complete_rows(columns: Mapping[str, Column]) -> Rows:
    """Drop and count the rows with a missing value. A column under the key `freq` counts people per row."""
    kept_columns = dict(columns)
    freq = counts_of(kept_columns.pop("freq")) if "freq" in columns else None
    length = len(next(iter(kept_columns.values())).values)
    total = length if freq is None else int(freq.sum())
    unusable = None if freq is None else freq == 0
    gaps = {}
    for key, column in kept_columns.items():
        missing = column.missing()
        if missing is not None:
            gaps[key] = int(np.count_nonzero(missing) if freq is None else freq.dot(missing))
            unusable = missing if unusable is None else unusable | missing
    kept = None if unusable is None else np.flatnonzero(~unusable)
    n = length
    if kept is not None:
        kept_columns = {key: column.take(kept) for key, column in kept_columns.items()}
        freq = None if freq is None else freq.take(kept)
        n = len(kept) if freq is None else int(freq.sum())
    if n == 0:
        names = " and ".join(column.name for column in kept_columns.values())
        raise InputError(f"No row has a value for {names}." if length else f"There are no rows in {names}.")
    return Rows(kept_columns, freq, kept, n, total - n, {key: count for key, count in gaps.items() if count})


def counts_of(column: Column) -> Array:
    """Whole numbers of people."""
    values = column.numeric().values.astype(float)
    bad = ~((values >= 0) & (values == np.floor(values)))
    if bad.any():
        raise InputError(f"{column.name} must hold counts: whole numbers, not negative. It has {values[bad][0]:g}.")
    if values.max(initial=0) > MAX_PEOPLE or values.sum() > MAX_PEOPLE:
        raise InputError(f"{column.name} counts more people than the limit of {MAX_PEOPLE:,}.")
    return values.astype(np.int64)


def check_range(name: str, values: Array) -> tuple[float, float]:
    """The lowest and highest of some numbers without NaN, once they are known to be usable."""
    low, high = float(values.min()), float(values.max())
    largest = max(-low, high)
    if largest == np.inf:
        raise InputError(f"{name} has an infinite value. Replace it, or mark it as missing.")
    if largest > (MAX_MAGNITUDE if values.dtype.kind == "f" else LARGEST_EXACT_INTEGER):
        raise InputError(f"{name} has a value of size {largest:g}, too large to compute with. Rescale it.")
    return low, high
