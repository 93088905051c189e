"""Give each field of one call its status."""

from __future__ import annotations

import math
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.parity.case import Case, as_values
from pybridge.parity.counterpart import Fields, counterpart_of
from pybridge.parity.known import KnownDifference
from pybridge.parity.tolerances import first_match, is_count, matches

EQUAL, KNOWN, NOT_COMPARED, MISMATCH, FAILED = "equal", "known difference", "not compared", "mismatch", "R failed"


class Row(NamedTuple):
    field: str
    status: str
    native: Any = math.nan
    r: Any = math.nan
    difference: float = math.nan
    tolerance: float = math.nan
    cause: str = ""
    source: str = ""


def gaps(ours: Array, reference: Array) -> Array:
    """How far each value is from its reference. NaN equals NaN; a different length equals nothing."""
    if len(ours) != len(reference):
        return np.full(max(len(ours), 1), np.inf)
    if ours.dtype.kind in "OUb" or reference.dtype.kind in "OUb":
        return np.where(ours == reference, 0.0, np.inf)
    same = (ours == reference) | (np.isnan(ours) & np.isnan(reference))
    apart = np.subtract(ours, reference, out=np.zeros(len(ours)), where=~same)
    return np.nan_to_num(np.abs(apart), nan=np.inf, posinf=np.inf)


def allowance(case: Case, name: str, reference: Array, values: Array | None = None) -> Array:
    """For comparing `values`, by default ours, with the reference."""
    numeric = reference.dtype.kind not in "OUb" and 0 < len(reference) == len(
        case.ours[name] if values is None else values
    )
    if not numeric or (is_count(name) and not (reference % 1 > 0).any()):  # a user's column may be named like a count
        return np.zeros(1)
    size = np.abs(np.nan_to_num(reference, nan=0, posinf=0, neginf=0))
    return np.atleast_1d(counterpart_of(case.job).tolerance(case, name, size))


def _differs(case: Case, name: str, values: Array, reference: Any) -> Array:
    reference = as_values(reference)
    return gaps(values, reference) > allowance(case, name, reference, values)


def compare(case: Case, labels: Mapping[str, Any]) -> list[Row]:
    """A row per field. `labels` names the rows of the small tables, which get a row per cell."""
    in_r = counterpart_of(case.job)
    with np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # the oracles meet the same degenerate data as R
        met, as_in_r = _met(case)
        if case.error and not any(d.failure and re.search(d.failure, case.error) for d in met):
            return [Row("R's error", FAILED, r=case.error)]
        if case.error:
            met = [d for d in met if d.failure and re.search(d.failure, case.error)]
        predicted = cache(lambda: _predicted(as_in_r, met))
        lost = [name for name, cells in case.r.items() if name not in case.ours and (cells == cells).any()]
        return [Row(name, MISMATCH, r=_cell(case.r[name], 0), cause="pybridge has no such value") for name in lost] + [
            row._replace(
                source=""
                if row.status == NOT_COMPARED
                else "pybridge's oracle"
                if case.error
                else first_match(name, in_r.sources)
            )
            for name in case.ours
            for row in _field(case, name, met, predicted, labels.get(name.split(".")[0]))
        ]


def _met(case: Case) -> tuple[list[KnownDifference], Case]:
    """The differences that the data trigger, and the case as R takes it. One fault can lead R into the next."""
    met, as_in_r = [], case
    for difference in counterpart_of(case.job).differences:
        if (not case.error or difference.failure or difference.assumes) and difference.applies(as_in_r):
            met.append(difference)
            as_in_r = as_in_r.assuming(difference.assumes(as_in_r) if difference.assumes else {})
    return met, as_in_r


def _predicted(as_in_r: Case, met: list[KnownDifference]) -> dict[str, Any]:
    oracle = counterpart_of(as_in_r.job).oracle
    values = dict(as_in_r.once(oracle)) if oracle else {}
    for difference in met:
        values |= difference.predicts(as_in_r) if difference.predicts else {}
    return values


def _field(
    case: Case, name: str, met: list[KnownDifference], predicted: Callable[[], Fields], labels: Any
) -> Iterator[Row]:
    ours, r, in_r = case.ours[name], case.r.get(name), counterpart_of(case.job)
    causes = [d.name for d in met if case.error or matches(name, d.fields)]
    oracle = case.once(in_r.oracle) if in_r.oracle and causes and (r is not None or case.error) else {}
    right = oracle.get(name)
    if right is None and name in oracle:
        yield Row(name, NOT_COMPARED, _cell(ours, 0), cause="R is wrong, and there is no oracle")
        return
    if (reason := first_match(name, in_r.unchecked)) or (r is None and right is None):
        reason = reason or ("R failed" if case.error else first_match(name, in_r.omitted))
        expected = reason or not len(ours) or {name, name.partition(".")[0]} & set(case.not_returned)
        yield Row(name, NOT_COMPARED if expected else MISMATCH, _cell(ours, 0), cause=reason or "R has no such value")
        return
    r_values = np.zeros(0) if r is None else r
    apart, allowed = np.broadcast_arrays(gaps(ours, r_values), allowance(case, name, r_values))
    differs = apart > allowed
    wrong = differs if right is None else _differs(case, name, ours, right)
    unforeseen = differs
    if right is not None and r is not None and differs.any():
        unforeseen = _differs(case, name, r, predicted().get(name, right))
    if not wrong.shape == differs.shape == unforeseen.shape:  # the sides have different numbers of rows
        wrong, differs, unforeseen, apart, allowed = (
            np.array([x.max(initial=0)]) for x in (wrong, differs, unforeseen, apart, allowed)
        )
    wrong = wrong | (differs & unforeseen & (r is not None))
    severity = 2 * wrong + differs
    if not len(severity):
        yield Row(name, EQUAL, difference=0.0, tolerance=0.0)
        return
    worst = int(np.lexsort((apart, severity))[-1])
    for i in range(len(ours)) if labels is not None and len(labels) == len(severity) else [worst]:
        where = f"[{labels[i]}]" if labels is not None else f"[{i + 1} of {len(ours)}]" if len(ours) > 1 else ""
        status = MISMATCH if wrong[i] else KNOWN if differs[i] else EQUAL
        if name + where in case.not_returned:
            yield Row(name + where, NOT_COMPARED, _cell(ours, i), cause="R has no such value")
        else:
            yield Row(
                name + where,
                status,
                _cell(ours, i),
                _cell(r, i),
                float(apart[i]),
                float(allowed[i]),
                ", ".join(causes) if status == KNOWN else "",
            )


def _cell(values: Array | None, position: int) -> Any:
    return np.nan if values is None or position >= len(values) else values[position : position + 1].tolist()[0]
