"""The bias and the limits of agreement, and their trends with the size of the measurement."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pybridge.agreement.arguments import Z_95
from pybridge.agreement.bland_altman.concordance import ROWS_PER_BATCH, concordance
from pybridge.agreement.bland_altman.result import ROWS, BlandAltman
from pybridge.agreement.mean_squares import MeanSquares
from pybridge.core.table import ESTIMATE
from pybridge.inputs.columns import Array
from pybridge.inputs.measurements import Measurements

_ROUNDING = 1e-14  # a spread this small beside the measurements is rounding error
_MOST_DRAWN = 5000


class Slope(NamedTuple):
    estimate: float = math.nan
    ci_low: float = math.nan
    ci_high: float = math.nan
    p_value: float = math.nan


def bland_altman(pairs: Measurements, *, log: bool, interval: str, alpha: float) -> BlandAltman:
    from scipy.special import stdtrit

    subject, n_pairs = pairs.subject, len(pairs.a)
    n = n_pairs if subject is None else int(subject.max()) + 1
    t = -float(stdtrit(n - 1, alpha / 2))
    y, x = pairs.a - pairs.b, pairs.a + pairs.b
    x /= 2
    drawn = slice(None) if n_pairs <= _MOST_DRAWN else np.random.default_rng(0).choice(n_pairs, _MOST_DRAWN, False)
    points = np.array([x[drawn], y[drawn]])
    shift, level = float(y.mean()), float(x.mean())
    y -= shift
    x -= level
    noise = _ROUNDING * (abs(level) + abs(shift) + math.sqrt(x.dot(x) / n_pairs))
    for values in (x, y):
        if math.sqrt(values.dot(values) / n_pairs) <= noise:
            values[:] = 0

    centre, sd, table = _limits(y, subject, t, alpha)
    table += shift
    n_outside = int(np.count_nonzero(y > centre + Z_95 * sd) + np.count_nonzero(y < centre - Z_95 * sd))
    ccc = concordance(x, y, shift, subject, alpha, interval)
    trend = _slope(x, y, subject, n, alpha, noise, uneven=True)
    spread = Slope()
    if not math.isnan(trend.estimate):
        np.abs(y, out=y)
        y -= y.mean()
        spread = _slope(x, y, subject, n, alpha, noise, uneven=False)

    notes = []
    if not sd:
        table[:, 1:] = math.nan
        trend, spread = Slope(trend.estimate), Slope(spread.estimate)
        notes.append("The differences do not vary, so nothing shows how far they can: the limits have no intervals.")
    elif math.isnan(trend.p_value + spread.p_value):
        notes.append("The trends need at least two subjects at different levels, whichever one is left out.")
    if math.isnan(sum(ccc[:3])):
        notes.append(
            "The concordance or its interval is undefined, as when a measurement is constant or the two are equal."
        )
    return BlandAltman(
        n_subjects=n,
        sd=sd,
        n_outside=n_outside,
        **ccc._asdict(),
        table=dict(zip(ESTIMATE, table.T, strict=True)),
        ratios={"quantity": ROWS * log, **dict(zip(ESTIMATE, np.exp(table[: 3 * log].T), strict=True))},
        trends=dict(zip(Slope._fields, np.array([trend, spread]).T, strict=True)),
        points=points,
        notes=tuple(notes),
    )


def _limits(y: Array, subject: Array | None, t: float, alpha: float) -> tuple[float, float, Array]:
    """The mean and the SD of centred differences, and the table. Each subject weighs the same."""
    centre, means, within, per_subject = 0.0, y, 0.0, 1.0
    if subject is not None:
        sizes = np.bincount(subject)
        means = np.bincount(subject, y) / sizes
        within = float(((y - means[subject]) ** 2).sum()) / (len(y) - len(sizes))
        centre, per_subject = float(means.mean()), 1 / float((1 / sizes).mean())
        means -= centre
    n = len(means)
    between, factors = float(means.dot(means)) / (n - 1), np.array([1, 1 - 1 / per_subject])
    squares = MeanSquares(np.array([between, within]), np.array([n - 1, max(len(y) - n, 1)], float), alpha)
    sd, least, most = np.sqrt(np.maximum([factors.dot(squares.values), *squares.limits(factors)], 0))
    margin, reach = t * math.sqrt(between / n), Z_95 * sd
    # Each limit's margins are recovered from those of the mean and of the SD.
    inner, outer = math.hypot(margin, Z_95 * (sd - least)), math.hypot(margin, Z_95 * (most - sd))
    table = [[0, -margin, margin], [-reach, -reach - outer, -reach + inner], [reach, reach - inner, reach + outer]]
    return centre, float(sd), np.array(table) + centre


def _slope(
    x: Array, y: Array, subject: Array | None, n_subjects: int, alpha: float, noise: float, uneven: bool
) -> Slope:
    """Least squares for centred values, leaving y as the residuals.

    The error is the jackknife's over subjects (HC3), which needs neither an even spread nor independent pairs. If the
    spread may be `uneven` without a slope, a few subjects can make most of it, so it gets Satterthwaite's freedom.
    Otherwise it is at least that of an even spread, since a line passes close to a far subject and hides its error.
    """
    from scipy.special import stdtr, stdtrit

    n, squares = len(x), float(x.dot(x))
    if not squares:
        return Slope()
    slope = float(x.dot(y)) / squares
    y -= slope * x
    second = fourth = 0.0
    for changes in _left_out(x, y, subject, squares):
        changes *= changes
        second, fourth = second + changes.sum(), fourth + changes.dot(changes)
    if math.isnan(second):
        return Slope(slope)
    if math.sqrt(y.dot(y) / n) <= noise or not fourth:
        y[:] = 0
        flat = abs(slope) * math.sqrt(squares / n) <= noise
        return Slope(0.0, 0.0, 0.0, 1.0) if flat else Slope(slope, slope, slope, 0.0)
    df, error = min(n_subjects - 1, 2 * second**2 / fourth if uneven else math.inf), math.sqrt(second)
    if not uneven:
        sums = y if subject is None else np.bincount(subject, y)
        error = max(error, math.sqrt(sums.dot(sums) / (n * squares)))
    margin = -float(stdtrit(df, alpha / 2)) * error
    return Slope(slope, slope - margin, slope + margin, 2 * float(stdtr(df, -abs(slope) / error)))


def _left_out(x: Array, residuals: Array, subject: Array | None, squares: float) -> Iterator[Array]:
    """In batches, how much the slope changes without each subject; NaN if the others are all at one level."""
    if subject is not None:
        others = len(x) - np.bincount(subject)
        sum_x, sum_y, sum_xx, sum_xy = (np.bincount(subject, own) for own in (x, residuals, x * x, x * residuals))
        left = squares - sum_xx - sum_x**2 / others
        yield (sum_xy + sum_x * sum_y / others) / (left if left.min() > 1e-10 * squares else math.nan)
        return
    for start in range(0, len(x), ROWS_PER_BATCH):
        rows = slice(start, start + ROWS_PER_BATCH)
        left = squares * (1 - 1 / len(x)) - x[rows] ** 2
        yield x[rows] * residuals[rows] / (left if left.min() > 1e-10 * squares else math.nan)
