"""Resamples of a rule, each judged on the people drawn and on those left out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.core.draws import Draws
from pybridge.core.replicates import Refit, Replicates
from pybridge.cutpoints.indices import indices, zone_shares
from pybridge.cutpoints.zones import UNCERTAIN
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
        is_case, self.places = np.divmod(self.counts.listed_cells(), len(self.counts.scores))
        self.scores, self.first_case = self.counts.scores[self.places], int(is_case.searchsorted(1))
        self.unseen = np.zeros((2, 4))
        self.times_uncertain, self.n_rules = np.zeros(len(self.scores)), 0

    def decide(self, drawn: Array) -> tuple[dict[str, Array], Array]:
        """The fields of each resample, and its decision for each cell; -1 where it has no rule."""
        results = [self.refit(people) for people in drawn]
        none = np.full(len(self.scores), -1, np.int8)
        return self.columns(results), np.array([r.zones.classify(self.scores) if r else none for r in results])

    def compute(self, drawn: Array, draws: Draws) -> dict[str, Array]:
        fields, decisions = self.decide(drawn)
        size, width = decisions.shape
        # In each class a rule has few runs of one decision, and each run is summed at once.
        is_start = np.empty((size, width), bool)
        np.not_equal(decisions[:, 1:], decisions[:, :-1], out=is_start[:, 1:])
        is_start[:, 0] = is_start[:, self.first_case] = True
        starts = is_start.ravel().nonzero()[0]
        resample, cell = np.divmod(starts, width)
        is_case, zone = (cell >= self.first_case).astype(np.intp), decisions[resample, cell]
        cells = np.zeros((2, 4, size))  # a fourth zone takes the -1
        np.add.at(cells, (is_case, zone, resample), np.add.reduceat(drawn.ravel(), starts))
        missed = draws.left_out(drawn).ravel()
        narrow = np.result_type(missed, np.min_scalar_type(width))  # truth values are summed faster in few bytes
        np.add.at(self.unseen, (is_case, zone), np.add.reduceat(missed, starts, dtype=narrow))
        if (zone == UNCERTAIN).any():
            self.times_uncertain += (decisions == UNCERTAIN).sum(axis=0)
        self.n_rules += int((decisions[:, 0] >= 0).sum())
        return fields | performance(*cells[:, :3])

    def out_of_bag(self) -> dict[str, Any]:
        return performance(*self.unseen[:, :3])

    def by_score(self) -> dict[str, Any]:
        if "upper" not in self.fields or len(self.counts.scores) > MAX_ORDINAL_SCORES or not self.counts.is_integer():
            return super().by_score()
        chance = np.empty(len(self.counts.scores))
        chance[self.places] = self.times_uncertain / max(self.n_rules, 1)
        return {"score": self.counts.scores.astype(np.int64), "chance_uncertain": chance}
