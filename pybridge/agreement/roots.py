"""A root finder, since importing SciPy's takes longer than any analysis of agreement."""

from collections.abc import Callable


def crossing(excess: Callable[[float], float]) -> float:
    """Where a function rises through zero between 0 and 1, by Anderson and Björck's method; an end if it does not."""
    kept, last, at_kept, at_last = 0.0, 1.0, excess(0.0), excess(1.0)
    if at_kept > 0 or not at_last > 0:
        return 0.0 if at_kept > 0 else 1.0
    while abs(last - kept) > 1e-15:  # the root lies between the two
        point = (kept * at_last - last * at_kept) / (at_last - at_kept)
        if abs(point - last) < 1e-14 * point and last < 1:  # the first step knows only the slope between the ends
            return point
        if (point - kept) * (point - last) >= 0:
            point = (kept + last) / 2
        if not (value := excess(point)):
            return point
        if (value > 0) != (at_last > 0):
            kept, at_kept = last, at_last
        else:
            at_kept *= 1 - value / at_last if value / at_last < 1 else 0.5
        last, at_last = point, value
    return last
