"""Comparisons of two sets of risks or scores for the same people."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pybridge.api.job import Engine, Job, public
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.columns import Vector
from pybridge.inputs.risks import read_moves, read_paired
from pybridge.limits import MAX_CATEGORIES
from pybridge.results.reclassification import AucComparison, Reclassification


@public
def reclassification(
    ref: Vector = None,
    old: Vector = None,
    new: Vector = None,
    *,
    cuts: float | Sequence[float] | str | None = None,
    step: float | None = None,
    table: Any = None,
    alpha: float = 0.05,
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[Reclassification]:
    """Whether new risks move people the right way: kappa, NRI and IDI. R: `Hmisc::improveProb`, `psych`.

    - `cuts`: a move is one to another risk category; a risk on a cut is in the higher. The default,
      "event_rate", is one cut at the prevalence.
    - `step`: a move is a change of more than this instead; 0 is the continuous form and 0.01 the unit form.
    - `table`: counts instead of risks, with rows down, unchanged, up and columns controls, cases.

    `p_value` tests kappa with the variance of its interval. `p_value_v0` is the paper's test, which noise
    markers fool far more often.

    >>> result = reclassification(table=[[20, 5], [5, 5], [5, 10]])
    >>> result.nri, round(result.excess_correct), round(result.kappa, 3)
    (0.75, 9, 0.31)
    """
    settings: dict[str, Any] = {"cuts": None, "step": None, "alpha": options.probability("alpha", alpha)}
    given = [value is not None for value in (ref, old, new, cuts, step, data, freq)]
    if any(given) if table is not None else not all(given[:3]):
        raise InputError("Give either ref, old and new, or a table of moves as table= without cuts or step.")
    if table is not None:
        return Job("reclassification.reclassification", read_moves(table), settings, engine)
    if cuts is not None and step is not None:
        raise InputError("cuts and step are two ways to define a move. Give one of them.")
    if step is not None:
        settings["step"] = options.number("step", step, 0, 1)
    elif cuts is None or isinstance(cuts, str):
        settings["cuts"] = options.choice("cuts", "event_rate" if cuts is None else cuts, ("event_rate",))
    else:
        settings["cuts"] = tuple(options.probability("A cut", cut) for cut in options.ascending("cuts", cuts))
        if len(settings["cuts"]) >= MAX_CATEGORIES:
            raise InputError(f"cuts makes more than the limit of {MAX_CATEGORIES} categories. Use step.")
    risks = read_paired(ref, {"old": old, "new": new}, data, freq, positive, risks=True)
    return Job("reclassification.reclassification", risks, settings, engine)


@public
def compare_auc(
    ref: Vector,
    a: Vector,
    b: Vector,
    *,
    direction: str = "auto",
    alpha: float = 0.05,
    data: Any = None,
    freq: Vector = None,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[AucComparison]:
    """DeLong's paired test of the AUC of `a` minus that of `b`, on the rows that have both. R: `pROC::roc.test`.

    By default each marker takes the direction in which its AUC is at least one half.

    >>> round(compare_auc([0, 0, 0, 0, 1, 1, 1, 1], [1, 2, 3, 5, 3, 4, 6, 7], [2, 1, 5, 6, 4, 3, 7, 5]).z, 3)
    1.299
    """
    settings = {"direction": options.direction(direction), "alpha": options.probability("alpha", alpha)}
    return Job(
        "delong.compare_auc", read_paired(ref, {"a": a, "b": b}, data, freq, positive, risks=False), settings, engine
    )
