"""What is printed of risks that were predicted beforehand, against a known truth."""

from functools import cache

import numpy as np
from scipy.special import expit, logit

import pybridge as pb
from benchmarks.claims.markers import cohort, population, true_moves
from benchmarks.claims.trial import covers, covers_rows, rejects, trial

THRESHOLDS = [0.02, 0.1, 0.2, 0.4, 0.7]


def _tests_of_moves(result):
    found = {name: rejects(getattr(result, name)) for name in ("p_value", "p_value_v0")}
    claimed = result.conclusion.startswith("The new model moves")
    return found | {"table.p_value": rejects(result.stored("table")["p_value"]), "claimed": claimed}


@trial
def moves_coverage(rng, cases, controls, of_cases, of_controls):
    """The chances of a move down and up are given."""
    people = np.array([(down, 1 - down - up, up) for down, up in (of_controls, of_cases)]).T * [controls, cases]
    truth = pb.reclassification(table=np.rint(people * 10_000)).estimates()
    truth["excess_correct"] /= 10_000
    result = pb.reclassification(table=rng.multinomial(cases + controls, (people / people.sum()).ravel()).reshape(3, 2))
    return _tests_of_moves(result) | {"table": covers_rows(result.stored("table"), truth)}


@cache
def _true_idi(effect):
    people = population(effect, 2**17)
    return true_moves(people["risk"], people["risk"] - people["base"])["nri"]


@trial
def idi_coverage(rng, n, effect):
    people = cohort(rng, n, effect)
    table = pb.reclassification(people["y"], people["base"], people["risk"]).stored("table")
    return {"table": covers_rows(table, {"idi": _true_idi(effect)})}


@trial
def random_moves(rng, n):
    """The new risks differ from the old by noise that is alike for cases and controls."""
    people = cohort(rng, n)
    old = 0.1 + 0.8 * people["base"]
    return _tests_of_moves(pb.reclassification(people["y"], old, old + rng.uniform(-0.1, 0.1, n), step=0.05))


def predicted(rng, n, mean=-1, intercept=0, slope=1):
    """The true log odds are `intercept + slope` times those predicted, which are normal around `mean`."""
    log_odds = rng.normal(mean, 1.2, n)
    return {"ref": rng.random(n) < expit(intercept + slope * log_odds), "risk": expit(log_odds)}


@cache
def _true_statistics(mean, intercept, slope):
    large = predicted(np.random.default_rng(7), 500_000, mean, intercept, slope)
    ici = np.abs(expit(intercept + slope * logit(large["risk"])) - large["risk"]).mean()
    return pb.calibration(**large).estimates() | {"slope": slope, "ici": ici}


@trial
def calibration_coverage(rng, n, mean, intercept, slope):
    """The curve is tried at three percentiles."""
    result = pb.calibration(**predicted(rng, n, mean, intercept, slope))
    curve = result.stored("curve")
    held = covers(curve, expit(intercept + slope * logit(curve["risk"])))
    return {
        "table": covers_rows(result.stored("table"), _true_statistics(mean, intercept, slope)),
        "curve": held[np.array([10, 50, 90]) * len(held) // 100],
        "p_value": rejects(result.p_value),
        "faults": bool(result.faults),
    }


BENDS = {
    "plateau": lambda risks: np.minimum(risks, 0.3),
    "wave": lambda risks: expit(logit(risks) + 0.4 * np.sin(2 * logit(risks))),
}


@cache
def _true_ici(bend):
    risks = predicted(np.random.default_rng(7), 500_000)["risk"]
    return np.abs(BENDS[bend](risks) - risks).mean()


@trial
def bent_calibration(rng, n, bend):
    """The curve is tried at every point, since a smoother is worst at a bend."""
    risks = predicted(rng, n)["risk"]
    result = pb.calibration(rng.random(n) < BENDS[bend](risks), risks)
    curve = result.stored("curve")
    ici = covers_rows(result.stored("table"), {"ici": _true_ici(bend)})
    return {"curve": covers(curve, BENDS[bend](curve["risk"])), "table": ici}


@cache
def _true_benefits(effect):
    """In the order of `differences`: each model against the first, against treating all, and against treating none."""
    people, thresholds = population(effect, 2**17), np.array(THRESHOLDS)[:, None]
    worth = people["risk"] - (1 - people["risk"]) * thresholds / (1 - thresholds)
    old, new, everyone = (np.mean(worth * (x >= thresholds), 1) for x in (people["base"], people["risk"], 1))
    return np.hstack([old - everyone, old, new - old, new - everyone, new])


@trial
def benefit_coverage(rng, n, effect):
    people = cohort(rng, n, effect)
    result = pb.net_benefit(people["y"], [people["base"], people["risk"]], THRESHOLDS)
    return {"differences": covers(result.stored("differences"), _true_benefits(effect))}
