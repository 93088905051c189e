"""What the R counterparts of the methods of agreement share: programs, raw arguments, and the spelling of labels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pybridge.agreement.crosstabs import CROSS_INDEX, crosstab
from pybridge.core.job import Job
from pybridge.inputs.columns import Array
from pybridge.parity.counterpart import Fields
from pybridge.parity.given import given
from pybridge.r.columns import RColumn, fetched, r_column, r_frame
from pybridge.r.labels import order_of, respelt, spelt_as_in_r
from pybridge.r.programs import beside

AS_COLUMNS, CROSS_COUNTS, CROSSTAB_FIELDS, FIRST_ROOT, LONG_FORM, MLS_LIMITS = (
    beside(__file__, f"{name}.R")
    for name in ("as_columns", "cross_counts", "crosstab_fields", "first_root", "long_form", "mls_limits")
)
_SCALE = beside(
    __file__, "weighted_scale.R", calls=(beside(__file__, "rating_scale.R"), beside(__file__, "kappa_weights.R"))
)
_SCORE = beside(__file__, "score_limits.R", calls=(FIRST_ROOT,))
COEFFICIENTS = beside(__file__, "agreement_coefficients.R", calls=(_SCORE,))
GWET = beside(__file__, "table_gwet.R", calls=(COEFFICIENTS,))
KAPPA = (
    _SCALE,
    CROSS_COUNTS,
    CROSSTAB_FIELDS,
    beside(__file__, "table_kappa.R", calls=(_SCORE,)),
    beside(__file__, "psych_kappa.R", "psych"),
)


def raw_ratings(job: Job[Any]) -> Fields:
    """The arguments of a method that takes a column per rater, or the long form."""
    arguments, own = given(job), job.call.arguments
    ratings, freq = arguments.pop("ratings", None), arguments.get("freq")
    data: Any
    data, names = (ratings, None) if own.get("data") is None else (own["data"], ratings)
    if not getattr(getattr(data, "columns", None), "is_unique", True) and names is None and "score" not in arguments:
        data = data.to_numpy()  # raters of one name
    roles = [role for role in ("subject", "rater", "score", "freq") if role in arguments]
    if "score" in roles or not isinstance(data, np.ndarray | list | tuple):
        named = [arguments[role] for role in roles if isinstance(arguments[role], str | int)]
        data = fetched(data, named if "score" in roles else None if names is None else [*names, *named])
        if "score" not in roles and names is None:
            names = [name for name in data if not (isinstance(freq, str) and name == freq)]
    arguments |= {role: r_column(data, arguments[role], role) for role in roles}
    return arguments if "score" in roles else arguments | {"ratings": r_frame(data, names)}


def raw_pair(job: Job[Any], *columns: str) -> Fields:
    """The arguments of a method that takes two raters. A table of counts becomes a row per cell."""
    import pandas as pd

    table: Any = job.call.arguments.get("table")
    weights: Any = job.call.arguments.get("weights")
    arguments = given(job, "a", "b", "freq", *columns) if table is None else _cells(job)
    if (
        _is_labelled(table)
        and "levels" not in arguments
        and not hasattr(weights, "axes")
        and np.shape(weights) == table.shape
    ):
        weights = pd.DataFrame(weights, *table.axes)  # laid out as the table is
    return raw_scale(job, arguments | {"weights": weights})


def _is_labelled(table: Any) -> bool:
    return not all(type(axis).__name__ == "RangeIndex" and axis.name is None for axis in getattr(table, "axes", ()))


def _cells(job: Job[Any]) -> Fields:
    import pandas as pd

    arguments = {name: x for name, x in job.call.arguments.items() if x is not None and name != "engine"}
    arguments |= {name: x for name, x in job.options.items() if isinstance(x, str)}
    table = arguments.pop("table")
    cells, levels = np.array(table, float), arguments.get("levels")
    if _is_labelled(table):
        axes = [pd.Categorical(axis) if pd.api.types.is_numeric_dtype(axis) else axis for axis in table.axes]
    else:
        own: Any = levels if _for_each(levels) else (levels, levels)
        axes = [
            pd.Categorical(range(size) if x is None else x, x, True) for size, x in zip(cells.shape, own, strict=True)
        ]
    a, b = (axis.take(places.ravel()) for axis, places in zip(axes, np.indices(cells.shape), strict=True))
    return arguments | {role: r_column(None, x, role) for role, x in (("a", a), ("b", b), ("freq", cells.ravel()))}


def _for_each(levels: Any) -> bool:
    return levels is not None and len(levels) == 2 and all(isinstance(own, list | tuple | range) for own in levels)


def raw_scale(job: Job[Any], arguments: Fields) -> Fields:
    """With the levels and the weights in forms that R can hold."""
    weights, levels = arguments.get("weights"), arguments.get("levels")
    if isinstance(weights, str):
        arguments["weights"] = job.options["weights"]
    elif weights is not None:
        arguments["weights"] = np.array(weights, float)
        if hasattr(weights, "axes"):
            arguments["weights_rows"], arguments["weights_columns"] = map(spelt_as_in_r, weights.axes)
    if levels is not None:
        own = dict(zip(("levels", "levels_b"), levels, strict=True)) if _for_each(levels) else {"levels": levels}
        arguments |= {name: spelt_as_in_r(labels) for name, labels in own.items()}
    return arguments


def as_crosstab(returned: Fields, row_levels: Sequence[Any], column_levels: Sequence[Any]) -> dict[Any, Any]:
    rows, columns = respelt(returned[CROSS_INDEX], row_levels), respelt(returned["columns"], column_levels)
    down, across = order_of(rows, row_levels), order_of(columns, column_levels)
    cells = np.reshape(returned["cells"], (len(columns), len(rows))).T[down][:, across]
    return crosstab(cells, [rows[i] for i in down], [columns[j] for j in across])


def cell_means(arguments: Fields) -> tuple[Array, bool]:
    """For an oracle: the user's scores with a row per subject and a column per rater, and whether any are repeated."""
    import pandas as pd

    def numbers(column: RColumn) -> Array:
        values = pd.to_numeric(pd.Series(column.levels, dtype=object), errors="coerce").to_numpy(float)
        as_numbers = column.levels and np.isfinite(values).all()
        return np.append(np.nan, values)[np.nan_to_num(column.values).astype(int)] if as_numbers else column.values

    def ranks(column: RColumn) -> Array:
        order = np.argsort(np.argsort(column.levels)) if column.kind == "character" else None
        return column.values if order is None else np.append(np.nan, order)[np.nan_to_num(column.values).astype(int)]

    if "ratings" in arguments:
        return np.array([numbers(column) for column in arguments["ratings"].columns]).T, False
    rows = pd.DataFrame({"subject": arguments["subject"].values, "rater": ranks(arguments["rater"])})
    cells = rows.assign(score=numbers(arguments["score"])).dropna().groupby(["subject", "rater"])["score"]
    return cells.mean().unstack().sort_index(axis=1).to_numpy(), bool(cells.size().max() > 1)
