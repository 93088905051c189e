"""The point where the densities of controls and cases cross."""

from __future__ import annotations

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.arguments import Bandwidth, DensityModel, bandwidth
from pybridge.cutpoints.get_intersection import in_r, native
from pybridge.cutpoints.get_intersection.result import Intersection
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.sample import read_sample


@public(in_r.COUNTERPART)
def get_intersection(
    ref: Vector,
    test: Vector,
    *,
    model: DensityModel = "kernel",
    bw: Bandwidth = "nrd0",
    adjust: float | None = None,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> Intersection:
    """Where the densities of controls and cases cross.

    Parameters
    ----------
    model
        "kernel", "binormal", or "ordinal", which is "kernel" with `adjust=2`.

    Returns
    -------
    Intersection
        Every crossing, and the densest.

    References
    ----------
    In R: `UncertainInterval::get.intersection`.

    Examples
    --------
    >>> get_intersection([0, 0, 0, 1, 1, 1], [1, 2, 3, 3, 4, 5], model="binormal").point
    3.0
    """
    settings = {"model": options.choice("model", model, DensityModel), **bandwidth(bw, adjust)}
    sample = read_sample(ref, test, data, freq, positive)
    sample.require_densities(settings["model"])
    return run(native.get_intersection, sample, settings, engine)
