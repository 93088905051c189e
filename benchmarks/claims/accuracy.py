"""The coverage of the intervals of an accuracy study, and the size of its tests."""

from functools import cache
from itertools import combinations, product

import numpy as np
from scipy.special import ndtr, ndtri

import pybridge as pb
from benchmarks.claims.trial import covers, rejects, trial

SIZES = ((15, 15), (300, 15), (150, 150))  # controls and cases


@cache
def _four_counts(tp, fn, fp, tn):
    return pb.diagnostic_accuracy(tp=tp, fp=fp, fn=fn, tn=tn, prevalence=0.01).stored("table")


@trial
def table_coverage(rng, n0, n1, se, sp):
    """A cohort with that many controls and cases on average."""
    p = n1 / (n0 + n1)
    tp, fn, fp, tn = cells = np.array([p * se, p * (1 - se), (1 - p) * (1 - sp), (1 - p) * sp])
    plus, minus = se / (1 - sp), (1 - se) / sp
    truth = [p, se, sp, tp / (tp + fp), tn / (tn + fn), plus, minus, plus / minus, tp + tn]
    truth += [plus / (plus + 99), 99 / (99 + minus)]
    table = rng.multinomial(n0 + n1, cells).tolist()
    return {"table": covers(_four_counts(*table), truth)} if sum(table[:2]) and sum(table[2:]) else {}


def binormal(rng, n0, n1, aucs, spread=1.0, correlation=0.0):
    """The classes, and a row of scores per marker. Controls are standard normal."""
    ref, shared = np.repeat([0, 1], [n0, n1]), correlation**0.5 * rng.normal(size=n0 + n1)
    noise = shared + (1 - correlation) ** 0.5 * rng.normal(size=(len(aucs), n0 + n1))
    return ref, np.where(ref, spread * noise + case_mean(np.array(aucs), spread)[:, None], noise)


def case_mean(auc, spread):
    return ndtri(auc) * np.hypot(1, spread)


@trial
def band_coverage(rng, n0, n1, auc, prevalence=None):
    """Four bands in a cohort: their likelihood ratios, and their post-test probabilities."""
    cuts, p = [0.0, 1.0, 2.0], prevalence or n1 / (n0 + n1)
    controls, cases = (np.diff(ndtr(np.array([-np.inf, *cuts, np.inf]) - mean)) for mean in (0, case_mean(auc, 1)))
    people = rng.multinomial(n0 + n1, np.append(n0 * controls, n1 * cases) / (n0 + n1))
    table = pb.interval_lr([0] * 4 + [1] * 4, [-1, *cuts] * 2, cuts, freq=people, prevalence=prevalence).stored("table")
    after = p * cases / (p * cases + (1 - p) * controls)
    return {"table": [covers(table, cases / controls), covers(table, after, "post_test_")]}


AIMS = {
    "least Se": lambda n0, n1: {"min_sensitivity": 0.9},
    "least Sp": lambda n0, n1: {"min_specificity": 0.9},
    "even costs": lambda n0, n1: {"cost_ratio": n0 / n1},
    "dear misses": lambda n0, n1: {"cost_ratio": 4},
}


@trial
def cut_coverage(rng, n0, n1, auc, aim=None, validated=False, **options):
    """Of the sensitivity and specificity that the chosen cut has in the population."""
    ref, (scores,) = binormal(rng, n0, n1, [auc])
    options |= (AIMS[aim](n0, n1) if aim else {}) | ({"method": "cutpoint"} if validated else {})
    try:
        result = (pb.analyze if validated else pb.cutpoint)(ref=ref, test=scores, direction="<", **options)
    except pb.InputError:  # no cut reaches the target
        return {}
    name, cut = ("validated", result.interval.threshold) if validated else ("table", result.threshold)
    table = {end: result.stored(name)[end][:2] for end in ("ci_low", "ci_high")}
    return {name: covers(table, [ndtr(case_mean(auc, 1) - cut), ndtr(cut)])}


@trial
def youden_coverage(rng, n0, n1, auc, step=None):
    """`step` rounds the scores down, which leaves each cut's indices as they are."""
    ref, (scores,) = binormal(rng, n0, n1, [auc])
    cut = pb.youden(ref, np.floor(scores / step) * step if step else scores, direction="<")
    return {"table": covers(cut.stored("table"), [ndtr(case_mean(auc, 1) - cut.threshold), ndtr(cut.threshold)])}


@cache
def _partial_area(auc, spread):
    return 0.2 * ndtr((case_mean(auc, spread) - ndtri(0.8 + 0.2 * (np.arange(5000) + 0.5) / 5000)) / spread).mean()


@trial
def roc_coverage(rng, n0, n1, auc, spread, rows_each=1):
    """For the area, and for that over specificities from 0.8. A person's rows correlate by 0.7."""
    cluster = np.tile(np.arange(n0 + n1), rows_each) if rows_each > 1 else None
    ref, scores = binormal(rng, n0, n1, [auc] * rows_each, spread, 0.7)
    curve = vars(pb.roc(np.tile(ref, rows_each), scores.ravel(), partial=(0.8, 1), cluster=cluster))
    return {"ci_low": covers(curve, auc), "partial_ci_low": covers(curve, _partial_area(auc, spread), "partial_")}


@trial
def paired_tests(rng, n0, n1, se, sp, dependence):
    """Two tests in a cohort: each one's indices, and their differences."""

    def results(a, b):
        both = a * b + dependence * (min(a, b) - a * b)
        return np.array([1 - a - b + both, b - both, a - both, both])

    se, sp = np.array(se), np.array(sp)
    people = rng.multinomial(n0 + n1, np.append(n0 * results(*(1 - sp)), n1 * results(*se)) / (n0 + n1))
    a, b = np.transpose([se, sp, n1 * se / (n1 * se + n0 * (1 - sp)), n0 * sp / (n0 * sp + n1 * (1 - se))])
    table = pb.compare_tests(*np.array(list(product((0, 1), repeat=3))).T, freq=people).stored("table")
    held = [covers(table, a - b), covers(table, a, "a_"), covers(table, b, "b_")]
    return {"table": held, "table.p_value": rejects(table["p_value"])}


@trial
def two_curves(rng, n0, n1, aucs, step=None):
    """`step` rounds the scores, and suits equal AUCs only."""
    ref, markers = binormal(rng, n0, n1, aucs, 2, 0.5)
    result = pb.compare_auc(ref, *(np.rint(markers / step) if step else markers))
    return {"ci_low": covers(vars(result), aucs[0] - aucs[1]), "p_value": rejects(result.p_value)}


def _curves(result, aucs):
    pairs = result.stored("pairs")
    return {
        "table": covers(result.stored("table"), aucs),
        "pairs": covers(pairs, [a - b for a, b in combinations(aucs, 2)]),
        "p_value": rejects(result.p_value),
        "pairs.p_value": rejects(pairs["p_value"]),
        "pairs.p_holm": rejects(pairs["p_holm"]).any(),
    }


@trial
def paired_curves(rng, n0, n1, aucs, spread, correlation, **options):
    ref, markers = binormal(rng, n0, n1, aucs, spread, correlation)
    return _curves(pb.compare_rocs(ref, list(markers), **options), aucs)


@trial
def group_curves(rng, sizes, aucs, spread, **options):
    parts = [binormal(rng, *size, [auc], spread) for size, auc in zip(sizes, aucs, strict=True)]
    ref, (scores,) = map(np.hstack, zip(*parts, strict=True))
    return _curves(pb.compare_rocs(ref, scores, by=np.repeat(np.arange(len(sizes)), np.sum(sizes, 1)), **options), aucs)
