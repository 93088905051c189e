"""The coverage of the intervals of an accuracy study, and the size of its tests."""

from functools import cache
from itertools import combinations, product

import numpy as np
from scipy.special import ndtr, ndtri

import pybridge as pb

SIZES = ((15, 15), (300, 15), (150, 150))  # controls and cases


def covers(table, truth):
    """What has no interval claims nothing."""
    return ~((table["ci_low"] > np.add(truth, 1e-12)) | (table["ci_high"] < np.subtract(truth, 1e-12)))


@cache
def _four_counts(tp, fn, fp, tn):
    return pb.diagnostic_accuracy(tp=tp, fp=fp, fn=fn, tn=tn, prevalence=0.01).stored("table")


def table_coverage(runs, n0, n1, se, sp):
    """A cohort with that many controls and cases on average. A share for each row of the table."""
    p = n1 / (n0 + n1)
    tp, fn, fp, tn = cells = np.array([p * se, p * (1 - se), (1 - p) * (1 - sp), (1 - p) * sp])
    plus, minus = se / (1 - sp), (1 - se) / sp
    truth = [p, se, sp, tp / (tp + fp), tn / (tn + fn), plus, minus, plus / minus, tp + tn]
    truth += [plus / (plus + 99), 99 / (99 + minus)]
    drawn = np.random.default_rng(1).multinomial(n0 + n1, cells, runs).tolist()
    return np.mean([covers(_four_counts(*table), truth) for table in drawn if sum(table[:2]) and sum(table[2:])], 0)


def binormal(rng, n0, n1, aucs, spread=1.0, correlation=0.0):
    """The classes, and a row of scores per marker. Controls are standard normal."""
    ref = np.repeat([0, 1], [n0, n1])
    noise = correlation**0.5 * rng.normal(size=n0 + n1) + (1 - correlation) ** 0.5 * rng.normal(
        size=(len(aucs), n0 + n1)
    )
    return ref, np.where(ref, spread * noise + case_mean(np.array(aucs), spread)[:, None], noise)


def case_mean(auc, spread):
    return ndtri(auc) * np.hypot(1, spread)


def band_coverage(runs, n0, n1, auc):
    """Four bands in a cohort. The lowest share for their likelihood ratios, and for their post-test probabilities."""
    rng, cuts, found = np.random.default_rng(2), [0.0, 1.0, 2.0], []
    controls, cases = (np.diff(ndtr(np.array([-np.inf, *cuts, np.inf]) - mean)) for mean in (0, case_mean(auc, 1)))
    for people in rng.multinomial(n0 + n1, np.append(n0 * controls, n1 * cases) / (n0 + n1), runs):
        table = pb.interval_lr([0] * 4 + [1] * 4, [-1, *cuts] * 2, cuts, freq=people).stored("table")
        after = {end: table[f"post_test_{end}"] for end in ("ci_low", "ci_high")}
        found.append([covers(table, cases / controls), covers(after, n1 * cases / (n1 * cases + n0 * controls))])
    return np.mean(found, 0).min(1)


def cut_coverage(runs, n0, n1, auc, validated=False, **aim):
    """How often the intervals hold the sensitivity and specificity that the chosen cut has in the population."""
    rng, found = np.random.default_rng(3), []
    for _ in range(runs):
        ref, (scores,) = binormal(rng, n0, n1, [auc])
        try:
            result = (pb.analyze if validated else pb.cutpoint)(ref=ref, test=scores, direction="<", **aim)
        except pb.InputError:  # no cut reaches the target
            continue
        cut = result.interval if validated else result
        table = result.validated.loc[["sensitivity", "specificity"]] if validated else cut.stored("table")
        found.append(covers(table, [ndtr(case_mean(auc, 1) - cut.threshold), ndtr(cut.threshold)]))
    return np.mean(found, 0)


AIMS = {
    "least Se": lambda n0, n1: {"min_sensitivity": 0.9},
    "least Sp": lambda n0, n1: {"min_specificity": 0.9},
    "even costs": lambda n0, n1: {"cost_ratio": n0 / n1},
    "dear misses": lambda n0, n1: {"cost_ratio": 4},
}


def aimed_cut_coverage(runs, n0, n1, auc, aim):
    return cut_coverage(runs, n0, n1, auc, **AIMS[aim](n0, n1))


def validated_cut_coverage(runs, n0, n1, aim):
    return cut_coverage(runs, n0, n1, 0.8, True, method="cutpoint", **AIMS[aim](n0, n1))


def roc_coverage(runs, n0, n1, auc, spread, rows_each=1):
    """For the area, and for that over specificities from 0.8. A person's rows correlate by 0.7."""
    rng, found = np.random.default_rng(7), []
    partial = 0.2 * ndtr((case_mean(auc, spread) - ndtri(0.8 + 0.2 * (np.arange(5000) + 0.5) / 5000)) / spread).mean()
    cluster = np.tile(np.arange(n0 + n1), rows_each) if rows_each > 1 else None
    for _ in range(runs):
        ref, scores = binormal(rng, n0, n1, [auc] * rows_each, spread, 0.7)
        curve = pb.roc(np.tile(ref, rows_each), scores.ravel(), partial=(0.8, 1), cluster=cluster)
        found.append([curve.ci_low <= auc <= curve.ci_high, curve.partial_ci_low <= partial <= curve.partial_ci_high])
    return np.mean(found, 0)


def paired_tests(runs, n0, n1, se, sp, dependence):
    """Two tests in a cohort. For each index, the share of intervals that cover and that of p-values below 0.05."""

    def results(a, b):
        both = a * b + dependence * (min(a, b) - a * b)
        return np.array([1 - a - b + both, b - both, a - both, both])

    se, sp, found = np.array(se), np.array(sp), []
    cells = np.append(n0 * results(*(1 - sp)), n1 * results(*se)) / (n0 + n1)
    values = [se, sp, n1 * se / (n1 * se + n0 * (1 - sp)), n0 * sp / (n0 * sp + n1 * (1 - se))]
    columns = np.array(list(product((0, 1), repeat=3))).T
    tables, times = np.unique(np.random.default_rng(4).multinomial(n0 + n1, cells, runs), axis=0, return_counts=True)
    for people in tables:
        table = pb.compare_tests(*columns, freq=people).stored("table")
        found.append([covers(table, [a - b for a, b in values]), table["p_value"] < 0.05])
    return np.average(found, 0, times)


def two_curves(runs, n0, n1, aucs, step=None):
    """How often `compare_auc` covers the difference, and rejects. `step` rounds scores, and suits equal AUCs only."""
    rng, found = np.random.default_rng(8), []
    for _ in range(runs):
        ref, markers = binormal(rng, n0, n1, aucs, 2, 0.5)
        result = pb.compare_auc(ref, *(np.rint(markers / step) if step else markers))
        found.append([covers(vars(result), aucs[0] - aucs[1]), result.p_value < 0.05])
    return np.mean(found, 0)


def _curves(results, aucs):
    """The lowest coverage of an area and of a difference, and how often the joint test and any pair reject."""
    differences = [a - b for a, b in combinations(aucs, 2)]
    areas = np.mean([covers(result.stored("table"), aucs) for result in results], 0).min()
    pairs = np.mean([covers(result.stored("pairs"), differences) for result in results], 0).min()
    rejected = [(result.p_value < 0.05, result.stored("pairs")["p_holm"].min() < 0.05) for result in results]
    return np.array([areas, pairs, *np.mean(rejected, 0)])


def paired_curves(runs, n0, n1, aucs, spread, correlation, **options):
    rng = np.random.default_rng(5)
    samples = (binormal(rng, n0, n1, aucs, spread, correlation) for _ in range(runs))
    return _curves([pb.compare_rocs(ref, list(markers), **options) for ref, markers in samples], aucs)


def group_curves(runs, sizes, aucs, spread, **options):
    rng, results = np.random.default_rng(6), []
    group = np.repeat(np.arange(len(sizes)), np.sum(sizes, 1))
    for _ in range(runs):
        parts = [binormal(rng, *size, [auc], spread) for size, auc in zip(sizes, aucs, strict=True)]
        ref, (scores,) = map(np.hstack, zip(*parts, strict=True))
        results.append(pb.compare_rocs(ref, scores, by=group, **options))
    return _curves(results, aucs)
