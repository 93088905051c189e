"""Each area, the joint test, and the pairs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from pybridge.accuracy.compare_rocs.result import RocComparison
from pybridge.accuracy.delong import difference, equality
from pybridge.accuracy.pictures import roc_points
from pybridge.accuracy.placements import independent_areas, paired_areas
from pybridge.core.inference import holm
from pybridge.core.table import from_rows
from pybridge.cutpoints.area import AreaInterval, area_interval
from pybridge.errors import InputError
from pybridge.inputs.options import listing
from pybridge.inputs.scores import Scores

_NO_INTERVAL = AreaInterval(np.nan, np.nan, np.nan, "none")


def compare_rocs(people: Scores, *, direction: Sequence[str], interval: str, alpha: float) -> RocComparison:
    names, tallies = people.names, people.tallies()
    if people.group is None:
        areas, directions = paired_areas(people.is_case, people.markers, people.freq, direction)
    else:
        groups = list(tallies)
        # From pairs within groups: across them, the groups' levels could reverse it.
        lead = sum(own.doubled_wins() - own.n0 * own.n1 for own in groups)
        directions = [direction[0] if direction[0] != "auto" else "<" if lead >= 0 else ">"] * len(names)
        areas, tallies = independent_areas(groups, directions[0]), iter(groups)
    usable = np.flatnonzero(np.minimum(areas.n0, areas.n1) > 1).tolist()
    if len(usable) < 2:
        where = "" if people.group is None else " in each of two groups"
        raise InputError(f"Comparing curves takes at least two controls and two cases{where}.")
    pairs = from_rows(
        [
            {"a": names[i], "b": names[j], **difference(areas.take((i, j)), alpha, interval)._asdict()}
            for i, j in combinations(usable, 2)
        ]
    )
    joint, notes = equality(areas.take(usable), interval), []
    if left_out := [name for row, name in enumerate(names) if row not in usable]:
        notes.append(f"With fewer than two cases or two controls, these groups are not compared: {listing(left_out)}.")
    if joint.df < len(usable) - 1:
        notes.append("Some curves do not vary apart from the others, so the joint test has fewer degrees of freedom.")
    if len(set(directions)) > 1 and "auto" in direction:
        notes.append('The markers point different ways, and each was taken in its own. direction="<" fixes one.')
    estimates, rows, points = areas.auc.tolist(), [], []
    del areas  # as large as the markers
    for name, own, area, side in zip(names, tallies, estimates, directions, strict=True):
        limits = area_interval(own, area, None, interval, alpha) if own.n0 and own.n1 else _NO_INTERVAL
        sizes = {"cases": own.n1, "controls": own.n0}
        rows.append({"curve": name, "estimate": area, **limits._asdict(), "direction": side, **sizes})
        points.append(roc_points(own, side))
    return RocComparison(
        chi_square=joint.chi_square,
        df=joint.df,
        p_value=pairs["p_value"][0] if len(usable) == 2 else joint.p_value,
        method=joint.method,
        table=from_rows(rows),
        pairs=pairs | {"p_holm": holm(pairs["p_value"])},
        notes=tuple(notes),
        _points=tuple(points),
    )
