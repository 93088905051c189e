"""Two yes-or-no tests of the same people."""

from __future__ import annotations

from typing import Any

from pybridge.accuracy.compare_tests import in_r, native
from pybridge.accuracy.compare_tests.result import PairedTests
from pybridge.core.job import Engine, public, run
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.positives import Reading, Side, read_positives


@public(in_r.COUNTERPART)
def compare_tests(
    ref: Vector,
    a: Vector,
    b: Vector,
    *,
    threshold: float | str | tuple[float | str | None, float | str | None] | None = None,
    direction: Side | tuple[Side | None, Side | None] | None = None,
    test_positive: Label | tuple[Label, Label] = None,
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
    engine: Engine = "native",
) -> PairedTests:
    """Sensitivity, specificity and predictive values of test `a` minus those of `b`, on the rows that have both.

    Parameters
    ----------
    a, b
        The results of two yes-or-no tests of the same people, or scores if they have a threshold.
    threshold, direction, test_positive
        As in `diagnostic_accuracy`: one value for both tests, or a pair in which None is for a test that needs none.

    Returns
    -------
    PairedTests
        Each difference with its paired interval and its test, which is exact for sensitivity and specificity.

    References
    ----------
    Bonett and Price (2012); Kosinski (2013). In R: `binom.test` of the discordant people, and the definitions.

    Examples
    --------
    >>> ref, a, b = [1, 1, 1, 1, 0, 0, 0], [1, 1, 0, 0, 1, 0, 0], [1, 0, 1, 0, 0, 1, 0]
    >>> result = compare_tests(ref, a, b, freq=[30, 12, 2, 6, 5, 4, 91])
    >>> result.table.loc["sensitivity", ["difference", "p_value"]].round(4).tolist()
    [0.2, 0.0129]
    """
    settings = {"alpha": options.probability("alpha", alpha)}
    given = {"threshold": threshold, "direction": direction, "test_positive": test_positive}
    first, second = zip(*(_for_each(name, value) for name, value in given.items()), strict=True)
    tests = {"a": (a, Reading(*first)), "b": (b, Reading(*second))}
    return run(native.compare_tests, read_positives(ref, tests, data, freq, positive), settings, engine)


def _for_each(name: str, value: Any) -> tuple[Any, ...]:
    return options.sequence(name, value, 2) if isinstance(value, list | tuple) else (value, value)
