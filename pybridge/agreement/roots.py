"""A root finder, since importing SciPy's takes longer than any analysis of agreement."""

from collections.abc import Callable


def crossing(excess: Callable[[float], float]) -> float:
    """Where a function rises through zero between 0 and 1, by the Illinois method; an end if it does not."""
    low, high, below, above, side = 0.0, 1.0, excess(0.0), excess(1.0), 0
    if below > 0 or not above > 0:
        return 0.0 if below > 0 else 1.0
    while high - low > 1e-15:
        point = (low * above - high * below) / (above - below)
        if not low < point < high:
            point = (low + high) / 2
        value = excess(point)
        if value == 0:
            return point
        if value > 0:
            high, above, below, side = point, value, below / 2 if side > 0 else below, 1
        else:
            low, below, above, side = point, value, above / 2 if side < 0 else above, -1
    return (low + high) / 2
