"""Coverage and error rates of the methods of agreement on measurements."""

import numpy as np

import pybridge as pb
from benchmarks.claims.agreement import with_gaps
from benchmarks.claims.trial import covers, rejects, trial


@trial
def icc_coverage(rng, reliability=0.8):
    """100 subjects rated twice, with 60% of the second ratings missing."""
    truth = np.repeat([reliability, 2 * reliability / (1 + reliability)], 3)
    ratings = rng.normal(0, reliability**0.5, (100, 1)) + rng.normal(0, (1 - reliability) ** 0.5, (100, 2))
    ratings[40:, 1] = np.nan
    return {"table": covers(pb.icc(ratings).stored("table"), truth)}


@trial
def icc_rejections(rng, n, k, missing):
    """Subjects do not differ."""
    return {
        "table.p_value": rejects(pb.icc(with_gaps(rng, rng.normal(size=(n, k)), missing)).stored("table")["p_value"])
    }


@trial
def measurement_coverage(rng, n, k, variances, repeats=1, missing=0.0):
    """New subjects and raters each time, with these variances of subjects, raters, their interaction and the error."""
    (subject, rater, both, error), (who, by, _) = variances, np.indices((n, k, repeats))
    shapes = (n, 1, 1), (k, 1), (n, k, 1), (n, k, repeats)
    scores = sum(rng.normal(0, variance**0.5, shape) for variance, shape in zip(variances, shapes, strict=True))
    kept = rng.random(scores.shape) >= missing
    result = pb.icc(subject=who[kept], rater=by[kept], score=scores[kept])
    shares, kinds = np.array([subject, subject + rater + both]) / sum(variances), 1 + (repeats > 1)
    errors = np.outer(np.sqrt([rater + both + error, both + error, error]), [1, 1.96 * 2**0.5])
    forms = covers(result.stored("table"), [np.nan, shares[0], subject / (subject + both + error), *[np.nan] * 3])
    return {
        "icc2": forms[1],
        "icc3": forms[2],
        "reliability": covers(result.stored("reliability"), shares[:kinds]),
        "error": covers(result.stored("error"), errors[: kinds + 1].ravel()),
    }


ERRORS = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "heavy-tailed": lambda rng, shape: rng.laplace(0, 0.5**0.5, shape),
}


@trial
def limits_coverage(rng, n, most_pairs=1, log=False, errors="normal", step=None):
    """Both methods have the same error, of which half stays with the subject. `step` rounds the measurements."""
    subject = np.arange(n).repeat(rng.integers(1, most_pairs + 1, n))
    own, each = ERRORS[errors](rng, (3, n))[:, subject], ERRORS[errors](rng, (3, len(subject)))
    level, *noise = (own + each) / 2**0.5
    pair = 3 * level + np.array(noise) + [[0.5], [0]]
    pair, variance = (np.rint(pair / step) * step, 1 + step**2 / 12) if step else (pair, 1)
    result = pb.bland_altman(*(np.exp(pair) if log else pair), subject, log)
    truth, trends = 0.5 + 1.96 * (2 * variance) ** 0.5 * np.array([0, -1, 1]), result.stored("trends")
    return {
        "table": covers(result.stored("table"), truth),
        "ratios": covers(result.stored("ratios"), np.exp(truth[: 3 * log])),
        "ccc_ci_low": covers(vars(result), 2 * 9 / (2 * (9 + variance) + 0.25), "ccc_"),
        "trends": covers(trends, 0),
        "trends.p_value": rejects(trends["p_value"]),
        "claimed": "do not hold at every level" in result.conclusion,
    }


@trial
def skewed_levels(rng, n, proportional=True):
    """A log-normal quantity without bias. Its errors are 15% of it, or else normal and a quarter of its SD."""
    square, variance = np.exp(2 * 0.7**2), np.exp(0.7**2) * np.expm1(0.7**2)
    truth = variance / (variance + square * np.expm1(0.15**2)) if proportional else 16 / 17
    levels, noise = rng.lognormal(0, 0.7, n), rng.normal(size=(2, n))
    result = pb.bland_altman(*(levels * np.exp(0.15 * noise) if proportional else levels + variance**0.5 / 4 * noise))
    bias, spread = result.stored("trends")["p_value"]
    found = {"bias_trend": bias <= 0.025, "spread_trend": spread <= 0.025}
    found["claimed"] = "do not hold at every level" in result.conclusion
    return found | {"ccc_ci_low": covers(vars(result), truth, "ccc_")}
