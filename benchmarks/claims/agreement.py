"""Coverage and error rates of the methods of agreement on categories."""

from functools import cache
from itertools import combinations

import numpy as np
from scipy.special import ndtri

import pybridge as pb
from benchmarks.claims.trial import covers, covers_rows, rejects, trial

RARE, THREE, FIVE = (0.95, 0.05), (0.6, 0.35, 0.05), (0.4, 0.3, 0.15, 0.1, 0.05)
POPULATION = 300_000


def copying(rng, n, k, shares, kappa):
    """Each rater gives a subject's true category or else guesses, so that every kappa is `kappa`."""
    truth, guesses = rng.choice(len(shares), (n, 1), p=shares), rng.choice(len(shares), (n, k), p=shares)
    return np.where(rng.random((n, k)) < kappa**0.5, truth, guesses).astype(float)


def grading(rng, n, k, shares, correlation):
    """Each rater cuts a noisy view of a hidden trait, and some are stricter than others."""
    seen = correlation**0.5 * rng.normal(size=(n, 1)) + (1 - correlation) ** 0.5 * rng.normal(size=(n, k))
    return ndtri(np.cumsum(shares)[:-1]).searchsorted(seen + np.linspace(-0.15, 0.15, k)).astype(float)


MODELS = ((copying, 0), (copying, 0.4), (copying, 0.85), (grading, 0.6), (grading, 0.95))


def with_gaps(rng, ratings, missing):
    return np.where(rng.random(ratings.shape) < missing, np.nan, ratings)


@cache
def true_panel(model, strength, shares, weights, k):
    """The six coefficients, and each pair's kappa."""
    ratings = model(np.random.default_rng(0), POPULATION, k, shares, strength)
    kappas = [pb.cohen_kappa(*pair, weights=weights).kappa * bool(strength) for pair in combinations(ratings.T, 2)]
    return pb.panel_agreement(ratings, weights=weights).estimates(), kappas


def _panel(rng, model, strength, shares, weights, k, n, missing, interval="auto"):
    ratings = with_gaps(rng, model(rng, n, k, shares, strength), missing)
    return pb.panel_agreement(ratings, weights=weights, levels=range(len(shares)), interval=interval)


@trial
def panel_coverage(rng, model, strength, shares, weights, k, n=30, missing=1 / 3, interval="auto"):
    result = _panel(rng, model, strength, shares, weights, k, n, missing, interval)
    truth = true_panel(model, strength, shares, weights, k)[0]
    return {
        "coefficients": covers_rows(result.stored("coefficients"), truth),
        "verdict": result.verdict.endswith("ment"),
    }


@trial
def pairs_of_a_panel(rng, model, strength, shares, weights, n):
    """Three raters, with gaps."""
    pairs = _panel(rng, model, strength, shares, weights, 3, n, 1 / 3).stored("pairs")
    found = {f"pairs.{name}": rejects(pairs[name]) for name in ("p_value", "kappa_p_value")}
    truth = true_panel(model, strength, shares, weights, 3)[1]
    return found | {"pairs": covers(pairs, truth), "pairs.verdict": pairs["verdict"] != "inconclusive"}


@trial
def raters_called_different(rng, shares, k, n, missing=0.0):
    return {
        "raters_p_value": pb.panel_agreement(with_gaps(rng, copying(rng, n, k, shares, 0.5), missing)).verdict
        == "mixed"
    }


@cache
def _verdicts_of_a_large_panel():
    return pb.panel_agreement(np.random.default_rng(8).integers(3, size=(100, 100))).stored("pairs")["verdict"]


@trial
def pair_of_a_large_panel(rng):
    """One among 100 raters, who are so many that a pair gets few random tables."""
    return {"pairs.verdict": rng.choice(_verdicts_of_a_large_panel()) != "inconclusive"}


@cache
def true_table(model, strength, shares, weights):
    """The share of each cell, and what `mi_agreement` makes of very many people."""
    cells = strength * np.diag(shares) + (1 - strength) * np.outer(shares, shares)
    if model is not copying:
        pair = model(np.random.default_rng(0), POPULATION, 2, shares, strength).T
        cells = np.histogram2d(*pair, np.arange(len(shares) + 1))[0] / POPULATION
    return cells, pb.mi_agreement(table=np.rint(1e9 * cells), weights=weights)


def drawn_table(rng, n, cells):
    return rng.multinomial(n, cells.ravel()).reshape(cells.shape)


@trial
def kappa_coverage(rng, model, strength, shares, weights, n, interval="auto"):
    cells, truth = true_table(model, strength, shares, weights)
    result = pb.cohen_kappa(table=drawn_table(rng, n, cells), weights=weights, interval=interval)
    return {
        "ci_low": covers(vars(result), truth.kappa),
        "gwet_ci_low": covers(vars(result), truth.gwet, "gwet_"),
        "p_value": rejects(result.p_value),
    }


def _information(result):
    table = result.stored("table")
    return {
        "verdict": result.verdict != "inconclusive",
        "table.verdict": table["verdict"] != "inconclusive",
        "table.p_value": rejects(table["p_value"]),
        **{name: rejects(getattr(result, name)) for name in ("p_value", "kappa_p_value")},
    }


@trial
def mi_rejections(rng, categories, n, skewed=False):
    """Of independent tables."""
    margin = 0.5 ** np.arange(categories) if skewed else np.ones(categories)
    return _information(pb.mi_agreement(table=drawn_table(rng, n, np.outer(margin, margin) / margin.sum() ** 2)))


@trial
def mi_coverage(rng, model, strength, shares, weights, n):
    """In everyone, and in groups of a third and two thirds."""
    truth, pair = true_table(model, strength, shares, weights)[1], model(rng, n, 2, shares, strength).T
    result = pb.mi_agreement(*pair, by=np.arange(n) % 3 > 0, weights=weights, levels=range(len(shares)))
    found = {f"{x}_ci_low": covers(vars(result), getattr(truth, x), f"{x}_") for x in ("kappa", "gwet", "odds_ratio")}
    return found | _information(result) | {"table": covers(result.stored("table"), truth.kappa)}
