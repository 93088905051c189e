"""Gaussian kernel densities of counts, and the points where two of them cross."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from pybridge.cutpoints.counts import moments
from pybridge.errors import InputError
from pybridge.inputs.blocks import blocks, place_of
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts

GRID = 2048
_NOISE = 1e-13  # of the peak density; the FFT's rounding error is a hundredth of this
_REACH = 9  # bandwidths, past which a kernel is below that noise
_FINE = 8  # points per bandwidth where the regular grid is too coarse
_MOST_FINE_POINTS = 20_000_000


class Kernel(NamedTuple):
    """One class: its ascending scores, the share of people at each, and its bandwidth."""

    scores: Array
    shares: Array
    bandwidth: float

    def on_grid(self, grid: Array) -> Array:
        """The density as R's `density` computes it: linear binning, an FFT, and interpolation."""
        start = grid[0] - 4 * self.bandwidth
        step = (grid[-1] + 4 * self.bandwidth - start) / (GRID - 1)
        reach = min(int(_REACH * self.bandwidth / step) + 1, GRID - 1)
        size = next(size for size in (2304, 2560, 3072, 4096) if size >= GRID + reach)
        padded = np.zeros((2, size))
        for own in blocks(len(self.scores)):
            _bin_linearly(padded[0], (self.scores[own] - start) / step, self.shares[own])
        padded[1, : reach + 1] = self._weights(np.arange(reach + 1) * step)
        padded[1, -reach:] = padded[1, reach:0:-1]
        bins, kernel = np.fft.rfft(padded)
        smooth = np.fft.irfft(bins * kernel, size)[:GRID]
        return np.interp((grid - start) / step, np.arange(GRID, dtype=float), np.maximum(smooth, 0))

    def near_scores(self) -> tuple[Array, Array]:
        """Points and densities on a fine grid that skips the empty stretches between scores."""
        step, reach = self.bandwidth / _FINE, _REACH * _FINE
        positions = np.full(len(self.scores), reach + 1.0)
        for own in blocks(len(positions) - 1):
            positions[1:][own] = np.minimum((self.scores[1:][own] - self.scores[own]) / step, 2 * reach + 2)
        positions.cumsum(out=positions)
        size = int(positions[-1]) + reach + 3
        if size > _MOST_FINE_POINTS:
            raise InputError("The scores span too many bandwidths for a kernel density. Take logarithms first.")
        bins, cells = np.zeros(size), np.arange(size, dtype=float)
        for own in blocks(len(positions)):
            _bin_linearly(bins, positions[own], self.shares[own])
        density = np.convolve(bins, self._weights(np.arange(-reach, reach + 1) * step), "same")
        nearest = positions[1:-1].searchsorted(cells)
        nearest += positions[nearest] + positions.take(nearest + 1, mode="clip") < 2 * cells
        nearest = nearest.clip(max=len(positions) - 1)
        return self.scores[nearest] + (cells - positions[nearest]) * step, density

    def log_at(self, point: float) -> float:
        """The exact log density, which stays finite far from every score."""
        right = int(self.scores.searchsorted(point))
        reach = np.abs(self.scores[max(right - 1, 0) : right + 1] - point).min() + _REACH * self.bandwidth
        near = slice(
            self.scores.searchsorted(point - reach * 1.001), self.scores.searchsorted(point + reach * 1.001, "right")
        )
        exponents = -0.5 * ((self.scores[near] - point) / self.bandwidth).clip(-1e150, 1e150) ** 2
        top = exponents.max()
        return float(top + math.log(np.exp(exponents - top).dot(self.shares[near]) / self.bandwidth))

    def _weights(self, distances: Array) -> Array:
        return np.exp(-0.5 * (distances / self.bandwidth) ** 2) / (self.bandwidth * math.sqrt(2 * math.pi))


def kernels(counts: ScoreCounts, bw: float | str, adjust: float) -> tuple[Kernel, Kernel]:
    controls = _kernel(counts.scores, counts.controls, counts.n0, bw, adjust)
    return controls, _kernel(counts.scores, counts.cases, counts.n1, bw, adjust)


def _kernel(scores: Array, people: Array, n: int, bw: float | str, adjust: float) -> Kernel:
    held = (people > 0).nonzero()[0]
    scores, people = scores.take(held), people.take(held)
    del held  # on distinct scores, as large as the class
    if isinstance(bw, str):
        sd = moments(scores, people, n)[1]
        ranks = [(n - 1) * 0.25, (n - 1) * 0.75]
        neighbours = scores[place_of(people, [f(r) for r in ranks for f in (math.floor, math.ceil)], "right")]
        low, high = neighbours[::2] + (neighbours[1::2] - neighbours[::2]) * [rank % 1 for rank in ranks]
        if bw == "nrd" and high == low:
            raise InputError('bw="nrd" is zero when half of a class has the same score. Use "nrd0".')
        spread = min(sd, (high - low) / 1.34) or sd or abs(scores[0]) or 1.0
        bw = (0.9 if bw == "nrd0" else 1.06) * spread * n**-0.2
    return Kernel(scores, people / n, float(bw) * adjust)


def _bin_linearly(bins: Array, positions: Array, shares: Array) -> None:
    """Split each share between the two bins beside its position. The positions ascend."""
    left = positions.astype(np.intp)
    to_right = (positions - left) * shares
    for own, first in ((shares - to_right, left[0]), (to_right, left[0] + 1)):
        sums = np.bincount(left - left[0], own)
        bins[first : first + len(sums)] += sums


def curves(controls: Kernel, cases: Kernel) -> tuple[Array, Array, Array, bool]:
    """Points over the data's range, both densities there, and whether R's grid had to be refined."""
    low, high = min(controls.scores[0], cases.scores[0]), max(controls.scores[-1], cases.scores[-1])
    step = (high - low) / (GRID - 1)
    if step <= min(controls.bandwidth, cases.bandwidth):
        grid = low + np.arange(GRID) * step
        return grid, controls.on_grid(grid), cases.on_grid(grid), False
    (points0, density0), (points1, density1) = controls.near_scores(), cases.near_scores()
    grid = np.concatenate([points0, points1]).clip(low, high)
    grid.sort(kind="stable")
    return grid, np.interp(grid, points0, density0, 0, 0), np.interp(grid, points1, density1, 0, 0), True


def crossings(controls: Kernel, cases: Kernel) -> list[float]:
    """Where the densities cross, the densest crossing last."""
    grid, density0, density1, refined = curves(controls, cases)
    difference = density1 - density0
    clear = (np.abs(difference) > _NOISE * max(density0.max(), density1.max())).nonzero()[0]
    ahead = difference.take(clear) > 0
    changes = (ahead[1:] != ahead[:-1]).nonzero()[0]
    left, right = clear[changes], clear[changes + 1]
    # A sign that changes across a stretch of noise marks a gap in the data, which counts only as a last resort.
    gap = np.minimum(density0[left] + density0[right], density1[left] + density1[right]) == 0
    gap |= right - left > 2
    if gap.all():
        exact = [_solve(controls, cases, grid[a], grid[b]) for a, b in zip(left, right, strict=True)]
        return sorted(exact, key=controls.log_at)
    left, right = left[~gap], right[~gap]
    order = (density0[left] + density1[left]).argsort(kind="stable")  # as R does, at the grid point before each
    left, right = left[order], right[order]
    points = ((grid[left] + grid[right]) / 2).tolist()
    if not refined:
        return points
    # The fine grid ranks only roughly, so the leading few are solved for, and ranked by the smoother density.
    narrow, wide = sorted((controls, cases), key=lambda kernel: kernel.bandwidth)
    spans = zip(grid[left[-4:]] - narrow.bandwidth / 4, grid[right[-4:]] + narrow.bandwidth / 4, strict=True)
    return points[:-4] + sorted((_solve(controls, cases, *span) for span in spans), key=wide.log_at)


def _solve(controls: Kernel, cases: Kernel, low: float, high: float) -> float:
    """The crossing of the unbinned densities between two points; their middle if they hold none."""
    from scipy.optimize import brentq

    pair = controls, cases  # brentq would keep a closure, and so the kernels, alive until garbage is collected
    if (_lead(low, *pair) > 0) == (_lead(high, *pair) > 0):
        return float(low + high) / 2
    return float(brentq(_lead, low, high, pair, xtol=1e-13 * min(controls.bandwidth, cases.bandwidth), disp=False))


def _lead(point: float, controls: Kernel, cases: Kernel) -> float:
    return cases.log_at(point) - controls.log_at(point)
