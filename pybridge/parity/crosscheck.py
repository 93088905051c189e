"""Run both engines on the same call, and compare them field by field."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from pybridge.core.job import Job, traced
from pybridge.core.result import Result
from pybridge.core.table import Frame, Table, from_rows
from pybridge.core.text import field_table
from pybridge.errors import InputError, RError
from pybridge.parity.case import Case, flatten
from pybridge.parity.compare import EQUAL, KNOWN, MISMATCH, NOT_COMPARED, Row, compare, make_row
from pybridge.parity.counterpart import counterpart_of
from pybridge.r import session
from pybridge.version import __version__


class CrossCheck(Result):
    """Both engines' results for one call, side by side.

    Attributes
    ----------
    ok
        Whether no field is a mismatch.
    differences
        The names of the known differences that these data meet.
    versions
        Of pybridge, R and the R packages.
    table
        A row per field: both values, their difference, the tolerance, the status and its cause.
    """

    title = "Comparison with R"
    main_table = "table"

    ok: bool
    differences: tuple[str, ...]
    versions: dict[str, str]
    table: Frame = Frame("field")
    _cases: dict[str, tuple[Case, list[Row]]]

    @property
    def conclusion(self) -> str:
        tally = Counter(self.stored("table")["status"].tolist())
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

    @property
    def methods_text(self) -> str:
        return "The analysis was repeated in R, and each value was compared within a stated tolerance."

    def sections(self) -> Iterator[tuple[str, Table]]:
        yield "", self.stored("table")
        yield "Versions", field_table(self.versions)

    @property
    def footer(self) -> str:
        return "Of a long column, the row shows the value that agrees least."

    def export(self, folder: str | PathLike[str]) -> Path:
        """Write the data, our values and a plain R script that repeats the comparison. Returns the script."""
        from pybridge.parity.export import export

        return export(self._cases, self.versions, Path(folder))


def crosscheck(function: Callable[..., Result], /, *args: object, **kwargs: object) -> CrossCheck:
    """Call a function with both engines, and compare every field.

    Each field is equal within its tolerance, a known difference, not compared, or a mismatch. A known difference is
    granted only if these data trigger it and our value equals an independent oracle's.

    Parameters
    ----------
    function
        One of pybridge's statistics. For `analyze`, each step is compared on the same input.
    *args, **kwargs
        Its arguments.

    Returns
    -------
    CrossCheck
        `ok`, and a row per field in `table`.

    References
    ----------
    The tolerances and the known differences: docs/parity.md and docs/differences.md.

    Examples
    --------
    >>> from pybridge import cohen_kappa
    >>> crosscheck(cohen_kappa, table=[[8, 1], [1, 31]]).ok  # doctest: +SKIP
    True
    """
    if "engine" in kwargs:
        raise InputError("crosscheck runs both engines. Leave out engine=.")
    jobs = traced(function, *args, **kwargs)[1]
    if len(jobs) == 1:
        return check_jobs({"": jobs[0]})
    return check_jobs({f"{job.name} {number}": job for number, job in enumerate(jobs, 1)})


def check_jobs(jobs: dict[str, Job[Any]]) -> CrossCheck:
    packages = [name for job in jobs.values() for name in counterpart_of(job).program.needs()]
    versions = {"pybridge": __version__, **session.require(packages)}
    cases = {step: check_job(job) for step, job in jobs.items()}
    rows = [
        row | {"field": f"{step}: {row['field']}"} if step else row for step, (_, own) in cases.items() for row in own
    ]
    met = {name for row in rows for name in row["cause"].split(", ")}
    differences = {
        d.name: d for job in jobs.values() for d in counterpart_of(job).differences if d.name in met
    }.values()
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
    native = job.run()
    try:
        in_r = job.run("r")
        case = Case(job, flatten(native), flatten(in_r), remarks=in_r.notes, not_returned=in_r.not_returned)
    except RError as error:
        case = Case(job, flatten(native), {}, error=str(error))
    frames = {name: getattr(type(native), name, None) for name in native.output_names()}
    rows = compare(case, {name: frame.rows for name, frame in frames.items() if isinstance(frame, Frame)})
    if rule_follows := counterpart_of(job).rule_follows:
        follows = rule_follows(case, native)
        status = NOT_COMPARED if follows is None else EQUAL if follows else MISMATCH
        rows.append(make_row("rule", "as its bounds say" if follows else "", *[math.nan] * 3, status, ""))
    return case, rows
