"""pROC's curves and paired tests, with the joint test in base R."""

from __future__ import annotations

from pybridge.accuracy.compare_rocs.result import RocComparison
from pybridge.accuracy.in_r import AREA_DIFFERENCE, CORRECTED, ROC_CURVE, of_areas, with_several
from pybridge.accuracy.pictures import roc_points
from pybridge.parity.counterpart import Counterpart
from pybridge.r.programs import COMPLETE_SAMPLE, beside

COUNTERPART = Counterpart(
    beside(__file__, "compare_rocs.R", calls=(COMPLETE_SAMPLE, ROC_CURVE, AREA_DIFFERENCE)),
    RocComparison,
    lambda job: with_several(job, "markers", "marker", "by", "freq"),
    lambda fields, people, options: {
        "_points": tuple(map(roc_points, people.tallies(), fields["table"]["direction"], strict=True))
    },
    tolerance=of_areas,
    sources={
        **dict.fromkeys(("table.estimate", "table.std_error", "pairs.difference", "pairs.z"), "pROC"),
        **dict.fromkeys(("*.ci_*", "pairs.p_value"), CORRECTED),
        "*": "base R",
    },
)
