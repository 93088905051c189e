"""The ROC curve."""

from __future__ import annotations

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.roc import in_r, native
from pybridge.cutpoints.roc.result import Roc
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Direction, Label, Vector
from pybridge.inputs.sample import read_sample


@public(in_r.COUNTERPART)
def roc(
    ref: Vector,
    test: Vector,
    *,
    direction: Direction = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> Roc:
    """The ROC curve and its area, with DeLong's interval.

    Returns
    -------
    Roc
        The area, and the curve as a table.

    References
    ----------
    In R: `UncertainInterval::simple_roc3`, `simple_auc` and `pROC::ci.auc`.

    Examples
    --------
    >>> roc([0, 0, 0, 0, 0, 1, 1, 1, 1, 1], [1, 2, 3, 4, 100, 5, 6, 7, 8, 9]).auc
    0.8
    """
    settings = {"direction": options.direction(direction), "alpha": options.probability("alpha", alpha)}
    return run(native.roc, read_sample(ref, test, data, freq, positive), settings, engine)
