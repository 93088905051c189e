"""The uncertain interval of any two continuous distributions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, Protocol

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.arguments import targets
from pybridge.cutpoints.nlopt_ui_general import in_r, native
from pybridge.cutpoints.nlopt_ui_general.result import GeneralInterval
from pybridge.inputs import options
from pybridge.inputs.distributions import read_distribution

type Family = Literal["norm", "lnorm", "gamma", "weibull", "exp", "logis", "cauchy", "beta", "chisq", "t", "f", "unif"]


class Frozen(Protocol):
    """A `scipy.stats` distribution with its parameters."""

    dist: object


type Parameters = Mapping[str, float] | Sequence[float] | Frozen


@public(in_r.COUNTERPART)
def nlopt_ui_general(
    *,
    ui_se: float = 0.55,
    ui_sp: float = 0.55,
    distribution: Family = "norm",
    parameters_d0: Parameters = (0, 1),
    parameters_d1: Parameters = (1, 1),
    overlap_interval: Sequence[float] | None = None,
    intersection: float | None = None,
    engine: Engine = "native",
) -> GeneralInterval:
    """The uncertain interval of any two continuous distributions.

    Parameters
    ----------
    distribution
        R's name of the family.
    parameters_d0, parameters_d1
        Of controls and of cases: a dict with R's parameter names, a list in R's order, or a frozen `scipy.stats`
        distribution (then `distribution` is not needed).
    overlap_interval
        Where to search; by default from the higher group's 0.001 quantile to the lower group's 0.999 quantile.
    intersection
        The interval's centre; by default where the densities cross.

    Returns
    -------
    GeneralInterval
        The bounds and the rule.

    References
    ----------
    In R: `UncertainInterval::nlopt.ui.general`.

    Examples
    --------
    >>> controls, cases = {"shape": 2, "rate": 0.5}, {"shape": 7.5, "rate": 1}
    >>> result = nlopt_ui_general(distribution="gamma", parameters_d0=controls, parameters_d1=cases)
    >>> round(result.lower, 3), round(result.upper, 3)
    (4.077, 5.264)
    """
    if overlap_interval is not None:
        overlap_interval = options.ascending("overlap_interval", overlap_interval, 2)
    settings = targets(ui_se, ui_sp) | {
        "controls": read_distribution("parameters_d0", distribution, parameters_d0),
        "cases": read_distribution("parameters_d1", distribution, parameters_d1),
        "overlap_interval": overlap_interval,
        "intersection": options.optional_number("intersection", intersection),
    }
    return run(native.nlopt_ui_general, None, settings, engine)
