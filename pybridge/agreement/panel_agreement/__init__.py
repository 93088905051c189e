"""Agreement among several raters."""

from __future__ import annotations

from collections.abc import Sequence

from pybridge.agreement.arguments import Interval, Test, Weights, is_long, significance, weights_name
from pybridge.agreement.panel_agreement import in_r, native
from pybridge.agreement.panel_agreement.result import Panel
from pybridge.core.job import Engine, public, run
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Matrix, Vector
from pybridge.inputs.panels import read_long_panel, read_panel


@public(in_r.COUNTERPART)
def panel_agreement(
    ratings: Matrix | Data | Sequence[str] | None = None,
    *,
    subject: Vector | None = None,
    rater: Vector | None = None,
    score: Vector | None = None,
    weights: Weights = None,
    levels: Sequence[Label] | None = None,
    interval: Interval = "auto",
    test: Test = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    engine: Engine = "native",
) -> Panel:
    """Agreement among two or more raters on one set of categories, from every rating that there is.

    Parameters
    ----------
    ratings
        A table with a row per subject and a column per rater, or names of columns of `data`.
    subject, rater, score
        The long form instead, a row per rating.
    weights, levels
        As in `cohen_kappa`. Gwet's and Brennan and Prediger's coefficients depend on the number of categories, so
        list in `levels` any that nobody used.
    interval
        "auto" and "score" give score intervals for the coefficients, and "wald" gives irrCAC's, which are too short
        where a category is rare. The pairs get what `cohen_kappa` gives.
    test
        For the pairs' mutual information, as in `mi_agreement`.

    Returns
    -------
    Panel
        Percent agreement and the coefficients of Fleiss, Conger, Gwet, Krippendorff, and Brennan and Prediger; and a
        row per rater and per pair.

    References
    ----------
    Estimates and standard errors are those of Gwet's package irrCAC. In R also: `irr::kappam.fleiss`,
    `irr::kripp.alpha` and `psych::cohen.kappa`.

    Examples
    --------
    >>> result = panel_agreement([[1, 1, 1], [2, 2, None], [3, 3, 2], [1, None, 1], [3, 3, 3]])
    >>> result.coefficients["estimate"].round(2).to_dict()
    {'percent': 0.87, 'fleiss': 0.8, 'conger': 0.8, 'gwet': 0.8, 'krippendorff': 0.78, 'brennan_prediger': 0.8}
    """
    settings = significance(test, alpha) | {"interval": options.choice("interval", interval, Interval)}
    if not is_long(ratings, data, subject, rater, score):
        panel = read_panel(ratings, data, freq, weights, levels)
    elif freq is None:
        panel = read_long_panel(ratings if data is None else data, subject, rater, score, weights, levels)
    else:
        raise InputError("freq counts subjects, and so goes with the wide form: a column per rater.")
    return run(native.panel_agreement, panel, settings | {"weights": weights_name(weights)}, engine)
