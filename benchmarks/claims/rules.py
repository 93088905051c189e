"""Whether what is said about a rule holds in the population that its sample came from."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

import pybridge as pb
from benchmarks.claims.accuracy import binormal, covers
from pybridge.cutpoints.figures import VALIDATED

# Each kind of score: the cases' spread on a normal scale where the controls' is one, and the score of a value there.
KINDS = {
    "short scale": (1.0, lambda z: np.clip(np.rint(3 + 2 * z), 0, 10)),
    "whole-number laboratory value": (1.3, lambda z: np.rint(100 * np.exp(0.2 * z))),
    "skewed": (1.5, np.exp),
}
_QUANTILES = ndtri((np.arange(20_000) + 0.5) / 20_000)


class Design(NamedTuple):
    kind: str
    n: int  # patients, of whom a fixed share are cases
    auc: float  # before rounding
    prevalence: float
    rows: int = 1  # of each patient, with a correlation of 0.7
    reliability: float | None = None

    def scores(self, is_case, noise):
        spread, score = KINDS[self.kind]
        spread = spread if self.auc > 0.5 else 1
        return score(np.where(is_case, ndtri(self.auc) * np.hypot(1, spread) + spread * noise, noise))

    def draw(self, rng):
        patient = np.arange(self.n).repeat(self.rows)
        ref = patient < round(self.n * self.prevalence)
        noise = 0.7**0.5 * rng.normal(size=self.n)[patient] + 0.3**0.5 * rng.normal(size=len(patient))
        return {"ref": ref, "test": self.scores(ref, noise)} | ({"cluster": patient} if self.rows > 1 else {})


@cache
def _population(design):
    return [design.scores(is_case, _QUANTILES) for is_case in (False, True)]


def truth(design, zones):
    """A rule's figures in the population."""
    controls, cases = (np.bincount(zones.classify(x), minlength=3) / len(x) for x in _population(design))
    (tn, unsure0, fp), (fn, unsure1, tp) = controls * (1 - design.prevalence), cases * design.prevalence
    with np.errstate(invalid="ignore"):
        decided = [tp / (tp + fn), tn / (tn + fp), tn / (tn + fn), tp / (tp + fp), (tn + tp) / (tn + tp + fn + fp)]
    return dict(zip(VALIDATED, [*decided, unsure0 + unsure1, cases[0], controls[2]], strict=True))


class Validation(NamedTuple):
    """Bias and coverage are by figure, over the samples whose rule has that figure."""

    in_order: float
    deciding: float
    called_small: float
    bias: dict
    coverage: dict


def validation(runs, design):
    rng, results = np.random.default_rng(1), []
    for _ in range(runs):
        result = pb.analyze(**design.draw(rng), reliability=design.reliability)
        results.append((result.zones, result.stored("validated"), "too small to judge" in result.conclusion))
    errors, covered = [], []
    for zones, table, _ in results:
        if zones.cuts:
            true = np.array(list(truth(design, zones).values()))
            errors.append(table["estimate"] - true)
            covered.append(np.where(np.isnan(errors[-1]), np.nan, covers(table, true)))
    return Validation(
        np.mean([zones.is_ordered() for zones, _, _ in results]),
        len(errors) / runs,
        np.mean([small for _, _, small in results]),
        *(dict(zip(VALIDATED, np.nanmean(x, axis=0), strict=True)) for x in (errors, covered)),
    )


def validated_figures(runs, design):
    """In one row: the shares in order and called small, the bias of NPV, PPV and accuracy, and each coverage."""
    found = validation(runs, design)
    bias = [abs(found.bias[name]) for name in ("npv", "ppv", "accuracy")]
    return [found.in_order, found.called_small, *bias, *found.coverage.values()]


def noise_called_informative(runs, design):
    """`analyze` takes its verdict from `roc`."""
    rng = np.random.default_rng(2)
    return np.mean([pb.roc(**design._replace(auc=0.5).draw(rng)).informative for _ in range(runs)])


def promises_kept(runs, design):
    """The shares of samples in which both promises hold: by `two_cutoffs`, and by plain quantiles."""
    rng, kept = np.random.default_rng(3), []
    for _ in range(runs):
        sample = design.draw(rng)
        rules = pb.two_cutoffs(**sample), pb.tg_roc(**sample, se_criterion=0.95, sp_criterion=0.95)
        found = [truth(design, rule.zones) for rule in rules]
        kept.append([max(own["cases_missed"], own["controls_flagged"]) <= 0.05 for own in found])
    return np.mean(kept, axis=0)


def auc_coverage(runs, n0, n1, auc, spread=1.0, rows=1):
    rng, found = np.random.default_rng(4), []
    for _ in range(runs):
        ref, scores = binormal(rng, n0, n1, [auc] * rows, spread, 0.7)
        cluster = np.tile(np.arange(n0 + n1), rows) if rows > 1 else None
        result = pb.roc(np.tile(ref, rows), scores.ravel(), direction="<", cluster=cluster)
        found.append(result.ci_low <= auc <= result.ci_high)
    return np.mean(found)


def fixed_rule_coverage(runs, design):
    """A rule with bounds at the classes' medians: the six intervals of `quality_threshold`, and eight of `evaluate`."""
    rng, found = np.random.default_rng(6), []
    lower, upper = (float(np.median(scores)) for scores in _population(design))
    rule = pb.Rule(lower, upper, direction="<")
    true = list(truth(design, rule.zones).values())
    for _ in range(runs):
        ref = rng.random(design.n) < design.prevalence
        if 1 < ref.sum() < design.n - 1:
            test = design.scores(ref, rng.normal(size=design.n))
            quality = pb.quality_threshold(ref, test, lower, upper, direction="<").stored("intervals")
            figures = rule.evaluate(ref, test).figures.loc[list(VALIDATED)]
            found.append([*covers(quality, [design.prevalence, *true[:5]]), *covers(figures, true)])
    return np.mean(found, axis=0)


def promise_called_broken(runs, design):
    """The second cohort comes from the same population, and is five times as large."""
    rng, found = np.random.default_rng(7), []
    for _ in range(runs):
        rule = pb.analyze(**design.draw(rng)).rule
        found.append("than was promised:" in rule.evaluate(**design._replace(n=5 * design.n).draw(rng)).conclusion)
    return np.mean(found)


def noise_inside(runs, n, tied):
    """Uniform scores that tell nothing. How often the six intervals cover, and how often the four tests reject."""
    rng, found = np.random.default_rng(8), []
    for _ in range(runs):
        ref, test = rng.random(n) < 0.3, rng.integers(8, size=n) if tied else rng.uniform(-0.5, 7.5, n)
        result = pb.quality_threshold_uncertain(ref, test, 1, 6, intersection=3.5, direction="<")
        held = covers(result.stored("intervals"), [0.3, 0.5, 0.5, 0.7, 0.3, 0.5])
        found.append([*held, *(result.stored("chi_square")["p_value"] < 0.05), result.t_p_value < 0.05])
    return np.mean(found, axis=0)


def normal_scores_called_misfit(runs, n0, n1):
    rng = np.random.default_rng(9)
    samples = (binormal(rng, n0, n1, [0.85]) for _ in range(runs))
    return np.mean([not pb.ui_binormal(ref, scores).fits for ref, (scores,) in samples])
