"""`epiR::epi.tests`, with the intervals for small cells in base R."""

from __future__ import annotations

from typing import Any

from pybridge.accuracy.diagnostic_accuracy.result import DiagnosticAccuracy
from pybridge.accuracy.in_r import IS_POSITIVE, label
from pybridge.core.job import Job
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.given import given
from pybridge.r.programs import COMPLETE_SAMPLE, POST_TEST, RATIOS, beside


def _arguments(job: Job[Any]) -> Fields:
    arguments = given(job, "ref", "test", "freq")
    return arguments | {name: label(arguments[name]) for name in ("test_positive",) if name in arguments}


COUNTERPART = Counterpart(
    beside(__file__, "diagnostic_accuracy.R", "epiR", calls=(COMPLETE_SAMPLE, IS_POSITIVE, RATIOS, POST_TEST)),
    DiagnosticAccuracy,
    _arguments,
    lambda fields, people, options: {"positive_if": people.meanings[0]},
    sources={"table.*": "epiR; base R for small cells and another prevalence", "*": "base R"},
)
