"""Seeded random calls of the methods of an added-value study."""

import numpy as np
import pandas as pd
from scipy.special import expit

from r_reference.samples import as_given, pick, reference, size, some, with_missing


def _two_risks(rng):
    """Fine or coarse, common or rare, and from the same to far apart."""
    ref = reference(rng, size(rng))
    old = rng.normal(size=len(ref)) * pick(rng, 1, 1, 2) + ref - pick(rng, 1, 1, 1, 7)
    new = old + (rng.normal(size=len(ref)) + ref * pick(rng, 0, 1)) * pick(rng, 0, 0.05, 0.5, 0.5, 1)
    ref, old, new = with_missing(rng, ref, *expit([old, new]).round(pick(rng, 1, 2, 16, 16)))
    return *as_given(rng, ref), old, new


def reclassification(rng):
    options = some(rng, interval=["wald"], alpha=[0.1])
    if rng.random() < 0.15:
        counts = rng.integers(0, pick(rng, 3, 30, 1000), (3, 2)) + np.array([[0, 0], [0, 0], [1, 1]])
        labelled = pd.DataFrame(counts, ["Up", "same", "down"], ["cases", "controls"])
        return (), options | {"table": pick(rng, counts, labelled)}
    ref, given, old, new = _two_risks(rng)
    form = pick(rng, {}, {"cuts": [0.2, 0.5]}, {"cuts": 0.3}, {"step": 0}, {"step": 0.01}, {"step": 0.1})
    return (ref, old, new), options | given | form


def calibration(rng):
    ref, given, _, risk = _two_risks(rng)
    return (ref, risk), given | some(rng, interval=["wald"], alpha=[0.1])


def net_benefit(rng):
    ref, given, old, new = _two_risks(rng)
    test = pd.Series(new > 0.4).map(pick(rng, {False: 0, True: 1}, {False: "negative", True: "Positive"}))
    risks = pick(rng, old, [old, new], {"score": old, "n": new, "test": test})
    return (ref, risks), given | some(rng, thresholds=[0.2, np.arange(0, 0.6, 0.05)], alpha=[0.1])


def _cohort(rng, n, effect, intercept, unit):
    x, z, noise = rng.normal(size=(3, n))
    group = rng.choice(["b", "C c", "a"], n)
    y = (rng.logistic(size=n) < x + z * effect + (group == "a") - intercept).astype(float)
    y[:6], group[:6] = [0, 0, 0, 1, 1, 1], ["b", "C c", "a"] * 2
    numbers = {"y": y, "x": x * unit, "z": z, "lambda": np.exp(noise), "binary": (z > 1) * 1.0}
    with_missing(rng, *numbers.values())
    grade = pd.Categorical.from_codes(np.arange(n) % 3, ["low", "mid", "high"], ordered=True)
    return pd.DataFrame(numbers | {"group": group, "grade": grade, "constant": 1.0, "twin": numbers["x"] * 2})


def _cohorts(rng):
    """Two of one population, and the options that say how to read them."""
    n, design = max(size(rng), 30), (pick(rng, 0, 1), pick(rng, 0, 2), pick(rng, 1, 1e-6, 1e6))
    cohorts, options = [_cohort(rng, n, *design) for _ in range(2)], some(rng, reference=[{"group": "b"}], alpha=[0.1])
    if rng.random() < 0.3:
        return [d.assign(y=d.y.map({0: "well", 1: "ill"})) for d in cohorts], options | {"positive": "ill"}
    return cohorts, options


def compare_markers(rng):
    (data, others), options = _cohorts(rng)
    formula = pick(rng, "y ~ x", "y ~ x + log(lambda)", "y ~ 1", "y ~ x + grade", "y ~ x + lambda")
    terms = pick(rng, "poly(z, 2)", "I(z^2)", "x * z", ["z", "binary"], "as.factor(binary)", "I(group == 'C c')")
    candidates = ["z", "group", "binary", pick(rng, "constant", "twin"), terms]
    more = some(rng, step=[0.05], folds=[3, None], cuts=[[0.2, 0.5]], validation=[others])
    return (formula, candidates, data), options | more


def select_predictors(rng):
    (data, _), options = _cohorts(rng)
    return ("y", ["x", "z", "group", "grade", "lambda", "binary", "constant"], data), options | some(rng, p_enter=[0.2])


GENERATORS = (reclassification, calibration, net_benefit, compare_markers, select_predictors)
