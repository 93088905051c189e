"""An ordered three-way rule from the ranks of the scores."""

from __future__ import annotations

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.rank_zones import in_r, native
from pybridge.cutpoints.rank_zones.result import RankZones
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Direction, Label, Vector
from pybridge.inputs.sample import read_sample


@public(in_r.COUNTERPART)
def rank_zones(
    ref: Vector,
    test: Vector,
    *,
    decision_odds: float = 2,
    direction: Direction = "auto",
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> RankZones:
    """Negative, uncertain and positive scores, in that order, for any scale or measurement.

    It decides as `rpv` does, by the likelihood ratio of each score, but smooths over ranks. So it needs no
    reliability, and the unit of the scores cannot matter. The bounds are observed scores.

    Parameters
    ----------
    decision_odds
        A score is positive if it multiplies the odds of disease by more than this, and negative if it divides them so.

    Returns
    -------
    RankZones
        The bounds and the rule.

    References
    ----------
    The definition: docs/methods.md. No R package has it; `crosscheck` runs it in base R.

    Examples
    --------
    >>> people = [40, 30, 15, 10, 5, 5, 10, 15, 30, 40]
    >>> rank_zones([0] * 5 + [1] * 5, [0.1, 0.2, 0.4, 0.8, 1.6] * 2, freq=people).rule
    Rule(negative below 0.4; uncertain of 0.4; positive above 0.4)
    """
    settings = {
        "decision_odds": options.number("decision_odds", decision_odds, 1),
        "direction": options.direction(direction),
    }
    return run(native.rank_zones, read_sample(ref, test, data, freq, positive), settings, engine)
