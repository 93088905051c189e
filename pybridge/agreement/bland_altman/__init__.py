"""Bland and Altman's limits of agreement."""

from __future__ import annotations

from typing import Literal

from pybridge.agreement.bland_altman import in_r, native
from pybridge.agreement.bland_altman.result import BlandAltman
from pybridge.core.job import Engine, public, run
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Vector
from pybridge.inputs.measurements import read_measurements

type Interval = Literal["auto", "lin", "jackknife"]


@public(in_r.COUNTERPART)
def bland_altman(
    a: Vector,
    b: Vector,
    subject: Vector | None = None,
    log: bool = False,
    *,
    interval: Interval = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    engine: Engine = "native",
) -> BlandAltman:
    """How far two measurements of one quantity differ: the bias, and the limits that hold 95% of the differences.

    Parameters
    ----------
    a, b
        The two measurements, in the same unit, or names of columns of `data`. Differences are a minus b.
    subject
        Who was measured, if some have several pairs. The true value may change from pair to pair.
    log
        Compare natural logarithms, and so ratios. This suits errors that grow with the size of the measurement.
    interval
        That of the concordance. "lin" is DescTools', for independent pairs of normal values. "auto" takes the
        jackknife's if pairs are repeated, and adds the two variances for under 30 pairs or values far from normal.

    Returns
    -------
    BlandAltman
        The bias and the limits with their intervals, a check for proportional bias, and Lin's concordance.

    References
    ----------
    The method is Bland and Altman's, with Zou's intervals for the limits. In R, for the concordance: `DescTools::CCC`.

    Examples
    --------
    >>> result = bland_altman([102, 118, 131, 140, 155, 126], [100, 121, 127, 139, 150, 123])
    >>> result.table["estimate"].round(1).to_dict()
    {'bias': 2.0, 'lower_limit': -3.5, 'upper_limit': 7.5}
    """
    settings: dict[str, object] = {"log": options.flag("log", log), "alpha": options.probability("alpha", alpha)}
    settings["interval"] = options.choice("interval", interval, Interval)
    return run(native.bland_altman, read_measurements(data, a, b, subject, log), settings, engine)
