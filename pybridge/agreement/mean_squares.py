"""Modified large-sample intervals (Graybill and Wang; Ting and others) for sums and ratios of mean squares."""

from __future__ import annotations

import math

import numpy as np

from pybridge.agreement.roots import crossing
from pybridge.inputs.columns import Array


class MeanSquares:
    """Independent mean squares. The limits are exact for one alone, and for the sign of a difference of two."""

    def __init__(self, values: Array, df: Array, alpha: float) -> None:
        from scipy.special import chdtri, fdtri

        self.values = values
        self._down, self._up = 1 - df / chdtri(df, alpha / 2), df / chdtri(df, 1 - alpha / 2) - 1
        f = fdtri(df[:, None], df, 1 - alpha / 2)
        self._cross = ((f - 1) ** 2 - (self._down[:, None] * f) ** 2 - self._up**2) / f

    def lowest(self, factors: Array) -> float:
        """The lower limit of the sum of the mean squares, each times its factor."""
        terms = factors * self.values
        size = float(np.abs(terms).max()) or 1.0
        plus, minus = np.maximum(terms / size, 0), np.maximum(-terms / size, 0)
        alone = self._down * plus + self._up * minus
        return float(terms.sum()) - size * math.sqrt(max(alone.dot(alone) + plus.dot(self._cross).dot(minus), 0))

    def limits(self, factors: Array) -> tuple[float, float]:
        return self.lowest(factors), -self.lowest(-factors)

    def share_limits(self, part: Array, whole: Array) -> tuple[float, float]:
        """The shares from 0 to 1 for which the interval of part - share * whole holds zero."""
        if not whole.dot(self.values) > 0:
            return math.nan, math.nan
        low = crossing(lambda share: -self.lowest(part - share * whole))
        return low, crossing(lambda share: self.lowest(share * whole - part))
