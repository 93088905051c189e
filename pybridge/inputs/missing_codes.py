"""Codes for missing, such as 99 or -4, that stand among scores."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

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
        if not looks_so(outermost.reduce(values, initial=np.nan), sign):
            continue
        outward, counts = np.unique(sign * np.append(values[np.isfinite(values)], scale), return_counts=True)
        for n, code in enumerate((sign * outward[:0:-1]).tolist(), 1):  # 97, 98 and 99 may all be codes
            if code in scale or not looks_so(code, sign):
                break
            if _is_far(outward[:-n], counts[:-n], outward[-n:], int(counts[-n:].sum()), sign):
                return code
    return None


def _is_far(rest: Array, counts: Array, codes: Array, n_coded: int, sign: int) -> bool:
    """Whether the codes lie far beyond the rest. Both ascend, since at the low end they are mirrored."""
    gap, width = codes[0] - rest[-1], rest[-1] - rest[0]
    if len(rest) == 1:  # two classes, such as -1 and 1
        return bool(gap > 10)
    if sign < 0 and rest[-1] <= 0 and (gap > 3 or (rest % 0.5).any()):
        return True  # nothing else is negative, and it does not carry on a scale
    if codes[-1] - rest[-1] < 3 or gap * n_coded < width:
        return False
    if 2 < len(rest) < counts.sum() / 1.5 and width <= min(gap, 10):
        return True  # a short scale would be twice as long
    # In an exponential tail, the outermost gap is about the mean excess of the few values before it.
    step = np.median(np.diff(rest))
    tail = np.repeat(rest[-11:], np.minimum(counts[-11:], 11))[-min(11, max(2, counts.sum() // 4)) :]
    return bool((gap - step) * np.sqrt(n_coded) > 5 * max(np.mean(tail[1:] - tail[0]), step / 2))
