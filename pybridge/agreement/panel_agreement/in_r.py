"""A panel in psych and irr."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.agreement.in_r import WEIGHTS, positions, weights_of
from pybridge.agreement.panel_agreement.result import Panel
from pybridge.inputs.categories import Coded
from pybridge.inputs.contingency import Tables
from pybridge.parity.counterpart import Counterpart, Fields, expand, from_checked
from pybridge.r.programs import beside


def _arguments(panel: Tables, **_: Any) -> Fields:
    instruments: dict[str, Coded] = {}
    for names, table in panel.tables.items():
        assert table.rows is not None
        instruments |= dict(zip(names, table.rows[:2], strict=True))
        freq = table.rows[2]
    ratings = np.array([positions(coded, table.row_levels) for coded in instruments.values()]).T
    return {"x": expand(freq, ratings)[0], **weights_of(table)}


def _labels(fields: Fields, panel: Tables, options: Fields) -> Fields:
    fields["pairs"]["a"], fields["pairs"]["b"] = zip(*panel.tables, strict=True)
    return {"pairs.a": True, "pairs.b": True}


COUNTERPART = Counterpart(
    beside(__file__, "panel_agreement.R", "psych", "irr", calls=(WEIGHTS,)), Panel, from_checked(_arguments), _labels
)
