"""The Youden cut."""

from __future__ import annotations

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.youden import in_r, native
from pybridge.cutpoints.youden.result import Youden
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Direction, Label, Vector
from pybridge.inputs.sample import read_sample


@public(in_r.COUNTERPART)
def youden(
    ref: Vector,
    test: Vector,
    *,
    direction: Direction = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> Youden:
    """The single cut with the largest sensitivity plus specificity.

    Returns
    -------
    Youden
        The threshold, which is an observed score and itself positive, its rule, and intervals for new patients.

    References
    ----------
    In R: `pROC::coords(roc, "best")`.

    Examples
    --------
    >>> youden([0, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6]).thresholds
    (3.0, 5.0)
    """
    settings = {"direction": options.direction(direction), "alpha": options.probability("alpha", alpha)}
    return run(native.youden, read_sample(ref, test, data, freq, positive), settings, engine)
