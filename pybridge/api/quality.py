"""The quality of given thresholds."""

from __future__ import annotations

from typing import Any

from pybridge.api.job import Engine, Job, public
from pybridge.api.models import DENSITY_MODELS
from pybridge.inputs import options
from pybridge.inputs.columns import Vector
from pybridge.inputs.sample import read_sample
from pybridge.results.cutpoints import Quality, UncertainQuality


def _settings(threshold: float, threshold_upper: float | None, direction: str, alpha: float) -> dict[str, Any]:
    threshold = options.number("threshold", threshold)
    if threshold_upper is not None:
        threshold, threshold_upper = sorted((threshold, options.number("threshold_upper", threshold_upper)))
    return {
        "threshold": threshold,
        "threshold_upper": threshold_upper,
        "direction": options.direction(direction),
        "alpha": options.probability("alpha", alpha),
    }


@public
def quality_threshold(
    ref: Vector,
    test: Vector,
    threshold: float,
    threshold_upper: float | None = None,
    *,
    model: str = "kernel",
    direction: str = "auto",
    alpha: float = 0.05,
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[Quality]:
    """How good the decisions are with one threshold, or outside two. R: `quality.threshold`.

    One threshold is itself positive; two are both uncertain. Sensitivity, specificity, accuracy and AUC
    concern the people who get a decision. `intervals` holds Wilson intervals. As in R, `model` changes no
    number.

    >>> quality_threshold([0, 0, 0, 0, 1, 1, 1, 1], [1, 2, 3, 5, 4, 6, 7, 8], 4).specificity
    0.75
    """
    options.choice("model", model, DENSITY_MODELS)
    settings = _settings(threshold, threshold_upper, direction, alpha)
    return Job("quality.quality_threshold", read_sample(ref, test, data, freq, positive), settings, engine)


@public
def quality_threshold_uncertain(
    ref: Vector,
    test: Vector,
    threshold: float,
    threshold_upper: float,
    *,
    intersection: float | None = None,
    model: str = "kernel",
    tests: bool = True,
    direction: str = "auto",
    alpha: float = 0.05,
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[UncertainQuality]:
    """How good a cut at the intersection would be inside the interval. R: `quality.threshold.uncertain`.

    - `intersection`, `model`: the cut, or the density model of `get_intersection` that finds it.
    - `tests`: chi-square tests of the table, and Welch's t test of the two classes' scores inside.

    >>> ref, test = [0, 0, 0, 0, 1, 1, 1, 1], [1, 3, 4, 6, 3, 5, 6, 8]
    >>> quality_threshold_uncertain(ref, test, 3, 6, intersection=4.5).counts.to_numpy().tolist()
    [[2, 1], [1, 2]]
    """
    settings: dict[str, Any] = _settings(
        threshold, options.number("threshold_upper", threshold_upper), direction, alpha
    ) | {
        "intersection": options.optional_number("intersection", intersection),
        "model": options.choice("model", model, DENSITY_MODELS),
        "tests": options.flag("tests", tests),
    }
    sample = read_sample(ref, test, data, freq, positive)
    if intersection is None:
        sample.require_densities(settings["model"])
    return Job("quality.quality_threshold_uncertain", sample, settings, engine)
