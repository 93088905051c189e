"""Resamples of a rule, each judged on the people drawn and on those left out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.core.draws import Draws
from pybridge.core.replicates import Refit, Replicates
from pybridge.cutpoints.indices import indices, zone_shares
from pybridge.cutpoints.zones import NEGATIVE, POSITIVE, UNCERTAIN
from pybridge.inputs.columns import Array
from pybridge.limits import MAX_ORDINAL_SCORES

if TYPE_CHECKING:
    from pybridge.cutpoints.results import CountedResult

PERFORMANCE = ("npv", "ppv", "snpv", "sppv", "sensitivity", "specificity", "accuracy")


def performance(controls: Array, cases: Array) -> dict[str, Any]:
    values = indices(controls, cases)
    return zone_shares(controls, cases) | {name: values[name] for name in PERFORMANCE}


class RuleReplicates(Replicates):
    def __init__(self, estimate: CountedResult, refit: Refit) -> None:
        super().__init__(estimate, refit)
        assert estimate.about.counts
        self.counts, self.direction = estimate.about.counts, estimate.direction
        self.observed |= performance(**estimate.stored("counts").columns)
        self.unseen = np.zeros((2, 3))
        self.times_uncertain, self.n_rules = np.zeros(len(self.counts.scores)), 0

    def decide(self, drawn: Array) -> tuple[dict[str, Array], Array]:
        """The fields of each resample, and its decision for each score; -1 where it has no rule."""
        results = [self.refit(people) for people in drawn]
        none = np.full(len(self.counts.scores), -1, np.int8)
        return self.columns(results), np.array([r.zones.classify(self.counts.scores) if r else none for r in results])

    def compute(self, drawn: Array, draws: Draws) -> dict[str, Array]:
        fields, decisions = self.decide(drawn)
        inside, outside = (people.reshape(len(drawn), 2, -1) for people in (drawn, draws.left_out(drawn)))
        cells = np.zeros((2, 3, len(drawn)))
        for zone in (NEGATIVE, UNCERTAIN, POSITIVE):
            members = decisions == zone
            if members.any():
                cells[:, zone] = np.einsum("rcs,rs->cr", inside, members)
                missed = outside * members[:, None]
                self.unseen[:, zone] += [
                    np.count_nonzero(missed[:, c]) if missed.dtype == bool else missed[:, c].sum() for c in (0, 1)
                ]
                if zone == UNCERTAIN:
                    self.times_uncertain += members.sum(axis=0)
        self.n_rules += int((decisions[:, 0] >= 0).sum())
        return fields | performance(*cells)

    def out_of_bag(self) -> dict[str, Any]:
        return performance(*self.unseen)

    def by_score(self) -> dict[str, Any]:
        if "upper" not in self.fields or len(self.counts.scores) > MAX_ORDINAL_SCORES or not self.counts.is_integer():
            return super().by_score()
        chance = self.times_uncertain / max(self.n_rules, 1)
        return {"score": self.counts.scores.astype(np.int64), "chance_uncertain": chance}
