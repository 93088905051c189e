"""Cohen's kappa."""

from __future__ import annotations

from collections.abc import Sequence

from pybridge.agreement.arguments import Interval, Weights, check_source, weights_name
from pybridge.agreement.cohen_kappa import in_r, native
from pybridge.agreement.cohen_kappa.result import Kappa
from pybridge.core.job import Engine, public, run
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.count_tables import read_table
from pybridge.inputs.forms import Data, Label, Matrix, Vector
from pybridge.inputs.instruments import read_raters


@public(in_r.COUNTERPART)
def cohen_kappa(
    a: Vector | None = None,
    b: Vector | None = None,
    weights: Weights = None,
    levels: Sequence[Label] | None = None,
    *,
    table: Matrix | None = None,
    n_obs: int | None = None,
    interval: Interval = "auto",
    alpha: float = 0.05,
    data: Data | None = None,
    freq: Vector | None = None,
    engine: Engine = "native",
) -> Kappa:
    """Cohen's kappa of two raters, with its interval and test.

    Parameters
    ----------
    a, b
        The two raters' ratings, or names of columns of `data`.
    weights
        "linear", "quadratic", or a matrix of agreement (1 on the diagonal) or distance (0 there).
    levels
        The scale in order, in equal steps. Weights on plain text need it. Without it, numbers are as far apart as
        their values, and ordered categories a step each.
    table, n_obs
        Counts instead of ratings. A DataFrame is aligned by its labels. With `n_obs`, proportions of that many.
    interval
        "wald" is psych's. "auto" takes it unless few subjects disagree or few agree on a rarer category, and then
        "score", which holds there too.

    Returns
    -------
    Kappa
        Kappa, Gwet's coefficient, and the table that they come from.

    References
    ----------
    The variances are those of Fleiss, Cohen and Everitt. In R: `psych::cohen.kappa`.

    Examples
    --------
    >>> round(cohen_kappa(table=[[8, 1], [1, 31]]).kappa, 3)
    0.858
    """
    check_source(table, (a, b), (data, freq))
    if table is not None:
        counts = read_table(table, weights, levels, True, n_obs)
    elif n_obs is not None:
        raise InputError("n_obs goes with a table of proportions, not with ratings.")
    else:
        counts = read_raters(data, a, b, freq, weights, levels)
    settings = {
        "alpha": options.probability("alpha", alpha),
        "interval": options.choice("interval", interval, Interval),
    }
    return run(native.cohen_kappa, counts, settings | {"weights": weights_name(weights)}, engine)
