"""`psych::ICC`, and where it is wrong."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.agreement.icc import oracle
from pybridge.agreement.icc.result import ICC
from pybridge.inputs.columns import Array
from pybridge.inputs.ratings import Ratings
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields, expand, from_checked
from pybridge.parity.given import check_matrix
from pybridge.parity.known import KnownDifference
from pybridge.parity.tolerances import CLOSED_FORM
from pybridge.r.programs import beside

REML = 5e-4
REML_F = 1e-3


def _arguments(ratings: Ratings, *, method: str, **options: Any) -> Fields:
    expand(None, ratings.values.ravel())
    if method == "anova":
        check_matrix("aov", ratings.values.size * sum(ratings.values.shape))
    return {"x": ratings.values, "lmer": method == "reml", "missing": ratings.complete, **options}


def _labels(fields: Fields, ratings: Ratings, options: Fields) -> Fields:
    return {"method": options["method"]} | ({} if options["check_keys"] else {"reversed_raters": ()})


def _tolerance(case: Case, name: str, size: Array) -> Any:
    reml = case.options["method"] == "reml"
    if name.startswith("variances."):
        return (REML_F if reml else CLOSED_FORM) * size.sum()
    return ((REML_F if name == "table.f" else REML) if reml else CLOSED_FORM) * np.maximum(size, 1)


def _stopped_early(case: Case) -> bool:
    """Whether lme4's variances fit measurably worse than ours, by its own criterion."""
    if case.options["method"] != "reml" or case.once(oracle.anova)[0][2] == 0:
        return False
    ours, theirs = (
        oracle.reml_criterion(case, side["variances.variance"][:2] / side["variances.variance"][2])[0]
        for side in (case.ours, case.r)
    )
    return theirs - ours > 1e-9


def _past_the_pole(case: Case) -> bool:
    """Whether a single-rating value in R is at or below -1 / (k - 1), where the average's formula breaks."""
    singles = np.array([case.r[name][:3] for name in ("table.icc", "table.ci_low", "table.ci_high")])
    return not (1 + (case.ours["n_raters"][0] - 1) * singles > 1e-9).all()


_DIFFERENCES = (
    KnownDifference(
        "icc-missing-cells",
        "Keeps the degrees of freedom of complete data, so its intervals are too narrow.",
        "Keeps its REML estimates; tests and intervals count the observed cells.",
        ("table.f", "table.df?", "table.p_value", "table.ci_*", "variances.mean_square"),
        lambda case: not case.job.data.complete,
    ),
    KnownDifference(
        "icc-missing-anova",
        "With missing cells and ANOVA, does not adjust the subjects' mean square for the raters.",
        "Adjusts each factor for the other.",
        ("table.icc",),
        lambda case: not case.job.data.complete and case.options["method"] == "anova",
    ),
    KnownDifference(
        "icc-zero-residual",
        "With no residual variance it fails, is off by up to 0.69, or returns a ratio of rounding errors.",
        "The closed form, or NaN for constant ratings.",
        ("table.*", "variances.*"),
        lambda case: case.once(oracle.anova)[0][2] == 0,
        ".",
    ),
    KnownDifference(
        "icc-negative-denominator",
        "Divides by a negative variance, and reports an ICC of 96 or a lower limit above 1.",
        "NaN for the estimate, and minus infinity for the limit.",
        ("table.icc", "table.ci_*"),
        _past_the_pole,
    ),
    KnownDifference(
        "icc-lme4-stopped-early",
        "lme4 can stop further from the REML optimum than the tolerance.",
        "The optimum: a better value of lme4's own criterion.",
        ("table.icc", "table.f", "table.p_value", "table.ci_*", "variances.*"),
        _stopped_early,
    ),
)
COUNTERPART = Counterpart(
    beside(__file__, "icc.R", "psych", "lme4"),
    ICC,
    from_checked(_arguments),
    _labels,
    _DIFFERENCES,
    oracle.icc,
    _tolerance,
)
