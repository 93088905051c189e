"""One variable, from any list, array or Series, as NumPy numbers or as codes for labels."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pybridge.errors import InputError
from pybridge.inputs.from_r import from_r
from pybridge.limits import MAX_MAGNITUDE

if TYPE_CHECKING:
    import pandas as pd

type Array = NDArray[Any]
type Unchecked = Any  # whatever was passed for a column, which need not be what its annotation asks for

_NUMBER = (Real, Decimal, np.bool_)
LARGEST_EXACT_INTEGER = 2**53


@dataclass(slots=True)
class Column:
    """Numbers with NaN for missing or, when there are `levels`, codes into them with -1 for missing."""

    name: str
    values: Array
    levels: Sequence[Any] | None = None
    ordered: bool = False
    index: Any = None
    categorical: bool = False  # whether the user listed the levels, so that their sequence is worth keeping
    value_labels: Mapping[Any, str] = field(default_factory=dict)  # what a file calls its codes
    suspect: tuple[float, str] | None = None  # a value that looks like a code for missing, and the error for it

    def missing(self) -> Array | None:
        """Which rows have no value, or None if all have one."""
        if not self.values.size:
            return None
        if self.levels is not None:
            return self.values < 0 if self.values.min() < 0 else None
        if self.values.dtype.kind == "f" and np.isnan(self.values.min()):
            return np.isnan(self.values)
        return None

    def take(self, rows: Array | None) -> Column:
        if rows is None:
            return self
        return replace(self, values=self.values.take(rows), index=None)

    def texts(self) -> list[str]:
        """Each row's label, which is empty if it is missing."""
        return np.array([*(self.levels or ()), ""], object).take(self.values).tolist()

    def numeric(self) -> Column:
        """This column as numbers, or as positions from 1 on if it holds ordered labels."""
        if self.levels is None:
            if self.suspect and self.suspect[0] in self.values:
                raise InputError(self.suspect[1])
            return self
        if all(isinstance(level, _NUMBER) for level in self.levels):
            lookup = np.array(self.levels, dtype=float)
            steps = np.diff(lookup)
            if self.ordered and not ((steps > 0).all() or (steps < 0).all()):
                raise InputError(
                    f"The ordered categories of {self.name} are numbers out of order, as if sorted as text. "
                    "Pass the numbers themselves."
                )
            return Column(self.name, np.append(lookup, np.nan).take(self.values), index=self.index)
        if not self.ordered:
            raise self.not_numbers(self.levels)
        positions = np.append(np.arange(1.0, len(self.levels) + 1), np.nan)
        return Column(self.name, positions.take(self.values), index=self.index)

    def scale_labels(self) -> tuple[str, ...] | None:
        """The labels that `numeric` turns into positions, if it does."""
        if self.levels is None or not self.ordered or all(isinstance(level, _NUMBER) for level in self.levels):
            return None
        return tuple(map(str, self.levels))

    def not_numbers(self, levels: Sequence[Any]) -> InputError:
        texts = [code for code, level in enumerate(levels) if not isinstance(level, _NUMBER)]
        code = next((code for code in texts if not reads_as_number(levels[code])), texts[0])
        row = int(np.argmax(self.values == code))
        return InputError(
            f"{self.name} must hold numbers, but has {levels[code]!r} at position {row}. "
            "Correct it, mark it as missing, or make the column an ordered categorical."
        )


def reads_as_number(label: Any) -> bool:
    try:
        float(label)
    except TypeError, ValueError:
        return False
    return True


def as_column(values: Unchecked, name: str) -> Column:
    values = from_r(values)
    if isinstance(values, np.ndarray):
        return _from_array(values, name)
    if isinstance(values, Column):
        return replace(values, name=name)
    if isinstance(values, list | tuple | range):
        return _from_list(values, name)
    pd = sys.modules.get("pandas")
    if pd and isinstance(values, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        column = _from_pandas(values, name, pd)
        if isinstance(values, pd.Series):
            column.index = values.index
            if values.attrs:  # as `as_frame` left them
                column.value_labels = values.attrs.get("value_labels", {}).get(values.name, {})
                column.suspect = values.attrs.get("suspects", {}).get(values.name)
        return column
    if isinstance(values, str):
        raise InputError(f"{name} is the text {values!r}. If that names a column, pass data= too.")
    return _from_other_series(values, name)


def as_frame(columns: Mapping[str, Any], notes: Sequence[str]) -> pd.DataFrame:
    """Columns as a DataFrame. What pandas has no place for goes into its `attrs`, where `as_column` finds it."""
    import pandas as pd

    def cells(column: Column) -> Any:
        if column.levels is None:
            return column.values
        if column.categorical:
            return pd.Categorical.from_codes(column.values, column.levels, column.ordered)
        truths = column.levels and all(isinstance(level, bool) for level in column.levels)
        return pd.Series(column.levels, dtype="boolean" if truths else None).array.take(column.values, allow_fill=True)

    own = {name: column for name, column in columns.items() if isinstance(column, Column)}
    frame = pd.DataFrame({**columns, **{name: cells(column) for name, column in own.items()}})
    frame.attrs["notes"] = list(notes)
    frame.attrs["value_labels"] = {name: dict(c.value_labels) for name, c in own.items() if c.value_labels}
    frame.attrs["suspects"] = {name: column.suspect for name, column in own.items() if column.suspect}
    return frame


def narrowed(numbers: Array) -> Array:
    """As integers, if all are whole and none is missing."""
    whole = (np.abs(numbers) < LARGEST_EXACT_INTEGER).all() and (numbers == np.floor(numbers)).all()
    return numbers.astype(np.int64) if whole else numbers


def _from_list(values: Sequence[Any], name: str) -> Column:
    # bytes() and array() unbox a list several times faster than NumPy, and refuse what does not fit.
    if values and type(values[0]) is int:
        try:
            return Column(name, np.frombuffer(bytes(values), np.uint8))
        except TypeError, ValueError:
            pass
    if values and type(values[0]) is float:
        try:
            return Column(name, np.frombuffer(array("d", values)))
        except TypeError, OverflowError:
            pass
    if values and isinstance(values[0], _NUMBER):
        try:
            numbers = np.array(values)
        except ValueError:
            raise _not_flat(name) from None
        if numbers.dtype.kind in "biuf":
            return Column(name, numbers)
    return _from_labels(np.fromiter(values, object, len(values)), name)


def _from_array(values: Array, name: str) -> Column:
    if values.ndim == 2 and values.shape[1] == 1:
        values = np.ravel(values)
    if values.ndim != 1:
        raise _not_flat(name)
    if isinstance(values, np.ma.MaskedArray):
        return _from_list(values.tolist(), name)
    if values.dtype.kind == "f" and values.dtype.itemsize < 8:
        return Column(name, _as_written(values))
    if values.dtype.kind in "biuf":
        return Column(name, values)
    return _from_labels(values.astype(object, copy=False), name)


def _as_written(short: Array) -> Array:
    """Single-precision numbers as the decimals they stand for, so that their 0.3 is a threshold's 0.3."""
    with np.errstate(all="ignore"):
        values = short.astype(float)
        scale = 10 ** np.clip(np.finfo(short.dtype).precision - 1 - np.floor(np.log10(np.abs(values))), 0, 22)
        written = np.rint(values * scale) / scale
        return np.where(written.astype(short.dtype) == short, written, values)


def _from_pandas(values: Any, name: str, pd: Any) -> Column:
    dtype = values.dtype
    if isinstance(dtype, np.dtype) and dtype.kind in "biuf":
        return _from_array(values.to_numpy(), name)
    cells = getattr(values, "array", values)
    if isinstance(dtype, pd.CategoricalDtype):
        return Column(
            name, cells.codes, _numbers_if_all(dtype.categories.tolist()), bool(dtype.ordered), categorical=True
        )
    if dtype.kind in "biuf" and hasattr(dtype, "numpy_dtype"):
        if not cells.isna().any():
            return _from_array(cells.to_numpy(dtype.numpy_dtype), name)
        numbers = cells.to_numpy(dtype.numpy_dtype if dtype.kind == "f" else float, na_value=np.nan)
        if dtype.kind == "f" or not np.fmax.reduce(numbers) >= LARGEST_EXACT_INTEGER:
            return _from_array(numbers, name)
    if getattr(getattr(dtype, "pyarrow_dtype", None), "ordered", False):
        return _from_other_series(cells.__arrow_array__(), name)
    return _from_labels(values.to_numpy() if str(dtype) == "object" else cells, name)


def _numbers_if_all(levels: list[Any]) -> list[Any]:
    """R keeps a factor's levels as text, but those of ordered(score) are scores, not names for positions."""
    if not all(isinstance(level, str) and reads_as_number(level) for level in levels):
        return levels
    numbers = [int(value) if value.is_integer() else value for value in map(float, levels)]
    return numbers if len(set(numbers)) == len(levels) and np.isfinite(np.array(numbers, float)).all() else levels


def _from_labels(cells: Any, name: str) -> Column:
    try:
        column = Column(name, *_factorize(cells))
        # Long identifiers stay labels, since as floats they would merge.
        numbers = all(isinstance(label, _NUMBER) and not _is_long(label) for label in column.levels or ())
        return column.numeric() if numbers else column
    except TypeError:
        raise _not_flat(name) from None
    except OverflowError:
        raise InputError(f"{name} has a number beyond {MAX_MAGNITUDE:g}. Rescale it.") from None


def _is_long(number: Any) -> bool:
    return isinstance(number, int) and LARGEST_EXACT_INTEGER <= abs(number) < MAX_MAGNITUDE


def _factorize(cells: Any) -> tuple[Array, list[Any]]:
    if getattr(cells.dtype, "storage", None) == "pyarrow" and cells.dtype.kind in "OU":
        encoded = cells.__arrow_array__().dictionary_encode().combine_chunks()
        codes = encoded.indices.fill_null(-1) if encoded.null_count else encoded.indices
        return codes.to_numpy(), encoded.dictionary.to_pylist()
    import pandas as pd

    codes, labels = pd.factorize(cells)
    return codes, labels.tolist()


def _from_other_series(values: Any, name: str) -> Column:
    import narwhals as nw

    series = nw.from_native(values, series_only=True, pass_through=True)
    if not isinstance(series, nw.Series):
        raise InputError(f"{name} must be a list, an array or a Series, not {type(values).__name__}.")
    if series.dtype.is_numeric() and series.dtype != nw.Decimal:
        return _from_array(series.to_numpy(), name)
    column = _from_list(series.to_list(), name)
    if column.levels is not None and (levels := _ordered_levels(series)):
        return on_scale(column, levels)
    return column


def on_scale(column: Column, levels: list[Any]) -> Column:
    return Column(column.name, recode(column, levels), _numbers_if_all(levels), ordered=True)


def _ordered_levels(series: Any) -> list[Any]:
    """The scale of a Polars enum, or of an ordered Arrow dictionary."""
    native = series.to_native()
    if getattr(getattr(native, "type", None), "ordered", False):
        return native.combine_chunks().dictionary.to_pylist()
    return list(getattr(series.dtype, "categories", ()))


def _not_flat(name: str) -> InputError:
    return InputError(f"{name} must have one value per row, not a table or nested lists.")


def recode(column: Column, levels: Sequence[Any]) -> Array:
    """A labelled column's codes in terms of other levels; -1 where a label is missing or not among them."""
    position = {level: code for code, level in enumerate(levels)}
    return np.array([*(position.get(level, -1) for level in column.levels or ()), -1]).take(column.values)
