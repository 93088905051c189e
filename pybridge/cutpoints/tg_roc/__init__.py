"""Two-graph ROC."""

from __future__ import annotations

from typing import Any, Literal

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.tg_roc import in_r, native
from pybridge.cutpoints.tg_roc.result import TwoGraphRoc
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.sample import read_sample

type Model = Literal["none", "binormal"]


@public(in_r.COUNTERPART)
def tg_roc(
    ref: Vector,
    test: Vector,
    *,
    se_criterion: float = 0.9,
    sp_criterion: float = 0.9,
    model: Model = "none",
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> TwoGraphRoc:
    """Greiner's two-graph ROC: the range between the cuts that meet two criteria in this sample.

    Unlike the other methods' intervals, this one excludes its bounds.

    Parameters
    ----------
    se_criterion, sp_criterion
        The sensitivity of the one cut, and the specificity of the other.
    model
        "none" for the observed scores, or "binormal" for two fitted normal distributions.

    Returns
    -------
    TwoGraphRoc
        The bounds and the rule.

    References
    ----------
    Greiner (1995). In R: `UncertainInterval::TG.ROC`.

    Examples
    --------
    >>> people = [3, 2, 2, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 1, 2, 2, 2, 1]
    >>> result = tg_roc([0] * 10 + [1] * 10, [*range(1, 11)] * 2, freq=people)
    >>> result.lower, result.upper
    (5.0, 6.0)
    """
    settings: dict[str, Any] = {"model": options.choice("model", model, Model)}
    for name, value in (("se_criterion", se_criterion), ("sp_criterion", sp_criterion)):
        whole = settings["model"] == "none" and options.number(name, value) == 1
        settings[name] = 1.0 if whole else options.probability(name, value)
    sample = read_sample(ref, test, data, freq, positive)
    if settings["model"] == "binormal":
        sample.require_densities("binormal")
    return run(native.tg_roc, sample, settings, engine)
