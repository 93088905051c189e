"""What every adapter does: name the arguments as R does, run the program, and fill a result."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.columns import Array
from pybridge.limits import MAX_R_CELLS, MAX_R_ROWS
from pybridge.r import session
from pybridge.results.base import Result
from pybridge.results.table import Frame

# R's names that do not follow from ours by turning underscores into dots.
_R_NAMES = {
    "ui_se": "UI.Se",
    "ui_sp": "UI.Sp",
    "se_criterion": "Se.criterion",
    "sp_criterion": "Sp.criterion",
    "sesp": "SeSp",
    "lr": "LR",
}


def _nothing(fields: dict[str, Any], data: Any, options: dict[str, Any]) -> dict[str, Any]:
    return {}


@dataclass(frozen=True)
class Adapter:
    program: str
    packages: tuple[str, ...]
    result: type[Result]
    prepare: Callable[..., dict[str, Any]]  # from checked input and options to the program's arguments
    finish: Callable[[dict[str, Any], Any, dict[str, Any]], dict[str, Any]] = _nothing  # labels, no arithmetic

    def arguments(self, data: Any, options: dict[str, Any]) -> dict[str, Any]:
        prepared = self.prepare(data, **options)
        return {_R_NAMES.get(name, name.replace("_", ".")): v for name, v in prepared.items() if v is not None}

    def __call__(self, data: Any, **options: Any) -> Result:
        arguments = self.arguments(data, options)
        session.require(self.packages)
        return self.read(session.call(self.program, arguments), data, options)

    def read(self, reply: session.Reply, data: Any, options: dict[str, Any]) -> Result:
        """Fields that R did not return are NaN, and are listed in `not_returned`."""
        fields: dict[str, Any] = {}
        absent = []
        for name, kind in self.result.field_types.items():
            frame = getattr(self.result, name, None)
            if isinstance(frame, Frame):
                fields[name], missing = _table(name, frame, reply.values)
                absent += missing
            elif name in reply.values:
                fields[name] = _value(reply.values[name], kind)
            else:
                fields[name] = math.nan
                absent.append(name)
        labels = self.finish(fields, data, options)
        absent = [name for name in absent if name not in labels] + labels.pop("not_returned", [])
        fields |= {name: value for name, value in labels.items() if "." not in name}
        return self.result(**fields, notes=tuple(reply.remarks), not_returned=tuple(absent))


def _value(values: Any, kind: str) -> Any:
    items = values if isinstance(values, list) else values.tolist()
    if kind.startswith("tuple"):
        return tuple(items)
    if not items:
        return math.nan
    return int(items[0]) if kind == "int" and math.isfinite(items[0]) else items[0]


_WHOLE = {"controls", "cases", "n", "tp", "fp", "tn", "fn", "ui_n", "mci_n", "score", "df", "df1", "df2"}


def _table(name: str, frame: Frame, values: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    wanted = [*([frame.index] if frame.index and frame.rows is None else []), *frame.columns]
    found = {column: values[f"{name}.{column}"] for column in wanted if f"{name}.{column}" in values}
    length = len(next(iter(found.values()), frame.rows or ()))
    columns = {column: found.get(column, np.full(length, np.nan)) for column in wanted}
    for column in _WHOLE & found.keys():
        if np.isfinite(found[column]).all():
            columns[column] = found[column].astype(np.int64)
    return columns, [f"{name}.{column}" for column in wanted if column not in found] if found else [name]


def expand(freq: Array | None, *columns: Array) -> list[Array]:
    """A row per person, which is what R's functions take."""
    n = len(columns[0]) if freq is None else int(freq.sum())
    if n > MAX_R_ROWS:
        raise InputError(f"{n:,} rows are over the R engine's limit of {MAX_R_ROWS:,}. Use the native engine.")
    return [column if freq is None else column.repeat(freq, axis=0) for column in columns]


def check_matrix(function: str, cells: int) -> None:
    if cells > MAX_R_CELLS:
        raise InputError(
            f"R's {function} would build a matrix of {cells:,} cells for these data, over the limit of "
            f"{MAX_R_CELLS:,}. Use the native engine, or compare the engines on a sample of the rows."
        )
