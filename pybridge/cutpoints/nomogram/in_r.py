"""`nomogram` in R."""

from __future__ import annotations

from pybridge.cutpoints.in_r import program
from pybridge.cutpoints.nomogram.result import Nomogram
from pybridge.parity.counterpart import Counterpart, Fields


def _arguments(_: None, *, prob_pre_test: float, given: str, pair: tuple[float, ...]) -> Fields:
    return {"prob_pre_test": prob_pre_test, given: pair}


COUNTERPART = Counterpart(program(__file__, "nomogram.R"), Nomogram, _arguments)
