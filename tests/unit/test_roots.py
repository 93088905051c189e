import math

import pytest

from pybridge.agreement.roots import crossing

ROOTS = {
    "a line": (lambda x: x - 0.3, 0.3),
    "a root very near zero": (lambda x: math.sqrt(x) - 1e-5, 1e-10),
    "a dip after a start at zero": (lambda x: x - 0.2 * math.sqrt(x), 0.04),
    "a dip after a start just below zero": (lambda x: x - 0.2 * math.sqrt(x + 1e-80), 0.04),
    "one very steep end": (lambda x: x - 0.9 - 1e14 * max(0.5 - x, 0), 0.9),
    "a flat stretch": (lambda x: max(x - 0.75, -0.01), 0.75),
    "above throughout": (lambda x: x + 1, 0),
    "below throughout": (lambda x: x - 2, 1),
}


@pytest.mark.parametrize("shape", ROOTS)
def test_the_crossing_is_found_to_rounding(shape):
    function, root = ROOTS[shape]
    assert crossing(function) == pytest.approx(root, rel=1e-13, abs=1e-15)
