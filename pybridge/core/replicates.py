"""A statistic, computed again from redrawn counts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from pybridge.core.draws import Draws
from pybridge.inputs.columns import Array

if TYPE_CHECKING:
    from pybridge.core.result import Result

type Refit = Callable[[Array], Any]  # from the people per cell to a result; None if there is none


class Replicates:
    """Refits one resample after another. A method can do better with a subclass: see `Result.replicates`."""

    vectorised = False

    def __init__(self, estimate: Result, refit: Refit) -> None:
        self.refit, self.observed = refit, estimate.estimates()
        self.fields = tuple(self.observed)

    def compute(self, drawn: Array, draws: Draws) -> dict[str, Array]:
        """Each estimate, for a batch of resamples."""
        return self.columns([self.refit(people) for people in drawn])

    def columns(self, results: Sequence[Result | None]) -> dict[str, Array]:
        rows = [list(result.estimates().values()) if result else [np.nan] * len(self.fields) for result in results]
        return dict(zip(self.fields, np.array(rows, dtype=float).T, strict=True))

    def out_of_bag(self) -> dict[str, Any]:
        """Some of the estimates, for the people whom the resamples left out."""
        return {}

    def by_score(self) -> dict[str, Any]:
        """A table of what the resamples made of each score."""
        return {"score": []}
