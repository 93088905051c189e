"""The quality of a cut inside the uncertain interval."""

from __future__ import annotations

from typing import Any

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.arguments import DensityModel, thresholds
from pybridge.cutpoints.quality_threshold_uncertain import in_r, native
from pybridge.cutpoints.quality_threshold_uncertain.result import UncertainQuality
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Direction, Label, Vector
from pybridge.inputs.sample import read_sample


@public(in_r.COUNTERPART)
def quality_threshold_uncertain(
    ref: Vector,
    test: Vector,
    threshold: float,
    threshold_upper: float,
    *,
    intersection: float | None = None,
    model: DensityModel = "kernel",
    tests: bool = True,
    direction: Direction = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> UncertainQuality:
    """How good a cut at the intersection would be inside the interval.

    Parameters
    ----------
    threshold, threshold_upper
        The interval's ends, both included.
    intersection, model
        The cut, or the density model of `get_intersection` that finds it.
    tests
        Add chi-square tests of the table, and Welch's t test of the two classes' scores inside.

    Returns
    -------
    UncertainQuality
        The indices and tests of the people inside.

    References
    ----------
    In R: `UncertainInterval::quality.threshold.uncertain`.

    Examples
    --------
    >>> ref, test = [0, 0, 0, 0, 1, 1, 1, 1], [1, 3, 4, 6, 3, 5, 6, 8]
    >>> quality_threshold_uncertain(ref, test, 3, 6, intersection=4.5).counts.to_numpy().tolist()
    [[2, 1], [1, 2]]
    """
    settings: dict[str, Any] = thresholds(
        threshold, options.number("threshold_upper", threshold_upper), direction, alpha
    ) | {
        "intersection": options.optional_number("intersection", intersection),
        "model": options.choice("model", model, DensityModel),
        "tests": options.flag("tests", tests),
    }
    sample = read_sample(ref, test, data, freq, positive)
    if intersection is None:
        sample.require_densities(settings["model"])
    return run(native.quality_threshold_uncertain, sample, settings, engine)
