"""`psych::ICC` and `lme4::lmer`, and where they are wrong."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.agreement.icc import oracle
from pybridge.agreement.icc.result import ICC
from pybridge.agreement.in_r import FIRST_ROOT, LONG_FORM, MLS_LIMITS, raw_ratings
from pybridge.core.job import Job
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.given import check_matrix
from pybridge.parity.known import KnownDifference
from pybridge.parity.tolerances import CLOSED_FORM
from pybridge.r.programs import AS_SCORE, beside

REML = 5e-4
REML_F = 1e-3


def _arguments(job: Job[Any]) -> Fields:
    n, k = job.data.about.n, len(job.data.raters)
    check_matrix(*(("aov", n * k * (n + k)) if job.options["method"] == "anova" else ("ICC", 10 * n * k)))
    return raw_ratings(job)


def _tolerance(case: Case, name: str, size: Array) -> Any:
    reml = case.options["method"] == "reml"
    if name.startswith("variances."):
        return (REML_F if reml else CLOSED_FORM) * size.sum()
    if name in ("sem", "mdc") or name.startswith("error."):  # in the unit of the ratings
        return (REML_F if reml else CLOSED_FORM) * np.maximum(size, size.max() / 100)
    return ((REML_F if name == "table.f" else REML) if reml else CLOSED_FORM) * np.maximum(size, 1)


def _by_psych(case: Case) -> bool:
    return not case.once(oracle.ratings)[1]


def _has_holes(case: Case) -> bool:
    return _by_psych(case) and bool(np.isnan(case.once(oracle.ratings)[0]).any())


def _no_residual(case: Case) -> bool:
    """Whether the ratings fit exactly, and R's residual, if it has one, is next to nothing."""
    if not _by_psych(case) or not oracle.fits_exactly(case):
        return False
    return bool(case.error or case.r["variances.variance"][2] <= 1e-6 * np.nanmean(case.once(oracle.ratings)[0] ** 2))


def _stopped_early(case: Case) -> bool:
    """Whether lme4's variances fit a little worse than the best, by its own criterion, and are otherwise sound."""
    if case.options["method"] != "reml" or not _by_psych(case) or oracle.fits_exactly(case):
        return False
    best, theirs = case.once(oracle.reml_variances), case.r["variances.variance"]
    (least, _), (found, residual) = (oracle.reml_criterion(case, side[:2] / side[2]) for side in (best, theirs))
    return 1e-9 < found - least < 1 and abs(residual / theirs[2] - 1) < 1e-6


def _past_the_pole(case: Case) -> bool:
    """Whether a single-rating value in R is at or below -1 / (k - 1), where the average's formula breaks."""
    singles = np.array([case.r[name][:3] for name in ("table.icc", "table.ci_low", "table.ci_high")])
    return _by_psych(case) and not (1 + (case.r["n_raters"][0] - 1) * singles > 1e-9).all()


def _its_variances(case: Case) -> Fields:
    return {} if case.error else {"variances": case.r["variances.variance"]}


_FROM_VARIANCES = ("sem", "mdc", "error.*", "reliability.*", "variances.*")
_DIFFERENCES = (
    KnownDifference(
        "icc-zero-residual",
        "With no residual variance it fails, is off by up to 0.69, or returns a ratio of rounding errors.",
        "The closed form, or NaN for constant ratings.",
        ("table.*", *_FROM_VARIANCES),
        _no_residual,
        "Downdated VtV is not positive definite|in the correlation matrix do not allow",
        _its_variances,
        oracle.as_psych,
    ),
    KnownDifference(
        "icc-lme4-stopped-early",
        "lme4 can stop further from the REML optimum than the tolerance.",
        "The optimum: a better value of lme4's own criterion.",
        ("table.icc", "table.f", "table.p_value", "table.ci_*", *_FROM_VARIANCES),
        lambda case: not case.error and _stopped_early(case),
        assumes=_its_variances,
        predicts=oracle.as_psych,
    ),
    KnownDifference(
        "icc-missing-cells",
        "Keeps the degrees of freedom of complete data, so its intervals are too narrow.",
        "Keeps its REML estimates; tests and intervals count the observed cells.",
        ("table.f", "table.df?", "table.p_value", "table.ci_*", "variances.mean_square"),
        _has_holes,
        predicts=oracle.as_psych,
    ),
    KnownDifference(
        "icc-missing-anova",
        "With missing cells and ANOVA, does not adjust the subjects' mean square for the raters.",
        "Adjusts each factor for the other.",
        ("table.icc",),
        lambda case: _has_holes(case) and case.options["method"] == "anova",
        predicts=oracle.as_psych,
    ),
    KnownDifference(
        "icc-negative-denominator",
        "Divides by a negative variance, and reports an ICC of 96 or a lower limit above 1.",
        "NaN for the estimate, and minus infinity for the limit.",
        ("table.icc", "table.ci_*"),
        _past_the_pole,
        predicts=oracle.as_psych,
    ),
)
_CALLS = (AS_SCORE, LONG_FORM, FIRST_ROOT, MLS_LIMITS, beside(__file__, "crossed_design.R"))
_PACKAGES = "psych or, for repeated ratings, lme4 and base R"
COUNTERPART = Counterpart(
    beside(__file__, "icc.R", "psych", "lme4", calls=_CALLS),
    ICC,
    _arguments,
    None,
    _DIFFERENCES,
    oracle.icc,
    _tolerance,
    sources={"table.*": _PACKAGES, "variances.*": _PACKAGES, "reversed_raters": "psych", "*": "base R"},
)
