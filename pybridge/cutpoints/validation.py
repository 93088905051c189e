"""What a rule will do for people who did not help to choose it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from pybridge.core.inference import critical_z
from pybridge.cutpoints.figures import FIGURES, VALIDATED, decided, design_effects, fixed_by, fractions, limits
from pybridge.cutpoints.zones import NEGATIVE, POSITIVE, UNCERTAIN, Zones
from pybridge.errors import InputError
from pybridge.inputs.blocks import blocks
from pybridge.inputs.columns import Array
from pybridge.inputs.sample import Sample
from pybridge.inputs.tally import ScoreCounts

_SIDES, _ACCURACY = [FIGURES.index("npv"), FIGURES.index("ppv")], FIGURES.index("accuracy")
_ERRORS = [FIGURES.index("cases_missed"), FIGURES.index("controls_flagged")]


class Procedure(NamedTuple):
    """A rule, and the way to find it again in other people."""

    zones: Zones
    fit: Callable[[ScoreCounts], Any]


def without(sample: ScoreCounts, held: Array) -> ScoreCounts:
    def rest(own: slice) -> ScoreCounts:
        return ScoreCounts.of(sample.scores[own], sample.controls[own] - held[0, own], sample.cases[own] - held[1, own])

    size = len(sample.scores)
    return ScoreCounts.joined(rest, blocks(size), min(size, sample.n0 + sample.n1 - int(held.sum())))


def refitted(fit: Callable[[ScoreCounts], Any], counts: ScoreCounts) -> Any:
    """The method's result, or None if these people allow none."""
    try:
        return fit(counts) if min(counts.n0, counts.n1) > 1 else None
    except InputError:
        return None


def cross_validate(
    sample: Sample, procedures: Mapping[str, Procedure], folds: Iterable[Array], alpha: float
) -> dict[str, dict[str, Array]]:
    """For each rule, its figures in the sample, less what the folds' rules lose on the people held out.

    The held-out figures alone would describe the average rule of the folds, which may lie a whole score from this one.
    """
    totals = {name: np.zeros((2, 2, 3)) for name in procedures}
    with np.errstate(all="ignore"):
        for held in folds:
            rest = without(sample, held)
            for name, procedure in procedures.items():
                if procedure.zones.cuts and (found := refitted(procedure.fit, rest)):
                    seen = decided(rest, found.zones)
                    totals[name] += seen, decided(sample, found.zones) - seen
            del rest  # on distinct scores, it is nearly as large as the sample
        return {name: _corrected(sample, procedures[name].zones, totals[name], alpha) for name in procedures}


def _corrected(sample: Sample, zones: Zones, totals: Array, alpha: float) -> dict[str, Array]:
    for decision in {NEGATIVE, POSITIVE} - set(zones.decisions):  # what this rule never says is not held against it
        totals[..., UNCERTAIN] += totals[..., decision]
        totals[..., decision] = 0
    seen, unseen = (np.divide(*fractions(people)) for people in totals)
    # A decision that no fold made was not put to the test, though it shows no errors.
    unseen[_ERRORS] = np.where(np.isnan(unseen[_SIDES]), np.nan, unseen[_ERRORS])
    hits, people = fractions(decided(sample, zones))
    apparent = hits / people
    estimate = np.where(fixed_by(zones), apparent, np.clip(apparent - (seen - unseen), 0, 1))
    estimate[_ACCURACY] = (estimate * people)[_SIDES].sum(where=people[_SIDES] > 0) / people[_ACCURACY]
    people = people / design_effects(sample, zones, alpha)
    low, high = limits(estimate, people, zones, alpha)
    # The correction is itself in doubt, so the interval also spans that of the apparent figure, if that is credible.
    other_low, other_high = limits(np.clip(apparent, low, high), people, zones, alpha)
    low, high = np.minimum(low, other_low), np.maximum(high, other_high)
    table = {"estimate": estimate, "ci_low": low, "ci_high": high, "apparent": apparent}
    return {name: values[: len(VALIDATED)] for name, values in table.items()}


def passed_narrowly(area: float, lower_limit: float, alpha: float) -> bool:
    """Whether an AUC lies above one half, but by no more than do most of the useless tests that get so far.

    Of the useless tests that pass at the level alpha, the share alpha also pass at its square.
    """
    return lower_limit > 0.5 and (area - 0.5) * critical_z(alpha) < (area - lower_limit) * critical_z(alpha**2)


def reaching_chance(
    validated: Mapping[str, Array], sample: ScoreCounts, zones: Zones, alpha: float
) -> dict[str, Array]:
    """With intervals that take in what a useless test gives, which makes the same decisions as often."""
    people = decided(sample, zones).astype(float)
    with np.errstate(all="ignore"):
        chance = np.divide(*fractions(np.outer(people.sum(axis=1), people.sum(axis=0))))
        ends = np.array(limits(chance, np.full(len(chance), people.sum()), zones, alpha))
    ends[:, _SIDES] = chance[_SIDES]  # those of the prevalence, which the figures take as given
    low, high = ends[:, : len(VALIDATED)]
    return {
        **validated,
        "ci_low": np.minimum(validated["ci_low"], low),
        "ci_high": np.maximum(validated["ci_high"], high),
    }


def at_prevalence(validated: Mapping[str, Array], own: float, other: float) -> dict[str, Array]:
    """NPV and PPV where the prevalence is `other`. Their odds change as those of the disease do."""
    factor = (other / (1 - other) * (1 - own) / own) ** np.array([-1, 1])
    return {name: x[_SIDES] * factor / (x[_SIDES] * factor + 1 - x[_SIDES]) for name, x in validated.items()}
