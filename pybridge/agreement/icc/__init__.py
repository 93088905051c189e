"""The intraclass correlation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from pybridge.agreement.arguments import is_long
from pybridge.agreement.icc import in_r, native
from pybridge.agreement.icc.result import ICC
from pybridge.core.job import Engine, public, run
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Matrix, Vector
from pybridge.inputs.long_ratings import RatedCells, read_long
from pybridge.inputs.ratings import Ratings, read_wide

type Estimator = Literal["reml", "anova"]


@public(in_r.COUNTERPART)
def icc(
    ratings: Matrix | Data | Sequence[str] | None = None,
    *,
    data: Data | None = None,
    subject: Vector | None = None,
    rater: Vector | None = None,
    score: Vector | None = None,
    method: Estimator = "reml",
    missing: bool = True,
    alpha: float = 0.05,
    check_keys: bool = False,
    engine: Engine = "native",
) -> ICC:
    """The six intraclass correlations of Shrout and Fleiss, and the error of measurement.

    Parameters
    ----------
    ratings
        A table with a row per subject and a column per rater, or names of columns of `data`.
    subject, rater, score
        The long form instead, a row per rating. A rater may then rate a subject more than once.
    method
        "reml" allows missing cells and keeps variances at or above zero; "anova" uses mean squares.
    missing
        For "anova", True drops subjects with a missing cell and False uses every observed cell.
    check_keys
        First reverse the raters who run against the others.

    Returns
    -------
    ICC
        The six forms in `table`, the reliability between and within raters, and the error of measurement.

    References
    ----------
    Shrout and Fleiss (1979), Psychological Bulletin 86, 420. In R: `psych::ICC` and, for repeated
    ratings, `lme4::lmer`.

    Examples
    --------
    >>> ratings = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    >>> icc(ratings).table["icc"].round(2).tolist()
    [0.17, 0.29, 0.71, 0.44, 0.62, 0.91]
    """
    estimator = options.choice("method", method, Estimator)
    complete_only = options.flag("missing", missing) and estimator == "anova"
    table: Ratings | RatedCells
    if is_long(ratings, data, subject, rater, score):
        table = read_long(ratings if data is None else data, subject, rater, score, complete_only)
    else:
        table = read_wide(data, None, complete_only) if ratings is None else read_wide(ratings, data, complete_only)
    settings = {
        "method": estimator,
        "alpha": options.probability("alpha", alpha),
        "check_keys": options.flag("check_keys", check_keys),
    }
    return run(native.icc, table, settings, engine)
