"""DeLong's paired test."""

from __future__ import annotations

from pybridge.accuracy.compare_auc import in_r, native
from pybridge.accuracy.compare_auc.result import AucComparison
from pybridge.accuracy.delong import Correction
from pybridge.core.job import Engine, public, run
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Direction, Label, Vector
from pybridge.inputs.risks import read_paired


@public(in_r.COUNTERPART)
def compare_auc(
    ref: Vector,
    a: Vector,
    b: Vector,
    *,
    direction: Direction = "auto",
    interval: Correction = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> AucComparison:
    """DeLong's paired test of the AUC of `a` minus that of `b`, on the rows that have both.

    Parameters
    ----------
    a, b
        Two markers of the same people. With `direction="auto"` each takes its own direction.
    interval
        "delong" gives pROC's interval and p-value always. "auto" corrects them where a class is small or an area is
        close to 1.

    Returns
    -------
    AucComparison
        Both areas, and their difference with its interval and test.

    References
    ----------
    In R: `pROC::roc.test`.

    Examples
    --------
    >>> round(compare_auc([0, 0, 0, 0, 1, 1, 1, 1], [1, 2, 3, 5, 3, 4, 6, 7], [2, 1, 5, 6, 4, 3, 7, 5]).z, 3)
    1.299
    """
    settings = {
        "direction": options.direction(direction),
        "interval": options.choice("interval", interval, Correction),
        "alpha": options.probability("alpha", alpha),
    }
    return run(
        native.compare_auc, read_paired(ref, {"a": a, "b": b}, data, freq, positive, risks=False), settings, engine
    )
