"""Likelihood ratios for bands of scores."""

from __future__ import annotations

from collections.abc import Sequence

from pybridge.accuracy.interval_lr import in_r, native
from pybridge.accuracy.interval_lr.result import IntervalLikelihoodRatios
from pybridge.core.intervals import Interval
from pybridge.core.job import Engine, public, run
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.positives import position_on_scale
from pybridge.inputs.sample import read_sample
from pybridge.limits import MAX_CATEGORIES

_LONGEST_SCALE = 20


@public(in_r.COUNTERPART)
def interval_lr(
    ref: Vector,
    test: Vector,
    cuts: float | str | Sequence[float | str] | None = None,
    *,
    prevalence: float | None = None,
    interval: Interval = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> IntervalLikelihoodRatios:
    """The likelihood ratio of each band of scores, and the probability of disease after a score in it.

    Parameters
    ----------
    cuts
        The ascending scores, or labels of an ordered scale, at which a new band starts. Without them, each of up
        to 20 distinct scores is a band.
    prevalence
        The probability of disease before the test; by default that of the sample.
    interval
        As in `diagnostic_accuracy`.

    Returns
    -------
    IntervalLikelihoodRatios
        A table with a row per band.

    References
    ----------
    Simel and others (1991); Donner and Zou (2012). In R: `cut` and `table`, and the definitions.

    Examples
    --------
    >>> result = interval_lr([0, 0, 0, 1, 1, 1], [1, 2, 3] * 2, [2, 3], freq=[60, 30, 10, 5, 15, 30])
    >>> result.table["estimate"].round(2).to_dict()
    {'below 2': 0.17, '2 to below 3': 1.0, '3 or higher': 6.0}
    """
    settings: dict[str, object] = {
        "prevalence": options.optional_probability("prevalence", prevalence),
        "interval": options.choice("interval", interval, Interval),
        "alpha": options.probability("alpha", alpha),
    }
    sample = read_sample(ref, test, data, freq, positive)
    if cuts is None:
        if not 2 <= len(sample.scores) <= _LONGEST_SCALE:
            raise InputError(
                f"Without cuts, each score is a band, which takes 2 to {_LONGEST_SCALE} distinct scores. "
                f"The test has {len(sample.scores):,}."
            )
        starts = None
    else:
        listed = [cuts] if isinstance(cuts, str) or not hasattr(cuts, "__len__") else options.sequence("cuts", cuts)
        if len(listed) >= MAX_CATEGORIES:
            raise InputError(f"cuts makes {len(listed) + 1:,} bands, over the limit of {MAX_CATEGORIES}.")
        starts = options.ascending("cuts", [position_on_scale("cuts", cut, sample.about.levels) for cut in listed])
    return run(native.interval_lr, sample, {"cuts": starts, "levels": sample.about.levels, **settings}, engine)
