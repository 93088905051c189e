"""The result of `youden`, and its resamples."""

from __future__ import annotations

import numpy as np

from pybridge.core.replicates import Refit, Replicates
from pybridge.cutpoints.counts import towards_cases, youden_gains
from pybridge.cutpoints.replicates import RuleReplicates
from pybridge.cutpoints.single_cut import SingleCut
from pybridge.cutpoints.zones import POSITIVE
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

    def decide(self, drawn: Array) -> tuple[dict[str, Array], Array]:
        order = towards_cases(self.direction)
        controls, cases = drawn.reshape(len(drawn), 2, -1)[:, :, order].swapaxes(0, 1)
        n0, n1 = controls.sum(axis=1, keepdims=True), cases.sum(axis=1, keepdims=True)
        best, rows = youden_gains(controls, cases, n0, n1).argmax(axis=1), np.arange(len(drawn))
        # A score that nobody drew gains as much as the next one that somebody did, and cannot be the threshold.
        while (undrawn := controls[rows, best] + cases[rows, best] == 0).any():
            best += undrawn
        decisions = (np.arange(controls.shape[1]) >= best[:, None]).view(np.int8) * np.int8(POSITIVE)
        too_few = np.minimum(n0, n1)[:, 0] < min(self.counts.n0, self.counts.n1, 2)
        decisions[too_few] = -1
        return {"threshold": np.where(too_few, np.nan, self.counts.scores[order][best])}, decisions[:, order]
