"""The bands in base R."""

from __future__ import annotations

from pybridge.accuracy.interval_lr.result import IntervalLikelihoodRatios
from pybridge.parity.counterpart import Counterpart
from pybridge.parity.given import given
from pybridge.r.programs import COMPLETE_SAMPLE, POST_TEST, RATIOS, beside

COUNTERPART = Counterpart(
    beside(__file__, "interval_lr.R", calls=(COMPLETE_SAMPLE, RATIOS, POST_TEST)),
    IntervalLikelihoodRatios,
    lambda job: given(job, "ref", "test", "freq"),
    sources={"*": "base R"},
)
