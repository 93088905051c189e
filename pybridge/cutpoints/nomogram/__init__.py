"""Fagan's nomogram."""

from __future__ import annotations

from collections.abc import Sequence

from pybridge.core.job import Engine, public, run
from pybridge.cutpoints.nomogram import in_r, native
from pybridge.cutpoints.nomogram.result import Nomogram
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.limits import MAX_MAGNITUDE


@public(in_r.COUNTERPART)
def nomogram(
    prob_pre_test: float = 0.5,
    *,
    probs_post_test: Sequence[float] | None = None,
    sesp: Sequence[float] | None = None,
    lr: Sequence[float] | None = None,
    engine: Engine = "native",
) -> Nomogram:
    """Fagan's nomogram: from one of three pairs to the other two.

    Parameters
    ----------
    prob_pre_test
        The probability of disease before the test.
    probs_post_test
        The probabilities of disease after a positive and after a negative test.
    sesp
        Sensitivity and specificity.
    lr
        The positive and the negative likelihood ratio.

    Returns
    -------
    Nomogram
        All three pairs.

    References
    ----------
    Fagan (1975). In R: `UncertainInterval::nomogram`.

    Examples
    --------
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
    return run(native.nomogram, None, {"prob_pre_test": pre, "given": given, "pair": pair}, engine)
