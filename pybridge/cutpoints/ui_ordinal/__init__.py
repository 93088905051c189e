"""The uncertain interval of a short scale."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.arguments import Bandwidth, bandwidth
from pybridge.cutpoints.ui_ordinal import in_r, native
from pybridge.cutpoints.ui_ordinal.result import OrdinalInterval
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.sample import read_sample
from pybridge.limits import MAX_ORDINAL_SCORES

type Criterion = Literal["MCI.Sp+MCI.Se", "MCI.C", "MCI.Acc", "MCI.Se", "MCI.Sp", "MCI.n", "All"]
_CONSTRAINTS = {"C": 0.57, "Acc": 0.6, "lower.ratio": 0.8, "upper.ratio": 1.25}


@public(in_r.COUNTERPART)
def ui_ordinal(
    ref: Vector,
    test: Vector,
    *,
    select_max: Criterion | Sequence[Criterion] = "All",
    constraints: Mapping[str, float] | None = None,
    weights: Sequence[float] = (1, 1, 1),
    intersection: float | Literal["Youden"] | None = None,
    bw: Bandwidth = "nrd0",
    adjust: float | None = None,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> OrdinalInterval:
    """The uncertain interval of a short integer scale, from a table of all intervals.

    Parameters
    ----------
    select_max
        "All" lists the `candidates` by ascending loss. The others, alone or in a list, each pick the best by that
        measure outside the interval. The first candidate is the result.
    constraints
        Limits inside the interval, any of `C` (AUC, 0.57), `Acc` (0.6), `lower_ratio` (0.8) and `upper_ratio` (1.25).
    weights
        In the loss, of false negatives, of imbalance inside, and of false positives.
    intersection
        A score, "Youden", or by default the crossing of the ordinal kernel densities.

    Returns
    -------
    OrdinalInterval
        The bounds, the rule, and the table of all intervals.

    References
    ----------
    Landsheer (2016), PLoS ONE 11(11), e0166007. In R: `UncertainInterval::ui.ordinal`.

    Examples
    --------
    >>> people = [165, 14, 16, 55, 10, 15, 11, 13, 55, 164]
    >>> result = ui_ordinal([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, freq=people)
    >>> result.lower, result.upper
    (2.0, 4.0)
    """
    criteria = [select_max] if isinstance(select_max, str) else options.sequence("select_max", select_max)
    if not isinstance(constraints, Mapping | None):
        raise InputError(f"constraints must be a dict such as {_CONSTRAINTS}, not {constraints!r}.")
    limits = {
        options.choice("A constraint", name, tuple(_CONSTRAINTS)): options.number(f"constraints: {name}", value, 0)
        for name, value in (constraints or {}).items()
    }
    centre = (
        options.choice("intersection", intersection, ("Youden",))
        if isinstance(intersection, str)
        else options.optional_number("intersection", intersection)
    )
    settings = bandwidth(bw, adjust) | {
        "select_max": tuple(options.choice("select_max", name, Criterion) for name in criteria) or ("All",),
        "constraints": _CONSTRAINTS | limits,
        "weights": options.numbers("weights", weights, 3, 0),
        "intersection": centre,
    }
    sample = read_sample(ref, test, data, freq, positive)
    sample.require_integers("ui_ordinal")
    if len(sample.scores) > MAX_ORDINAL_SCORES:
        raise InputError(
            f"test has {len(sample.scores):,} distinct scores, over ui_ordinal's limit of "
            f"{MAX_ORDINAL_SCORES:,}. Use ui_nonpar."
        )
    if intersection is None:
        sample.require_densities("ordinal")
    return run(native.ui_ordinal, sample, settings, engine)
