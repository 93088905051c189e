"""Where psych and pROC are wrong about agreement and about paired comparisons."""

from __future__ import annotations

import numpy as np

from pybridge.parity.case import Case
from pybridge.parity.known import KnownDifference
from pybridge.parity.oracles import agreement, icc


def _stopped_early(case: Case) -> bool:
    """Whether lme4's variances fit measurably worse than ours, by its own criterion."""
    if case.options["method"] != "reml" or case.once(icc.anova)[0][2] == 0:
        return False
    ours, theirs = (
        icc.reml_criterion(case, side["variances.variance"][:2] / side["variances.variance"][2])[0]
        for side in (case.ours, case.r)
    )
    return theirs - ours > 1e-9


def _past_the_pole(case: Case) -> bool:
    """Whether a single-rating value in R is at or below -1 / (k - 1), where the average's formula breaks."""
    singles = np.array([case.r[name][:3] for name in ("table.icc", "table.ci_low", "table.ci_high")])
    return not (1 + (case.ours["n_raters"][0] - 1) * singles > 1e-9).all()


def _medians_mislead(case: Case) -> bool:
    right = case.once(agreement.compare_auc)
    return case.options["direction"] == "auto" and any(
        right[f"direction_{name}"] != ("<" if np.median(controls) <= np.median(cases) else ">")
        for name, (controls, cases) in zip("ab", agreement.marker_classes(case), strict=True)
    )


DIFFERENCES = (
    KnownDifference(
        "kappa-asymmetric-weights",
        ("cohen_kappa",),
        "Uses the transposed weights for one margin of the variance.",
        "The delta-method variance.",
        ("std_error", "ci_*"),
        lambda case: (case.job.data.weights != case.job.data.weights.T).any(),
    ),
    KnownDifference(
        "kappa-zero-variance",
        ("cohen_kappa",),
        "Gives an interval without width, such as 1 to 1 for perfect agreement in a small sample.",
        "An exact bound on the agreement; no interval if a rater is constant.",
        ("std_error", "ci_*"),
        lambda case: not case.once(agreement.cohen_kappa)["std_error"] > 0,
        ".",
    ),
    KnownDifference(
        "kappa-cancellation",
        ("cohen_kappa",),
        "Loses digits of the variance when chance agreement is high.",
        "Computes it from the disagreement, which does not cancel.",
        ("std_error", "ci_*"),
        lambda case: 0.8 < agreement.delta_method(case.job.data.counts, case.job.data.weights)[3] < 1,
    ),
    KnownDifference(
        "kappa-rounded-zero",
        ("reclassification",),
        "Where kappa's variance is zero, returns its rounding error.",
        "Zero.",
        ("table.std_error",),
        lambda case: case.once(agreement.reclassification)["table.std_error"][0] == 0,
    ),
    KnownDifference(
        "auc-direction-by-medians",
        ("compare_auc",),
        "Takes each marker's direction from its medians, which can give an AUC below one half.",
        "Takes the direction in which the AUC is at least one half.",
        ("*",),
        _medians_mislead,
    ),
    KnownDifference(
        "icc-missing-cells",
        ("icc",),
        "Keeps the degrees of freedom of complete data, so its intervals are too narrow.",
        "Keeps its REML estimates; tests and intervals count the observed cells.",
        ("table.f", "table.df?", "table.p_value", "table.ci_*", "variances.mean_square"),
        lambda case: not case.job.data.complete,
    ),
    KnownDifference(
        "icc-missing-anova",
        ("icc",),
        "With missing cells and ANOVA, does not adjust the subjects' mean square for the raters.",
        "Adjusts each factor for the other.",
        ("table.icc",),
        lambda case: not case.job.data.complete and case.options["method"] == "anova",
    ),
    KnownDifference(
        "icc-zero-residual",
        ("icc",),
        "With no residual variance it fails, is off by up to 0.69, or returns a ratio of rounding errors.",
        "The closed form, or NaN for constant ratings.",
        ("table.*", "variances.*"),
        lambda case: case.once(icc.anova)[0][2] == 0,
        ".",
    ),
    KnownDifference(
        "icc-negative-denominator",
        ("icc",),
        "Divides by a negative variance, and reports an ICC of 96 or a lower limit above 1.",
        "NaN for the estimate, and minus infinity for the limit.",
        ("table.icc", "table.ci_*"),
        _past_the_pole,
    ),
    KnownDifference(
        "icc-lme4-stopped-early",
        ("icc",),
        "lme4 can stop further from the REML optimum than the tolerance.",
        "The optimum: a better value of lme4's own criterion.",
        ("table.icc", "table.f", "table.p_value", "table.ci_*", "variances.*"),
        _stopped_early,
    ),
)
