"""Each method's rule for two normal distributions, and its figures. Nothing is sampled."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.special import log_ndtr, logit, ndtr, ndtri

import pybridge as pb
from pybridge.cutpoints.counts import sign_of, unorient
from pybridge.cutpoints.crossing import normal_crossings
from pybridge.cutpoints.figures import FIGURES, fractions
from pybridge.cutpoints.model_interval import last_root
from pybridge.cutpoints.zones import NEGATIVE, NOBODY_DECIDED, POSITIVE, Zones
from pybridge.inputs.columns import Array

_REACH = 6  # standard deviations within which cuts are sought: one person in a billion lies beyond
_ALIKE = "The two distributions are the same, so no score tells anything."


class Found(NamedTuple):
    zones: Zones
    notes: tuple[str, ...] = ()


class Binormal(NamedTuple):
    """Methods work on a mirrored scale if need be, so that cases score higher."""

    mu0: float
    sd0: float
    mu1: float
    sd1: float
    prevalence: float

    @property
    def direction(self) -> str:
        return "<" if self.mu0 <= self.mu1 else ">"

    @property
    def auc(self) -> float:
        return float(ndtr(abs(self.mu1 - self.mu0) / math.hypot(self.sd0, self.sd1)))

    def span(self, reach: float) -> tuple[float, float]:
        """The scores within so many standard deviations of either mean."""
        ends = [mu + side * reach * sd for mu, sd in (self[:2], self[2:4]) for side in (-1, 1)]
        return min(ends), max(ends)

    def z(self, scores: Any) -> Array:
        """A row for controls and one for cases, rising with the score."""
        return np.array([(scores - self.mu0) / self.sd0, (scores - self.mu1) / self.sd1])

    def called_positive(self, cuts: Any) -> Array:
        """The shares of controls and of cases."""
        return ndtr(-sign_of(self.direction) * self.z(cuts))

    def log_odds_after(self, decision: int, cuts: Any) -> Array:
        """Those of disease, among all who get this decision from a single cut."""
        controls, cases = log_ndtr((1 if decision == NEGATIVE else -1) * sign_of(self.direction) * self.z(cuts))
        return logit(self.prevalence) + cases - controls

    def figures(self, zones: Zones) -> dict[str, float]:
        people = np.zeros((2, 3))
        for zone in zones.segments():
            start, end = self.z(zone.start), self.z(zone.end)
            people[:, zone.decision] += np.where(start > 0, ndtr(-start) - ndtr(-end), ndtr(end) - ndtr(start))
        with np.errstate(invalid="ignore"):
            shares = np.divide(*fractions(people * [[1 - self.prevalence], [self.prevalence]]))
        return dict(zip(FIGURES, shares.tolist(), strict=True))

    def ui_binormal(self, ui_se: float, ui_sp: float) -> Found:
        if not normal_crossings(*self[:4]):
            return Found(NOBODY_DECIDED, (_ALIKE,))
        found = pb.nlopt_ui(mu0=self.mu0, sd0=self.sd0, mu1=self.mu1, sd1=self.sd1, ui_se=ui_se, ui_sp=ui_sp)
        return Found(found.zones, found.notes)

    def youden(self) -> Found:
        """The index is largest where the densities cross."""
        if not (crossings := normal_crossings(*self[:4])):
            return Found(NOBODY_DECIDED, (_ALIKE,))
        sign = sign_of(self.direction)
        # Of two crossings, cases outweigh controls from the upper on if they are the wider, and else from the lower.
        best = (max if self.sd1 > self.sd0 else min)(crossings, key=lambda score: sign * score)
        return Found(Zones.single(best, self.direction))

    def cut(self, percentile: float) -> Found:
        """At a percentile of controls and cases together."""
        weights = np.array([1 - self.prevalence, self.prevalence])
        ends = self.span(_REACH)

        # From whichever tail is the smaller in each class, or the gap between distant classes would be flat.
        def short(x: Array) -> Array:
            z = self.z(x)
            return (percentile - weights @ (z > 0)).round(12) + weights @ (np.where(z > 0, 1, -1) * ndtr(-np.abs(z)))

        return Found(Zones.single(last_root(short, np.linspace(*ends, 145)), self.direction))

    def tg_roc(self, se_criterion: float, sp_criterion: float) -> Found:
        sign = sign_of(self.direction)
        low = float(sign * self.mu1 - ndtri(se_criterion) * self.sd1)
        high = float(sign * self.mu0 + ndtri(sp_criterion) * self.sd0)
        zones = Zones.interval(*unorient(low, high, self.direction), self.direction, inclusive=False)
        return Found(zones, ("One cut meets both criteria.",) * (low >= high))

    def greyzone(self, criterion_values: tuple[float, float]) -> Found:
        """Of the cuts that meet a criterion, the one that decides most wins, as in a sample."""
        (most, least), sign = criterion_values, sign_of(self.direction)
        grid = np.linspace(*self.span(_REACH), 2001)[:: int(sign)]  # from the healthy end

        def clears(cuts: Array) -> Array:
            return logit(most) - self.log_odds_after(NEGATIVE, cuts)

        def confirms(cuts: Array) -> Array:
            return self.log_odds_after(POSITIVE, cuts) - logit(least)

        low, high = last_root(clears, grid), last_root(confirms, grid[::-1])
        for decision, name, is_met, other in (
            (NEGATIVE, "negative", self.prevalence <= most, high),
            (POSITIVE, "positive", self.prevalence >= least, low),
        ):
            if is_met:
                zones = Zones((), (decision,)) if math.isnan(other) else Zones.single(other, self.direction)
                return Found(zones, (f"At this prevalence, the {name} criterion is met before any test.",))
        if sign * low > sign * high:
            both = [last_root(lambda x: np.minimum(clears(x), confirms(x)), way) for way in (grid, grid[::-1])]
            middle = (low + high) / 2 if math.isnan(sum(both)) else sum(both) / 2
            return Found(Zones.single(middle, self.direction), ("One cut meets both criteria.",))
        ends = {"negative": low, "positive": high}
        notes = [
            f"No cut reaches the {name} criterion, so nobody is {name}." for name in ends if math.isnan(ends[name])
        ]
        return Found(Zones.interval(*unorient(sign * low, sign * high, self.direction), self.direction), tuple(notes))
