"""Columns of categorical ratings as tables: of two raters, and of pairs by group."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.about import About, names_of, shortlist
from pybridge.inputs.categories import Coded, encode, own_scale
from pybridge.inputs.columns import Array, Column, Unchecked
from pybridge.inputs.contingency import Contingency, Tables, cross, per_instrument
from pybridge.inputs.frames import gather
from pybridge.inputs.labels import group_rows
from pybridge.inputs.ratings import rater_names
from pybridge.inputs.rows import counts_of
from pybridge.limits import MAX_GROUPS


def _freq(columns: dict[str, Column]) -> Array | None:
    return counts_of(columns.pop("freq")) if "freq" in columns else None


def read_pairs(
    data: Any, pairs: Any, named: bool, by: Unchecked, freq: Unchecked, cuts: Sequence[Any], weights: Any, levels: Any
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
        whole.reading = tuple(
            f"The {which} instrument was cut into classes at {shortlist([f'{cut:g}' for cut in own])}."
            for which, own in zip(("first", "second"), cuts, strict=True)
            if own is not None
        )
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
        return Tables(
            keys, tables, replace(whole.about, columns={**whole.names, **names_of({"by": by})}), whole, whole.notes
        )
    raters = rater_names(list(dict.fromkeys(name for one in wholes for name in one.names.values())))
    notes = tuple(dict.fromkeys(note for one in wholes for note in one.notes))
    return Tables(
        keys, tables, About(used, total - used, raters | names_of({"by": by}), reading=whole.reading), None, notes
    )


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


def read_raters(data: Any, a: Unchecked, b: Unchecked, freq: Unchecked, weights: Any, levels: Any) -> Contingency:
    columns = gather(data, {"a": a, "b": b, "freq": freq}, grouped=True)
    table = cross(encode(columns["a"]), encode(columns["b"]), _freq(columns), weights, levels, True)
    return replace(table, names=names_of({"a": a, "b": b}))
