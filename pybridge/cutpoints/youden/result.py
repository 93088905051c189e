"""The result of `youden`, and its resamples."""

from __future__ import annotations

import numpy as np

from pybridge.core.replicates import Refit, Replicates
from pybridge.cutpoints.counts import sign_of, towards_cases
from pybridge.cutpoints.replicates import RuleReplicates
from pybridge.cutpoints.single_cut import SingleCut
from pybridge.cutpoints.zones import POSITIVE
from pybridge.inputs.blocks import totals_before
from pybridge.inputs.columns import Array


class Youden(SingleCut):
    """The single cut with the largest Youden's J.

    Attributes
    ----------
    threshold, thresholds
        The first positive score, and all that are equally good. The most sensitive of them is used.
    j
        Sensitivity plus specificity, less one.
    """

    title = "Youden cut"

    thresholds: tuple[float, ...]
    j: float

    @property
    def aim(self) -> str:
        return "the cut with the largest sum of sensitivity and specificity (Youden's index)"

    def replicates(self, refit: Refit) -> Replicates:
        return YoudenCuts(self, refit)


class YoudenCuts(RuleReplicates):
    vectorised = True

    def __init__(self, estimate: Youden, refit: Refit) -> None:
        super().__init__(estimate, refit)
        self.order, self.sign = towards_cases(self.direction), sign_of(self.direction)
        self.oriented = self.scores * self.sign
        # A cut that gains anything lies at a case's score.
        controls, self.cuts = (own[self.order] for own in np.split(self.oriented, [self.first_case]))
        self.controls_before = controls.searchsorted(self.cuts)

    def decide(self, drawn: Array) -> tuple[dict[str, Array], Array]:
        controls, cases = drawn[:, : self.first_case][:, self.order], drawn[:, self.first_case :][:, self.order]
        tn, fn = totals_before(controls), totals_before(cases)
        n0, n1 = tn[:, -1:], fn[:, -1:]
        gains = tn.take(self.controls_before, axis=1) * n1
        gains -= fn[:, :-1] * n0
        best, rows = gains.argmax(axis=1), np.arange(len(drawn))
        usual = (gains[rows, best] > 0) & (np.minimum(n0, n1)[:, 0] > 1)
        # A score that no drawn case has gains as much as the next one, and cannot be the threshold.
        while (undrawn := usual & (cases[rows, best] == 0)).any():
            best += undrawn
        cuts = self.cuts[best] * self.sign
        decisions = (self.oriented >= self.cuts[best, None]).view(np.int8) * np.int8(POSITIVE)
        if not usual.all():
            fields, decisions[~usual] = super().decide(drawn[~usual])
            cuts[~usual] = fields["threshold"]
        return {"threshold": cuts}, decisions
