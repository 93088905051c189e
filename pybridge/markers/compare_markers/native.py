"""Whether each candidate improves a logistic model."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy.special import chdtrc

from pybridge.core.inference import holm
from pybridge.core.progress import watched
from pybridge.core.table import from_rows
from pybridge.errors import InputError
from pybridge.inputs.study import Cohort, Study
from pybridge.markers.compare_markers import gains
from pybridge.markers.compare_markers.gains import Gains, Predicted
from pybridge.markers.compare_markers.result import GAIN_COLUMNS, MarkerComparison, MarkerResult, marker_columns
from pybridge.markers.compare_markers.wording import SAMPLES
from pybridge.markers.nested_models import (
    LEVEL_COLUMNS,
    ODDS_COLUMNS,
    REASONS,
    Model,
    Unfit,
    extended,
    fitted,
    level_rows,
    likelihood_ratio,
    separation_notes,
    term_rows,
)

_NESTED = "In the people who fitted both models this test is not valid. Go by the likelihood ratio."


@dataclass
class _Candidate:
    row: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    odds: list[dict[str, Any]] = field(default_factory=list)
    samples: dict[str, Gains] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)  # the other fields of its own result


class _Trial:
    """Tries one candidate after another. Those of the same people share the base model and its risks."""

    def __init__(self, study: Study, options: dict[str, Any]) -> None:
        self.study, self.options, self.alpha = study, options, options["alpha"]
        self.base = fitted(study.cohort, study.base)
        self._shared: dict[str, Predicted] = {}
        self._draws = np.random.default_rng(options["seed"]).random(study.cohort.n_rows)

    def __call__(self, name: str) -> _Candidate:
        terms = self.study.candidates[name]
        cohort = self.study.cohort.having(terms)
        found = _Candidate({"marker": name, "n": cohort.n, "n_cases": cohort.n_cases})
        try:
            smaller = self.base if cohort is self.study.cohort else fitted(cohort, self.study.base)
            larger = extended(smaller, terms)
        except Unfit as reason:
            found.row["verdict"] = str(reason)
            found.notes.append(f"{name} {REASONS[str(reason)]}.")
            return found
        first, coefficients = len(smaller.fit.terms), term_rows(larger, self.alpha)
        found.odds = [{"marker": name} | row for row in coefficients[first:]]
        found.notes += separation_notes(larger, terms, first)
        found.row |= likelihood_ratio(smaller, larger) | {"wald_p": _wald(larger, first)}
        found.row |= {column: found.odds[0][column] for column in ODDS_COLUMNS[:3] if len(found.odds) == 1}
        found.details = {
            "coefficients": from_rows(coefficients, "term", *MarkerResult.coefficients.columns),
            "_models": (smaller, larger),
            "_risks": {},
        }
        self._judge(found, "in_sample", cohort)
        if self.options["folds"] and min(cohort.n_cases, cohort.n - cohort.n_cases) < 2:
            found.notes.append(f"Cross-validating {name} needs at least two cases and two controls.")
        elif self.options["folds"]:
            self._judge(found, "cross_validated", cohort)
        if self.study.validation:
            others = self.study.validation.having(terms)
            found.row |= {"n_validation": others.n, "n_cases_validation": others.n_cases}
            if others.n_cases in (0, others.n):
                found.notes.append(f"In the validation cohort, those who have {name} are not both cases and controls.")
            else:
                self._judge(found, "validated", others)
        return found

    def _predicted(self, model: Model, sample: str, people: Cohort) -> Predicted:
        if sample == "cross_validated":
            return gains.cross_validated(model, self.options["folds"], self._draws, self.alpha)
        if sample == "validated":
            return gains.validated(model, people, self.alpha)
        return Predicted(people.is_case, model.risks(), self.alpha)

    def _judge(self, found: _Candidate, sample: str, people: Cohort) -> None:
        smaller, larger = found.details["_models"]
        everyone = smaller is self.base and (people is self.study.cohort or people is self.study.validation)
        shared = self._shared if everyone else {}
        if sample not in shared:
            shared[sample] = self._predicted(smaller, sample, people)
        old, new = shared[sample], self._predicted(larger, sample, people)
        parts = gains.compared(old, new, self.options["step"], self.options["cuts"])
        own = gains.gains(old, new, parts)
        if sample == "in_sample":
            found.row["auc_p"] = parts["auc"].p_value
            found.details |= parts
        elif sample == "cross_validated":
            own = gains.widened(
                own, found.samples["in_sample"], smaller, larger, self.alpha, len(self.study.candidates)
            )
        else:
            for model, risks in (("base", old), ("extended", new)):
                own |= {f"{statistic}_{model}": values for statistic, values in risks.calibration.items()}
        found.samples[sample] = own
        found.row |= {statistic + SAMPLES[sample]: values[0] for statistic, values in own.items()}
        found.details["_risks"][sample] = (people.rows, people.is_case, old.risks, new.risks)


def compare_markers(study: Study, **options: Any) -> MarkerComparison:
    trial = _Trial(study, options)
    base = trial.base
    if base.fit.deviance < 1e-6:
        raise InputError(
            "The base model separates all cases from all controls, so nothing can improve it. "
            "Is a predictor an identifier, a date, or the outcome itself?"
        )
    notes = [
        f"The base term {term} is constant or collinear, and was left out."
        for position, term in enumerate(base.design.names)
        if position not in base.fit.terms
    ] + separation_notes(base, study.base)
    candidates = list(map(trial, watched(study.candidates, len(study.candidates), "compare_markers", "candidates")))
    _give_verdicts([found for found in candidates if found.details], options["alpha"])
    columns = ("marker", *marker_columns(options, study.validation is not None))
    return MarkerComparison(
        table=from_rows((found.row for found in candidates), *columns),
        odds_ratios=from_rows((row for found in candidates for row in found.odds), "term", "marker", *ODDS_COLUMNS),
        levels=from_rows(level_rows(study.cohort, study.cohort.columns), "predictor", *LEVEL_COLUMNS),
        **{sample: _gain_table(candidates, sample, "marker") for sample in SAMPLES},
        notes=tuple(dict.fromkeys([*notes, *(note for found in candidates for note in found.notes)])),
        _results={found.row["marker"]: _own_result(found, study, options) for found in candidates if found.details},
    )


def _wald(model: Model, first: int) -> float:
    values, errors = (estimates[first:] for estimates in model.fit.estimates())
    if not np.isfinite(values / errors).all():
        return math.nan
    correlations = model.fit.covariance[first:, first:] / np.outer(errors, errors)
    return float(chdtrc(len(values), (values / errors) @ np.linalg.solve(correlations, values / errors)))


def _give_verdicts(tested: list[_Candidate], alpha: float) -> None:
    ratios, scores = (np.array([found.row[name] for found in tested]) for name in ("lr_p", "score_p"))
    adjusted = holm(ratios).tolist()
    confirmed = adjusted if np.isnan(scores).all() else holm(np.where(np.isnan(scores), ratios, scores)).tolist()
    for found, p, second in zip(tested, adjusted, confirmed, strict=True):
        doubted = second > alpha and not math.isnan(found.row["score_p"])
        verdict = "not shown" if p > alpha else "too sparse" if doubted else "useful"
        found.row |= {"holm_p": p, "verdict": verdict, "family": len(tested)}
        if verdict == "too sparse":
            found.notes.append(
                f"{found.row['marker']} has too few people for its terms to trust the likelihood-ratio test alone, "
                "and the score test does not bear it out."
            )


def _gain_table(candidates: list[_Candidate], sample: str, *labels: str) -> Any:
    rows = (
        {"marker": found.row["marker"]} | dict(zip(GAIN_COLUMNS, (statistic, *values), strict=True))
        for found in candidates
        for statistic, values in found.samples.get(sample, {}).items()
    )
    return from_rows(rows, *labels, *getattr(MarkerComparison, sample).columns)


def _own_result(found: _Candidate, study: Study, options: dict[str, Any]) -> MarkerResult:
    row, details = found.row, dict(found.details)
    about = replace(
        study.about,
        n=row["n"],
        n_dropped=study.cohort.n_rows - row["n"],
        n_cases=row["n_cases"],
        columns={"ref": study.outcome, "marker": row["marker"]},
        options=options,
    )
    for name in details.keys() & {"continuous", "unit", "event_rate", "categories"}:
        own = replace(about, options={"alpha": options["alpha"], "cuts": name if name == "event_rate" else None})
        details[name] = details[name].replace(about=own, in_sample=True)
    models = {"ref": study.outcome, "a": "the extended model", "b": "the base model"}
    details["auc"] = details["auc"].replace(
        about=replace(about, columns=models), notes=(*details["auc"].notes, _NESTED)
    )
    tables = {sample: _gain_table([found], sample) for sample in SAMPLES}
    return MarkerResult(marker=row["marker"], about=about, notes=tuple(found.notes), _row=row, **tables, **details)
