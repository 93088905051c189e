"""The result of `rank_zones`."""

from __future__ import annotations

from collections.abc import Iterator

from pybridge.core.table import Table
from pybridge.cutpoints.results import Interval


class RankZones(Interval):
    """Ordered zones from the ranks of the scores.

    Attributes
    ----------
    decision_odds
        As given.
    window
        How far the smoothing reaches to either side, as a share of all ranks.
    """

    title = "Zones from ranks"

    decision_odds: float
    window: float

    def sections(self) -> Iterator[tuple[str, Table]]:
        yield "People in this sample", self.people_by_decision()

    @property
    def methods_text(self) -> str:
        return (
            "The likelihood ratio of each score was smoothed over neighbouring ranks and made monotone by isotonic "
            f"regression. Scores with a ratio above {self.decision_odds:g} were classified as positive, those below "
            f"{1 / self.decision_odds:.3g} as negative, and the others as uncertain."
        )
