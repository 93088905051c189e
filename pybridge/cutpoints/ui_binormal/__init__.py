"""The uncertain interval of two fitted normal distributions."""

from __future__ import annotations

import numpy as np

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.arguments import targets
from pybridge.cutpoints.ui_binormal import in_r, native
from pybridge.cutpoints.ui_binormal.result import BinormalInterval
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.sample import read_sample
from pybridge.limits import MAX_MAGNITUDE


@public(in_r.COUNTERPART)
def ui_binormal(
    ref: Vector,
    test: Vector,
    *,
    ui_se: float = 0.55,
    ui_sp: float = 0.55,
    intersection: float | None = None,
    box_cox: bool | float = False,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> BinormalInterval:
    """The uncertain interval of two normal distributions fitted to the sample.

    Parameters
    ----------
    intersection
        The interval's centre; by default where the fitted densities cross.
    box_cox
        A power to transform positive scores with first, or True to estimate it as `car::powerTransform` does. The
        bounds and the intersection are on the original scale; the means and standard deviations on the transformed one.

    Returns
    -------
    BinormalInterval
        The bounds, the rule and the fitted model.

    References
    ----------
    In R: `UncertainInterval::ui.binormal`.

    Examples
    --------
    >>> result = ui_binormal([0, 0, 0, 1, 1, 1], [-1, 0, 1, 0, 1, 2])
    >>> round(result.lower, 3), round(result.upper, 3)
    (0.093, 0.907)
    """
    sample = read_sample(ref, test, data, freq, positive)
    sample.require_densities("binormal")
    box_cox = bool(box_cox) if isinstance(box_cox, bool | np.bool_) else options.number("box_cox", box_cox, -10, 10)
    if box_cox is not False and sample.scores[0] <= 0:
        raise InputError(f"box_cox needs scores above zero, but test has {sample.scores[0]:g}. Add a constant.")
    lowest = -MAX_MAGNITUDE if box_cox is False else 1 / MAX_MAGNITUDE
    settings = targets(ui_se, ui_sp) | {
        "intersection": options.optional_number("intersection", intersection, lowest),
        "box_cox": box_cox,
    }
    return run(native.ui_binormal, sample, settings, engine)
