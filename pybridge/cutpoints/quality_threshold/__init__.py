"""The quality of the decisions that given thresholds make."""

from __future__ import annotations

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.arguments import DensityModel, thresholds
from pybridge.cutpoints.counts import resolve_direction
from pybridge.cutpoints.quality_threshold import in_r, native
from pybridge.cutpoints.quality_threshold.result import Quality
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Direction, Label, Vector
from pybridge.inputs.sample import Sample, read_sample


@public(in_r.COUNTERPART)
def quality_threshold(
    ref: Vector,
    test: Vector,
    threshold: float,
    threshold_upper: float | None = None,
    *,
    model: DensityModel = "kernel",
    direction: Direction = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> Quality:
    """How good the decisions are with one threshold, or outside two.

    Parameters
    ----------
    threshold, threshold_upper
        One threshold is itself positive; two are both uncertain.
    model
        As in R, it changes no number.

    Returns
    -------
    Quality
        The indices, with intervals. Sensitivity, specificity, accuracy and AUC concern those who get a decision.

    References
    ----------
    In R: `UncertainInterval::quality.threshold`.

    Examples
    --------
    >>> quality_threshold([0, 0, 0, 0, 1, 1, 1, 1], [1, 2, 3, 5, 4, 6, 7, 8], 4).specificity
    0.75
    """
    options.choice("model", model, DensityModel)
    settings = thresholds(threshold, threshold_upper, direction, alpha)
    sample = read_sample(ref, test, data, freq, positive)
    if settings["direction"] == "auto" and threshold_upper is None and len(sample.scores) > 1:
        _check_guess(sample, settings["threshold"])
    return run(native.quality_threshold, sample, settings, engine)


def _check_guess(sample: Sample, threshold: float) -> None:
    """A threshold at an end of the scale splits the people in one direction only, which may not be the data's."""
    for guess, other, end in (("<", ">", sample.scores[0]), (">", "<", sample.scores[-1])):
        if threshold == end and resolve_direction(sample) == guess:
            raise InputError(
                f"Cases score {'higher' if guess == '<' else 'lower'} in these data, and in that direction a threshold "
                f'of {threshold:g} calls everyone positive. Give direction="{other}" if only the scores of '
                f'{threshold:g} are positive, or direction="{guess}" if everyone is.'
            )
