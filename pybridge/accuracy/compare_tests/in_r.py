"""The paired comparison in base R."""

from __future__ import annotations

from typing import Any

from pybridge.accuracy.compare_tests.result import PairedTests
from pybridge.accuracy.in_r import IS_POSITIVE, label
from pybridge.core.job import Job
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.given import given
from pybridge.r.programs import COMPLETE_SAMPLE, SHARES, beside


def _arguments(job: Job[Any]) -> Fields:
    arguments = given(job, "ref", "a", "b", "freq")
    for name in filter(arguments.__contains__, ("threshold", "direction", "test_positive")):
        if isinstance(arguments[name], list | tuple):
            arguments[name], arguments[f"{name}_b"] = map(label, arguments[name])
        else:
            arguments[name] = label(arguments[name])
    return arguments


COUNTERPART = Counterpart(
    beside(__file__, "compare_tests.R", calls=(COMPLETE_SAMPLE, IS_POSITIVE, SHARES)),
    PairedTests,
    _arguments,
    lambda fields, people, options: {"positive_if": people.meanings},
    sources={"*": "base R"},
)
