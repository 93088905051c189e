"""Agreement between categorical instruments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pybridge.api.job import Engine, Job, public
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.columns import Vector
from pybridge.inputs.count_tables import read_table
from pybridge.inputs.instruments import read_pairs, read_panel, read_raters
from pybridge.results.agreement import AgreementTable, Kappa, MutualInformation, Panel


def _check_source(table: Any, needed: Sequence[Any], others: Sequence[Any]) -> None:
    if any(value is None for value in needed) if table is None else any(v is not None for v in (*needed, *others)):
        raise InputError("Give either two columns of ratings, a and b, or a table of counts as table=.")


def _test_settings(test: str, alpha: float) -> dict[str, Any]:
    return {
        "test": options.choice("test", test, ("auto", "exact", "chi2")),
        "alpha": options.probability("alpha", alpha),
    }


@public
def cohen_kappa(
    a: Vector = None,
    b: Vector = None,
    weights: Any = None,
    levels: Sequence[Any] | None = None,
    *,
    table: Any = None,
    n_obs: int | None = None,
    alpha: float = 0.05,
    data: Any = None,
    freq: Vector = None,
    engine: Engine = "native",
) -> Job[Kappa]:
    """Cohen's kappa of two raters, with its interval and test. R: `psych::cohen.kappa`.

    - `weights`: "linear", "quadratic", or a matrix of agreement (1 on the diagonal) or distance (0 there).
    - `levels`: the scale in order. Weights on plain text need it; numbers and ordered categories have theirs.
    - `table`: counts instead of ratings. A DataFrame is aligned by its labels. With `n_obs`, proportions.

    >>> round(cohen_kappa(table=[[8, 1], [1, 31]]).kappa, 3)
    0.858
    """
    _check_source(table, (a, b), (data, freq))
    if table is not None:
        counts = read_table(table, weights, levels, True, n_obs)
    elif n_obs is not None:
        raise InputError("n_obs goes with a table of proportions, not with ratings.")
    else:
        counts = read_raters(data, a, b, freq, weights, levels)
    return Job("kappa.cohen_kappa", counts, {"alpha": options.probability("alpha", alpha)}, engine)


@public
def mi_agreement(
    a: Vector = None,
    b: Vector = None,
    *,
    table: Any = None,
    pairs: Sequence[tuple[str, str]] | None = None,
    by: Vector = None,
    weights: Any = None,
    levels: Sequence[Any] | None = None,
    cuts_a: float | Sequence[float] | None = None,
    cuts_b: float | Sequence[float] | None = None,
    test: str = "auto",
    alpha: float = 0.05,
    data: Any = None,
    freq: Vector = None,
) -> Job[MutualInformation | AgreementTable]:
    """Whether two instruments agree, from the local mutual information of each cell of their table.

    - `weights`: how far each cell counts as agreement, from 0 to 1: "linear", "quadratic" or a matrix. It is
      needed if the instruments have different categories; `levels` may then be a list for each.
    - `cuts_a`, `cuts_b`: cut a numeric instrument first; a score on a cut goes to the higher class. The
      classes take the other instrument's labels in order, if it has as many.
    - `test`: "auto" conditions on the margins unless the counts are large; "exact" always does;
      `test="chi2", alpha=0.10` is the paper's.
    - `by`, `pairs`: a row per subgroup, and per pair of column names of `data`, in one table.

    >>> result = mi_agreement(table=[[8, 1], [1, 31]])
    >>> round(result.agreement, 3), round(result.disagreement, 3), result.verdict
    (0.629, -0.137, 'agreement')
    """
    settings = _test_settings(test, alpha)
    if pairs is None:
        _check_source(table, (a, b), (data, freq, by, cuts_a, cuts_b))
    elif data is None or not (a is None and b is None and table is None):
        raise InputError("pairs names columns of data=, and takes the place of a, b and table.")
    if table is not None:
        return Job("information.mi_agreement", read_table(table, weights, levels, False), settings)
    cuts = [
        None if own is None else options.ascending(name, own) for name, own in (("cuts_a", cuts_a), ("cuts_b", cuts_b))
    ]
    tables = read_pairs(data, [(a, b)] if pairs is None else pairs, pairs is not None, by, freq, cuts, weights, levels)
    if tables.key_names:
        return Job("information.mi_agreement_table", tables, settings)
    return Job("information.mi_agreement", tables.tables[()], settings)


@public
def panel_agreement(
    ratings: Any,
    *,
    weights: Any = None,
    levels: Sequence[Any] | None = None,
    test: str = "auto",
    alpha: float = 0.05,
    data: Any = None,
    freq: Vector = None,
    engine: Engine = "native",
) -> Job[Panel]:
    """Agreement among several instruments on one scale. R: `psych::cohen.kappa`, `irr::kappam.fleiss`.

    `ratings` has a column per instrument, or names columns of `data`. Each pair uses the subjects that both
    rated; Light's kappa is the pairs' mean. Fleiss' kappa is unweighted, and uses the subjects that all rated.
    The verdict is the pairs' if they share one, and otherwise "mixed".

    >>> panel_agreement([[1, 1, 1], [2, 2, 2], [3, 3, 3]]).fleiss_kappa
    1.0
    """
    panel = read_panel(ratings, data, freq, weights, levels)
    return Job("information.panel_agreement", panel, _test_settings(test, alpha), engine)
