"""Tables inside results: plain columns until someone asks for a DataFrame."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.inputs.from_r import inside_r

if TYPE_CHECKING:
    import pandas as pd

CLASSES = ("controls", "cases")
ESTIMATE = ("estimate", "ci_low", "ci_high")

type Columns = Mapping[str, Any]
type Source = Columns | Callable[[], Columns]


class Table:
    """Named columns and row labels. A callable source, which must be picklable, runs on first use."""

    def __init__(self, source: Source, index: str | None = None, rows: Sequence[Any] | None = None) -> None:
        self._source, self.index, self._rows = source, index, rows

    @cached_property
    def _all(self) -> dict[str, Array]:
        with np.errstate(all="ignore"):
            columns = self._source() if callable(self._source) else self._source
        if self.index and self._rows is not None:
            columns = {self.index: self._rows, **columns}
        return {name: _as_array(values) for name, values in columns.items()}

    @property
    def columns(self) -> dict[str, Array]:
        return {name: values for name, values in self._all.items() if name != self.index}

    @property
    def labels(self) -> Array | None:
        return self._all[self.index] if self.index else None

    def with_labels(self) -> dict[str, Array]:
        """The row labels, if any, and then the columns."""
        return {self.index: self._all[self.index], **self.columns} if self.index else self.columns

    def __getitem__(self, name: str) -> Array:
        return self._all[name]

    def __len__(self) -> int:
        return len(next(iter(self._all.values()), ()))

    @cached_property
    def _frame(self) -> pd.DataFrame:
        import pandas as pd

        index = pd.Index(self._all[self.index], name=self.index) if self.index else None
        frame = pd.DataFrame(self.columns, index=index)
        # reticulate cannot convert pandas' own type for text.
        return frame.astype({name: object for name in frame if frame[name].dtype.kind == "O"}) if inside_r() else frame

    def frame(self) -> pd.DataFrame:
        """A copy, so that editing it leaves the result as it was."""
        return self._frame.copy()

    def __getstate__(self) -> dict[str, Any]:
        # A pickled DataFrame would tie the result to one version of pandas.
        return {name: value for name, value in self.__dict__.items() if name != "_frame"}


class Printed(Table):
    """A table in words, to read. Its first `n_labels` columns say what a row is about."""

    def __init__(self, source: Source, index: str, n_labels: int = 1) -> None:
        super().__init__(source, index)
        self.n_labels = n_labels


def _as_array(values: Any) -> Array:
    if isinstance(values, np.ndarray):
        return values
    if any(isinstance(value, str | tuple) for value in values):
        return np.fromiter(values, object, len(values))
    return np.array(values)


def from_rows(rows: Iterable[Mapping[str, Any]], *names: str) -> dict[str, list[Any]]:
    """The named columns, or else all, from rows. A cell that a row lacks is NaN."""
    rows = list(rows)
    wanted = names or dict.fromkeys(name for row in rows for name in row)
    return {name: [row.get(name, np.nan) for row in rows] for name in wanted}


class Frame:
    """A result's field that is given columns and reads as a DataFrame."""

    def __init__(
        self, index: str | None = None, columns: Sequence[str] = (), rows: Sequence[str] | None = None
    ) -> None:
        self.index, self.columns, self.rows = index, columns, rows

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, result: Any, owner: type | None = None) -> pd.DataFrame:
        return self if result is None else vars(result)[self.name].frame()

    def __set__(self, result: Any, source: Source | Table) -> None:
        if isinstance(source, Frame):  # what a dataclass passes for a field that was left out
            raise TypeError(f"{type(result).__name__} needs the field {self.name!r}.")
        vars(result)[self.name] = source if isinstance(source, Table) else Table(source, self.index, self.rows)
