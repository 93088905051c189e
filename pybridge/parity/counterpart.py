"""A method in R: how its program is called and read, and where it may differ from ours."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from pybridge.core.job import Job
from pybridge.core.result import Result
from pybridge.core.table import Frame
from pybridge.errors import InputError
from pybridge.inputs.about import About
from pybridge.parity.case import PEOPLE, Case, flatten
from pybridge.parity.known import KnownDifference
from pybridge.parity.tolerances import Tolerance, closed_form
from pybridge.r import session
from pybridge.r.programs import Program

# R's names that do not follow from ours by turning underscores into dots.
_R_NAMES = {
    "ui_se": "UI.Se",
    "ui_sp": "UI.Sp",
    "se_criterion": "Se.criterion",
    "sp_criterion": "Sp.criterion",
    "sesp": "SeSp",
    "lr": "LR",
}


type Fields = dict[str, Any]


@dataclass(frozen=True)
class Counterpart:
    program: Program
    result: type[Result]
    prepare: Callable[[Job[Any]], Fields]  # the program's arguments, from `given`
    finish: Callable[[Fields, Any, Any], Fields] | None = None  # labels, no arithmetic
    differences: tuple[KnownDifference, ...] = ()
    oracle: Callable[[Case], Fields] | None = None  # the right values, for the fields that a difference covers
    tolerance: Tolerance = closed_form
    unchecked: Mapping[str, str] = field(default_factory=dict)  # patterns of fields that R cannot repeat, and why
    rule_follows: Callable[[Case, Any], bool] | None = None  # R has no rule, so ours must follow from the fields
    sources: Mapping[str, str] = field(default_factory=dict)  # what computes a field in R; the first pattern counts

    omitted: Mapping[str, str] = field(default_factory=dict)  # fields that R returns only for some calls, and why

    def arguments(self, job: Job[Any]) -> Fields:
        return {r_name(name): value for name, value in self.prepare(job).items() if value is not None}

    def __call__(self, job: Job[Any]) -> Result:
        arguments = self.arguments(job)
        session.require(self.program.needs())
        return self.read(session.call(self.program, arguments), job)

    def case(self, job: Job[Any], native: Result) -> Case:
        """Our result beside R's."""
        in_r = job.run("r")
        remarks = tuple(note for note in in_r.notes if note not in native.notes)
        return Case(job, flatten(native), flatten(in_r), remarks=remarks, not_returned=in_r.not_returned)

    def read(self, reply: session.Reply, job: Job[Any]) -> Result:
        """Fields that R did not return are NaN, and are listed in `not_returned`."""
        fields: Fields = {}
        absent, types = [], _types(self.result)
        for name in self.result.output_names():
            frame = getattr(self.result, name, None)
            if isinstance(frame, Frame):
                fields[name], missing = _table(name, frame, reply.values)
                absent += missing
            elif name in reply.values:
                fields[name] = _value(reply.values[name], types[name])
            else:
                fields[name] = math.nan
                absent.append(name)
        labels = self.finish(fields, job.data, job.options) if self.finish else {}
        absent = [name for name in absent if name not in labels] + labels.pop("not_returned", [])
        fields |= {name: value for name, value in labels.items() if "." not in name}
        people = {name: int(reply.values[name][0]) for name in PEOPLE if name in reply.values}
        about = replace(About() if job.data is None else job.data.about, **people)
        absent += [
            name for name in PEOPLE if name not in people and job.data is not None and getattr(about, name) is not None
        ]
        return self.result(**fields, about=about, notes=tuple(reply.remarks), not_returned=tuple(absent))


def r_name(name: str) -> str:
    return _R_NAMES.get(name, name.replace("_", "."))


def counterpart_of(job: Job[Any]) -> Counterpart:
    if not isinstance(job.call.in_r, Counterpart):
        raise InputError(f"R has no counterpart of {job.name}.")
    return job.call.in_r


_types: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def _value(values: Any, kind: Any) -> Any:
    items = values if isinstance(values, list) else values.tolist()
    if any(get_origin(option) is tuple for option in (kind, *get_args(kind))):
        return tuple(items)
    if not items:
        return math.nan
    return int(items[0]) if kind is int and math.isfinite(items[0]) else items[0]


_WHOLE = {"controls", "cases", "n", "tp", "fp", "tn", "fn", "ui_n", "mci_n", "score", "df", "df1", "df2"}


def _table(name: str, frame: Frame, values: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    returned = [key.removeprefix(f"{name}.") for key in values if key.startswith(f"{name}.")]
    wanted = list(
        dict.fromkeys([*([frame.index] if frame.index and frame.rows is None else []), *(frame.columns or returned)])
    )
    found = {column: values[f"{name}.{column}"] for column in wanted if f"{name}.{column}" in values}
    length = len(next(iter(found.values()), frame.rows or ()))
    columns = {column: found.get(column, np.full(length, np.nan)) for column in wanted}
    for column in _WHOLE & found.keys():
        if np.isfinite(found[column]).all() and (found[column] % 1 == 0).all():
            columns[column] = found[column].astype(np.int64)
    return columns, [f"{name}.{column}" for column in wanted if column not in found] if found else [name]
