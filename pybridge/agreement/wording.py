"""Phrases that the results on agreement share."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from pybridge.agreement.crosstabs import cells_of
from pybridge.core.paper import area, rows_of, share, with_interval
from pybridge.core.result import Result
from pybridge.core.table import Table
from pybridge.inputs.about import shortlist
from pybridge.inputs.columns import reads_as_number

WALD_INTERVAL = "Wald's, with the variance of Fleiss, Cohen and Everitt"
SCORE_INTERVAL = (
    "a score interval, in which each candidate value is tested with the variance that it implies, as in Wilson's "
    "interval for a proportion"
)


decimals = area


def in_units(scale: float) -> Callable[[float], str]:
    """A format that shows three digits of `scale`, for figures in the units of a measurement."""
    places = 2 - math.floor(math.log10(scale)) if 0 < scale < math.inf else 2
    form = f"z,.{max(places, 0)}f" if -9 < places < 12 else ".6g"
    return lambda value: format(value, form) if math.isfinite(value) else decimals(value)


def estimate(form: Callable[[float], str], value: float, low: float, high: float, level: str = "") -> str:
    """Ratings that happen never to differ give limits without width, which do not show that none can."""
    return with_interval(form, value, math.nan if low == high else low, high, level)


def cells(form: Callable[[float], str], table: Table, column: str = "estimate", level: str = "") -> list[str]:
    return [estimate(form, row[column], row["ci_low"], row["ci_high"], level) for row in rows_of(table).values()]


def scale(*labels: Sequence[object]) -> str:
    """A sentence with the categories in their order, or with those of each instrument if they differ."""
    lists = dict.fromkeys(
        shortlist([str(x) if reads_as_number(str(x)) else repr(str(x)) for x in own]) for own in labels if len(own)
    )
    if len(lists) == 2:
        return " The categories were {} in the first instrument, and {} in the second.".format(*lists)
    return "".join(f" The categories were {own}." for own in lists)


def scale_of(counts: Table) -> str:
    return scale(counts[str(counts.index)].tolist(), list(counts.columns))


def weighting(result: Result) -> str:
    """Such as "quadratic weights"; empty if the result's weights give no partial credit."""
    weights = cells_of(result.stored("weights"))
    plain = weights.size and np.array_equal(weights, np.eye(len(weights)))
    return "" if plain or not result.about.options["weights"] else f"{result.about.options['weights']} weights"


def kappa_name(result: Result, whose: str = "Cohen's") -> str:
    weights = weighting(result)
    return f"{whose} weighted kappa with {weights}" if weights else f"{whose} kappa"


def gwet_name(result: Result) -> str:
    return "Gwet's AC2" if weighting(result) else "Gwet's AC1"


def lopsided(result: Result, commonest: float, kappa: float, gwet: tuple[float, float, float], level: str) -> str:
    """A sentence, with its leading space, if one category's share of the ratings keeps kappa low."""
    if not (commonest > 2 / 3 and gwet[0] - kappa > 0.2 and gwet[0] > 0.5):
        return ""
    return (
        f" One category holds {share(commonest)} of the ratings, so much agreement is expected by chance, and kappa "
        f"lies far below the raw agreement. {gwet_name(result)}, which credits agreement on a common category, is "
        f"{with_interval(decimals, *gwet, level)}."
    )
