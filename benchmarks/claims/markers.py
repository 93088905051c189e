"""What the marker methods print, against a known truth."""

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from scipy.stats import rankdata

import pybridge as pb

CUTS = [0.1, 0.3]


def covered(table, truth):
    rows = table.loc[list(truth)]
    return ((rows["ci_low"] <= list(truth.values())) & (rows["ci_high"] >= list(truth.values()))).to_numpy()


def cohort(rng, n, effect=0.0, intercept=-1.5):
    """Two base predictors, and a marker `m` that adds `effect` to the log odds per standard deviation."""
    a, b, m = rng.normal(size=(3, n))
    return {
        "y": rng.random(n) < expit(intercept + 0.8 * a + 0.4 * b + effect * m),
        "a": a,
        "b": b,
        "m": m,
        "sign": b > 0,
    }


def ten_noises(rng, n):
    noises = [*rng.normal(size=(3, n)), rng.random(n), rng.exponential(size=n), rng.poisson(4, n)]
    noises += [
        rng.binomial(1, 0.1, n),
        rng.binomial(1, 0.5, n),
        *(pd.Categorical(rng.integers(k, size=n)) for k in (3, 5)),
    ]
    return {f"noise {i}": values for i, values in enumerate(noises)}


def sparse_noise(rng, n):
    return {"site": pd.Categorical(rng.integers(n // 4, size=n))}


def any_noise_called_useful(runs, n, noises=ten_noises):
    rng, found = np.random.default_rng(3), []
    for _ in range(runs):
        data, candidates = cohort(rng, n), noises(rng, n)
        table = pb.compare_markers("y ~ a + b", list(candidates), data | candidates, folds=None).table
        found.append((table["verdict"] == "useful").any())
    return np.mean(found)


def moves_coverage(runs, cases, controls, of_cases, of_controls):
    """The chances of a move down and up are given. The shares that cover kappa and each NRI, and that claim a gain."""
    rng = np.random.default_rng(5)
    people = np.array([(down, 1 - down - up, up) for down, up in (of_controls, of_cases)]).T * [controls, cases]
    population = pb.reclassification(table=np.rint(people * 10_000))
    truth = {name: getattr(population, name) for name in ("kappa", "nri", "nri_events", "nri_nonevents")}
    tables = rng.multinomial(cases + controls, (people / people.sum()).ravel(), runs).reshape(runs, 3, 2)
    results = [pb.reclassification(table=table) for table in tables]
    claims = [result.conclusion.startswith("The new model moves") for result in results]
    return np.mean([covered(result.table, truth) for result in results], axis=0), np.mean(claims)


def area(is_case, risks):
    n1 = is_case.sum()
    return (rankdata(risks)[is_case].sum() - n1 * (n1 + 1) / 2) / n1 / (len(risks) - n1)


def true_gains(is_case, old, new):
    def net(moves):
        return moves[is_case].mean() - moves[~is_case].mean()

    areas, rate = [area(is_case, risks) for risks in (old, new)], is_case.mean()
    return {
        "auc_base": areas[0],
        "auc_extended": areas[1],
        "auc_gain": areas[1] - areas[0],
        "idi": net(new - old),
        "nri_continuous": net(np.sign(new - old)),
        "nri_event_rate": net(1.0 * (new >= rate) - (old >= rate)),
        "nri_categories": net(np.sign(np.digitize(new, CUTS) - np.digitize(old, CUTS))),
    }


def gain_coverage(runs, n, effect, formula="y ~ a + b"):
    """The truth is what the two fitted models do in 50,000 new people. Cross-validated, and in a second cohort of n."""
    rng, found = np.random.default_rng(6), []
    for _ in range(runs):
        derivation, validation, new = (cohort(rng, size, effect) for size in (n, n, 50_000))
        marker = pb.compare_markers(formula, "m", derivation, cuts=CUTS, validation=validation).results["m"]
        truth = true_gains(new["y"], marker.base_model().predict(new), marker.model().predict(new))
        found.append([covered(table, truth) for table in (marker.cross_validated, marker.validated)])
    return np.mean(found, axis=0)


def calibration_coverage(runs, n, mean, intercept, slope, population=2_000_000):
    """The true log odds are `intercept + slope` times those predicted, which are normal around `mean`.

    The shares that cover each statistic, that cover the curve at three percentiles, and that find a fault.
    """
    rng, found = np.random.default_rng(7), []

    def true_risk(risks):
        return expit(intercept + slope * logit(risks))

    def sample(size):
        risks = expit(rng.normal(mean, 1.2, size))
        return rng.random(size) < true_risk(risks), risks

    large = sample(population)
    truth = pb.calibration(*large).table["estimate"].to_dict()
    truth |= {"slope": slope, "ici": np.abs(true_risk(large[1]) - large[1]).mean()}
    for _ in range(runs):
        result = pb.calibration(*sample(n))
        points = result.curve.iloc[np.array([10, 50, 90]) * len(result.curve) // 100]
        curve = covered(points, true_risk(points["risk"]).to_dict())
        found.append([*covered(result.table, truth), *curve, bool(result.faults)])
    shares = np.mean(found, axis=0)
    return shares[:6], shares[6:9], shares[9]


def benefit_coverage(runs, n, effect, population=4_000_000):
    """The shares that cover each difference, at thresholds from 2% to 70%."""
    rng, thresholds = np.random.default_rng(8), [0.02, 0.1, 0.2, 0.4, 0.7]

    def differences(size):
        d = cohort(rng, size, effect)
        base = -1.5 + 0.8 * d["a"] + 0.4 * d["b"]
        return pb.net_benefit(
            d["y"], [expit(base), expit(base + effect * d["m"])], thresholds
        ).differences.reset_index()

    truth = differences(population)["estimate"].to_dict()
    return np.mean([covered(differences(n), truth) for _ in range(runs)], axis=0)
