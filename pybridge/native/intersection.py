"""The point where the densities of controls and cases cross."""

from __future__ import annotations

import math

from pybridge.inputs.tally import ScoreCounts
from pybridge.native.counts import moments
from pybridge.native.density import crossings, kernels
from pybridge.results.cutpoints import Intersection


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


def get_intersection(
    counts: ScoreCounts, *, model: str, bw: float | str = "nrd0", adjust: float | None = None
) -> Intersection:
    if model == "binormal":
        points = normal_crossings(*normal_fits(counts))
    else:
        points = crossings(*kernels(counts, bw, default_adjust(model, adjust)))
    return Intersection(
        point=points[-1] if points else math.nan,
        points=tuple(points),
        model=model,
        notes=() if points else ("The densities of controls and cases do not cross.",),
    )


def main_crossing(
    counts: ScoreCounts, model: str, given: float | None, bw: float | str = "nrd0", adjust: float | None = None
) -> tuple[float, tuple[str, ...]]:
    """The intersection that a method centres on, and what its user should know about it."""
    if given is not None:
        return given, ()
    found = get_intersection(counts, model=model, bw=bw, adjust=adjust)
    if len(found.points) > 1 and model != "binormal":
        return found.point, (f"The densities cross {len(found.points)} times; the densest crossing is used.",)
    return found.point, found.notes
