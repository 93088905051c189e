"""The coverage of the bootstrap's intervals, in every row of its table."""

from functools import cache

import numpy as np
from scipy.special import ndtr

import pybridge as pb
from benchmarks.claims import agreement, markers, risks, rules
from benchmarks.claims.accuracy import binormal
from benchmarks.claims.trial import covers_rows, trial

RESAMPLES = 79  # few, but the second from each end leaves out just 2.5%


def _resampled(rng, function, arguments):
    return pb.bootstrap(function, **arguments, n_resamples=RESAMPLES, rng=rng).stored("table")


@cache
def _true_bounds(method):
    if method is not pb.rpv:
        return pb.nlopt_ui(mu1=1.5).estimates() | {"threshold": 0.75, "point": 0.75}
    scale = np.arange(-15, 23)
    people = np.rint(1e7 * np.hstack([np.diff(ndtr((np.append(scale, 23) - 0.5) / 4.4 - mean)) for mean in (0, 1.5)]))
    return pb.rpv(np.repeat([0, 1], len(scale)), np.tile(scale, 2), freq=people, reliability=0.9).estimates()


@trial
def bound_coverage(rng, method, n, per_cluster=1):
    """Equal classes from normal distributions 1.5 apart."""
    ref, cluster = np.arange(n) >= n / 2, np.arange(n) // per_cluster
    test = 0.7**0.5 * rng.normal(size=n)[cluster] + 0.3**0.5 * rng.normal(size=n) + 1.5 * ref
    sample = {"ref": ref, "test": test} | ({"cluster": cluster} if per_cluster > 1 else {})
    sample |= {"test": np.rint(4.4 * test), "reliability": 0.9} if method is pb.rpv else {}
    return {"bounds": covers_rows(_resampled(rng, method, sample), _true_bounds(method))}


def _options(method, design):
    if method in (pb.quality_threshold, pb.quality_threshold_uncertain):
        rule = rules.given_rule(design)
        return {"threshold": rule.lower, "threshold_upper": rule.upper, "direction": "<"}
    aims = {
        pb.cutpoint: {"min_sensitivity": 0.9},
        pb.two_cutoffs: {"sensitivity": 0.8, "specificity": 0.8},
        pb.rpv: {"reliability": 0.85},
    }
    return aims.get(method, {})


@cache
def _of_the_population(method, design):
    """The method's own estimates."""
    controls, cases = rules.population(design)
    freq = np.repeat(np.rint([100 - 100 * design.prevalence, 100 * design.prevalence]), len(cases))
    ref, test = np.repeat([0, 1], len(cases)), np.append(controls, cases)
    return method(ref, test, freq=freq, **_options(method, design)).estimates()


@trial
def rule_coverage(rng, method, design):
    """Of the figures that the sample's rule has in the population, and of what the method would find there."""
    sample = design.draw(rng, cohort=True) | _options(method, design)
    try:
        zones = getattr(method(**{name: x for name, x in sample.items() if name != "cluster"}), "zones", None)
    except pb.InputError:
        return {}
    table = _resampled(rng, method, sample)
    found = {"estimates": covers_rows(table, _of_the_population(method, design))}
    return found | ({"performance": covers_rows(table, rules.truth(design, zones))} if zones else {})


@trial
def clustered_area(rng, n0, n1, auc):
    """Five rows a patient."""
    ref, scores = binormal(rng, n0, n1, [auc] * 5, 1.5, 0.7)
    sample = {"ref": np.tile(ref, 5), "test": scores.ravel(), "cluster": np.tile(np.arange(n0 + n1), 5)}
    return {"estimates": covers_rows(_resampled(rng, pb.roc, sample), {"auc": auc})}


@trial
def clustered_kappa(rng, n, shares):
    """Each subject is rated on three occasions, and on seven in ten just as the first time."""
    ratings = agreement.copying(rng, 3 * n, 2, shares, 0.6).reshape(3, n, 2)
    a, b = np.where(rng.random((3, n, 1)) < 0.7, ratings[0], ratings).reshape(-1, 2).T
    sample = {"a": a, "b": b, "levels": range(len(shares)), "cluster": np.tile(np.arange(n), 3)}
    return {"estimates": covers_rows(_resampled(rng, pb.cohen_kappa, sample), {"kappa": 0.6})}


def _scores(rng, n):
    """Two markers in a cohort."""
    n1 = max(rng.binomial(n, 0.3), 2)
    return binormal(rng, n - n1, n1, [0.95, 0.8], 1.5, 0.5)


def _study(rng, n, function):
    """The arguments of a statistic, for n people."""
    ref, (a, b) = _scores(rng, n)
    people, pair = markers.cohort(rng, n, 1), 2 * rng.normal(size=(n, 1)) + rng.normal(size=(n, 2))
    return {
        pb.roc: {"ref": ref, "test": a, "partial": (0.8, 1)},
        pb.compare_auc: {"ref": ref, "a": a, "b": np.rint(b)},
        pb.compare_rocs: {"ref": ref, "markers": [a, np.rint(b)]},
        pb.compare_tests: {"ref": ref, "a": a > 1.5, "b": b > 1},
        pb.diagnostic_accuracy: {"ref": ref, "test": a > 1.5},
        pb.interval_lr: {"ref": ref, "test": a, "cuts": [0.5, 2]},
        pb.icc: {"ratings": pair},
        pb.bland_altman: {"a": pair[:, 0], "b": pair[:, 1]},
        pb.reclassification: {"ref": people["y"], "old": people["base"], "new": people["risk"], "cuts": markers.CUTS},
        pb.net_benefit: {"ref": people["y"], "risks": [people["base"], people["risk"]], "thresholds": [0.02, 0.2, 0.7]},
        pb.calibration: risks.predicted(rng, n),
    }[function]


@cache
def _true_statistic(function):
    return function(**_study(np.random.default_rng(0), 500_000, function)).estimates()


@trial
def statistic_coverage(rng, function, n):
    truth = {
        name: x * (n / 500_000 if name == "excess_correct" else 1) for name, x in _true_statistic(function).items()
    }
    return {"estimates": covers_rows(_resampled(rng, function, _study(rng, n, function)), truth)}


@trial
def table_coverage(rng, function, model, strength, shares, weights, n):
    """Of `cohen_kappa` or `mi_agreement`."""
    cells, whole = agreement.true_table(model, strength, shares, weights)
    truth = {name: round(getattr(whole, name), 7) for name in ("observed_agreement", *whole.resampled)}
    table = _resampled(rng, function, {"table": agreement.drawn_table(rng, n, cells), "weights": weights})
    return {"estimates": covers_rows(table, truth)}


@trial
def panel_coverage(rng, n, shares):
    """Three raters, of whom the last misses a third of the subjects."""
    ratings, levels = agreement.copying(rng, n, 3, shares, 0.4), range(len(shares))
    ratings[: n // 3, 2] = np.nan
    truth = agreement.true_panel(agreement.copying, 0.4, shares, None, 3)[0]
    table = _resampled(rng, pb.panel_agreement, {"ratings": ratings, "levels": levels})
    return {"estimates": covers_rows(table, truth)}
