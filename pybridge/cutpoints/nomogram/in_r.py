"""`nomogram` in R."""

from __future__ import annotations

from pybridge.cutpoints.in_r import SOURCES
from pybridge.cutpoints.nomogram.result import Nomogram
from pybridge.parity.counterpart import Counterpart
from pybridge.parity.given import given
from pybridge.r.programs import beside

COUNTERPART = Counterpart(beside(__file__, "nomogram.R", "UncertainInterval"), Nomogram, given, sources=SOURCES)
