"""What the R counterparts of logistic models share."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.inputs.design import Study
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields
from pybridge.parity.given import check_matrix
from pybridge.r.programs import beside

LOGISTIC = beside(__file__, "logistic.R")
FITTED = 1e-7


def candidate_columns(study: Study, **options: Any) -> Fields:
    blocks = study.candidates.values()
    markers = np.vstack([block.values for block in blocks]).T
    check_matrix("glm", 5 * (markers.size + study.base.values.size))
    owner = tuple(number for number, block in enumerate(blocks, 1) for _ in block.terms)
    return {"ref": study.is_case, "markers": markers, "owner": owner, **options}


def terms_of(study: Study) -> list[str]:
    return [term for block in study.candidates.values() for term in block.terms]


def fitted(case: Case, name: str, size: Array) -> Any:
    """The tolerance where both engines iterate."""
    return FITTED * np.maximum(size, 1)
