"""The point where the densities of controls and cases cross."""

from __future__ import annotations

import math

from pybridge.cutpoints.counts import moments
from pybridge.cutpoints.density import crossings, kernels
from pybridge.inputs.tally import ScoreCounts


def normal_crossings(mu0: float, sd0: float, mu1: float, sd1: float) -> list[float]:
    """Where two normal densities cross, the denser crossing last."""
    shift, ratio = (mu1 - mu0) / sd0, sd1 / sd0
    if abs(ratio - 1) < 1e-14:
        return [(mu0 + mu1) / 2] if shift else []
    # The roots of a z^2 + 2 shift z + c, in the form that does not cancel when a is small.
    a, c = (ratio - 1) * (ratio + 1), -shift * shift - 2 * ratio * ratio * math.log(ratio)
    q = -shift - math.copysign(ratio * math.sqrt(shift * shift + 2 * a * math.log(ratio)), shift)
    return [mu0 + sd0 * q / a, mu0 + sd0 * c / q]


def normal_fits(counts: ScoreCounts) -> tuple[float, float, float, float]:
    return *moments(counts.scores, counts.controls, counts.n0), *moments(counts.scores, counts.cases, counts.n1)


def default_adjust(model: str, adjust: float | None) -> float:
    return adjust or (2.0 if model == "ordinal" else 1.0)


NO_CROSSING = "The densities of controls and cases do not cross."


def crossing_points(counts: ScoreCounts, model: str, bw: float | str, adjust: float | None) -> list[float]:
    """By ascending density."""
    if model == "binormal":
        return normal_crossings(*normal_fits(counts))
    return crossings(*kernels(counts, bw, default_adjust(model, adjust)))


def main_crossing(
    counts: ScoreCounts, model: str, given: float | None, bw: float | str = "nrd0", adjust: float | None = None
) -> tuple[float, tuple[str, ...]]:
    """The intersection that a method centres on, and what its user should know about it."""
    if given is not None:
        return given, ()
    points = crossing_points(counts, model, bw, adjust)
    if len(points) > 1 and model != "binormal":
        return points[-1], (f"The densities cross {len(points)} times; the densest crossing is used.",)
    return (points[-1], ()) if points else (math.nan, (NO_CROSSING,))
