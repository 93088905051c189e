"""Oracles for the crossing of two densities, without an FFT, and what R makes of it."""

from __future__ import annotations

import math
from decimal import Decimal, localcontext
from itertools import pairwise
from typing import Any

import numpy as np
import scipy

from pybridge.cutpoints.oracles.sample import classes
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case

_NOISE = 2e-13  # of the peak density: the most that an FFT's rounding can amount to


def bandwidths(case: Case) -> list[float]:
    rule = case.options.get("bw", "nrd0")
    ordinal = case.job.name == "ui_ordinal" or case.options.get("model") == "ordinal"
    widths = []
    for x in classes(case):
        sd = x.std(ddof=1) if np.ptp(x) else 0
        spread = min(sd, scipy.stats.iqr(x) / 1.34) or sd or abs(x[0]) or 1
        width = {"nrd0": 0.9, "nrd": 1.06}[rule] * spread * len(x) ** -0.2 if isinstance(rule, str) else rule
        widths.append(width * (case.options.get("adjust") or (2 if ordinal else 1)))
    return widths


def grid(case: Case) -> Array:
    return np.linspace(min(x[0] for x in classes(case)), max(x[-1] for x in classes(case)), 2048)


def is_coarse(case: Case) -> bool:
    return bool(np.ptp(grid(case)) / 2047 > min(case.once(bandwidths)))


def binned(case: Case) -> Array:
    """Both densities on R's grid, binned as in R but summed directly."""
    densities, points = [], grid(case)
    for x, width in zip(classes(case), case.once(bandwidths), strict=True):
        knots, step = np.linspace(points[0] - 4 * width, points[-1] + 4 * width, 2048, retstep=True)
        left, right_share = np.divmod((x - knots[0]) / step, 1)
        mass = np.zeros(2049)
        np.add.at(mass, left.astype(int), 1 - right_share)
        np.add.at(mass, left.astype(int) + 1, right_share)
        smooth = np.convolve(scipy.stats.norm.pdf(np.arange(-2047, 2048) * step, scale=width), mass[:2048], "valid")
        densities.append(np.interp(points, knots, smooth / len(x)))
    return np.array(densities)


def has_noise(case: Case) -> bool:
    """Whether the densities somewhere differ by no more than rounding error."""
    densities = case.once(binned)
    return bool((np.abs(densities[1] - densities[0]) <= _NOISE * densities.max()).any())


def _log_densities(case: Case, points: Array) -> Array:
    return np.array([
        [scipy.special.logsumexp(-0.5 * ((x - point) / width) ** 2) - math.log(len(x) * width) for point in points]
        for x, width in zip(classes(case), case.once(bandwidths), strict=True)
    ])  # fmt: skip


def _unbinned_crossing(case: Case, low: float, high: float) -> tuple[float, float]:
    """The log density at the crossing between two points, and the crossing."""

    def lead(point: float) -> float:
        return float(np.diff(_log_densities(case, np.array([point]))[:, 0])[0])

    if lead(low) * lead(high) > 0:
        point = (low + high) / 2
    else:
        point = scipy.optimize.brentq(lead, low, high, xtol=1e-14 * min(case.once(bandwidths)), disp=False)
    return _log_densities(case, np.array([point]))[np.argmax(case.once(bandwidths)), 0], point


def _sign_changes(case: Case) -> list[tuple[int, int]]:
    """The neighbouring points of R's grid, passing over those at the noise, between which the lead changes."""
    densities = case.once(binned)
    lead = densities[1] - densities[0]
    clear = [i for i in range(2048) if abs(lead[i]) > _NOISE / 2 * densities.max()]
    return [(a, b) for a, b in pairwise(clear) if (lead[a] > 0) != (lead[b] > 0)]


def on_grid(case: Case) -> list[float]:
    """The real crossings on R's grid, by ascending density."""
    densities, points = case.once(binned), grid(case)
    found = [(densities[:, a].sum(), (points[a] + points[b]) / 2) for a, b in case.once(_sign_changes) if b - a <= 2]
    return [point for _, point in sorted(found)]


def crossings(case: Case) -> list[float]:
    """The real crossings by ascending density; where R's grid is too coarse, only the densest."""
    if case.options.get("model") == "binormal":
        return normal_crossings(*(f(x) for x in classes(case) for f in (np.mean, scipy.stats.tstd)))
    points = grid(case)
    if not is_coarse(case):
        in_gaps = (_unbinned_crossing(case, points[a], points[b]) for a, b in case.once(_sign_changes))
        return case.once(on_grid) or [point for _, point in sorted(in_gaps)]
    near = [
        np.unique(np.add.outer(np.unique(np.rint(x / width)), np.arange(-6, 6, 1 / 8))) * width
        for x, width in zip(classes(case), case.once(bandwidths), strict=True)
    ]
    points = np.unique(np.concatenate([*near, points[[0, -1]]]).clip(points[0], points[-1]))
    changes = np.flatnonzero(np.diff(np.diff(_log_densities(case, points), axis=0)[0] > 0))
    return [point for _, point in sorted(_unbinned_crossing(case, *points[i : i + 2]) for i in changes)[-1:]]


def centre(case: Case) -> float:
    given = case.options.get("intersection")
    return (case.once(crossings) or [math.nan])[-1] if given is None else given


def normal_crossings(*model: float) -> list[float]:
    """By the textbook formula, in enough digits that it cannot cancel."""
    with localcontext(prec=120):
        m0, s0, m1, s1 = (Decimal(float(value)) for value in model)
        if abs(s1 / s0 - 1) < Decimal("1e-14"):
            return [float((m0 + m1) / 2)] if m0 != m1 else []
        a, b = 1 / s0**2 - 1 / s1**2, 2 * (m1 / s1**2 - m0 / s0**2)
        c = (m0 / s0) ** 2 - (m1 / s1) ** 2 + 2 * (s0 / s1).ln()
        roots = [(-b + sign * (b * b - 4 * a * c).sqrt()) / (2 * a) for sign in (-1, 1)]
        return [float(root) for root in sorted(roots, key=lambda root: -abs(root - m0))]


def possible_in_r(case: Case) -> Array:
    """The points that R's grid can report: its real crossings, and the middle of each step that touches the noise."""
    densities, points = case.once(binned), grid(case)
    noisy = np.abs(densities[1] - densities[0]) <= _NOISE * densities.max()
    return np.append(((points[1:] + points[:-1]) / 2)[noisy[1:] | noisy[:-1]], case.once(on_grid))


def among(case: Case, values: Any, candidates: Any) -> bool:
    """Whether each value is one of the candidates."""
    distances = np.abs(np.subtract.outer(values, candidates)).min(axis=1, initial=np.inf)
    return bool((distances <= 1e-12 * np.abs(grid(case)).max()).all())
