"""Whether what is said about a rule holds in the population that its sample came from."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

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


def bootstrap_coverage(runs, n_resamples=400):
    """Of NPV and PPV, for a cut with sensitivity and specificity 0.75 in 200 people, of whom 35% are cases."""
    rng, shift, found = np.random.default_rng(5), 2 * ndtri(0.75), []
    right = ndtr(shift / 2)
    true = [p * right / (p * right + (1 - p) * (1 - right)) for p in (0.65, 0.35)]
    for _ in range(runs):
        ref = rng.random(200) < 0.35
        test = rng.normal(size=200) + shift * ref > shift / 2
        result = pb.bootstrap(pb.quality_threshold, ref, test, 1, direction="<", n_resamples=n_resamples, rng=rng)
        found.append(covers(result.table.loc[["npv", "ppv"]], true))
    return np.mean(found, axis=0)
