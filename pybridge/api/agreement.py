"""Agreement between categorical instruments."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from pybridge.api.job import Engine, Job, public
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.categories import Coded, encode, given_scale, own_scale, shared_scale
from pybridge.inputs.columns import Array, Column, Vector, counts_of
from pybridge.inputs.contingency import Contingency, Tables, cross, per_instrument, read_table
from pybridge.inputs.frames import gather
from pybridge.inputs.labels import group_rows
from pybridge.inputs.ratings import wide_columns
from pybridge.limits import MAX_GROUPS, MAX_INSTRUMENTS
from pybridge.results.agreement import AgreementTable, Kappa, MutualInformation, Panel


def _freq(columns: dict[str, Column]) -> Array | None:
    return counts_of(columns.pop("freq")) if "freq" in columns else None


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
        columns = gather(data, {"a": a, "b": b, "freq": freq}, grouped=True)
        counts = cross(encode(columns["a"]), encode(columns["b"]), _freq(columns), weights, levels, True)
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
    tables: dict[tuple[Any, ...], Contingency] = {}
    people = []
    for first, second in (
        [(a, b)]
        if pairs is None
        else [options.sequence("A pair", pair, 2) for pair in options.sequence("pairs", pairs)]
    ):
        columns = gather(
            data, {"a": first, "b": second, "freq": freq} | ({} if by is None else {"by": by}), grouped=True
        )
        whole = cross(*_cut_pair(columns, cuts, levels, weights is not None), _freq(columns), weights, levels, False)
        key = () if pairs is None else (first, second)
        parts = (
            {key: whole}
            if by is None
            else {(*key, group): whole.subset(rows) for group, rows in group_rows(columns["by"]).items()}
        )
        tables |= parts
        people.append(
            (
                sum(int(part.counts.sum()) for part in parts.values()),
                int(whole.counts.sum()) + whole.n_dropped,
            )
        )
    if pairs is None and by is None:
        return Job("information.mi_agreement", tables[()], settings)
    if not 0 < len(tables) <= MAX_GROUPS:
        raise InputError(f"There must be from 1 to {MAX_GROUPS:,} comparisons, not {len(tables):,}.")
    names = (() if pairs is None else ("a", "b")) + (() if by is None else ("group",))
    used, total = max(people)
    return Job("information.mi_agreement_table", Tables(names, tables, used, total - used), settings)


def _cut_pair(
    columns: dict[str, Column], cuts: Sequence[Sequence[float] | None], levels: Any, weighted: bool
) -> tuple[Coded, Coded]:
    pair = [encode(columns[name], own) for name, own in zip("ab", cuts, strict=True)]
    levels = None if levels is None else options.sequence("levels", levels)
    for cut, other in ((0, 1), (1, 0)):
        size = len(pair[cut].labels)
        if cuts[cut] is None or (levels is None and cuts[other] is not None and len(pair[other].labels) == size):
            continue
        if levels is not None:
            labels = list(options.sequence("levels", levels[cut] if per_instrument(levels) else levels, size))
        elif (scale := own_scale(pair[other], pair[other].occurs())).ordered and len(scale.levels) == size:
            labels = scale.levels
        elif weighted:
            labels = [f"class {number + 1}" for number in range(size)]  # which match no rating by accident
        else:
            raise InputError(
                f"Which of {options.listing(scale.levels)} go with the {size} classes of {pair[cut].name}, from low "
                "to high? Pass levels in order."
            )
        pair[cut] = pair[cut]._replace(labels=labels)
    return pair[0], pair[1]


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
    names, columns = wide_columns(ratings, data, freq, grouped=True)
    if len(names) > MAX_INSTRUMENTS:
        raise InputError(
            f"ratings has {len(names):,} columns, over the limit of {MAX_INSTRUMENTS}. Subjects go in rows."
        )
    people = _freq(columns)
    coded = [encode(column) for column in columns.values()]
    scales = [own_scale(one, one.occurs()) for one in coded]
    if levels is None:
        scale = shared_scale([one.name for one in coded], scales)
        if weights is not None and not scale.ordered and len(scale.levels) > 2:
            raise InputError("weights need an order, and the categories have none. Pass levels in order.")
    else:
        scale = given_scale(levels, "ratings", [level for own in scales for level in own.levels])
    tables = {
        (names[i], names[j]): cross(coded[i], coded[j], people, weights, scale.levels, True, allow_empty=True)
        for i, j in combinations(range(len(names)), 2)
    }
    first = next(iter(tables.values()))
    total, unrated, complete = int(first.counts.sum()) + first.n_dropped, 0, None
    if any(table.n_dropped for table in tables.values()):
        n_ratings = np.sum([one.values >= one.offset for one in coded], axis=0)
        complete = np.flatnonzero(n_ratings == len(coded))
        unrated = int((n_ratings < 2).sum() if people is None else people[n_ratings < 2].sum())
    if unrated == total:
        raise InputError("No subject has two ratings.")
    panel = Tables(("a", "b"), tables, total - unrated, unrated, complete)
    return Job("information.panel_agreement", panel, _test_settings(test, alpha), engine)
