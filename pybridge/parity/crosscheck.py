"""Run both engines on the same call, and compare them field by field."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pybridge.core.job import Job, traced
from pybridge.core.progress import working
from pybridge.core.result import Result
from pybridge.core.table import Frame, from_rows
from pybridge.errors import InputError, RError
from pybridge.parity.case import Case, flatten
from pybridge.parity.chain import Chain
from pybridge.parity.compare import EQUAL, FAILED, MISMATCH, Row, compare
from pybridge.parity.counterpart import counterpart_of
from pybridge.parity.result import CrossCheck
from pybridge.r import session
from pybridge.version import __version__


@working("crosscheck")
def crosscheck(function: Callable[..., Result], /, *args: object, **kwargs: object) -> CrossCheck:
    """Call a function with both engines, and compare every field.

    Each field is equal within its tolerance, a known difference, not compared, or a mismatch. A known difference is
    granted only if these data trigger it and our value equals an independent oracle's.

    Parameters
    ----------
    function
        One of pybridge's statistics. `Rule.evaluate` is one too.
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
    names = [job.name for job in jobs]
    steps = [name if names.count(name) == 1 else f"{name} {names[: i + 1].count(name)}" for i, name in enumerate(names)]
    return check_jobs(dict(zip(steps, jobs, strict=True)))


def check_jobs(jobs: dict[str, Job[Any]]) -> CrossCheck:
    versions = session.require(name for job in jobs.values() for name in counterpart_of(job).program.needs())
    cases: dict[str, tuple[Case, list[Row]]] = {}
    for step, job in jobs.items():
        if isinstance(job.call.in_r, Chain):
            job = replace(job, options={**job.options, "steps": list(cases.values())})
        cases[step] = check_job(job)
    rows = [
        row._replace(field=f"{step}: {row.field}") if step else row for step, (_, own) in cases.items() for row in own
    ]
    met, statuses = {name for row in rows for name in row.cause.split(", ")}, {row.status for row in rows}
    differences = {d.name: d for job in jobs.values() for d in counterpart_of(job).differences if d.name in met}
    errors = [case.error for case, _ in cases.values() if case.error]
    remarks = [text for case, _ in cases.values() for text in case.remarks]
    return CrossCheck(
        verdict="mismatch"
        if MISMATCH in statuses
        else "R failed"
        if errors
        else "known differences"
        if differences
        else "agrees",
        ok=not statuses & {MISMATCH, FAILED},
        differences=tuple(differences),
        versions={"pybridge": __version__, **versions},
        table=from_rows([row._asdict() for row in rows]),
        notes=(
            *(f"{d.name}. R: {d.in_r} pybridge: {d.here}" for d in differences.values()),
            *dict.fromkeys(errors + remarks),
        ),
        engine="native and r",
        cases=cases,
    )


def check_job(job: Job[Any]) -> tuple[Case, list[Row]]:
    native, counterpart = job.run(), counterpart_of(job)
    try:
        case = counterpart.case(job, native)
    except RError as error:
        case = Case(job, flatten(native), {}, error=str(error))
    frames = {name: getattr(type(native), name, None) for name in native.output_names()}
    rows = compare(case, {name: frame.rows for name, frame in frames.items() if isinstance(frame, Frame)})
    if rule_follows := counterpart.rule_follows:
        follows = rule_follows(case, native)
        rows.append(
            Row("rule", EQUAL if follows else MISMATCH, "as counted" if follows else "", source="pybridge's oracle")
        )
    return case, rows
