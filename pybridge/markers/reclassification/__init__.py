"""The kappa of reclassification, the NRI and the IDI."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from pybridge.core.job import Engine, public, run
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Matrix, Vector
from pybridge.inputs.risks import read_moves, read_paired, risk_cuts
from pybridge.markers.reclassification import in_r, native
from pybridge.markers.reclassification.result import Reclassification

type Interval = Literal["auto", "wald"]


@public(in_r.COUNTERPART)
def reclassification(
    ref: Vector | None = None,
    old: Vector | None = None,
    new: Vector | None = None,
    *,
    cuts: float | Sequence[float] | Literal["event_rate"] | None = None,
    step: float | None = None,
    table: Matrix | None = None,
    interval: Interval = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> Reclassification:
    """Whether new risks move people the right way: kappa, NRI and IDI.

    Parameters
    ----------
    old, new
        Each person's risk, from 0 to 1, by the two models.
    cuts
        A move is one to another risk category; a risk on a cut is in the higher. The default, "event_rate", is one
        cut at the prevalence.
    step
        A move is a change of more than this instead; 0 is the continuous form and 0.01 the unit form.
    table
        Counts instead of risks, with rows down, unchanged, up and columns controls, cases.
    interval
        "wald" gives Wald's intervals always, as the paper and R do. They cover too rarely where under five
        cases or controls move one way, and there "auto" adds a person to each kind of move (Bonett and Price).

    Returns
    -------
    Reclassification
        Each statistic with its interval, and the moves.

    References
    ----------
    Int. J. Environ. Res. Public Health 19(16), 10213. In R: `Hmisc::improveProb` and `psych::cohen.kappa`.

    Examples
    --------
    >>> result = reclassification(table=[[20, 5], [5, 5], [5, 10]])
    >>> result.nri, round(result.excess_correct), round(result.kappa, 3)
    (0.75, 9, 0.31)
    """
    settings: dict[str, Any] = {"cuts": None, "step": None, "alpha": options.probability("alpha", alpha)}
    settings["interval"] = options.choice("interval", interval, Interval)
    given = [value is not None for value in (ref, old, new, cuts, step, data, freq)]
    if any(given) if table is not None else not all(given[:3]):
        raise InputError("Give either ref, old and new, or a table of moves as table= without cuts or step.")
    if table is not None:
        return run(native.reclassification, read_moves(table), settings, engine)
    if cuts is not None and step is not None:
        raise InputError("cuts and step are two ways to define a move. Give one of them.")
    if step is not None:
        settings["step"] = options.number("step", step, 0, 1)
    elif cuts is None or isinstance(cuts, str):
        settings["cuts"] = options.choice("cuts", "event_rate" if cuts is None else cuts, ("event_rate",))
    else:
        settings["cuts"] = risk_cuts(cuts)
    risks = read_paired(ref, {"old": old, "new": new}, data, freq, positive, risks=True)
    return run(native.reclassification, risks, settings, engine)
