"""Coverage and error rates of the methods of agreement, against a known truth."""

from functools import cache, partial

import numpy as np
from scipy import stats

import pybridge as pb

RARE, THREE, FIVE = (0.95, 0.05), (0.6, 0.35, 0.05), (0.4, 0.3, 0.15, 0.1, 0.05)
POPULATION = 300_000


def copying(rng, n, k, shares, kappa):
    """Each rater gives a subject's true category or else guesses, so that every kappa is `kappa`."""
    truth, guesses = rng.choice(len(shares), (n, 1), p=shares), rng.choice(len(shares), (n, k), p=shares)
    return np.where(rng.random((n, k)) < kappa**0.5, truth, guesses).astype(float)


def grading(rng, n, k, shares, correlation):
    """Each rater cuts a noisy view of a hidden trait, and some are stricter than others."""
    seen = correlation**0.5 * rng.normal(size=(n, 1)) + (1 - correlation) ** 0.5 * rng.normal(size=(n, k))
    return stats.norm.ppf(np.cumsum(shares)[:-1]).searchsorted(seen + np.linspace(-0.15, 0.15, k)).astype(float)


MODELS = ((copying, 0), (copying, 0.4), (copying, 0.85), (grading, 0.6), (grading, 0.95))


def covered(low, truth, high):
    """1 or 0; NaN where there is no interval, as when every rating is the same."""
    return np.where(np.isnan(low), np.nan, (low <= truth) & (truth <= high))


def limits(result, table):
    return result.stored(table)["ci_low"], result.stored(table)["ci_high"]


@cache
def _true_coefficients(model, strength, shares, weights, k):
    ratings = model(np.random.default_rng(0), POPULATION, k, shares, strength)
    return pb.panel_agreement(ratings, weights=weights).stored("coefficients")["estimate"]


def panel_coverage(runs, model, strength, shares, weights, k, n=30, missing=1 / 3, interval="auto"):
    """For each of the six coefficients."""
    rng, found = np.random.default_rng(5), []
    panel = partial(pb.panel_agreement, weights=weights, levels=range(len(shares)), interval=interval)
    truth = _true_coefficients(model, strength, shares, weights, k)
    for _ in range(runs):
        ratings = np.where(rng.random((n, k)) < missing, np.nan, model(rng, n, k, shares, strength))
        low, high = limits(panel(ratings), "coefficients")
        found.append(covered(low, truth, high))
    return np.nanmean(found, axis=0)


def kappa_coverage(runs, model, strength, shares, weights, n, interval="auto"):
    """Of kappa and of Gwet's coefficient, and the share of kappa's tests that reject."""
    rng, found, size = np.random.default_rng(6), [], len(shares)
    kappa = partial(pb.cohen_kappa, weights=weights, interval=interval)
    whole = kappa(*model(rng, POPULATION, 2, shares, strength).T, levels=range(size))
    truth = np.array([whole.kappa if strength else 0, whole.gwet])
    for table in rng.multinomial(n, whole.counts.to_numpy().ravel() / POPULATION, runs):
        r = kappa(table=table.reshape(size, size))
        low, high = np.array([[r.ci_low, r.gwet_ci_low], [r.ci_high, r.gwet_ci_high]])
        found.append([*covered(low, truth, high), r.p_value <= 0.05])
    return np.nanmean(found, axis=0)


def raters_called_different(runs, shares, k, n, missing=0.0, kappa=0.5):
    rng = np.random.default_rng(7)
    draws = (np.where(rng.random((n, k)) < missing, np.nan, copying(rng, n, k, shares, kappa)) for _ in range(runs))
    return np.mean([pb.panel_agreement(ratings).verdict == "mixed" for ratings in draws])


def mi_rejections(runs, categories, n, skewed=False):
    """The share of independent tables that the default test calls associated."""
    rng = np.random.default_rng(2)
    margin = 0.5 ** np.arange(categories) if skewed else np.ones(categories)
    cells = np.outer(margin, margin).ravel() / margin.sum() ** 2
    tables = rng.multinomial(n, cells, runs).reshape(runs, categories, categories)
    return np.mean([pb.mi_agreement(table=table).verdict != "inconclusive" for table in tables])


@cache
def _pairs_of_a_large_panel(seed):
    return pb.panel_agreement(np.random.default_rng(seed).integers(3, size=(100, 100))).pairs["verdict"].to_numpy()


def pairs_called_associated(runs):
    """Of that many pairs among 100 raters, who are so many that a pair gets few random tables."""
    return np.mean(
        np.hstack([_pairs_of_a_large_panel(8 + i) for i in range(1 + runs // 4950)])[:runs] != "inconclusive"
    )


def odds_ratio_coverage(runs, cells, n):
    rng, truth = np.random.default_rng(9), cells[0] * cells[3] / (cells[1] * cells[2])
    results = [pb.mi_agreement(table=table.reshape(2, 2)) for table in rng.multinomial(n, cells, runs)]
    return np.nanmean([covered(r.odds_ratio_ci_low, truth, r.odds_ratio_ci_high) for r in results])


def icc_coverage(runs, reliability=0.8, engine="native"):
    """100 subjects rated twice, with 60% of the second ratings missing. The share of intervals that cover, by form."""
    rng, found = np.random.default_rng(1), []
    truth = np.repeat([reliability, 2 * reliability / (1 + reliability)], 3)
    for _ in range(runs):
        ratings = rng.normal(0, reliability**0.5, (100, 1)) + rng.normal(0, (1 - reliability) ** 0.5, (100, 2))
        ratings[40:, 1] = np.nan
        low, high = limits(pb.icc(ratings, engine=engine), "table")
        found.append(covered(low, truth, high))
    return np.mean(found, axis=0)


def icc_rejections(runs, n, k, missing):
    """Subjects do not differ. By form."""
    rng = np.random.default_rng(15)
    draws = (np.where(rng.random((n, k)) < missing, np.nan, rng.normal(size=(n, k))) for _ in range(runs))
    return np.mean([pb.icc(ratings).stored("table")["p_value"] < 0.05 for ratings in draws], axis=0)


def measurement_coverage(runs, n, k, variances, repeats=1, missing=0.0):
    """New subjects and raters each time, with these variances of subjects, raters, their interaction and the error.

    Returns the coverage of `table`'s ICC2 and ICC3, of each row of `reliability`, and of each SEM.
    """
    rng, found, (subject, rater, both, error) = np.random.default_rng(10), [], variances
    shares = np.array([subject, subject + rater + both]) / sum(variances)
    sems = np.sqrt([rater + both + error, both + error, error])
    rows = 1 + (repeats > 1)
    truth = np.array([shares[0], subject / (subject + both + error), *shares[:rows], *sems[: rows + 1]])
    who, by, _ = np.indices((n, k, repeats))
    for _ in range(runs):
        shapes = (n, 1, 1), (k, 1), (n, k, 1), (n, k, repeats)
        scores = sum(rng.normal(0, variance**0.5, shape) for variance, shape in zip(variances, shapes, strict=True))
        kept = rng.random(scores.shape) >= missing
        result = pb.icc(subject=who[kept], rater=by[kept], score=scores[kept])
        table, reliability, errors = (np.array(limits(result, name)) for name in ("table", "reliability", "error"))
        low, high = np.hstack([table[:, 1:3], reliability, errors[:, ::2]])
        found.append(covered(low, truth, high))
    return np.mean(found, axis=0)


def limits_coverage(runs, n, most_pairs=1, log=False, between=0.5):
    """The coverage of the bias, the two limits, the concordance and the slope; and how often a trend is claimed.

    Both methods have the same error, of which the share `between` stays with the subject.
    """
    rng, found = np.random.default_rng(11), []
    sd = 2**0.5
    truth = np.array([0.5, 0.5 - 1.96 * sd, 0.5 + 1.96 * sd, 2 * 9 / (2 * 10 + 0.25), 0])
    for _ in range(runs):
        subject = np.arange(n).repeat(rng.integers(1, most_pairs + 1, n))
        own, each = rng.normal(size=(3, n))[:, subject], rng.normal(size=(3, len(subject)))
        level, *errors = between**0.5 * own + (1 - between) ** 0.5 * each
        pair = 3 * level + np.array(errors) + [[0.5], [0]]
        r = pb.bland_altman(*(np.exp(pair) if log else pair), subject, log)
        ccc, slope = [[r.ccc_ci_low], [r.ccc_ci_high]], np.array(limits(r, "trends"))[:, :1]
        low, high = np.hstack([limits(r, "table"), ccc, slope])
        found.append([*covered(low, truth, high), "do not hold at every level" in r.conclusion])
    return np.mean(found, axis=0)


def growing_errors(runs, n):
    """Errors of 10% of a skewed quantity, and no bias. How often each of the two trends is found."""
    rng, found = np.random.default_rng(12), []
    for _ in range(runs):
        a, b = rng.lognormal(0, 0.7, n) * rng.lognormal(0, 0.1, (2, n))
        found.append(pb.bland_altman(a, b).stored("trends")["p_value"] <= 0.025)
    return np.mean(found, axis=0)


def skewed_concordance(runs, n, proportional=True):
    """The quantity is log-normal. Its errors are 15% of it, or else normal and a quarter of its SD."""
    rng, square, variance = np.random.default_rng(13), np.exp(2 * 0.7**2), np.exp(0.7**2) * np.expm1(0.7**2)
    truth = variance / (variance + square * np.expm1(0.15**2)) if proportional else 16 / 17
    levels, noise = rng.lognormal(0, 0.7, (runs, 1, n)), rng.normal(size=(runs, 2, n))
    pairs = levels * np.exp(0.15 * noise) if proportional else levels + variance**0.5 / 4 * noise
    results = (pb.bland_altman(*pair) for pair in pairs)
    return np.mean([covered(r.ccc_ci_low, truth, r.ccc_ci_high) for r in results])
