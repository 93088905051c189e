"""The non-parametric uncertain interval."""

from __future__ import annotations

from typing import Literal

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.arguments import targets
from pybridge.cutpoints.ui_nonpar import in_r, native
from pybridge.cutpoints.ui_nonpar.result import NonparametricInterval
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Direction, Label, Vector
from pybridge.inputs.sample import read_sample

type Select = Literal["nearest", "limited"]


@public(in_r.COUNTERPART)
def ui_nonpar(
    ref: Vector,
    test: Vector,
    *,
    ui_se: float = 0.55,
    ui_sp: float = 0.55,
    intersection: float | None = None,
    return_first: bool = True,
    select: Select = "nearest",
    direction: Direction = "auto",
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> NonparametricInterval:
    """The uncertain interval of continuous scores, with no model of their shape.

    Parameters
    ----------
    intersection
        The interval's centre; by default where the kernel densities cross.
    return_first
        False lists in `candidates` every interval that qualifies, not only the widest.
    select
        "nearest" to the targets, or "limited" to at most them.

    Returns
    -------
    NonparametricInterval
        The bounds, the rule, and the people inside.

    References
    ----------
    Landsheer (2016), PLoS ONE 11(11), e0166007. In R: `UncertainInterval::ui.nonpar`.

    Examples
    --------
    >>> people = [29, 27, 16, 22, 12, 7, 4, 16, 18, 19, 25, 33]
    >>> result = ui_nonpar([0] * 6 + [1] * 6, [1, 2, 3, 4, 5, 6] * 2, freq=people, intersection=3.5)
    >>> result.lower, result.upper
    (2.0, 5.0)
    """
    settings = targets(ui_se, ui_sp) | {
        "intersection": options.optional_number("intersection", intersection),
        "return_first": options.flag("return_first", return_first),
        "select": options.choice("select", select, Select),
        "direction": options.direction(direction),
    }
    sample = read_sample(ref, test, data, freq, positive)
    if intersection is None:
        sample.require_densities("kernel")
    return run(native.ui_nonpar, sample, settings, engine)
