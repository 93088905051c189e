"""The same selection with `glm`."""

from __future__ import annotations

from typing import Any

from pybridge.core.job import Job
from pybridge.inputs.formula import formula_of
from pybridge.markers import in_r
from pybridge.markers.select_predictors.result import PredictorSelection
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.r.programs import beside


def _arguments(job: Job[Any]) -> Fields:
    given = job.call.arguments
    predictors = [given["predictors"]] if isinstance(given["predictors"], str) else list(given["predictors"])
    return in_r.model_data(given, given["outcome"], predictors) | {
        name: given.get(name) for name in ("p_enter", "alpha")
    }


COUNTERPART = Counterpart(
    beside(__file__, "select_predictors.R", calls=in_r.MODELS),
    PredictorSelection,
    _arguments,
    lambda fields, study, _: {"formula": formula_of(study.outcome, fields["selected"])},
    tolerance=in_r.fitted,
    sources={**dict.fromkeys(("n*", "*.n", "levels.*"), "base R"), "*": "glm"},
)
