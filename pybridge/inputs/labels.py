"""Columns whose values name something: a subject, a site, a category."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.columns import Array, Column, narrowed, reads_as_number, recode
from pybridge.inputs.options import listing, plain
from pybridge.limits import MAX_GROUPS

type Spellings = Literal["auto", "merge", "keep"]

_WHOLE = re.compile(r"(-?(?:0|[1-9]\d{0,14}))(?:[.,]00?)?")
_FRACTION = re.compile(r"-?(0|[1-9]\d*)\.\d*[1-9]")
_GENOTYPE = re.compile(r"(([a-z])/?\2)+")


def label_codes(column: Column) -> tuple[Array, list[Any]]:
    """Codes from 0 and the labels that occur, in their own order, for a column without missing values."""
    values = column.values
    if values.dtype.kind in "iu" and int(values.max()) - int(values.min()) <= 4 * len(values):
        low = values.min()
        offsets = values.astype(np.intp) - int(low)
        occurs = np.bincount(offsets) > 0
        distinct, codes = occurs.nonzero()[0] + int(low), (occurs.cumsum() - 1).take(offsets)
    else:
        distinct, codes = np.unique(values, return_inverse=True)
    if column.levels is None:
        return codes, plain_numbers(distinct)
    labels = [column.levels[code] for code in distinct.tolist()]
    if column.ordered or column.categorical:
        return codes, labels
    order = sorted(range(len(labels)), key=lambda code: sort_key(labels[code]))
    return np.argsort(order).take(codes), [labels[code] for code in order]


def plain_numbers(values: Array) -> list[Any]:
    """Whole numbers as integers, which a missing value elsewhere in the column had made floats."""
    return (narrowed(values) if values.dtype.kind == "f" else values).tolist()


def sort_key(label: Any) -> tuple[bool, Any]:
    """Numbers as numbers, before all else as text."""
    return (False, label) if isinstance(label, int | float) else (True, str(label))


def group_rows(column: Column) -> dict[Any, Array]:
    """The positions of each group's rows. A row without a group is in none."""
    missing = column.missing()
    present = np.arange(len(column.values)) if missing is None else np.flatnonzero(~missing)
    if not len(present):
        raise InputError(f"No row has a value for {column.name}.")
    codes, labels = label_codes(column.take(present))
    if len(labels) > MAX_GROUPS:
        raise InputError(f"{column.name} has {len(labels):,} groups, over the limit of {MAX_GROUPS:,}.")
    order = present.take(codes.astype(np.int16).argsort(kind="stable"))
    return dict(zip(labels, np.split(order, np.bincount(codes).cumsum()[:-1]), strict=True))


def labelled(column: Column, value_labels: Mapping[Any, str], ordered: bool = False) -> Column:
    """With labels in place of its codes, if every code has one."""
    if not value_labels:
        return column
    if column.levels is None:
        distinct = np.unique(column.values[~np.isnan(column.values)])
        codes = np.where(np.isnan(column.values), -1, distinct.searchsorted(column.values))
        named = [value_labels.get(code) for code in distinct.tolist()]
    else:
        codes = column.values
        named = [value_labels.get(c, value_labels.get(float(c)) if reads_as_number(c) else None) for c in column.levels]
    if None in named:
        return replace(column, value_labels=value_labels)
    levels = list(dict.fromkeys(value_labels[code] for code in sorted(value_labels, key=sort_key)))
    codes = recode(Column(column.name, codes, named), levels)
    return Column(column.name, codes, levels, ordered, column.index, True, value_labels)


def merge_spellings(
    columns: Mapping[str, Column], how: Spellings, asked: Collection[str], notes: list[str]
) -> dict[str, Column]:
    """Give labels that differ in case or spaces, or as 1 and 1.0 do, their commonest spelling in all the columns.

    Where case seems to mean something, that is an error in the `asked` columns, and the others stay as they are.
    """
    keys = {label: label if how == "keep" else plain(label) for c in columns.values() for label in c.levels or ()}
    zeros = [label for label in keys if label.endswith("0") and how != "keep"]
    if not any(_FRACTION.fullmatch(label.rstrip("0")) for label in zeros):  # beside 250.10, they are part of a code
        keys |= {label: whole[1] for label in zeros if (whole := _WHOLE.fullmatch(label))}
    repeats = any(len(set(c.levels or ())) < len(c.levels or ()) for c in columns.values())
    if len(set(keys.values())) == len(keys) and not repeats:
        return {}
    counts: Counter[str] = Counter()
    for column in columns.values():
        counts.update(column.texts())
    chosen = {keys[label]: label for label in sorted(keys, key=lambda label: (counts[label], label))}
    spelt, merged = {label: chosen[key] for label, key in keys.items()}, {}
    for name, column in columns.items():
        own = list(column.levels or ())
        changed = [label for label in own if label != spelt[label]]
        levels = list(dict.fromkeys(map(spelt.get, own)))
        cased = [keys[label] for label in changed if not _WHOLE.fullmatch(label)] if len(levels) < len(own) else []
        if how == "auto" and cased and (len(levels) == 1 or any(map(_GENOTYPE.fullmatch, cased))):
            doubt = f"Column {name!r} has {listing(own)}. Does letter case matter? Say keep or merge with spellings"
            if name in asked:
                raise InputError(f"{doubt} (--spellings).")
            notes.append(f"{doubt}. They were kept.")
            continue
        pairs = ", ".join(f"{label!r} as {spelt[label]!r}" for label in changed[:50])
        more = f" and {len(changed) - 50} more" if len(changed) > 50 else ""
        if changed:
            notes.append(f"In column {name!r}, spellings (--spellings) were merged: {pairs}{more}.")
        codes = recode(replace(column, levels=list(map(spelt.get, own))), levels)
        merged[name] = replace(column, values=codes, levels=levels)
    return merged


def as_values(columns: Mapping[str, Column]) -> dict[str, Column]:
    """Those columns of text that are numbers or truth values and lose nothing as such, as 007 or 1.10 would.

    If one shares a label with a column that stays text, such as 1, 2 and "unclear", all stay text.
    """
    plain_ones = {name: c for name, c in columns.items() if all(_value(label) is not None for label in c.levels or ())}
    values = {label: _value(label) for column in plain_ones.values() for label in column.levels or ()}
    spelt = Counter((type(value), value) for value in values.values())
    text = {label for label, value in values.items() if spelt[type(value), value] > 1}
    for name in columns.keys() - plain_ones.keys() if values else ():
        text.update(columns[name].levels or ())
    if any(not text.isdisjoint(column.levels or ()) for column in plain_ones.values()):
        return {}
    converted = {}
    for name, column in plain_ones.items():
        if column.levels:
            converted[name] = column = replace(column, levels=[values[label] for label in column.levels])
            if not column.categorical and not any(isinstance(level, bool) for level in column.levels or ()):
                converted[name] = replace(column, values=narrowed(column.numeric().values), levels=None)
    return converted


def _value(label: str) -> float | None:
    if whole := _WHOLE.fullmatch(label):
        return int(whole[1])
    if _FRACTION.fullmatch(dotted := label.replace(",", ".")) and not re.search(r",\d{3}$", label):
        return float(dotted)
    return {"true": True, "false": False}.get(label.lower())
