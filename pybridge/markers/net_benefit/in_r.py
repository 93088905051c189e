"""Net benefit in base R, person by person."""

from __future__ import annotations

from typing import Any

from pybridge.accuracy.in_r import IS_POSITIVE, label, with_several
from pybridge.core.job import Job
from pybridge.inputs.risks import Risks
from pybridge.markers.net_benefit.result import NetBenefit
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.r.programs import COMPLETE_SAMPLE, beside


def _arguments(job: Job[Any]) -> Fields:
    arguments = with_several(job, "risks", "model", "freq")
    if "test_positive" in arguments:
        arguments["test_positive"] = label(arguments["test_positive"])
    return arguments | {"models": list(job.data.models)}


def _named(fields: Fields, data: Risks, _: Any) -> Fields:
    names = {f"model{number}": name for number, name in enumerate(data.models, 1)}
    return {"table": {names.get(column, column): values for column, values in fields["table"].items()}}


COUNTERPART = Counterpart(
    beside(__file__, "net_benefit.R", calls=(COMPLETE_SAMPLE, IS_POSITIVE)),
    NetBenefit,
    _arguments,
    _named,
    sources={"*": "base R"},
)
