"""Codes for missing, such as 99 or -4, that stand among scores."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from statistics import NormalDist

import numpy as np

from pybridge.inputs.columns import Array, reads_as_number

_CODE = re.compile(r"-[1-9]|[789]|-?(9+[5-9]|([5-8])\2+|9+\.9+|88+\.8+)")


def stray_code(values: Array, labelled: Collection[float], real: Sequence[str], scale: Sequence[float]) -> float | None:
    """A value that is written like a code, or has a label, and lies further out than the others' tail explains.

    `real` values are never codes. `scale` adds scores that are known to be real, for a file with few of its own.
    """

    def looks_so(value: float, sign: int) -> bool:
        return (value * sign > 0 and _CODE.fullmatch(f"{value:.15g}") is not None) or value in labelled

    if real:
        values = values[~np.isin(values, [float(text) for text in real if reads_as_number(text)])]
    if labelled and (np.isin(values, list(labelled)) | np.isnan(values)).all():
        labelled = ()  # these name the points of a scale
    for sign, outermost in ((1, np.fmax), (-1, np.fmin)):
        if not looks_so(float(outermost.reduce(values, initial=np.nan)), sign):
            continue
        outward, counts = np.unique(sign * np.append(values[np.isfinite(values)], scale), return_counts=True)
        if sign < 0 and outward[-1] >= -outward[0] and np.isin(np.diff(outward), (1, 2)).all():
            continue  # a scale with two poles
        for n, code in enumerate((sign * outward[:0:-1]).tolist(), 1):  # 97, 98 and 99 may all be codes
            if code in scale or not looks_so(code, sign):
                break
            n_coded = int(counts[-n:].sum())
            if n > 2 and counts.sum() / 5 < n_coded < 3 * n:
                break  # scattered over much of a small sample
            if _is_far(outward[:-n], counts[:-n], outward[-n:], n_coded):
                return code
            is_alone = sign < 0 and outward[-n - 1] <= 0 and len(outward) > n + 1  # nothing else is negative
            if is_alone and (len(scale) or not _is_tail(-outward[::-1], counts[::-1], n)):
                return code
    return None


def _is_tail(values: Array, counts: Array, n_codes: int) -> bool:
    """Whether the first of these ascending values, the only negative ones, can be the low end of a bell curve."""
    lowest, nearest = values[0], values[n_codes - 1]
    negatives, zeros = counts[:n_codes].sum(), counts[values == 0].sum()
    if (values % 1).any() or nearest <= (-4 if zeros else -7):
        return False
    starts_at_0 = zeros > max(4 * negatives, 0.8 * counts.max())
    starts_at_1 = values[1] == 1 and counts[1] > 1 and values[-1] <= 7
    if starts_at_0 or starts_at_1:
        return False
    mean = np.average(values, weights=counts)
    curve = NormalDist(mean, np.sqrt(np.average((values - mean) ** 2, weights=counts)))
    edges = [-np.inf, lowest - 0.5, nearest + 0.5, -0.5, 0.5]
    seen, due = np.array([0, negatives, 0, zeros]), counts.sum() * np.diff([*map(curve.cdf, edges)]) + 1e-9
    deviance = 2 * np.sum(seen * np.log(np.maximum(seen, 1) / due) - seen + due)
    return bool(deviance < 8)  # chi-square on three degrees of freedom, at about 5%


def _is_far(rest: Array, counts: Array, codes: Array, n_coded: int) -> bool:
    """Whether the codes lie far beyond the rest. Both ascend, since at the low end they are mirrored."""
    gap, width = codes[0] - rest[-1], rest[-1] - rest[0]
    if len(rest) == 1:  # two classes, such as -1 and 1
        return bool(gap > 10)
    if codes[-1] - rest[-1] < 3 or gap * n_coded < width:
        return False
    if 2 < len(rest) < counts.sum() / 1.5 and width <= min(gap, 10):
        return True  # a short scale would be twice as long
    # In an exponential tail, the outermost gap is about the mean excess of the few values before it.
    step = np.median(np.diff(rest))
    tail = np.repeat(rest[-11:], np.minimum(counts[-11:], 11))[-min(11, max(2, counts.sum() // 4)) :]
    return bool((gap - step) * np.sqrt(n_coded) > 5 * max(np.mean(tail[1:] - tail[0]), step / 2))
