"""The coverage of the bootstrap's intervals."""

from functools import cache

import numpy as np
from scipy.special import ndtr, ndtri

import pybridge as pb
from benchmarks.claims.accuracy import covers
from benchmarks.claims.agreement import copying, covered
from benchmarks.claims.rules import truth

RESAMPLES = 199


@cache
def _true_bounds(method):
    if method is not pb.rpv:
        return pb.nlopt_ui(mu1=1.5)
    scale = np.arange(-15, 23)
    people = np.rint(1e7 * np.hstack([np.diff(ndtr((np.append(scale, 23) - 0.5) / 4.4 - mean)) for mean in (0, 1.5)]))
    return pb.rpv(np.repeat([0, 1], len(scale)), np.tile(scale, 2), freq=people, reliability=0.9)


def bound_coverage(runs, method, n_resamples=RESAMPLES, per_cluster=1):
    """300 + 300 people from normal distributions 1.5 apart. The shares of intervals that cover each true bound."""
    rng, ref, found = np.random.default_rng(4), np.repeat([0, 1], 300), []
    cluster, population = np.arange(600) // per_cluster, _true_bounds(method)
    options = {"cluster": cluster} if per_cluster > 1 else {"reliability": 0.9} if method is pb.rpv else {}
    for _ in range(runs):
        test = 0.7**0.5 * rng.normal(size=600)[cluster] + 0.3**0.5 * rng.normal(size=600) + 1.5 * ref
        test = np.rint(4.4 * test) if method is pb.rpv else test
        table = pb.bootstrap(method, ref, test, n_resamples=n_resamples, rng=rng, **options).table.iloc[:2]
        found.append(covers(table, [population.lower, population.upper]))
    return np.mean(found, axis=0)


def cut_coverage(runs, n=200, right=0.75):
    """Of NPV and PPV, for a given cut with that sensitivity and specificity, where 35% are cases."""
    rng, shift, found = np.random.default_rng(5), 2 * ndtri(right), []
    true = [p * right / (p * right + (1 - p) * (1 - right)) for p in (0.65, 0.35)]
    for _ in range(runs):
        ref = rng.random(n) < 0.35
        test = rng.normal(size=n) + shift * ref > shift / 2
        result = pb.bootstrap(pb.quality_threshold, ref, test, 1, direction="<", n_resamples=RESAMPLES, rng=rng)
        found.append(covers(result.table.loc[["npv", "ppv"]], true))
    return np.mean(found, axis=0)


def rule_coverage(runs, method, design):
    """Of the figures that the sample's rule has in the population."""
    rng, names, found = np.random.default_rng(6), ["npv", "ppv", "accuracy", "share_uncertain"], []
    options = {"min_sensitivity": 0.9} if method is pb.cutpoint else {}
    for _ in range(runs):
        sample = design.draw(rng) | options
        true = truth(design, method(**sample).zones)
        table = pb.bootstrap(method, **sample, n_resamples=RESAMPLES, rng=rng).table
        found.append(covers(table.loc[names], [true[name] for name in names]))
    return np.mean(found, axis=0)


def crossing_coverage(runs, method):
    """Of the point where two normal densities cross, which is also Youden's cut. 100 + 100 people."""
    rng, ref = np.random.default_rng(7), np.repeat([0, 1], 100)
    samples = (rng.normal(size=200) + 1.5 * ref for _ in range(runs))
    tables = (pb.bootstrap(method, ref, test, n_resamples=RESAMPLES, rng=rng).table for test in samples)
    return np.mean([covers(table.iloc[0], 0.75) for table in tables])


def panel_coverage(runs, n, shares):
    """Of Fleiss' kappa of 0.4, for three raters of whom the last misses a third of the subjects."""
    rng, found = np.random.default_rng(14), []
    for _ in range(runs):
        ratings = copying(rng, n, 3, shares, 0.4)
        ratings[: n // 3, 2] = np.nan
        row = pb.bootstrap(pb.panel_agreement, ratings, n_resamples=RESAMPLES, rng=rng).table.loc["fleiss"]
        found.append(covered(row["ci_low"], 0.4, row["ci_high"]))
    return np.nanmean(found)
