"""Give each field of one call its status."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.parity.case import Case, as_values
from pybridge.parity.counterpart import counterpart_of
from pybridge.parity.known import KnownDifference
from pybridge.parity.tolerances import is_count, matches

EQUAL, KNOWN, NOT_COMPARED, MISMATCH = "equal", "known difference", "not compared", "mismatch"
Row = dict[str, Any]


def gaps(ours: Array, reference: Array) -> Array:
    """How far each value is from its reference. NaN equals NaN; a different length equals nothing."""
    if len(ours) != len(reference):
        return np.full(max(len(ours), 1), np.inf)
    if ours.dtype.kind in "OU" or reference.dtype.kind in "OU":
        return np.where(ours == reference, 0.0, np.inf)
    same = (ours == reference) | (np.isnan(ours) & np.isnan(reference))
    apart = np.subtract(ours, reference, out=np.zeros(len(ours)), where=~same)
    return np.nan_to_num(np.abs(apart), nan=np.inf, posinf=np.inf)


def allowance(case: Case, name: str, reference: Array) -> Array:
    numeric = reference.dtype.kind not in "OU" and 0 < len(reference) == len(case.ours[name])
    if not numeric or is_count(name):
        return np.zeros(1)
    size = np.abs(np.nan_to_num(reference, nan=0, posinf=0, neginf=0))
    return np.atleast_1d(counterpart_of(case.job).tolerance(case, name, size))


def _differs(case: Case, name: str, reference: Array) -> Array:
    return gaps(case.ours[name], reference) > allowance(case, name, reference)


def compare(case: Case, labels: dict[str, Any]) -> list[Row]:
    """A row per field. `labels` names the rows of the small tables, which get a row per cell."""
    with np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # the oracles meet the same degenerate data as R
        met = [d for d in counterpart_of(case.job).differences if _explains(d, case)]
        if case.error and not met:
            return [make_row("R's error", np.nan, case.error, np.nan, np.nan, MISMATCH, "")]
        return [row for name in case.ours for row in _field(case, name, met, labels.get(name.split(".")[0]))]


def _explains(difference: KnownDifference, case: Case) -> bool:
    if case.error and not (difference.failure and re.search(difference.failure, case.error)):
        return False
    return bool(difference.applies(case))


def _field(case: Case, name: str, met: list[KnownDifference], labels: Any) -> Iterator[Row]:
    ours, r = case.ours[name], case.r.get(name)
    causes = [d.name for d in met if case.error or matches(name, d.fields)]
    in_r = counterpart_of(case.job)
    right = case.once(in_r.oracle).get(name) if in_r.oracle and causes and (r is not None or case.error) else None
    if name in in_r.incomparable or (r is None and right is None):
        yield make_row(name, _cell(ours, 0), _cell(r, 0), np.nan, np.nan, NOT_COMPARED, "")
        return
    r_values = np.zeros(0) if r is None else r
    apart, allowed = np.broadcast_arrays(gaps(ours, r_values), allowance(case, name, r_values))
    differs = apart > allowed
    wrong = differs if right is None else _differs(case, name, as_values(right))
    if wrong.shape != differs.shape:  # an empty field, of which only one side has rows
        wrong, differs, apart, allowed = (np.array([x.max(initial=0)]) for x in (wrong, differs, apart, allowed))
    severity = 2 * wrong + differs
    if not len(severity):
        yield make_row(name, np.nan, np.nan, 0.0, 0.0, EQUAL, "")
        return
    worst = int(np.lexsort((apart, severity))[-1])
    for i in range(len(ours)) if labels is not None and len(labels) == len(severity) else [worst]:
        where = f"[{labels[i]}]" if labels is not None else f"[{i + 1} of {len(ours)}]" if len(ours) > 1 else ""
        status = MISMATCH if wrong[i] else KNOWN if differs[i] else EQUAL
        if name + where in case.not_returned:
            yield make_row(name + where, _cell(ours, i), np.nan, np.nan, np.nan, NOT_COMPARED, "")
            continue
        cause = ", ".join(causes) if status == KNOWN else ""
        yield make_row(name + where, _cell(ours, i), _cell(r, i), float(apart[i]), float(allowed[i]), status, cause)


def _cell(values: Array | None, position: int) -> Any:
    return np.nan if values is None or position >= len(values) else values[position : position + 1].tolist()[0]


def make_row(*cells: Any) -> Row:
    return dict(zip(("field", "native", "r", "difference", "tolerance", "status", "cause"), cells, strict=True))
