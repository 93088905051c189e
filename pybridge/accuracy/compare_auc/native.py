"""DeLong's test of two AUCs from the same people."""

from __future__ import annotations

import math

from pybridge.accuracy.compare_auc.result import AucComparison
from pybridge.accuracy.delong import difference
from pybridge.accuracy.placements import paired_areas
from pybridge.inputs.risks import Paired


def compare_auc(
    data: Paired, *, direction: str | tuple[str, str], alpha: float, interval: str = "auto"
) -> AucComparison:
    given = [direction] * 2 if isinstance(direction, str) else direction
    areas, directions = paired_areas(data.is_case, (data.first, data.second), data.freq, given)
    found = difference(areas, alpha, interval)._asdict()
    notes = []
    if math.isnan(found["std_error"]):
        notes.append("The test needs at least two controls and two cases.")
    if directions[0] != directions[1]:
        notes.append('The markers point opposite ways, and each was taken in its own. direction="<" fixes one.')
    auc_a, auc_b = areas.auc.tolist()
    return AucComparison(
        auc_a=auc_a, auc_b=auc_b, **found, direction_a=directions[0], direction_b=directions[1], notes=tuple(notes)
    )
