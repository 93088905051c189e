"""The same comparison with `glm`, pROC, Hmisc, psych and rms."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from pybridge.accuracy.in_r import AREA_DIFFERENCE, AUC_LIMITS, ROC_CURVE
from pybridge.core.job import Job
from pybridge.inputs.formula import read_model
from pybridge.inputs.frames import column_names
from pybridge.inputs.study import Study
from pybridge.markers import in_r
from pybridge.markers.calibration.in_r import COUNTERPART as CALIBRATION
from pybridge.markers.compare_markers.result import MarkerComparison, marker_columns
from pybridge.markers.compare_markers.wording import GAINS, SAMPLES
from pybridge.markers.nested_models import extended, fitted
from pybridge.markers.reclassification.in_r import COUNTERPART as MOVES
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.r.columns import r_frame
from pybridge.r.programs import beside


def _arguments(job: Job[Any]) -> Fields:
    given = job.call.arguments
    outcome, base, candidates, predictors = read_model(
        given["formula"], given["candidates"], column_names(given["data"])
    )
    labels: list[str] = []
    arguments: Fields = in_r.model_data(given, outcome, predictors) | {
        "base": in_r.r_terms(base, predictors, labels),
        "added": [in_r.r_terms(terms, predictors, labels) for terms in candidates.values()],
        "markers": list(candidates),
        "labels": labels or None,
        **{name: given.get(name) for name in ("cuts", "step", "folds", "alpha")},
    }
    if given.get("validation") is not None:
        arguments["validation"] = r_frame(given["validation"], [outcome, *predictors])
    if given.get("folds", True):  # R deals out the folds itself, but by the same chance
        arguments["draws"] = np.random.default_rng(job.options["seed"]).random(len(arguments["data"].columns[0].values))
    return arguments


def _labels(fields: Fields, study: Study, options: Mapping[str, Any]) -> Fields:
    """The main table's columns in their order, and tables without rows where R had nothing to put in them."""
    found, columns = fields["table"], ("marker", *marker_columns(options, study.validation is not None))
    fields["table"] = {name: found.get(name, np.full(len(found["marker"]), np.nan)) for name in columns}
    present = dict.fromkeys([*SAMPLES, "odds_ratios"], True)
    absent = []
    for sample, ending in SAMPLES.items():
        if f"undetermined{ending}" in found:  # the counts of people stay
            fields[sample] = {name: [] for name in fields[sample]}
            absent += [sample, *(f"table.{name}{ending}" for name in GAINS)]
    if "" in list(fields["odds_ratios"]["term"]):
        fields["odds_ratios"]["term"] = _term_names(study, fields["odds_ratios"])
    return {name: fields[name] for name in present} | {"not_returned": absent}


def _term_names(study: Study, odds: Fields) -> list[str]:
    """R names a plain column's terms itself. It spells transformations its own way, so those get our names."""
    ours = []
    for marker in dict.fromkeys(odds["marker"]):
        base = fitted(study.cohort.having(study.candidates[marker]), study.base)
        model = extended(base, study.candidates[marker])
        ours += [model.design.names[term] for term in model.fit.terms[len(base.fit.terms) :]]
    return [name or (ours[place] if place < len(ours) else "") for place, name in enumerate(odds["term"])]


_GAINS = beside(
    __file__, "model_gains.R", calls=(ROC_CURVE, AUC_LIMITS, AREA_DIFFERENCE, MOVES.program, CALIBRATION.program)
)
_HELD_OUT = beside(__file__, "held_out_risks.R", calls=(in_r.LOGISTIC, in_r.RISKS, beside(__file__, "determined.R")))
COUNTERPART = Counterpart(
    beside(__file__, "compare_markers.R", calls=(*in_r.MODELS, _GAINS, _HELD_OUT)),
    MarkerComparison,
    _arguments,
    _labels,
    tolerance=in_r.fitted,
    sources={
        "table.auc_*": "glm and pROC",
        "table.kappa_*": "glm and psych",
        "table.[ni][rd]i*": "glm and Hmisc",
        "table.holm_p": "p.adjust",
        "validated.*": "glm, pROC, Hmisc, psych and rms",
        **dict.fromkeys(("in_sample.*", "cross_validated.*"), "glm, pROC, Hmisc and psych"),
        **dict.fromkeys(("n*", "*.n", "*.n_*", "levels.*"), "base R"),
        "*": "glm",
    },
)
