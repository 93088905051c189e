"""`two_cutoffs` in base R."""

from __future__ import annotations

from pybridge.cutpoints.in_r import THREE_WAY, observed, rows
from pybridge.cutpoints.oracles.rule import rule_follows
from pybridge.cutpoints.programs import AREA
from pybridge.cutpoints.two_cutoffs.result import TwoCutoffs
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.sample import Sample
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.r.programs import COMPLETE_SAMPLE, beside


def _zones(fields: Fields, sample: Sample, options: Fields) -> Fields:
    anyone_uncertain = bool(fields["cost"]["share_uncertain"][0])
    return {"zones": Zones.interval(fields["lower"], fields["upper"], fields["direction"], anyone_uncertain)}


COUNTERPART = Counterpart(
    beside(__file__, "two_cutoffs.R", calls=(COMPLETE_SAMPLE, AREA, THREE_WAY)),
    TwoCutoffs,
    rows,
    _zones,
    tolerance=observed,
    rule_follows=rule_follows,
    sources={"*": "base R"},
)
