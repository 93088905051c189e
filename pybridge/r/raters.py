"""Adapters for psych's and irr's measures of agreement between raters."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.inputs.categories import Coded
from pybridge.inputs.columns import Array
from pybridge.inputs.contingency import Contingency, Tables
from pybridge.inputs.ratings import Ratings
from pybridge.r.adapter import Adapter, check_matrix, expand
from pybridge.results.agreement import Kappa, Panel
from pybridge.results.icc import ICC

Fields = dict[str, Any]


def _icc(ratings: Ratings, *, method: str, **options: Any) -> Fields:
    expand(None, ratings.values.ravel())
    if method == "anova":
        check_matrix("aov", ratings.values.size * sum(ratings.values.shape))
    return {"x": ratings.values, "lmer": method == "reml", "missing": ratings.complete, **options}


def _icc_labels(fields: Fields, ratings: Ratings, options: Fields) -> Fields:
    return {"method": options["method"]} | ({} if options["check_keys"] else {"reversed_raters": ()})


def _positions(coded: Coded, levels: list[Any]) -> Array:
    codes = coded.codes(levels)
    return np.where(codes < 0, np.nan, codes + 1)


def _weights(table: Contingency) -> Fields:
    """Named weights are for R to build."""
    return {"scheme": table.scheme, "k": len(table.weights)} if table.scheme else {"w": table.weights}


def _kappa(table: Contingency, *, alpha: float) -> Fields:
    if table.rows is None:
        return {"x": table.counts, "alpha": alpha, **_weights(table)}
    a, b = expand(table.rows[2], *(_positions(coded, table.row_levels) for coded in table.rows[:2]))
    return {"a": a, "b": b, "alpha": alpha, **_weights(table)}


def _panel(panel: Tables, **_: Any) -> Fields:
    instruments: dict[str, Coded] = {}
    for names, table in panel.tables.items():
        assert table.rows is not None
        instruments |= dict(zip(names, table.rows[:2], strict=True))
        freq = table.rows[2]
    ratings = np.array([_positions(coded, table.row_levels) for coded in instruments.values()]).T
    return {"x": expand(freq, ratings)[0], **_weights(table)}


def _pair_labels(fields: Fields, panel: Tables, options: Fields) -> Fields:
    fields["pairs"]["a"], fields["pairs"]["b"] = zip(*panel.tables, strict=True)
    return {"pairs.a": True, "pairs.b": True}


ADAPTERS = (
    Adapter("icc", ("psych", "lme4"), ICC, _icc, _icc_labels),
    Adapter("cohen_kappa", ("psych",), Kappa, _kappa),
    Adapter("panel_agreement", ("psych", "irr"), Panel, _panel, _pair_labels),
)
