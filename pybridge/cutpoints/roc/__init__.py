"""The ROC curve."""

from __future__ import annotations

from typing import Literal

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.roc import in_r, native
from pybridge.cutpoints.roc.result import Roc
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Direction, Label, Vector
from pybridge.inputs.sample import read_sample

type AucInterval = Literal["auto", "delong", "newcombe"]


@public(in_r.COUNTERPART)
def roc(
    ref: Vector,
    test: Vector,
    *,
    direction: Direction = "auto",
    alpha: float = 0.05,
    interval: AucInterval = "auto",
    partial: tuple[float, float] | None = None,
    cluster: Vector | None = None,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> Roc:
    """The ROC curve and its area, with an interval.

    Parameters
    ----------
    interval
        "auto" is DeLong's, or with `cluster` Obuchowski's, and Newcombe's score interval where that fails: in small
        samples, and near an AUC of one. "delong" and "newcombe" are always the one.
    partial
        A range of specificity, such as (0.8, 1), to add the area over it. It is not standardized, so a perfect test
        has the range's width.

    Returns
    -------
    Roc
        The area, and the curve as a table.

    References
    ----------
    DeLong and others (1988); Obuchowski (1997); Newcombe (2006).
    In R: `UncertainInterval::simple_roc3`, `simple_auc` and `pROC::ci.auc`.

    Examples
    --------
    >>> roc([0, 0, 0, 0, 0, 1, 1, 1, 1, 1], [1, 2, 3, 4, 100, 5, 6, 7, 8, 9]).auc
    0.8
    """
    settings: dict[str, object] = {
        "direction": options.direction(direction),
        "alpha": options.probability("alpha", alpha),
    }
    settings["interval"] = options.choice("interval", interval, AucInterval)
    if partial is not None:
        low, high = settings["partial"] = tuple(sorted(options.numbers("partial", partial, 2, 0, 1)))
        if high - low < 1e-6:
            raise InputError(f"partial must span a range of specificity, such as (0.8, 1), not {low:g} to {high:g}.")
    return run(native.roc, read_sample(ref, test, data, freq, positive, cluster), settings, engine)
