"""Categorical ratings: their codes, and the scale that several instruments share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.columns import Array, Column
from pybridge.inputs.labels import plain_numbers, sort_key
from pybridge.inputs.rows import check_range
from pybridge.limits import MAX_CATEGORIES


class Coded(NamedTuple):
    """`values - offset` is a position in `labels`, or -1 for missing. Not every label need occur."""

    name: str
    values: Array
    offset: int
    labels: list[Any]
    declared: bool  # whether the labels are a scale, so that unused ones count and their order is theirs
    value_labels: Mapping[Any, str] = {}  # where the labels are a file's codes

    def positions(self, levels: Sequence[Any]) -> Array:
        """For missing and then each label, its place among the levels, or -1."""
        place = {level: position for position, level in enumerate(levels)}
        return np.array([-1, *(place.get(label, -1) for label in self.labels)])

    def from_zero(self) -> Array:
        """0 for missing, and the labels from 1 on."""
        values = self.values.astype(np.intp, copy=False)
        return values if self.offset == 1 else values - (self.offset - 1)

    def occurs(self) -> Array:
        return np.bincount(self.from_zero(), minlength=len(self.labels) + 1)[1:] > 0

    def codes(self, levels: Sequence[Any]) -> Array:
        return self.positions(levels).take(self.from_zero())


class Scale(NamedTuple):
    levels: list[Any]
    ordered: bool
    value_labels: Mapping[Any, str] = {}


def encode(column: Column, cuts: Sequence[float] | None = None) -> Coded:
    if not len(column.values):
        raise InputError(f"There are no rows in {column.name}.")
    if cuts is not None:
        scores = column.numeric().values
        classes = np.where(np.isnan(scores), -1, np.array(cuts).searchsorted(scores, "right"))
        return Coded(column.name, classes, 0, list(range(len(cuts) + 1)), True)
    if column.levels is not None:
        labels = list(column.levels)
        _check_size(column.name, len(labels))
        numeric = all(isinstance(label, int | float) for label in labels)
        if numeric and not column.ordered:
            order = np.argsort(labels)
            return Coded(column.name, np.append(order.argsort(), -1).take(column.values), 0, sorted(labels), True)
        return Coded(column.name, column.values, 0, labels, column.ordered)
    values = column.values
    if values.dtype.kind == "b":
        return Coded(column.name, values.view(np.uint8), 0, [False, True], False)
    if coded := whole_numbers(column.name, values, column.value_labels):
        return coded
    ends = np.array([np.fmin.reduce(values), np.fmax.reduce(values)])
    if np.isnan(ends[0]):
        raise InputError(f"No row has a value for {column.name}.")
    check_range(column.name, ends)
    import pandas as pd

    _check_size(column.name, len(pd.unique(values[: 4 * MAX_CATEGORIES])) - 1)
    codes, distinct = pd.factorize(values)
    _check_size(column.name, len(distinct))
    return Coded(column.name, codes, 0, plain_numbers(distinct), False)


def whole_numbers(name: str, values: Array, value_labels: Mapping[Any, str]) -> Coded | None:
    """A column or table of whole numbers in a narrow range, which are their own codes."""
    low, high = float(np.fmin.reduce(values, None)), float(np.fmax.reduce(values, None))
    if not (high - low < MAX_CATEGORIES and abs(low) < 1e15):
        return None
    if values.dtype.kind == "f":
        filled = np.fmax(values, low - 1)  # which ignores NaN, so that one below the lowest stands for missing
        values = filled.astype(np.int16 if abs(low) < 30_000 else np.int64)
        if not (values == filled).all():
            return None
    return Coded(name, values, int(low), list(range(int(low), int(high) + 1)), False, value_labels)


def _check_size(name: str, size: int) -> None:
    if size > MAX_CATEGORIES:
        raise InputError(
            f"{name} has more than the limit of {MAX_CATEGORIES} categories, so it looks continuous. "
            "Cut it into classes first, or use icc."
        )


def own_scale(coded: Coded, used: Array) -> Scale:
    """One instrument's categories, given which of its labels occur."""
    if coded.declared:
        return Scale(coded.labels, True)
    labels = sorted((label for label, occurs in zip(coded.labels, used.tolist(), strict=True) if occurs), key=sort_key)
    return Scale(labels, all(isinstance(label, int | float) for label in labels), coded.value_labels)


def given_scale(levels: Any, name: str, used: Sequence[Any]) -> Scale:
    labels = [label.item() if isinstance(label, np.generic) else label for label in options.sequence("levels", levels)]
    _check_size("levels", len(labels))
    try:
        known = set(labels)
    except TypeError:
        raise InputError(f"levels must be a list of labels, not {levels!r}.") from None
    if len(known) < len(labels):
        raise InputError(f"levels repeats a label: {options.listing(labels)}.")
    if strangers := [label for label in used if label not in known]:
        raise InputError(f"{name} has {options.listing(strangers)}, which levels does not list.")
    return Scale(labels, True)


def shared_scale(names: Sequence[str], scales: Sequence[Scale]) -> Scale:
    """The categories of all the instruments together."""
    if all(scale == scales[0] for scale in scales[1:]):
        return scales[0]
    union = list(dict.fromkeys(level for scale in scales for level in scale.levels))
    _check_size(" and ".join(names), len(union))
    for name, scale in zip(names[1:], scales[1:], strict=True):
        first = scales[0].levels
        codes = {options.plain(label): code for code, label in scales[0].value_labels.items()}
        if any(codes.get(options.plain(label), code) != code for code, label in scale.value_labels.items()):
            raise InputError(f"{names[0]} and {name} have different codes for one label. Read both with text=.")
        texts = {isinstance(level, str) for level in (*first, *scale.levels)}
        if set(first).isdisjoint(scale.levels) and (min(len(first), len(scale.levels)) > 1 or len(texts) > 1):
            raise InputError(
                f"{names[0]} ({options.listing(first)}) and {name} ({options.listing(scale.levels)}) have no "
                "category in common. Give them the same labels, as numbers or as text, or, for mi_agreement, "
                "pass weights."
            )
    ordered = [scale.levels for scale in scales if scale.ordered]
    candidates = [levels for levels in ordered if len(levels) == len(union)]
    if all(isinstance(level, int | float) for level in union):
        candidates.append(sorted(union))
    for levels in candidates:
        if all(own == list(filter(set(own).__contains__, levels)) for own in ordered):
            return Scale(levels, True)
    return Scale(sorted(union, key=sort_key), False)
