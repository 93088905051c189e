"""The best single cut for a purpose."""

from __future__ import annotations

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.cutpoint import in_r, native
from pybridge.cutpoints.cutpoint.result import Cutpoint
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Direction, Label, Vector
from pybridge.inputs.sample import read_sample

AIMS = ("min_sensitivity", "min_specificity", "cost_ratio")


@public(in_r.COUNTERPART)
def cutpoint(
    ref: Vector,
    test: Vector,
    *,
    min_sensitivity: float | None = None,
    min_specificity: float | None = None,
    cost_ratio: float | None = None,
    prevalence: float | None = None,
    direction: Direction = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> Cutpoint:
    """The best single cut at a least sensitivity or specificity, or that with the lowest expected cost.

    The target is met in this sample, as in pROC, and the intervals say what to expect in new patients. `two_cutoffs`
    gives cuts that meet a target there, and `analyze(method="cutpoint")` cross-validates the choice.

    Parameters
    ----------
    min_sensitivity, min_specificity
        Take the cut that reaches this, and is best by the other index. Of several, the best by this one.
    cost_ratio
        Or the cost of a missed case over that of a false alarm. Of equally cheap cuts, the most sensitive is taken.
    prevalence
        With `cost_ratio`: the prevalence where the cut will be used; by default that of the sample.

    Returns
    -------
    Cutpoint
        The threshold, which is an observed score and itself positive, and its rule.

    References
    ----------
    In R: `pROC::coords`.

    Examples
    --------
    >>> result = cutpoint([0, 0, 0, 1, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6, 7, 8], min_sensitivity=0.9)
    >>> result.threshold, result.sensitivity, result.specificity
    (4.0, 1.0, 0.75)
    """
    aims = zip(AIMS, (min_sensitivity, min_specificity, cost_ratio), strict=True)
    given = {name: value for name, value in aims if value is not None}
    if len(given) != 1:
        raise InputError("Give exactly one of min_sensitivity, min_specificity and cost_ratio.")
    ((aim, value),) = given.items()
    settings: dict[str, object] = {
        "direction": options.direction(direction),
        "alpha": options.probability("alpha", alpha),
    }
    if aim == "cost_ratio":
        settings[aim] = options.number(aim, value, 1e-9, 1e9)
        settings["prevalence"] = options.optional_probability("prevalence", prevalence)
    elif prevalence is not None:
        raise InputError(f"prevalence goes with cost_ratio; the cut for {aim} does not depend on it.")
    else:
        settings[aim] = 1.0 if options.number(aim, value, 0, 1) == 1 else options.probability(aim, value)
    return run(native.cutpoint, read_sample(ref, test, data, freq, positive), settings, engine)
