"""Reliable predictive values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.rpv import in_r, native
from pybridge.cutpoints.rpv.result import RPV
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.sample import read_sample
from pybridge.limits import MAX_SCALE_WIDTH

type DecisionUse = Literal["standardized.pv", "posttest.probability", "LR", "predictive.value"]


@public(in_r.COUNTERPART)
def rpv(
    ref: Vector,
    test: Vector,
    *,
    pretest_prob: float | None = None,
    reliability: float | None = None,
    roll_length: int | None = None,
    extend: bool = True,
    decision_odds: float = 2,
    decision_use: DecisionUse = "standardized.pv",
    preselected_thresholds: Sequence[float] | None = None,
    ordered: bool = False,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> RPV:
    """Reliable predictive values of an integer scale, and its uncertain scores.

    Parameters
    ----------
    pretest_prob
        For the post-test values; the sample's prevalence by default.
    reliability
        Sets the window of scores over which counts are smoothed, by way of the standard error of measurement.
    roll_length
        Sets the window directly; an even one is shortened by one.
    extend
        Whether scores too near an end for a whole window take the nearest computed values.
    decision_odds, decision_use
        A score is positive if its odds by this measure are above `decision_odds`, and negative if below the inverse.
    preselected_thresholds
        Two bounds to use instead, the negative side's first.
    ordered
        Where the zones do not run negative, uncertain, positive, pool neighbouring scores until they do. The values
        per score stay as they are.

    Returns
    -------
    RPV
        The rule, and each score's predictive values.

    References
    ----------
    In R: `UncertainInterval::RPV`, and that package's vignette on it.

    Examples
    --------
    >>> people = [40, 30, 15, 10, 5, 5, 10, 15, 30, 40]
    >>> rpv([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, freq=people, reliability=0.9).rule
    Rule(negative below 3; uncertain of 3; positive above 3)
    """
    sample = read_sample(ref, test, data, freq, positive)
    sample.require_integers("rpv")
    sample.require_enumerable()
    if roll_length is not None:
        roll_length = options.whole_number("roll_length", roll_length, 1, MAX_SCALE_WIDTH)
        width = int(sample.scores[-1] - sample.scores[0]) + 1
        if roll_length - 1 + roll_length % 2 > width:
            raise InputError(f"The window of roll_length={roll_length} is longer than the scale of {width} scores.")
    if preselected_thresholds is not None:
        preselected_thresholds = options.numbers("preselected_thresholds", preselected_thresholds, 2)
    settings = {
        "pretest_prob": options.optional_probability("pretest_prob", pretest_prob),
        "reliability": options.optional_number("reliability", reliability, 0, 1),
        "roll_length": roll_length,
        "extend": options.flag("extend", extend),
        "decision_odds": options.positive_number("decision_odds", decision_odds),
        "decision_use": options.choice("decision_use", decision_use, DecisionUse),
        "preselected_thresholds": preselected_thresholds,
        "ordered": options.flag("ordered", ordered),
    }
    return run(native.rpv, sample, settings, engine)
