"""What the R counterparts of the kappas share."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.inputs.categories import Coded
from pybridge.inputs.columns import Array
from pybridge.inputs.contingency import Contingency
from pybridge.parity.counterpart import Fields
from pybridge.r.programs import beside

WEIGHTS = beside(__file__, "kappa_weights.R")


def positions(coded: Coded, levels: list[Any]) -> Array:
    codes = coded.codes(levels)
    return np.where(codes < 0, np.nan, codes + 1)


def weights_of(table: Contingency) -> Fields:
    """Named weights are for R to build."""
    return {"scheme": table.scheme, "k": len(table.weights)} if table.scheme else {"w": table.weights}
