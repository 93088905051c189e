"""The methods that rest on a model of the two distributions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pybridge.api.job import Engine, Job, public
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.columns import Vector
from pybridge.inputs.distributions import read_distribution
from pybridge.inputs.sample import read_sample
from pybridge.limits import MAX_MAGNITUDE
from pybridge.results.cutpoints import Intersection
from pybridge.results.intervals import BinormalInterval, ModelInterval, Nomogram, NormalInterval

DENSITY_MODELS = ("kernel", "binormal", "ordinal")


@public
def get_intersection(
    ref: Vector,
    test: Vector,
    *,
    model: str = "kernel",
    bw: float | str = "nrd0",
    adjust: float | None = None,
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[Intersection]:
    """Where the densities of controls and cases cross. R: `get.intersection`.

    `points` is ordered by density, and `point` is its last.

    - `model`: "kernel", "binormal", or "ordinal", which is "kernel" with `adjust=2`.
    - `bw`, `adjust`: the bandwidth ("nrd0", "nrd" or a number), and a factor on it.

    >>> get_intersection([0, 0, 0, 1, 1, 1], [1, 2, 3, 3, 4, 5], model="binormal").point
    3.0
    """
    settings = {"model": options.choice("model", model, DENSITY_MODELS), **options.bandwidth(bw, adjust)}
    sample = read_sample(ref, test, data, freq, positive)
    sample.require_densities(settings["model"])
    return Job("intersection.get_intersection", sample, settings, engine)


@public
def ui_binormal(
    ref: Vector,
    test: Vector,
    *,
    ui_se: float = 0.55,
    ui_sp: float = 0.55,
    intersection: float | None = None,
    box_cox: bool | float = False,
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[BinormalInterval]:
    """The uncertain interval of two normal distributions fitted to the sample. R: `ui.binormal`.

    - `ui_se`, `ui_sp`: the sensitivity and specificity that a cut at the intersection should have inside.
    - `box_cox`: a power to transform positive scores with first, or True to estimate it as
      `car::powerTransform` does. The bounds and the intersection are on the original scale; the means and
      standard deviations are on the transformed one.

    >>> result = ui_binormal([0, 0, 0, 1, 1, 1], [-1, 0, 1, 0, 1, 2])
    >>> round(result.lower, 3), round(result.upper, 3)
    (0.093, 0.907)
    """
    sample = read_sample(ref, test, data, freq, positive)
    sample.require_densities("binormal")
    box_cox = bool(box_cox) if isinstance(box_cox, bool | np.bool_) else options.number("box_cox", box_cox, -10, 10)
    if box_cox is not False and sample.scores[0] <= 0:
        raise InputError(f"box_cox needs scores above zero, but test has {sample.scores[0]:g}. Add a constant.")
    lowest = -MAX_MAGNITUDE if box_cox is False else 1 / MAX_MAGNITUDE
    settings = options.targets(ui_se, ui_sp) | {
        "intersection": options.optional_number("intersection", intersection, lowest),
        "box_cox": box_cox,
    }
    return Job("binormal.ui_binormal", sample, settings, engine)


@public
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
) -> Job[NormalInterval]:
    """The uncertain interval of two given normal distributions, of controls (0) and cases (1). R: `nlopt.ui`.

    It is the widest interval, within two standard deviations of the intersection, whose sensitivity and
    specificity do not exceed `ui_se` and `ui_sp`.

    >>> round(nlopt_ui(mu1=1.6, sd1=2).intersection, 4)
    1.1947
    """
    settings = options.targets(ui_se, ui_sp) | {
        "mu0": options.number("mu0", mu0),
        "sd0": options.positive_number("sd0", sd0),
        "mu1": options.number("mu1", mu1),
        "sd1": options.positive_number("sd1", sd1),
        "intersection": options.optional_number("intersection", intersection),
    }
    return Job("binormal.nlopt_ui", None, settings, engine)


@public
def nlopt_ui_general(
    *,
    ui_se: float = 0.55,
    ui_sp: float = 0.55,
    distribution: str = "norm",
    parameters_d0: Any = (0, 1),
    parameters_d1: Any = (1, 1),
    overlap_interval: Sequence[float] | None = None,
    intersection: float | None = None,
    engine: Engine = "native",
) -> Job[ModelInterval]:
    """The uncertain interval of any two continuous distributions. R: `nlopt.ui.general`.

    - `distribution`: R's name: norm, lnorm, gamma, weibull, exp, logis, cauchy, beta, chisq, t, f or unif.
    - `parameters_d0`, `parameters_d1`: of controls and cases, as a dict with R's parameter names, a list in
      R's order, or a frozen `scipy.stats` distribution (then `distribution` is not needed).
    - `overlap_interval`: where to search; by default from the higher group's 0.001 quantile to the lower
      group's 0.999 quantile.

    >>> controls, cases = {"shape": 2, "rate": 0.5}, {"shape": 7.5, "rate": 1}
    >>> result = nlopt_ui_general(distribution="gamma", parameters_d0=controls, parameters_d1=cases)
    >>> round(result.lower, 3), round(result.upper, 3)
    (4.077, 5.264)
    """
    if overlap_interval is not None:
        overlap_interval = options.ascending("overlap_interval", overlap_interval, 2)
    settings = options.targets(ui_se, ui_sp) | {
        "controls": read_distribution("parameters_d0", distribution, parameters_d0),
        "cases": read_distribution("parameters_d1", distribution, parameters_d1),
        "overlap_interval": overlap_interval,
        "intersection": options.optional_number("intersection", intersection),
    }
    return Job("general.nlopt_ui_general", None, settings, engine)


@public
def nomogram(
    prob_pre_test: float = 0.5,
    *,
    probs_post_test: Sequence[float] | None = None,
    sesp: Sequence[float] | None = None,
    lr: Sequence[float] | None = None,
    engine: Engine = "native",
) -> Job[Nomogram]:
    """Fagan's nomogram: from one of three pairs to the other two. R: `nomogram`.

    - `probs_post_test`: the probabilities of disease after a positive and after a negative test.
    - `sesp`: sensitivity and specificity.
    - `lr`: the positive and the negative likelihood ratio.

    >>> round(nomogram(0.1, sesp=(0.9, 0.8)).post_pos, 3)
    0.333
    """
    pre = options.probability("prob_pre_test", prob_pre_test)
    if (probs_post_test is None) + (sesp is None) + (lr is None) != 2:
        raise InputError("Give exactly one of probs_post_test, sesp and lr.")
    if sesp is not None:
        given, pair = "sesp", options.numbers("sesp", sesp, 2, 1 / MAX_MAGNITUDE, 1)
        informative = pair[0] + pair[1] >= 1
    elif lr is not None:
        given, pair = "lr", options.numbers("lr", lr, 2, 0)
        informative = pair[0] >= 1 >= pair[1]
    else:
        given, pair = "probs_post_test", options.numbers("probs_post_test", probs_post_test, 2, 0, 1)
        informative = pair[0] >= pre >= pair[1]
    if not informative:
        raise InputError(
            f"With {given}={pair}, a positive test would lower the probability or a negative one raise it. "
            "Check the order of the two values."
        )
    return Job("nomogram.nomogram", None, {"prob_pre_test": pre, "given": given, "pair": pair}, engine)
