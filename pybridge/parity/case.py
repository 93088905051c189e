"""One call, with what each engine made of it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any

import numpy as np

from pybridge.core.job import Job
from pybridge.core.result import Result
from pybridge.core.table import Table
from pybridge.inputs.columns import Array

PEOPLE = ("n", "n_dropped", "n_cases")


def flatten(result: Result) -> dict[str, Array]:
    """Every computed value under a name such as "sem" or "values.ppv", as a one-dimensional array."""
    people = {name: getattr(result.about, name) for name in PEOPLE if result.n}
    values = {name: as_values(count) for name, count in people.items() if count is not None}
    for name, value in result.outputs().items():
        if isinstance(value, Table):
            columns = value.columns if getattr(type(result), name).rows else value.with_labels()
            values |= {f"{name}.{column}": cells for column, cells in columns.items()}
        elif value is not None and not isinstance(value, Result | dict):
            values[name] = as_values(value)
    absent = result.not_returned
    return {name: cells for name, cells in values.items() if name not in absent and name.split(".")[0] not in absent}


def as_values(value: Any) -> Array:
    cells = np.atleast_1d(np.array(value, dtype=object)).ravel()
    return cells if any(isinstance(cell, str) for cell in cells) else cells.astype(float)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


@dataclass
class Case:
    job: Job[Any]
    ours: dict[str, Array]
    r: dict[str, Array]  # empty if R failed
    error: str = ""
    remarks: tuple[str, ...] = ()
    not_returned: tuple[str, ...] = ()
    assumed: Mapping[str, Any] = field(default_factory=dict)  # options that make an oracle go wrong as R does
    _memo: dict[Any, Any] = field(default_factory=dict)

    @property
    def options(self) -> Mapping[str, Any]:
        """A number comes from the user's own argument, or a fault in reading it would pass for one of R."""
        given = self.job.call.arguments
        numbers = {
            k: float(given[k]) for k, x in self.job.options.items() if type(x) is float and _is_number(given.get(k))
        }
        return {**self.job.options, **numbers, **self.assumed}

    def assuming(self, options: Mapping[str, Any]) -> Case:
        return replace(self, assumed={**self.assumed, **options}, _memo={}) if options else self

    def once[T](self, oracle: Callable[[Case], T]) -> T:
        if oracle not in self._memo:
            self._memo[oracle] = oracle(self)
        return self._memo[oracle]
