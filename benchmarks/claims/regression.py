"""The odds ratios and tests of a logistic model, and the IDI of two given models."""

import numpy as np
from scipy.special import expit

import pybridge as pb
from benchmarks.claims.accuracy import covers


def odds_ratios(runs, n, intercept):
    """For `select_predictors` and `compare_markers`, the coverage of an odds ratio of 2, and of noise's 1.

    Then how often the noise, which a fifth of the people have, is selected.
    """
    rng, found = np.random.default_rng(1), []
    for _ in range(runs):
        x = rng.normal(size=n)
        data = {"y": rng.random(n) < expit(intercept + np.log(2) * x), "x": x, "noise": 1.0 * (rng.random(n) < 0.2)}
        alone = pb.select_predictors("y", ["x", "noise"], data)
        added = pb.compare_markers("y ~ 1", ["x", "noise"], data, folds=None).odds_ratios.reindex(["x", "noise"])
        found.append([*covers(alone.table, [2, 1]), *covers(added, [2, 1]), "noise" in alone.selected])
    return np.mean(found, axis=0)


def idi_coverage(runs, n, effect):
    rng = np.random.default_rng(2)

    def row(size):
        base, marker = rng.normal([[-1.5], [0]], 1, (2, size))
        new = expit(base + effect * marker)
        return pb.reclassification(rng.random(size) < new, expit(base), new).table.loc["idi"]

    truth = row(1_000_000)["estimate"]
    return np.mean([covers(row(n), truth) for _ in range(runs)])
