"""The same comparison with `glm`, pROC, Hmisc and psych."""

from __future__ import annotations

from typing import Any

from pybridge.accuracy.compare_auc.in_r import COUNTERPART as AUC
from pybridge.inputs.design import Study
from pybridge.markers.compare_markers.result import MarkerComparison
from pybridge.markers.in_r import LOGISTIC, candidate_columns, fitted, terms_of
from pybridge.markers.reclassification.in_r import COUNTERPART as MOVES
from pybridge.parity.counterpart import Counterpart, Fields, from_checked
from pybridge.r.programs import beside


def _arguments(study: Study, **options: Any) -> Fields:
    return candidate_columns(study, base=study.base.values.T, **options)


def _labels(fields: Fields, study: Study, options: Fields) -> Fields:
    p_values = fields["table"]["lr_p"]
    verdicts = ["useful" if p <= options["alpha"] else "not shown" if p == p else "no estimate" for p in p_values]
    fields["table"] |= {"marker": list(study.candidates), "verdict": verdicts}
    fields["odds_ratios"]["term"] = terms_of(study)
    return {"table.marker": True, "odds_ratios.term": True}


_PROGRAM = beside(__file__, "compare_markers.R", calls=(LOGISTIC, AUC.program, MOVES.program))
COUNTERPART = Counterpart(_PROGRAM, MarkerComparison, from_checked(_arguments), _labels, tolerance=fitted)
