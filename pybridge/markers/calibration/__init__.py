"""Whether predicted risks match what is observed."""

from __future__ import annotations

from typing import Literal

from pybridge.core.job import Engine, public, run
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.risks import read_risk
from pybridge.limits import MAX_CALIBRATED
from pybridge.markers.calibration import in_r, native
from pybridge.markers.calibration.result import Calibration

type Interval = Literal["auto", "wald"]


@public(in_r.COUNTERPART)
def calibration(
    ref: Vector,
    risk: Vector,
    *,
    interval: Interval = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> Calibration:
    """Whether predicted risks match what is observed: intercept, slope, Brier score and the smooth curve.

    Use people who did not fit the model: in those who did, the intercept is 0 and the slope 1 by construction.

    Parameters
    ----------
    risk
        Each person's predicted risk, from 0 to 1.
    interval
        "wald" gives `glm`'s interval for the intercept, and DeLong's for the AUC, always. "auto" leaves them where
        they would cover too rarely: for the sandwich variance, and for the AUC as in `roc`.

    Returns
    -------
    Calibration
        Each statistic with its interval in `table`, and the `curve`.

    References
    ----------
    Cox (1958); Austin and Steyerberg (2019). In R: `rms::val.prob` and `glm`.

    Examples
    --------
    >>> result = calibration([0, 1, 0, 1], [0.1, 0.1, 0.4, 0.4], freq=[80, 20, 40, 60])
    >>> result.table.loc[["oe_ratio", "slope"], "estimate"].round(2).tolist()
    [1.6, 1.0]
    """
    settings = {
        "interval": options.choice("interval", interval, Interval),
        "alpha": options.probability("alpha", alpha),
    }
    risks = read_risk(ref, risk, data, freq, positive)
    if risks.about.n > MAX_CALIBRATED:
        raise InputError(f"{risks.about.n:,} people are over the limit of {MAX_CALIBRATED:,}. Use a sample of them.")
    return run(native.calibration, risks, settings, engine)
