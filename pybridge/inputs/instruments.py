"""Columns of categorical ratings as tables: of two raters, of pairs by group, and of a panel."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.about import About, names_of
from pybridge.inputs.categories import Coded, encode, given_scale, own_scale, shared_scale
from pybridge.inputs.columns import Array, Column, Vector
from pybridge.inputs.contingency import Contingency, Tables, cross, per_instrument
from pybridge.inputs.frames import gather
from pybridge.inputs.labels import group_rows
from pybridge.inputs.ratings import rater_names, wide_columns
from pybridge.inputs.rows import counts_of
from pybridge.limits import MAX_GROUPS, MAX_INSTRUMENTS


def _freq(columns: dict[str, Column]) -> Array | None:
    return counts_of(columns.pop("freq")) if "freq" in columns else None


def read_pairs(
    data: Any, pairs: Any, named: bool, by: Vector, freq: Vector, cuts: Sequence[Any], weights: Any, levels: Any
) -> Tables:
    """A table per pair and group, keyed by the pair's names if it is `named`, and by the group if there is one."""
    tables: dict[tuple[Any, ...], Contingency] = {}
    wholes, used, total = [], 0, 0
    for pair in options.sequence("pairs", pairs):
        a, b = options.sequence("A pair", pair, 2)
        columns = gather(data, {"a": a, "b": b, "freq": freq} | ({} if by is None else {"by": by}), grouped=True)
        coded = _cut_pair(columns, cuts, levels, weights is not None)
        whole = cross(*coded, _freq(columns), weights, levels, False)
        whole.names = names_of({"a": a, "b": b})
        wholes.append(whole)
        key = (a, b) if named else ()
        parts = {key: whole}
        if by is not None:
            parts = {(*key, group): whole.subset(rows) for group, rows in group_rows(columns["by"]).items()}
        tables |= parts
        used = max(used, sum(int(part.counts.sum()) for part in parts.values()))
        total = int(whole.counts.sum()) + whole.n_dropped
    if not 0 < len(tables) <= MAX_GROUPS:
        raise InputError(f"There must be from 1 to {MAX_GROUPS:,} comparisons, not {len(tables):,}.")
    keys = (("a", "b") if named else ()) + (() if by is None else ("group",))
    if len(wholes) == 1:
        return Tables(keys, tables, replace(whole.about, columns={**whole.names, **names_of({"by": by})}), whole)
    raters = rater_names(list(dict.fromkeys(name for one in wholes for name in one.names.values())))
    return Tables(keys, tables, About(used, total - used, raters | names_of({"by": by})))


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
                "to high? Pass levels (--level) in order."
            )
        pair[cut] = pair[cut]._replace(labels=labels)
    return pair[0], pair[1]


def read_panel(ratings: Any, data: Any, freq: Vector, weights: Any, levels: Any) -> Tables:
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
            raise InputError("weights need an order, and the categories have none. Pass levels (--level) in order.")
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
    return Tables(("a", "b"), tables, About(total - unrated, unrated, rater_names(names)), complete=complete)


def read_raters(data: Any, a: Vector, b: Vector, freq: Vector, weights: Any, levels: Any) -> Contingency:
    columns = gather(data, {"a": a, "b": b, "freq": freq}, grouped=True)
    table = cross(encode(columns["a"]), encode(columns["b"]), _freq(columns), weights, levels, True)
    return replace(table, names=names_of({"a": a, "b": b}))
