"""Adapters for comparisons of risk models, by Hmisc, pROC, psych and `glm`."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.inputs.design import Study, formula_of
from pybridge.inputs.risks import Moves, Paired
from pybridge.r.adapter import Adapter, check_matrix, expand
from pybridge.results import reclassification as results

Fields = dict[str, Any]


def _moves(data: Paired | Moves, **options: Any) -> Fields:
    if isinstance(data, Moves):
        ref, move = expand(data.counts.ravel(), np.tile([0, 1], 3), np.repeat([-1, 0, 1], 2))
        return {"ref": ref, "move": move, **options}
    ref, old, new = expand(data.freq, data.is_case, data.first, data.second)
    return {"ref": ref, "old": old, "new": new, **options}


def _move_labels(fields: Fields, data: Paired | Moves, options: Fields) -> Fields:
    absent = [
        f"table.{column}[{row}]" for column in ("estimate", "std_error") for row in ("excess_correct", "excess_share")
    ]
    cuts = {} if isinstance(options["cuts"], str) else {"cuts": options["cuts"]}
    return {"step": options["step"], "not_returned": absent, **cuts}


def _scores(data: Paired, **options: Any) -> Fields:
    ref, a, b = expand(data.freq, data.is_case, data.first, data.second)
    return {"ref": ref, "a": a, "b": b, **options}


def _candidates(study: Study, **options: Any) -> Fields:
    blocks = study.candidates.values()
    markers = np.vstack([block.values for block in blocks]).T
    check_matrix("glm", 5 * (markers.size + study.base.values.size))
    owner = tuple(number for number, block in enumerate(blocks, 1) for _ in block.terms)
    return {"ref": study.is_case, "markers": markers, "owner": owner, **options}


def _with_base(study: Study, **options: Any) -> Fields:
    return _candidates(study, base=study.base.values.T, **options)


def _terms(study: Study) -> list[str]:
    return [term for block in study.candidates.values() for term in block.terms]


def _marker_labels(fields: Fields, study: Study, options: Fields) -> Fields:
    p_values = fields["table"]["lr_p"]
    verdicts = ["useful" if p <= options["alpha"] else "not shown" if p == p else "no estimate" for p in p_values]
    fields["table"] |= {"marker": list(study.candidates), "verdict": verdicts}
    fields["odds_ratios"]["term"] = _terms(study)
    return {"table.marker": True, "odds_ratios.term": True}


def _predictor_labels(fields: Fields, study: Study, options: Fields) -> Fields:
    selected = tuple(list(study.candidates)[int(number) - 1] for number in fields["steps"]["predictor"])
    fields["table"]["term"], fields["steps"]["predictor"] = _terms(study), selected
    return {"selected": selected, "formula": formula_of(study.outcome, selected), "table.term": True}


ADAPTERS = (
    Adapter("reclassification", ("Hmisc", "psych"), results.Reclassification, _moves, _move_labels),
    Adapter("compare_auc", ("pROC",), results.AucComparison, _scores),
    Adapter("compare_markers", ("pROC", "Hmisc", "psych"), results.MarkerComparison, _with_base, _marker_labels),
    Adapter("select_predictors", (), results.PredictorSelection, _candidates, _predictor_labels),
)
