"""Run both engines on the same call, and compare them field by field."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from pybridge import __version__
from pybridge.api.job import Job, implementation, prepare
from pybridge.errors import InputError, RError
from pybridge.parity.case import Case, flatten
from pybridge.parity.compare import EQUAL, KNOWN, MISMATCH, NOT_COMPARED, Row, compare, make_row
from pybridge.parity.differences import KNOWN_DIFFERENCES
from pybridge.parity.oracles.rule import rule_follows
from pybridge.r import session
from pybridge.results.base import Result
from pybridge.results.cutpoints import CountedResult
from pybridge.results.table import Frame, Table, from_rows
from pybridge.results.text import field_table


class CrossCheck(Result):
    title = "Comparison with R"
    main_table = "table"

    ok: bool
    differences: tuple[str, ...]
    versions: dict[str, str]
    table: Frame = Frame("field")
    _cases: dict[str, tuple[Case, list[Row]]]

    @property
    def conclusion(self) -> str:
        tally = Counter(self._table("table")["status"].tolist())
        verdict = (
            "R DISAGREES"
            if not self.ok
            else "R agrees, apart from its known faults"
            if self.differences
            else "R agrees"
        )
        return (
            f"{verdict}: {tally[EQUAL]} equal, {tally[KNOWN]} known differences, {tally[MISMATCH]} mismatches, "
            f"{tally[NOT_COMPARED]} not compared."
        )

    def _sections(self) -> Iterator[tuple[str, Table]]:
        yield "", self._table("table")
        yield "Versions", field_table(self.versions)

    def _footer(self) -> str:
        return "Of a long column, the row shows the value that agrees least."

    def export(self, folder: str | PathLike[str]) -> Path:
        """Write the data, our values and a plain R script that repeats the comparison. Returns the script."""
        from pybridge.parity.export import export

        return export(self._cases, self.versions, Path(folder))


def crosscheck(function: Callable[..., Any], *args: Any, **kwargs: Any) -> CrossCheck:
    """Call `function(*args, **kwargs)` with both engines, and compare every field.

    Each field is equal within its tolerance, a known difference, not compared, or a mismatch; `ok` means
    that none is a mismatch. A known difference is granted only if these data trigger it and our value
    equals an independent oracle's. For `analyze`, each step is compared on the same input.
    """
    if "engine" in kwargs:
        raise InputError("crosscheck runs both engines. Leave out engine=.")
    if hasattr(function, "steps"):
        check = check_jobs(function.steps(*args, **kwargs))
        unchecked = "R has no table by site, and no accuracy inside an interval, to compare ours with."
        return check._replace(notes=(*check.notes, unchecked))
    return check_jobs({"": prepare(function, *args, **kwargs)})


def check_jobs(jobs: dict[str, Job[Any]]) -> CrossCheck:
    packages = [name for job in jobs.values() for name in implementation("r", job.method).packages]
    versions = {"pybridge": __version__, **session.require(packages)}
    cases = {step: check_job(job) for step, job in jobs.items()}
    rows = [
        row | {"field": f"{step}: {row['field']}"} if step else row for step, (_, own) in cases.items() for row in own
    ]
    met = {name for row in rows for name in row["cause"].split(", ")}
    differences = [difference for difference in KNOWN_DIFFERENCES if difference.name in met]
    remarks = [text for case, _ in cases.values() for text in (*case.remarks, case.error) if text]
    return CrossCheck(
        ok=all(row["status"] != MISMATCH for row in rows),
        differences=tuple(difference.name for difference in differences),
        versions=versions,
        table=from_rows(rows),
        notes=(*(f"{d.name}. R: {d.in_r} pybridge: {d.here}" for d in differences), *dict.fromkeys(remarks)),
        engine="native and r",
        _cases=cases,
    )


def check_job(job: Job[Any]) -> tuple[Case, list[Row]]:
    native = job.on("native").run()
    try:
        in_r = job.on("r").run()
        case = Case(job, flatten(native), flatten(in_r), remarks=in_r.notes, not_returned=in_r.not_returned)
    except RError as error:
        case = Case(job, flatten(native), {}, error=str(error))
    frames = {name: getattr(type(native), name, None) for name in native.field_types}
    rows = compare(case, {name: frame.rows for name, frame in frames.items() if isinstance(frame, Frame)})
    if isinstance(native, CountedResult):
        follows = rule_follows(case, native._zones)
        status = NOT_COMPARED if follows is None else EQUAL if follows else MISMATCH
        rows.append(make_row("rule", "as its bounds say" if follows else "", *[math.nan] * 3, status, ""))
    return case, rows
