"""Intervals of proportions and of their ratios, which hold with few people and with empty cells."""

from __future__ import annotations

from collections.abc import Container
from typing import Literal, NamedTuple

import numpy as np

from pybridge.core.inference import critical_z
from pybridge.inputs.columns import Array

type Interval = Literal["auto", "wilson"]
FEW = 5  # below this many people in a cell, Wilson's and the log interval can cover under 90%
WILSON, EXACT, LOG, MOVER, HALDANE = "Wilson", "Clopper-Pearson", "log", "MOVER", "log, adjusted"


class Estimates(NamedTuple):
    estimate: Array
    ci_low: Array
    ci_high: Array
    interval: Array  # the name of each one's method

    def where_estimable(self) -> Array:
        """The estimates and the two limits in three rows, with no limits where there is no estimate."""
        return np.where(np.isnan(self.estimate), np.nan, self[:3])


def proportions(hits: Array, people: Array | float, alpha: float, interval: str = "auto") -> Estimates:
    """Wilson's intervals, and exact ones where either outcome is rare. Of nobody, a proportion may be anything."""
    from statsmodels.stats.proportion import proportion_confint

    hits, people = hits.astype(float), np.full(hits.shape, people, float)
    low, high = proportion_confint(hits, people, alpha, "wilson")
    low, high = low * (hits > 0), np.where((hits == people) & (people > 0), 1.0, high)
    exact = (np.minimum(hits, people - hits) < FEW - 1e-9) & (interval == "auto")  # counts may be weighted
    if exact.any():
        low[exact], high[exact] = proportion_confint(hits[exact], people[exact], alpha, "beta")
        low[people == 0], high[people == 0] = 0, 1
    return Estimates(hits / people, low, high, np.where(exact, EXACT, WILSON))


def likelihood_ratios(cases: Array, controls: Array, alpha: float, interval: str = "auto") -> Estimates:
    """For each result of a test, the share of all cases who have it over that of all controls.

    Further axes are further tests.
    """
    top, bottom = (proportions(people, people.sum(axis=0), alpha, interval) for people in (cases, controls))
    ratio = top.estimate / bottom.estimate
    factor = np.exp(critical_z(alpha) * np.sqrt((1 - top.estimate) / cases + (1 - bottom.estimate) / controls))
    sparse = (top.interval == EXACT) | (bottom.interval == EXACT)
    low = np.where(sparse, _lowest_ratio(top, bottom), ratio / factor)
    high = np.where(sparse, 1 / _lowest_ratio(bottom, top), ratio * factor)
    return Estimates(ratio, low, high, np.where(sparse, MOVER, LOG))


def _lowest_ratio(top: Estimates, bottom: Estimates) -> Array:
    """Donner and Zou's limit from those of two independent proportions, arranged so that zeros do no harm."""
    product = top.estimate * bottom.estimate
    above = top.ci_low * (2 * top.estimate - top.ci_low)
    below = bottom.ci_high * (2 * bottom.estimate - bottom.ci_high)
    return np.where(above > 0, above / (product + np.sqrt(np.maximum(product**2 - above * below, 0))), 0.0)


def odds_ratio(counts: Array, alpha: float, interval: str = "auto") -> Estimates:
    """Woolf's interval. With an empty cell, half a person is added to each, and that end stays open."""
    adjusted = interval == "auto" and not counts.all()
    (tn, fp), (fn, tp) = counts.astype(float)
    cells = counts + 0.5 * adjusted
    centre = cells[0, 0] * cells[1, 1] / (cells[0, 1] * cells[1, 0])
    factor = np.exp(critical_z(alpha) * np.sqrt((1 / cells).sum()))
    low = 0.0 if adjusted and tp * tn == 0 else centre / factor
    high = np.inf if adjusted and fp * fn == 0 else centre * factor
    return Estimates(*(np.array([x]) for x in (tp * tn / (fp * fn), low, high, HALDANE if adjusted else LOG)))


def post_test(ratios: Estimates, prevalence: float) -> Estimates:
    """The chance of disease after results with these likelihood ratios, at a prevalence that is taken as known."""
    estimate, low, high = (1 / (1 + (1 - prevalence) / (prevalence * ratio)) for ratio in ratios[:3])
    return Estimates(estimate, low, high, ratios.interval)


def proportion_method(used: Container[str] = (WILSON, EXACT)) -> str:
    """The intervals of some proportions, for a methods section."""
    if EXACT not in used:
        return "Wilson's method"
    rare = f"the Clopper-Pearson method where fewer than {FEW} people had either outcome"
    return f"Wilson's method, or by {rare}" if WILSON in used else "the Clopper-Pearson method"


def ratio_method(used: Container[str] = (LOG, MOVER)) -> str:
    """Likewise for likelihood ratios."""
    log, mover = "the log method (Simel, 1991)", "recovering variance estimates (MOVER; Donner and Zou, 2012)"
    if MOVER not in used:
        return log
    return f"{log}, or by {mover} where a cell had fewer than {FEW} people" if LOG in used else mover
