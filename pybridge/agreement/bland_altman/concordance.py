"""Lin's concordance correlation, with an interval on Fisher's scale."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from pybridge.core.inference import critical_z
from pybridge.inputs.columns import Array

ROWS_PER_BATCH = 1 << 14  # a jackknife's temporary arrays then stay in the processor's cache
_TOO_SHORT = 1.25  # the jackknife's error over Lin's, beyond which the data are too far from normal for his
_SKEWED, _SKEWED_BY_CHANCE = 0.5, 1.5  # likewise the skewness of the means, and that in standard errors
_SHOW_SKEW = 30  # fewer pairs than this can look normal whatever they come from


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
        return Concordance(ccc)
    # Lin's variance, arranged so that nothing cancels near 1 and a correlation of 0 is no special case.
    short, share = apart / total * (together / total), shift**2 / total
    scatter = 4 * max(xx / total * (yy / total) - (xy / total) ** 2, 0)
    variance = scatter / short + 2 * ccc**2 * share * (2 * apart / total - share) / short**2
    constant = xx + yy / 4 - abs(xy) < 1e-14 * total
    lin = math.nan if constant else math.sqrt(max(variance, 0) / (n - 2))
    n_subjects = n if subject is None else int(subject.max()) + 1
    error, df = (lin, math.inf) if interval == "lin" else _jackknife(x, y, shift, subject, n_subjects, z)
    if interval == "auto" and subject is not None:
        interval = "jackknife"
    elif interval == "auto":
        # A sample that lacks the long tail has both a low concordance and a small jackknife error.
        doubtful = n < _SHOW_SKEW or error > _TOO_SHORT * lin + 1e-9 or _is_skewed(x / np.sqrt(xx))
        interval, error = "widened" if doubtful else "lin", math.hypot(error, lin)
    margin = critical_z(alpha) * lin if interval == "lin" else -float(stdtrit(df, alpha / 2)) * error
    return Concordance(ccc, math.tanh(z - margin), math.tanh(z + margin), interval)


def _is_skewed(standardized: Array) -> bool:
    n = len(standardized)
    return abs(np.square(standardized).dot(standardized)) / n > max(_SKEWED, _SKEWED_BY_CHANCE * math.sqrt(6 / n))


def _jackknife(x: Array, y: Array, shift: float, subject: Array | None, n: int, z: float) -> tuple[float, float]:
    """The standard error, and Satterthwaite's degrees of freedom from its terms."""
    xx, yy = x.dot(x), y.dot(y)

    def changes(others: Array | int, sum_x: Array, sum_y: Array, sum_xx: Array, sum_yy: Array) -> Array:
        moved = sum_y / others
        together = 4 * (xx - sum_xx - sum_x * sum_x / others) / others + (shift - moved) ** 2
        return np.log(together / ((yy - sum_yy) / others + shift * (shift - 2 * moved))) / 2 - z

    if subject is None:
        parts = ((x[i : i + ROWS_PER_BATCH], y[i : i + ROWS_PER_BATCH]) for i in range(0, n, ROWS_PER_BATCH))
        batches = (changes(n - 1, own_x, own_y, own_x * own_x, own_y * own_y) for own_x, own_y in parts)
    else:
        sums = [np.bincount(subject, own) for own in (x, y, x * x, y * y)]
        batches = (changes(others, *sums) for others in [len(x) - np.bincount(subject)])
    first = second = fourth = np.float64(0)
    for batch in batches:
        squares = batch * batch
        first, second, fourth = first + batch.sum(), second + squares.sum(), fourth + squares.dot(squares)
    return math.sqrt(max(second - first**2 / n, 0) * (n - 1) / n), float(np.fmin(n - 1, 2 * second**2 / fourth))
