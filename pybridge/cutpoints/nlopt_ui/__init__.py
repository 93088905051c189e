"""The uncertain interval of two given normal distributions."""

from __future__ import annotations

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.arguments import targets
from pybridge.cutpoints.nlopt_ui import in_r, native
from pybridge.cutpoints.nlopt_ui.result import NormalInterval
from pybridge.inputs import options


@public(in_r.COUNTERPART)
def nlopt_ui(
    *,
    ui_se: float = 0.55,
    ui_sp: float = 0.55,
    mu0: float = 0,
    sd0: float = 1,
    mu1: float = 1,
    sd1: float = 1,
    intersection: float | None = None,
    engine: Engine = "native",
) -> NormalInterval:
    """The uncertain interval of two given normal distributions.

    It is the widest interval, within two standard deviations of the intersection, whose sensitivity and specificity
    do not exceed `ui_se` and `ui_sp`.

    Parameters
    ----------
    mu0, sd0, mu1, sd1
        The mean and standard deviation of controls (0) and of cases (1).
    intersection
        The interval's centre; by default where the densities cross.

    Returns
    -------
    NormalInterval
        The bounds and the rule.

    References
    ----------
    In R: `UncertainInterval::nlopt.ui`.

    Examples
    --------
    >>> round(nlopt_ui(mu1=1.6, sd1=2).intersection, 4)
    1.1947
    """
    settings = targets(ui_se, ui_sp) | {
        "mu0": options.number("mu0", mu0),
        "sd0": options.positive_number("sd0", sd0),
        "mu1": options.number("mu1", mu1),
        "sd1": options.positive_number("sd1", sd1),
        "intersection": options.optional_number("intersection", intersection),
    }
    return run(native.nlopt_ui, None, settings, engine)
