"""The crossings as a result."""

from __future__ import annotations

import math

from pybridge.cutpoints.crossing import NO_CROSSING, crossing_points
from pybridge.cutpoints.get_intersection.result import Intersection
from pybridge.inputs.tally import ScoreCounts


def get_intersection(counts: ScoreCounts, *, model: str, bw: float | str, adjust: float | None) -> Intersection:
    points = crossing_points(counts, model, bw, adjust)
    return Intersection(
        point=points[-1] if points else math.nan,
        points=tuple(points),
        model=model,
        notes=() if points else (NO_CROSSING,),
    )
