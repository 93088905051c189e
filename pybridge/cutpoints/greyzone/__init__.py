"""Coste's grey zone."""

from __future__ import annotations

from collections.abc import Sequence

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.greyzone import in_r, native
from pybridge.cutpoints.greyzone.result import GreyZone
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.sample import read_sample


@public(in_r.COUNTERPART)
def greyzone(
    ref: Vector,
    test: Vector,
    *,
    pretest_prob: float | None = None,
    criterion_values: Sequence[float] = (0.05, 0.95),
    precision: int = 3,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> GreyZone:
    """Coste's grey zone, for ordinal or continuous scores.

    Parameters
    ----------
    pretest_prob
        The sample's prevalence by default.
    criterion_values
        The highest probability of disease among those called negative, and the lowest among those called positive.
    precision
        Round the probabilities to this many digits before comparing them with the criteria.

    Returns
    -------
    GreyZone
        The bounds, the rule, and the post-test probabilities of each threshold.

    References
    ----------
    Coste and Pouchot (2003). In R: `UncertainInterval::greyzone`.

    Examples
    --------
    >>> people = [90, 75, 50, 34, 1, 10, 25, 50, 65, 100]
    >>> result = greyzone([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, freq=people, criterion_values=(0.1, 0.9))
    >>> result.lower, result.upper
    (2.0, 4.0)
    """
    settings = {
        "pretest_prob": options.optional_probability("pretest_prob", pretest_prob),
        "criterion_values": options.ascending("criterion_values", criterion_values, 2, 0, 1),
        "precision": options.whole_number("precision", precision, 1, 15),
    }
    return run(native.greyzone, read_sample(ref, test, data, freq, positive), settings, engine)
