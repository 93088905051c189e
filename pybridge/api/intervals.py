"""The methods that find an interval of uncertain scores from the counts themselves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from pybridge.api.job import Engine, Job, public
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.columns import Vector
from pybridge.inputs.sample import read_sample
from pybridge.limits import MAX_ORDINAL_SCORES, MAX_SCALE_WIDTH
from pybridge.results.intervals import RPV, GreyZone, NonparametricInterval, OrdinalInterval, TwoGraphRoc

_DECISION_USES = ("standardized.pv", "posttest.probability", "LR", "predictive.value")
_CRITERIA = ("MCI.Sp+MCI.Se", "MCI.C", "MCI.Acc", "MCI.Se", "MCI.Sp", "MCI.n", "All")
_CONSTRAINTS = {"C": 0.57, "Acc": 0.6, "lower.ratio": 0.8, "upper.ratio": 1.25}


@public
def rpv(
    ref: Vector,
    test: Vector,
    *,
    pretest_prob: float | None = None,
    reliability: float | None = None,
    roll_length: int | None = None,
    extend: bool = True,
    decision_odds: float = 2,
    decision_use: str = "standardized.pv",
    preselected_thresholds: Sequence[float] | None = None,
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[RPV]:
    """Reliable predictive values of an integer scale, and its uncertain scores. R: `RPV`.

    - `reliability`: sets the window of scores over which counts are smoothed, by way of the standard error
      of measurement. `roll_length` sets the window directly; an even one is shortened by one.
    - `extend`: scores too near an end for a whole window take the nearest computed values.
    - `decision_use`, `decision_odds`: a score is positive if the odds by "standardized.pv",
      "posttest.probability", "LR" or "predictive.value" are above this, and negative if below its inverse.
    - `pretest_prob`: for the post-test values; the sample's prevalence by default.
    - `preselected_thresholds`: two bounds to use instead, the negative side's first.

    >>> people = [40, 30, 15, 10, 5, 5, 10, 15, 30, 40]
    >>> rpv([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, freq=people, reliability=0.9).rule
    Rule(negative below 3; uncertain of 3; positive above 3)
    """
    sample = read_sample(ref, test, data, freq, positive)
    sample.require_integers("rpv")
    sample.require_enumerable()
    if roll_length is not None:
        roll_length = options.whole_number("roll_length", roll_length, 1, MAX_SCALE_WIDTH)
        width = int(sample.scores[-1] - sample.scores[0]) + 1
        if roll_length - 1 + roll_length % 2 > width:
            raise InputError(f"The window of roll_length={roll_length} is longer than the scale of {width} scores.")
    if preselected_thresholds is not None:
        preselected_thresholds = options.numbers("preselected_thresholds", preselected_thresholds, 2)
    settings = {
        "pretest_prob": options.optional_probability("pretest_prob", pretest_prob),
        "reliability": options.optional_number("reliability", reliability, 0, 1),
        "roll_length": roll_length,
        "extend": options.flag("extend", extend),
        "decision_odds": options.positive_number("decision_odds", decision_odds),
        "decision_use": options.choice("decision_use", decision_use, _DECISION_USES),
        "preselected_thresholds": preselected_thresholds,
    }
    return Job("rpv.rpv", sample, settings, engine)


@public
def ui_nonpar(
    ref: Vector,
    test: Vector,
    *,
    ui_se: float = 0.55,
    ui_sp: float = 0.55,
    intersection: float | None = None,
    return_first: bool = True,
    select: str = "nearest",
    direction: str = "auto",
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[NonparametricInterval]:
    """The uncertain interval of continuous scores, with no model of their shape. R: `ui.nonpar`.

    - `ui_se`, `ui_sp`: the sensitivity and specificity that a cut at the intersection should have inside.
    - `select`: "nearest" to those targets, or "limited" to at most them.
    - `intersection`: the interval's centre; by default where the kernel densities cross.
    - `return_first`: False lists in `candidates` every interval that qualifies, not only the widest.

    >>> people = [29, 27, 16, 22, 12, 7, 4, 16, 18, 19, 25, 33]
    >>> result = ui_nonpar([0] * 6 + [1] * 6, [1, 2, 3, 4, 5, 6] * 2, freq=people, intersection=3.5)
    >>> result.lower, result.upper
    (2.0, 5.0)
    """
    settings = options.targets(ui_se, ui_sp) | {
        "intersection": options.optional_number("intersection", intersection),
        "return_first": options.flag("return_first", return_first),
        "select": options.choice("select", select, ("nearest", "limited")),
        "direction": options.direction(direction),
    }
    sample = read_sample(ref, test, data, freq, positive)
    if intersection is None:
        sample.require_densities("kernel")
    return Job("ui_nonpar.ui_nonpar", sample, settings, engine)


@public
def ui_ordinal(
    ref: Vector,
    test: Vector,
    *,
    select_max: str | Sequence[str] = "All",
    constraints: Mapping[str, float] | None = None,
    weights: Sequence[float] = (1, 1, 1),
    intersection: float | str | None = None,
    bw: float | str = "nrd0",
    adjust: float | None = None,
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[OrdinalInterval]:
    """The uncertain interval of a short integer scale, from a table of all intervals. R: `ui.ordinal`.

    - `constraints`: limits inside the interval, any of `C` (AUC, 0.57), `Acc` (0.6), `lower_ratio` (0.8)
      and `upper_ratio` (1.25).
    - `select_max`: "All" lists the `candidates` by ascending loss. "MCI.Sp+MCI.Se", "MCI.C", "MCI.Acc",
      "MCI.Se", "MCI.Sp" and "MCI.n", alone or in a list, each pick the best by that measure outside the
      interval. The first candidate is the result.
    - `weights`: in the loss, of false negatives, of imbalance inside, and of false positives.
    - `intersection`: a score, "Youden", or by default the ordinal kernel crossing with `bw` and `adjust`.

    >>> people = [165, 14, 16, 55, 10, 15, 11, 13, 55, 164]
    >>> result = ui_ordinal([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, freq=people)
    >>> result.lower, result.upper
    (2.0, 4.0)
    """
    criteria = [select_max] if isinstance(select_max, str) else options.sequence("select_max", select_max)
    if not isinstance(constraints, Mapping | None):
        raise InputError(f"constraints must be a dict such as {_CONSTRAINTS}, not {constraints!r}.")
    limits = {
        options.choice("A constraint", name, tuple(_CONSTRAINTS)): options.number(f"constraints: {name}", value, 0)
        for name, value in (constraints or {}).items()
    }
    if isinstance(intersection, str):
        intersection = options.choice("intersection", intersection, ("Youden",))
    else:
        intersection = options.optional_number("intersection", intersection)
    settings = options.bandwidth(bw, adjust) | {
        "select_max": tuple(options.choice("select_max", name, _CRITERIA) for name in criteria) or ("All",),
        "constraints": _CONSTRAINTS | limits,
        "weights": options.numbers("weights", weights, 3, 0),
        "intersection": intersection,
    }
    sample = read_sample(ref, test, data, freq, positive)
    sample.require_integers("ui_ordinal")
    if len(sample.scores) > MAX_ORDINAL_SCORES:
        raise InputError(
            f"test has {len(sample.scores):,} distinct scores, over ui_ordinal's limit of "
            f"{MAX_ORDINAL_SCORES:,}. Use ui_nonpar."
        )
    if intersection is None:
        sample.require_densities("ordinal")
    return Job("ui_ordinal.ui_ordinal", sample, settings, engine)


@public
def tg_roc(
    ref: Vector,
    test: Vector,
    *,
    se_criterion: float = 0.9,
    sp_criterion: float = 0.9,
    model: str = "none",
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[TwoGraphRoc]:
    """Greiner's two-graph ROC: the range between the cuts that meet two criteria. R: `TG.ROC`.

    Unlike the other methods' intervals, this one excludes its bounds. `model` is "none" or "binormal".

    >>> people = [3, 2, 2, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 1, 2, 2, 2, 1]
    >>> result = tg_roc([0] * 10 + [1] * 10, [*range(1, 11)] * 2, freq=people)
    >>> result.lower, result.upper
    (5.0, 6.0)
    """
    model = options.choice("model", model, ("none", "binormal"))
    settings: dict[str, Any] = {"model": model}
    for name, value in (("se_criterion", se_criterion), ("sp_criterion", sp_criterion)):
        settings[name] = (
            1.0 if model == "none" and options.number(name, value) == 1 else options.probability(name, value)
        )
    sample = read_sample(ref, test, data, freq, positive)
    if model == "binormal":
        sample.require_densities(model)
    return Job("tg_roc.tg_roc", sample, settings, engine)


@public
def greyzone(
    ref: Vector,
    test: Vector,
    *,
    pretest_prob: float | None = None,
    criterion_values: Sequence[float] = (0.05, 0.95),
    precision: int | None = None,
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[GreyZone]:
    """Coste's grey zone, for ordinal or continuous scores. R: `greyzone`.

    - `criterion_values`: the highest probability of disease among those called negative, and the lowest
      among those called positive.
    - `pretest_prob`: the sample's prevalence by default.
    - `precision`: round the probabilities to this many digits before comparing, as R does with 3.

    >>> people = [90, 75, 50, 34, 1, 10, 25, 50, 65, 100]
    >>> result = greyzone([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, freq=people, criterion_values=(0.1, 0.9))
    >>> result.lower, result.upper
    (2.0, 4.0)
    """
    settings = {
        "pretest_prob": options.optional_probability("pretest_prob", pretest_prob),
        "criterion_values": options.ascending("criterion_values", criterion_values, 2, 0, 1),
        "precision": None if precision is None else options.whole_number("precision", precision, 1, 15),
    }
    return Job("greyzone.greyzone", read_sample(ref, test, data, freq, positive), settings, engine)
