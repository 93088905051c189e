"""Lin's concordance correlation, with an interval on Fisher's scale."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from pybridge.core.inference import critical_z
from pybridge.inputs.columns import Array

ROWS_PER_BATCH = 1 << 14  # a jackknife's temporary arrays then stay in the processor's cache
_TOO_SHORT = 1.25  # the jackknife's error over Lin's, beyond which the data are too far from normal for his


class Concordance(NamedTuple):
    ccc: float
    ccc_ci_low: float = math.nan
    ccc_ci_high: float = math.nan
    ccc_interval: str = "none"


def concordance(x: Array, y: Array, shift: float, subject: Array | None, alpha: float, interval: str) -> Concordance:
    """`x` and `y` are the pairs' means and differences, centred, and `shift` is the mean difference."""
    from scipy.special import stdtrit

    n = len(x)
    xx, xy, yy = x.dot(x) / n, x.dot(y) / n, y.dot(y) / n
    together, apart, total = 4 * xx + shift**2, yy + shift**2, 2 * xx + yy / 2 + shift**2
    ccc, z = float((2 * xx - yy / 2) / total), np.log(together / apart) / 2
    if not np.isfinite(z):
        return Concordance(ccc, ccc, ccc)
    # Lin's variance, arranged so that nothing cancels near 1 and a correlation of 0 is no special case.
    short, share = apart / total * (together / total), shift**2 / total
    scatter = 4 * max(xx / total * (yy / total) - (xy / total) ** 2, 0)
    variance = scatter / short + 2 * ccc**2 * share * (2 * apart / total - share) / short**2
    constant = xx + yy / 4 - abs(xy) < 1e-14 * total
    lin = math.nan if constant else math.sqrt(max(variance, 0) / (n - 2))
    n_subjects = n if subject is None else int(subject.max()) + 1
    jackknife = math.nan if interval == "lin" else _jackknife(x, y, shift, subject, n_subjects, z)
    if interval == "auto":
        interval = "jackknife" if subject is not None or jackknife > _TOO_SHORT * lin + 1e-9 else "lin"
    margin = critical_z(alpha) * lin if interval == "lin" else -float(stdtrit(n_subjects - 1, alpha / 2)) * jackknife
    return Concordance(ccc, math.tanh(z - margin), math.tanh(z + margin), interval)


def _jackknife(x: Array, y: Array, shift: float, subject: Array | None, n: int, z: float) -> float:
    xx, yy = x.dot(x), y.dot(y)

    def changes(others: Array | int, sum_x: Array, sum_y: Array, sum_xx: Array, sum_yy: Array) -> Array:
        moved = sum_y / others
        together = 4 * (xx - sum_xx - sum_x * sum_x / others) / others + (shift - moved) ** 2
        return np.log(together / ((yy - sum_yy) / others + shift * (shift - 2 * moved))) / 2 - z

    if subject is not None:
        sums = (np.bincount(subject, own) for own in (x, y, x * x, y * y))
        return math.sqrt((n - 1) * changes(len(x) - np.bincount(subject), *sums).var())
    first = second = 0.0
    for start in range(0, n, ROWS_PER_BATCH):
        own_x, own_y = x[start : start + ROWS_PER_BATCH], y[start : start + ROWS_PER_BATCH]
        batch = changes(n - 1, own_x, own_y, own_x * own_x, own_y * own_y)
        first, second = first + batch.sum(), second + batch.dot(batch)
    return math.sqrt(max(second - first**2 / n, 0) * (n - 1) / n)
