"""Decision curves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pybridge.core.job import Engine, public, run
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import ArrayLike, Data, Label, Vector
from pybridge.inputs.risks import read_models
from pybridge.inputs.scores import named_markers
from pybridge.limits import MAX_THRESHOLDS
from pybridge.markers.net_benefit import in_r, native
from pybridge.markers.net_benefit.result import DEFAULTS, NetBenefit


@public(in_r.COUNTERPART)
def net_benefit(
    ref: Vector,
    risks: Vector | Sequence[Vector] | Mapping[str, Vector] | Data,
    thresholds: float | Sequence[float] | ArrayLike | None = None,
    *,
    test_positive: Label = None,
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> NetBenefit:
    """Decision curves: what treating by each model or test gains, beside treating everyone or no one.

    Net benefit is the cases treated, less the controls treated times the threshold's odds, per person. It depends on
    the prevalence, so the people must be a cohort, and not those who fitted the models.

    Parameters
    ----------
    risks
        Risks from 0 to 1, or the results of a yes-or-no test: one column, a list of them, or a dict or DataFrame by
        name. All rest on the people who have every one. The others are compared with the first.
    thresholds
        The risks from which one would treat, in ascending order; by default 0.01 to 0.99. A risk on a threshold is
        treated.
    test_positive
        The label of a positive result, for tests that have labels other than "positive" and "negative".

    Returns
    -------
    NetBenefit
        A row per threshold in `table`, and the `differences` with their intervals.

    References
    ----------
    Vickers and Elkin (2006). In R: base R, from the definition.

    Examples
    --------
    >>> result = net_benefit([0, 0, 1, 1], {"test": [0, 1, 0, 1]}, 0.2, freq=[68, 12, 4, 16])
    >>> result.table.round(2).loc[0.2].to_dict()
    {'test': 0.13, 'treat_all': 0.0, 'treat_none': 0.0}
    """
    models = named_markers(risks, data, "model")
    if not models or set(models) & {"threshold", *DEFAULTS}:
        raise InputError(f"risks needs at least one model, and none named threshold, {' or '.join(DEFAULTS)}.")
    settings = {"thresholds": _thresholds(thresholds), "alpha": options.probability("alpha", alpha)}
    return run(native.net_benefit, read_models(ref, models, data, freq, positive, test_positive), settings, engine)


def _thresholds(given: object) -> tuple[float, ...] | None:
    if given is None:
        return None
    thresholds = options.ascending("thresholds", given)
    if thresholds[0] < 0 or thresholds[-1] >= 1:
        wrong = thresholds[0] if thresholds[0] < 0 else thresholds[-1]
        raise InputError(f"thresholds are risks from 0 to below 1, not {wrong:g}. Divide percentages by 100.")
    if len(thresholds) > MAX_THRESHOLDS:
        raise InputError(f"There are {len(thresholds):,} thresholds, over the limit of {MAX_THRESHOLDS:,}.")
    return thresholds
