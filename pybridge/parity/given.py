"""A call's arguments as the user gave them, for R."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from pybridge.core.job import Job
from pybridge.errors import InputError
from pybridge.inputs.sample import Sample
from pybridge.limits import MAX_R_CELLS, MAX_R_ROWS
from pybridge.r.columns import fetched, r_column, text


def given(job: Job[Any], *columns: str, instead: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The arguments that the user set, with those named here as R's columns. Only an option's word is spelt out."""
    arguments = {name: x for name, x in (instead or job.call.arguments).items() if x is not None and name != "engine"}
    if isinstance(arguments.get("data"), Sample) and job.call.within:  # a step starts from its workflow's columns
        outer = job.call.within.arguments
        arguments |= {role: outer[role] for role in (*columns, "positive", "data") if outer.get(role) is not None}
    named = [arguments[role] for role in columns if isinstance(arguments.get(role), str | int)]
    if job.data is not None and (n := job.data.about.n + job.data.about.n_dropped) > MAX_R_ROWS:
        raise InputError(f"{n:,} rows are over the R engine's limit of {MAX_R_ROWS:,}. Use the native engine.")
    data = arguments.pop("data", None)
    data = fetched(data, named) if named else None
    words = {name: x for name, x in job.options.items() if isinstance(x, str) and isinstance(arguments.get(name), str)}
    if "positive" in arguments and not isinstance(arguments["positive"], int | float | np.number | np.bool_):
        words["positive"] = text(arguments["positive"])
    return arguments | words | {role: r_column(data, arguments[role], role) for role in columns if role in arguments}


def check_matrix(function: str, cells: int) -> None:
    if cells > MAX_R_CELLS:
        raise InputError(
            f"R's {function} would build a matrix of {cells:,} cells for these data, over the limit of "
            f"{MAX_R_CELLS:,}. Use the native engine, or compare the engines on a sample of the rows."
        )
