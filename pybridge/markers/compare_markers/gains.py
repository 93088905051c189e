"""What an extended model gains: in the people who fitted it, in those held out, and in another cohort."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from pybridge.accuracy.compare_auc.native import compare_auc
from pybridge.core.inference import critical_z
from pybridge.core.paper import rows_of
from pybridge.core.progress import watched
from pybridge.inputs.columns import Array
from pybridge.inputs.risks import Paired, Risks
from pybridge.inputs.study import Cohort
from pybridge.markers.areas import area, counted
from pybridge.markers.calibration.native import calibration
from pybridge.markers.logistic import fit
from pybridge.markers.nested_models import Model
from pybridge.markers.reclassification.native import reclassification

type Gain = tuple[float, float, float, str]  # an estimate, its limits, and their method
type Gains = dict[str, Gain]

_SAME_RISK = 1e-9  # the precision of fitted risks


class Predicted:
    """One model's risks for some people. What follows from them is computed once, as a base model's serves many."""

    def __init__(self, is_case: Array, risks: Array, alpha: float, ranks: Array | None = None) -> None:
        rate = is_case.mean()
        # A model that knows nothing predicts the event rate, which is on the cut.
        self.is_case, self.risks, self.alpha = is_case, np.where(np.abs(risks - rate) < _SAME_RISK, rate, risks), alpha
        self.ranks = self.risks if ranks is None else ranks  # what the AUC goes by

    @cached_property
    def auc(self) -> Gain:
        estimate, low, high, method = area(counted(self.is_case, self.ranks), "auto", self.alpha)
        return estimate, low, high, "DeLong" if method == "delong" else "Newcombe"

    @cached_property
    def calibration(self) -> Gains:
        result = calibration(Risks(self.is_case, {"risk": self.risks}), interval="auto", alpha=self.alpha)
        return {
            name: _limits(row, "calibration") for name, row in rows_of(result.stored("table")).items() if name != "auc"
        }


def _limits(row: dict[str, Any], method: str) -> Gain:
    return row["estimate"], row["ci_low"], row["ci_high"], method


def cross_validated(model: Model, folds: int, draws: Array, alpha: float) -> Predicted:
    """Each person's risk by a fit to the other folds. `draws` has a random number for each row of the input.

    The AUC goes by ranks within folds. Between folds, of two people who are alike the case gets the lower risk, having
    been left out of their own fit; a base model of a few categories would so look worse than noise can make it.
    """
    from scipy.stats import rankdata

    is_case, (risks, ranks) = model.cohort.is_case, np.empty((2, model.cohort.n))
    folds = min(folds, model.cohort.n_cases, model.cohort.n - model.cohort.n_cases)
    order = (draws[model.cohort.rows] + is_case).argsort()
    for held_out in watched((order[fold::folds] for fold in range(folds)), folds, "cross-validation", "folds"):
        others = np.ones(len(order), bool)
        others[held_out] = False
        trained = fit(model.matrix.compress(others, axis=1), is_case[others], model.fit)
        risks[held_out] = trained.risks(model.matrix.take(held_out, axis=1))
        ranks[held_out] = (rankdata(risks[held_out]) - 0.5) / len(held_out)
    return Predicted(is_case, risks, alpha, ranks)


def validated(model: Model, others: Cohort, alpha: float) -> Predicted:
    return Predicted(others.is_case, model.fit.risks(model.design.matrix(others.columns, others.n)), alpha)


def compared(old: Predicted, new: Predicted, step: float, cuts: tuple[float, ...] | None) -> dict[str, Any]:
    """The comparison of the AUCs, and reclassification in each form."""
    n1, alpha = int(old.is_case.sum()), old.alpha
    forward = Paired(old.is_case, old.risks, new.risks, None, len(old.is_case) - n1, n1)
    backward = replace(forward, first=new.ranks, second=old.ranks)
    forms = {"continuous": (None, 0.0), "unit": (None, step), "event_rate": ("event_rate", None)}
    return {"auc": compare_auc(backward, direction="<", alpha=alpha)} | {
        form: reclassification(forward, cuts=edges, step=size, interval="auto", alpha=alpha)
        for form, (edges, size) in (forms | ({"categories": (cuts, None)} if cuts else {})).items()
    }


def gains(old: Predicted, new: Predicted, parts: dict[str, Any]) -> Gains:
    auc, moves = parts["auc"], {form: rows_of(part.stored("table")) for form, part in parts.items() if form != "auc"}
    return {
        "auc_base": old.auc,
        "auc_extended": new.auc,
        "auc_gain": (auc.difference, auc.ci_low, auc.ci_high, auc.method),
        "idi": _limits(moves["continuous"]["idi"], "Wald"),
        **{
            f"{name}_{form}": _limits(rows[name], parts[form].interval)
            for form, rows in moves.items()
            for name in ("nri", "kappa")
        },
    }


def widened(held_out: Gains, in_sample: Gains, smaller: Model, larger: Model, alpha: float, family: int) -> Gains:
    """The usual variance takes the risks as given, and misses that each person also helped to fit the others'.

    What it misses is about the square of the optimism per term. Without that, noise is often found to harm. The
    limits hold for the whole `family` of candidates at once, since it is the best of them that gets reported.
    """
    base, extended = len(smaller.fit.terms) - 1, len(larger.fit.terms) - 1
    areas, wide = {"auc_base": max(base, 1), "auc_extended": extended}, {}
    for name, (estimate, low, high, method) in held_out.items():
        missed = critical_z(alpha) * (in_sample[name][0] - estimate) / math.sqrt(areas.get(name, extended - base))
        factor = 1 if name == "auc_base" else critical_z(alpha / family) / critical_z(alpha)
        below, above = (factor * math.hypot(margin, missed) for margin in (estimate - low, high - estimate))
        most = 2 if name.startswith(("nri", "idi")) else 1
        wide[name] = estimate, max(estimate - below, 0 if name in areas else -most), min(estimate + above, most), method
    return wide
