"""Net benefit at each threshold, and the differences between two ways to decide."""

from __future__ import annotations

import numpy as np

from pybridge.core.inference import critical_z
from pybridge.inputs.columns import Array
from pybridge.inputs.risks import Risks
from pybridge.markers.net_benefit.result import NetBenefit

_ROUNDING = 1 - 1e-14  # a risk of 0.15 is on the threshold 3 * 0.05, whatever floats say
_ADDED = 2.0  # people in each class, shared between the ways in which two decisions can differ


def net_benefit(data: Risks, *, thresholds: tuple[float, ...] | None, alpha: float) -> NetBenefit:
    levels = np.arange(1, 100) / 100 if thresholds is None else np.array(thresholds)
    classes = np.flatnonzero(~data.is_case), np.flatnonzero(data.is_case)
    people = [None if data.freq is None else data.freq.take(rows) for rows in classes]
    risks = {name: [values.take(rows) for rows in classes] for name, values in data.models.items()}

    def treated(by_class: list[Array]) -> Array:
        return np.array([_at_least(*own, levels * _ROUNDING) for own in zip(by_class, people, strict=True)])

    sizes = [len(rows) if own is None else own.sum() for rows, own in zip(classes, people, strict=True)]
    everyone, n = np.outer(sizes, np.ones(len(levels))), float(sum(sizes))
    worth = np.array([-levels / (1 - levels), np.ones(len(levels))])  # of treating a control, and a case
    counts = {name: treated(own) for name, own in risks.items()}
    first, pairs = next(iter(risks)), {}
    for name, own in counts.items():
        if name != first:
            both = treated([np.minimum(a, b) for a, b in zip(risks[name], risks[first], strict=True)])
            pairs[name, first] = _difference([(own - both, worth), (counts[first] - both, -worth)], n, alpha)
        pairs[name, "treat_all"] = _difference([(everyone - own, -worth)], n, alpha)
        pairs[name, "treat_none"] = _difference([(own, worth)], n, alpha)
    counts |= {"treat_all": everyone, "treat_none": 0 * everyone}
    names = np.array(list(pairs), object).repeat(len(levels), axis=0).T
    columns = (np.tile(levels, len(pairs)), *names, *np.hstack(list(pairs.values())))
    notes = []
    if thresholds is None and sizes[1] / n < levels[0]:
        notes.append(
            "The disease is rarer than the lowest default threshold. Give the thresholds that are in use for it."
        )
    return NetBenefit(
        notes=tuple(notes),
        table={"threshold": levels} | {name: (own * worth).sum(axis=0) / n for name, own in counts.items()},
        differences=dict(zip(("threshold", *NetBenefit.differences.columns), columns, strict=True)),
    )


def _at_least(risks: Array, people: Array | None, levels: Array) -> Array:
    if people is None:
        return len(risks) - np.sort(risks).searchsorted(levels)
    return people.sum() - np.bincount(levels.searchsorted(risks, "right"), people, len(levels) + 1).cumsum()[:-1]


def _difference(ways: list[tuple[Array, Array]], n: float, alpha: float) -> Array:
    """The estimate and its limits, from the people of each class whom two decisions treat differently, and their worth.

    The variance counts a few people more, or else none who differ would mean that none could.
    """
    estimate = sum((people * worth).sum(axis=0) for people, worth in ways) / n
    squares = sum(((people + _ADDED / len(ways)) * worth**2).sum(axis=0) for people, worth in ways) / n
    margin = critical_z(alpha) * np.sqrt((squares - estimate**2) / n)
    return np.array([estimate, estimate - margin, estimate + margin])
