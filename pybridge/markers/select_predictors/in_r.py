"""The same selection with `glm`."""

from __future__ import annotations

from pybridge.inputs.design import Study, formula_of
from pybridge.markers.in_r import LOGISTIC, candidate_columns, fitted, terms_of
from pybridge.markers.select_predictors.result import PredictorSelection
from pybridge.parity.counterpart import Counterpart, Fields, from_checked
from pybridge.r.programs import beside


def _labels(fields: Fields, study: Study, options: Fields) -> Fields:
    selected = tuple(list(study.candidates)[int(number) - 1] for number in fields["steps"]["predictor"])
    fields["table"]["term"], fields["steps"]["predictor"] = terms_of(study), selected
    return {"selected": selected, "formula": formula_of(study.outcome, selected), "table.term": True}


COUNTERPART = Counterpart(
    beside(__file__, "select_predictors.R", calls=(LOGISTIC,)),
    PredictorSelection,
    from_checked(candidate_columns),
    _labels,
    tolerance=fitted,
)
