"""`rank_zones` in base R."""

from __future__ import annotations

from pybridge.cutpoints.counts import towards_cases
from pybridge.cutpoints.in_r import observed, rows
from pybridge.cutpoints.oracles.rule import rule_follows
from pybridge.cutpoints.ordering import in_order
from pybridge.cutpoints.programs import AREA, ORDERED_DECISIONS
from pybridge.cutpoints.rank_zones.result import RankZones
from pybridge.cutpoints.zones import Zones
from pybridge.inputs.sample import Sample
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.r.programs import COMPLETE_SAMPLE, beside


def _zones(fields: Fields, sample: Sample, options: Fields) -> Fields:
    """The zones that hold as many people as R counted."""
    order = towards_cases(fields["direction"])
    ends = (fields["counts"]["controls"] + fields["counts"]["cases"]).cumsum()[:2]
    stop, start = (sample.controls + sample.cases)[order].cumsum().searchsorted(ends, "right").tolist()
    return {"zones": Zones.of_scale(sample.scores, in_order(len(sample.scores), stop, start)[order])}


COUNTERPART = Counterpart(
    beside(__file__, "rank_zones.R", calls=(COMPLETE_SAMPLE, AREA, ORDERED_DECISIONS)),
    RankZones,
    rows,
    _zones,
    tolerance=observed,
    rule_follows=rule_follows,
    sources={"*": "base R"},
)
