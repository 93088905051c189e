"""Limits of the information that hold where resamples do not: with empty cells, and near independence."""

from __future__ import annotations

import math

import numpy as np

from pybridge.agreement.cohen_kappa import native as kappa
from pybridge.agreement.mi_agreement.native import local_information
from pybridge.core.inference import critical_z
from pybridge.inputs.columns import Array


def information_limits(counts: Array, weights: Array, one_scale: bool, alpha: float) -> dict[str, tuple[float, float]]:
    """The delta method's margin, in a table with z squared more people spread over its cells as Agresti and Coull do.

    It lies around the estimates of both tables. Miller's biases are allowed for: a sample shows information where there
    is none, and less than there is where the raters agree.
    """
    of_kappa = kappa.limits(counts, weights, kappa.estimate(counts, weights), alpha, "auto", one_scale)
    for axis in (0, 1):
        if counts.shape[axis] == 1:  # that instrument might have used another category
            counts, weights = np.append(counts, 0 * counts, axis), np.append(weights, 1 - weights, axis)
    z = critical_z(alpha)
    n, shares = counts.sum() + z**2, (counts + z**2 / counts.size) / (counts.sum() + z**2)
    rows, columns, found = shares.sum(axis=1, keepdims=True), shares.sum(axis=0, keepdims=True), {}
    local, per_cell = local_information(np.array([counts, shares])), 1 / (2 * n * math.log(2))
    for name, own in (("agreement", weights), ("disagreement", 1 - weights), ("mutual_information", 1)):
        counted = own * shares
        slopes = own * (np.log(shares / (rows * columns)) + 1)
        slopes -= counted.sum(axis=1, keepdims=True) / rows + counted.sum(axis=0, keepdims=True) / columns
        margin = z * math.sqrt((shares * (slopes - (shares * slopes).sum()) ** 2).sum() / n) / math.log(2)
        low, high = np.sort((own * local).sum(axis=(1, 2))) + np.array([-margin, margin])
        low -= per_cell * (own * (1 - rows) * (1 - columns)).sum()
        found[name] = low, high + per_cell * (min(counts.shape) - 1) * (name != "disagreement")
    low, high = found["mutual_information"]
    # At independence the slopes vanish, but the root of G still varies as a standard normal does.
    high = max(high, (math.sqrt(max(local[0].sum(), 0)) + z * math.sqrt(per_cell)) ** 2)
    return found | {"kappa": of_kappa[:2], "mutual_information": (max(low, 0), min(high, math.log2(min(counts.shape))))}
