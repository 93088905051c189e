"""pROC's curves and paired tests, with the joint test in base R."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from pybridge.accuracy.compare_rocs.result import RocComparison
from pybridge.accuracy.in_r import AREA_DIFFERENCE, CORRECTED, ROC_CURVE, of_areas
from pybridge.accuracy.pictures import roc_points
from pybridge.core.job import Job
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.given import given
from pybridge.r.columns import RFrame
from pybridge.r.programs import COMPLETE_SAMPLE, beside


def _arguments(job: Job[Any]) -> Fields:
    """The markers as a data frame, fetched with the other columns. Only their names are the native engine's."""
    arguments = dict(job.call.arguments)
    markers = arguments.pop("markers")
    if hasattr(markers, "keys") and not hasattr(markers, "name"):
        columns = [markers[name] for name in markers]
    elif isinstance(markers, np.ndarray):
        columns = list(markers.reshape(len(markers), -1).T)
    else:
        listed = isinstance(markers, list | tuple) and (arguments["data"] is not None or not np.isscalar(markers[0]))
        columns = list(markers) if listed else [markers]
    roles = {f"marker {number + 1}": column for number, column in enumerate(columns)}
    raw = given(replace(job, call=job.call._replace(arguments=arguments | roles)), "ref", "by", "freq", *roles)
    frame = RFrame(tuple(raw.pop(role)._replace(name=job.data.about.columns[role]) for role in roles))
    return {"ref": raw["ref"], "markers": frame, **raw}


COUNTERPART = Counterpart(
    beside(__file__, "compare_rocs.R", calls=(COMPLETE_SAMPLE, ROC_CURVE, AREA_DIFFERENCE)),
    RocComparison,
    _arguments,
    lambda fields, people, options: {"_points": tuple(map(roc_points, people.tallies(), fields["table"]["direction"]))},
    tolerance=of_areas,
    sources={
        **dict.fromkeys(("table.estimate", "table.std_error", "pairs.difference", "pairs.z"), "pROC"),
        **dict.fromkeys(("*.ci_*", "pairs.p_value"), CORRECTED),
        "*": "base R",
    },
)
