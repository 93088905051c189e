"""Coverage and error rates of the methods of agreement, against a known truth."""

from functools import partial
from itertools import product

import numpy as np
from scipy import stats

import pybridge as pb

COVERS, REJECTS = (0.92, 1), (0, 0.065)
RARE, THREE, FIVE = (0.95, 0.05), (0.6, 0.35, 0.05), (0.4, 0.3, 0.15, 0.1, 0.05)
POPULATION = 1_000_000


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


def panel_coverage(runs, model, strength, shares, weights, k, n=30, missing=1 / 3, interval="auto"):
    """For each of the six coefficients."""
    rng, found = np.random.default_rng(5), []
    panel = partial(pb.panel_agreement, weights=weights, levels=range(len(shares)), interval=interval)
    truth = panel(model(rng, POPULATION, k, shares, strength)).stored("coefficients")["estimate"]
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


def pairs_called_associated(runs, k, categories, n):
    """In a panel so large that its pairs get few random tables each."""
    rng = np.random.default_rng(8)
    panels = (pb.panel_agreement(rng.integers(categories, size=(n, k))) for _ in range(runs))
    return np.mean([panel.pairs["verdict"] != "inconclusive" for panel in panels])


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


def skewed_concordance(runs, n, interval):
    """The coverage of the concordance, where the quantity is log-normal and its errors are 15% of it."""
    rng = np.random.default_rng(13)

    def draw(size):
        return pb.bland_altman(*rng.lognormal(2, 0.7, size) * rng.lognormal(0, 0.15, (2, size)), interval=interval)

    truth, results = draw(POPULATION).ccc, (draw(n) for _ in range(runs))
    return np.mean([covered(r.ccc_ci_low, truth, r.ccc_ci_high) for r in results])


def bootstrap_coverage(runs, n, shares):
    """Of Fleiss' kappa of 0.4, for three raters of whom the last misses a third of the subjects."""
    rng, found = np.random.default_rng(14), []
    for _ in range(runs):
        ratings = copying(rng, n, 3, shares, 0.4)
        ratings[: n // 3, 2] = np.nan
        low, high = limits(pb.bootstrap(pb.panel_agreement, ratings, n_resamples=399, rng=rng), "table")
        found.append(covered(low[0], 0.4, high[0]))
    return np.nanmean(found)


def _of_categories(runs):
    scales = ((RARE, None, "2 categories"), (THREE, None, "3 categories"), (FIVE, "quadratic", "5, weighted"))
    for (shares, weights, scale), k in product(scales, (2, 3, 6)):
        worst = np.min([panel_coverage(runs, *model, shares, weights, k) for model in MODELS], axis=0)
        claim = (
            f"A panel's six coefficients covered, worst of 5 models; {k} raters, 30 subjects, {scale}, a third missing"
        )
        yield claim, runs, worst, COVERS
    worst = np.min([panel_coverage(runs, *model, RARE, None, 3, interval="wald") for model in MODELS], axis=0)
    yield 'The same with `interval="wald"`; 3 raters, 2 categories', runs, worst, (0, 1)
    worst = np.min([panel_coverage(runs, *model, THREE, None, 4, 300, 0) for model in MODELS], axis=0)
    yield "The same by default; 4 raters, 300 subjects, 3 categories, none missing", runs, worst, COVERS
    for shares, weights, scale in (*scales, ((0.5, 0.5), None, "2 even categories")):
        found = np.array([[kappa_coverage(2 * runs, *m, shares, weights, n) for m in MODELS] for n in (30, 100, 500)])
        claim = f"Cohen's kappa covered, worst of 5 models; {scale}; 30, 100, 500 subjects"
        yield claim, 2 * runs, found[:, :, 0].min(axis=1), COVERS
        yield "Gwet's coefficient beside it", 2 * runs, found[:, :, 1].min(axis=1), COVERS
        yield "Kappa's test rejected chance agreement", 2 * runs, found[:, 0, 2], REJECTS
    shares = [kappa_coverage(2 * runs, copying, 0, RARE, None, 50, kind)[0] for kind in ("wald", "auto")]
    yield "A true kappa of 0 covered; 50 subjects, a 5% category; psych's interval, ours", 2 * runs, shares, (0, 1)
    for k, n, missing in ((4, 30, 0), (4, 30, 1 / 3), (3, 200, 0), (10, 50, 1 / 3)):
        shares = [raters_called_different(2 * runs, own, k, n, missing) for own in (RARE, THREE)]
        claim = f"{k} like raters called different; {n} subjects, {missing:.0%} missing; 2, 3 categories"
        yield claim, 2 * runs, shares, REJECTS
    shares = [bootstrap_coverage(runs // 5, 100, THREE)]
    yield "A panel's bootstrap covered Fleiss' kappa; 100 subjects, 3 categories", runs // 5, shares, COVERS
    yield "The same with 30 subjects and 2 categories", runs // 5, [bootstrap_coverage(runs // 5, 30, RARE)], (0, 1)
    shares = [odds_ratio_coverage(runs, cells, 30) for cells in ((0.4, 0.1, 0.1, 0.4), (0.92, 0.03, 0.03, 0.02))]
    yield "Odds ratio covered; 30 subjects; even categories, one of 5%", runs, shares, COVERS


def _of_information(runs):
    for size, n in ((2, 11), (2, 40), (3, 30), (3, 200), (4, 60), (5, 50), (5, 200), (5, 1000)):
        shares = [mi_rejections(runs, size, n, skewed) for skewed in (False, True)]
        yield f"Independent {size} x {size} tables of {n} rejected; even, skewed margins", runs, shares, (0, 0.06)
    shares = [pairs_called_associated(2, 100, 3, 100)]
    yield "Independent pairs rejected among 100 raters; 3 categories, 100 subjects", 9900, shares, (0, 0.06)


def _of_measurements(runs):
    for reliability in (0.5, 0.8, 0.95):
        shares = icc_coverage(2 * runs, reliability)[:3]
        yield f"ICC1, ICC2, ICC3 covered; 60% of retests missing, ICC {reliability}", 2 * runs, shares, (0.93, 1)
    mixes = ((4, 0, 0, 1), (4, 0.3, 0, 1), (4, 3, 0, 1), (0.3, 1, 0, 1))
    for n, k, missing in ((30, 2, 0), (30, 3, 0), (30, 3, 1 / 3), (200, 3, 0), (30, 10, 1 / 3)):
        worst = np.min([measurement_coverage(runs, n, k, mix, 1, missing) for mix in mixes], axis=0)
        design = f"{n} subjects, {k} raters, {missing:.0%} missing"
        yield (
            f"Modified large-sample ICC2, SEM, SEM of consistency covered, worst of 4; {design}",
            runs,
            worst[2:],
            COVERS,
        )
        yield "psych's ICC2 beside them", runs, worst[:1], (0, 1)
    for k, missing in ((2, 0), (3, 1 / 3)):
        mixes = ((4, 0, 0, 1), (4, 0.3, 0.5, 1), (4, 3, 2, 0.3))
        worst = np.min([measurement_coverage(runs // 2, 30, k, mix, 2, missing)[1:] for mix in mixes], axis=0)
        claim = f"Two ratings each: ICC3, between, within, the three SEMs covered, worst of 3; 30 subjects, {k} raters"
        yield f"{claim}, {missing:.0%} missing", runs // 2, worst, COVERS
    for n, most_pairs, log in (
        (10, 1, False),
        (30, 1, False),
        (30, 1, True),
        (300, 1, False),
        (10, 6, False),
        (30, 6, False),
    ):
        found = limits_coverage(2 * runs, n, most_pairs, log)
        design = f"{n} subjects{f' with 1 to {most_pairs} pairs' * (most_pairs > 1)}{', logarithms' * log}"
        yield f"Bias, limits of agreement, concordance, slope covered; {design}", 2 * runs, found[:5], COVERS
        yield "A trend claimed where there is none", 2 * runs, found[5:], REJECTS
    for interval in ("lin", "auto"):
        shares = [skewed_concordance(runs, n, interval) for n in (30, 200)]
        yield f'Concordance of skewed values covered, `interval="{interval}"`; 30, 200 subjects', runs, shares, (0, 1)
    found = np.array([growing_errors(runs, n) for n in (30, 100)])
    yield "Errors that grow with the size: a proportional bias claimed; 30, 100 subjects", runs, found[:, 0], REJECTS
    yield "The growing spread found", runs, found[:, 1], (0, 1)


def rows(runs=2000):
    """The claim, the runs, the shares found, and the range in which each must lie."""
    yield from _of_categories(runs)
    yield from _of_information(2 * runs)
    yield from _of_measurements(runs)
