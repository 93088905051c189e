"""Agreement among several instruments."""

from __future__ import annotations

from collections.abc import Sequence

from pybridge.agreement.arguments import Test, Weights, significance
from pybridge.agreement.panel_agreement import in_r, native
from pybridge.agreement.panel_agreement.result import Panel
from pybridge.core.job import Engine, public, run
from pybridge.inputs.forms import Data, Label, Matrix, Vector
from pybridge.inputs.instruments import read_panel


@public(in_r.COUNTERPART)
def panel_agreement(
    ratings: Matrix | Data | Sequence[str],
    *,
    weights: Weights = None,
    levels: Sequence[Label] | None = None,
    test: Test = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    engine: Engine = "native",
) -> Panel:
    """Agreement among several instruments on one scale.

    Parameters
    ----------
    ratings
        A table with a column per instrument, or names of columns of `data`.
    weights, levels
        As in `cohen_kappa`.
    test
        As in `mi_agreement`.

    Returns
    -------
    Panel
        Fleiss' and Light's kappa, and a row per pair.

    References
    ----------
    In R: `psych::cohen.kappa` and `irr::kappam.fleiss`.

    Examples
    --------
    >>> panel_agreement([[1, 1, 1], [2, 2, 2], [3, 3, 3]]).fleiss_kappa
    1.0
    """
    panel = read_panel(ratings, data, freq, weights, levels)
    return run(native.panel_agreement, panel, significance(test, alpha), engine)
