"""The ROC curve and the Youden cut."""

from __future__ import annotations

from typing import Any

from pybridge.api.job import Engine, Job, public
from pybridge.inputs import options
from pybridge.inputs.columns import Vector
from pybridge.inputs.sample import read_sample
from pybridge.results.cutpoints import Roc, Youden


@public
def roc(
    ref: Vector,
    test: Vector,
    *,
    direction: str = "auto",
    alpha: float = 0.05,
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[Roc]:
    """The ROC curve and its area, with DeLong's interval. R: `simple_roc3`, `simple_auc`, `pROC::ci.auc`.

    Each row of `table` uses one observed score as the threshold, with that score itself positive.

    >>> roc([0, 0, 0, 0, 0, 1, 1, 1, 1, 1], [1, 2, 3, 4, 100, 5, 6, 7, 8, 9]).auc
    0.8
    """
    settings = {"direction": options.direction(direction), "alpha": options.probability("alpha", alpha)}
    return Job("roc.roc", read_sample(ref, test, data, freq, positive), settings, engine)


@public
def youden(
    ref: Vector,
    test: Vector,
    *,
    direction: str = "auto",
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[Youden]:
    """The single cut with the largest sensitivity plus specificity. R: `pROC::coords(roc, "best")`.

    `threshold` is an observed score, itself positive; of tied `thresholds` it is the most sensitive.

    >>> youden([0, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6]).thresholds
    (3.0, 5.0)
    """
    settings = {"direction": options.direction(direction)}
    return Job("roc.youden", read_sample(ref, test, data, freq, positive), settings, engine)
