"""What is printed of logistic models and of the gain from a marker, against a known truth."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from scipy.stats import qmc

import pybridge as pb
from benchmarks.claims.trial import covers, covers_rows, rejects, trial

CUTS = [0.1, 0.3]


def _people(a, b, m, effect):
    """Two base predictors, and a marker `m` that adds `effect` to the log odds per standard deviation."""
    base = -1.5 + 0.8 * a + 0.4 * b
    coarse = {"sign": b > 0, "band": pd.Categorical(np.clip(np.rint(2 * m), -3, 3).astype(int))}
    return coarse | {"a": a, "b": b, "m": m, "base": expit(base), "risk": expit(base + effect * m)}


def cohort(rng, n, effect=0.0):
    people = _people(*rng.normal(size=(3, n)), effect)
    return people | {"y": rng.random(n) < people["risk"]}


@cache
def population(effect, size=2**13):
    """Evenly spread people, of whom each counts as a case by their `risk`, and as a control by the rest."""
    return _people(*qmc.MultivariateNormalQMC(np.zeros(3), seed=0).random(size).T, effect)


def ten_noises(rng, n):
    noises = [*rng.normal(size=(3, n)), rng.random(n), rng.exponential(size=n), rng.poisson(4, n)]
    noises += [rng.binomial(1, share, n) for share in (0.1, 0.5)]
    noises += [pd.Categorical(rng.integers(k, size=n)) for k in (3, 5)]
    return {f"noise {i}": values for i, values in enumerate(noises)}


def sparse_noise(rng, n):
    return {"site": pd.Categorical(rng.integers(n // 4, size=n))}


@trial
def noises_tested(rng, n, noises=ten_noises):
    data, candidates = cohort(rng, n), noises(rng, n)
    table = pb.compare_markers("y ~ a + b", list(candidates), data | candidates, folds=None).stored("table")
    found = {f"table.{name}": rejects(table[name]) for name in ("lr_p", "wald_p", "score_p", "auc_p")}
    return found | {"table.holm_p": rejects(table["holm_p"]).any(), "table.verdict": "useful" in table["verdict"]}


@trial
def odds_ratios(rng, function, n, intercept):
    """Of 2, and of noise that a fifth of the people have."""
    x, truth = rng.normal(size=n), {"x": 2, "noise": 1}
    data = {"y": rng.random(n) < expit(intercept + np.log(2) * x), "x": x, "noise": 1.0 * (rng.random(n) < 0.2)}
    if function is pb.select_predictors:
        result = function("y", list(truth), data)
        tables, found = {"table": result.stored("table")}, {"steps.lr_p": "noise" in result.selected}
    else:
        result, found = function("y ~ 1", list(truth), data, folds=None), {}
        tables = {name: result.stored(name) for name in ("table", "odds_ratios")}
        if "noise" in result.results:
            tables["coefficients"] = result.results["noise"].stored("coefficients")
    for name, table in tables.items():
        found[name] = covers_rows(table, truth)
        if "p_value" in table.columns:
            found[f"{name}.p_value"] = rejects(table["p_value"][table.labels == "noise"]).any()
    return found


def _area(ill, risks):
    place = np.unique(risks, return_inverse=True)[1]
    controls, cases = np.bincount(place, 1 - ill), np.bincount(place, ill)
    return cases @ (controls.cumsum() - controls / 2) / cases.sum() / controls.sum()


def true_moves(ill, moves):
    """What `reclassification` estimates, of moves by -1, 0 or 1, for each person of the sample."""
    events, nonevents, rate = moves @ ill / ill.sum(), -moves @ (1 - ill) / (1 - ill).sum(), ill.mean()
    right, chance = (np.mean((moves > 0) * x + (moves < 0) * (1 - x)) for x in (ill, rate))
    found = {"kappa": (right - chance) / (1 - chance), "excess_share": right - chance, "nri": events + nonevents}
    return found | {"nri_events": events, "nri_nonevents": nonevents}


def true_gains(ill, old, new, step):
    forms = {
        "continuous": new - old,
        "unit": (new - old) * (np.abs(new - old) > step),
        "event_rate": 1.0 * (new >= ill.mean()) - (old >= ill.mean()),
        "categories": np.digitize(new, CUTS) - np.digitize(old, CUTS),
    }
    base, extended = _area(ill, old), _area(ill, new)
    found = {"auc_base": base, "auc_extended": extended, "auc_gain": extended - base}
    moves = {form: true_moves(ill, np.sign(change)) for form, change in forms.items()}
    found |= {f"{name}_{form}": own[name] for form, own in moves.items() for name in ("nri", "kappa")}
    return found | {"idi": true_moves(ill, new - old)["nri"]}


@trial
def best_of_many(rng, n, effect):
    """Five noisy views of the marker. The gain is that of the one with the lowest p-value."""
    people, new = cohort(rng, n, effect), population(effect)
    fitted, applied = ({f"m{i}": x["m"] + 2 * rng.normal(size=len(x["m"])) for i in range(5)} for x in (people, new))
    result = pb.compare_markers("y ~ a + b", list(fitted), people | fitted)
    marker = result.results[f"m{result.stored('table')['lr_p'].argmin()}"]
    old, larger = (_area(new["risk"], x.predict(new | applied)) for x in (marker.base_model(), marker.model()))
    return {"cross_validated": covers_rows(marker.stored("cross_validated"), {"auc_gain": larger - old})}


def true_calibration(ill, risks):
    terms, line = np.array([np.ones(len(risks)), logit(risks)]), np.array([logit(ill.mean()), 0])
    for _ in range(5):  # Newton's steps
        fitted = expit(line @ terms)
        line += np.linalg.solve(terms * fitted * (1 - fitted) @ terms.T, terms @ (ill - fitted))
    brier = np.mean(ill * (1 - risks) ** 2 + (1 - ill) * risks**2)
    return {"slope": line[1], "oe_ratio": ill.mean() / risks.mean(), "brier": brier}


@trial
def gain_coverage(rng, n, effect, formula="y ~ a + b", name="m"):
    """The truth is what the two fitted models do in the population. The second cohort is as large as the first."""
    derivation, validation, new = cohort(rng, n, effect), cohort(rng, n, effect), population(effect)
    marker = pb.compare_markers(formula, name, derivation, cuts=CUTS, validation=validation).results[name]
    risks = {"base": marker.base_model().predict(new), "extended": marker.model().predict(new)}
    truth = true_gains(new["risk"], *risks.values(), marker.about.options["step"])
    found = {sample: covers_rows(marker.stored(sample), truth) for sample in ("cross_validated", "validated")}
    moves = covers_rows(marker.continuous.stored("table"), {"nri": truth["nri_continuous"], "idi": truth["idi"]})
    found["in_sample"] = [covers(vars(marker.auc), truth["auc_gain"]), *moves]
    truth = {f"{x}_{model}": y for model, own in risks.items() for x, y in true_calibration(new["risk"], own).items()}
    return found | {"calibration": covers_rows(marker.stored("validated"), truth)}
