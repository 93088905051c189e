"""Adapters for psych's and irr's measures of agreement between raters."""

from __future__ import annotations

from typing import Any

from pybridge.inputs.ratings import Ratings
from pybridge.r.adapter import Adapter, check_matrix, expand
from pybridge.results.icc import ICC

Fields = dict[str, Any]


def _icc(ratings: Ratings, *, method: str, **options: Any) -> Fields:
    expand(None, ratings.values.ravel())
    if method == "anova":
        check_matrix("aov", ratings.values.size * sum(ratings.values.shape))
    return {"x": ratings.values, "lmer": method == "reml", "missing": ratings.complete, **options}


def _icc_labels(fields: Fields, ratings: Ratings, options: Fields) -> Fields:
    return {"method": options["method"]} | ({} if options["check_keys"] else {"reversed_raters": ()})


ADAPTERS = (Adapter("icc", ("psych", "lme4"), ICC, _icc, _icc_labels),)
