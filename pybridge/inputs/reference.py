"""The reference standard: who is a case."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.columns import Array, Column
from pybridge.inputs.options import listing, plain


def case_indicator(column: Column, positive: Any = None) -> Array:
    """True for cases and False for controls, from a column without missing values."""
    values = column.values
    like_first = values == values[0]
    first, other = values[0], values[like_first.argmin()]
    if other != first and np.count_nonzero(like_first) + np.count_nonzero(values == other) < len(values):
        labels = [_label(column, value) for value in np.unique(values)]
        raise InputError(
            f"{column.name} must have two classes, but has {len(labels)}: {listing(labels)}. "
            "Merge them into diseased and not diseased, or mark the others as missing (--missing)."
        )
    if other == first:
        first_is_case = _lone_class_is_case(column, _label(column, first), positive)
    else:
        both = sorted((first, other))
        first_is_case = both[_case_position(column, [_label(column, value) for value in both], positive)] == first
    return like_first if first_is_case else ~like_first


def case_notes(column: Column, is_case: Array, positive: Any) -> tuple[str, ...]:
    """Say whom an order or a code made the cases: an alphabetical order can turn a whole analysis around."""
    if positive is not None or not is_case.any() or not (column.ordered or column.value_labels):
        return ()
    label = _label(column, column.values[is_case.argmax()])
    if column.value_labels:
        return (f"Cases are those with {_shown(column, [label])} in {column.name}.",)
    return () if label == 1 else (f"Cases are those with {label!r}, the higher category of {column.name}.",)


def check_two_classes(name: str, n_controls: int, n_cases: int) -> None:
    if not (n_controls and n_cases):
        raise InputError(
            f"{name} has only one class in the complete rows: everyone is a "
            f"{'case' if n_cases else 'control'}. Both cases and controls are needed."
        )


def _label(column: Column, value: Any) -> Any:
    if column.levels is not None:
        return column.levels[value]
    if column.values.dtype.kind == "b":
        return bool(value)
    return int(value) if float(value).is_integer() else float(value)


def _names(label: Any, positive: Any) -> bool:
    """Whether `positive` means this label. A command line can only give text, such as "1" or "true"."""
    return bool(label == positive) or plain(label) == plain(positive)


def code_and_label(column: Column, label: Any) -> tuple[Any, Any]:
    """Both names of a value that a file has labelled; of any other, its one name twice."""
    pairs = (pair for pair in column.value_labels.items() if _names(pair[column.levels is not None], label))
    code, name = next(pairs, (label, label))
    return int(code) if isinstance(code, float) and code.is_integer() else code, name


def _shown(column: Column, labels: list[Any]) -> str:
    pairs = [code_and_label(column, label) for label in labels]
    return ", ".join(f"{code!r} = {name!r}" for code, name in pairs) if column.value_labels else listing(labels)


def _case_position(column: Column, labels: list[Any], positive: Any) -> int:
    codes, names = zip(*(code_and_label(column, label) for label in labels), strict=True)
    if positive is None:
        if set(codes) == {0, 1}:
            return codes.index(1)
        if column.ordered and not column.value_labels:  # codes such as 1 = yes, 2 = no do not rise with disease
            return 1
        raise InputError(
            f"{column.name} has the labels {_shown(column, labels)}. "
            "Say which means diseased with positive (--positive)."
        )
    for same in (operator.eq, _names) if np.ndim(positive) == 0 else ():
        matches = [same(code, positive) or same(name, positive) for code, name in zip(codes, names, strict=True)]
        if sum(matches) == 1:
            return matches.index(True)
    raise InputError(
        f"positive={positive!r} is not one of the labels of {column.name}: {_shown(column, labels)}. "
        "Name one of them with positive (--positive)."
    )


def _lone_class_is_case(column: Column, label: Any, positive: Any) -> bool:
    both = list(column.value_labels if column.levels is None else column.levels)
    if len(both) == 2 and label in both:
        return both[_case_position(column, both, positive)] == label
    if positive is None and label in (0, 1):
        return bool(label)
    if positive is not None and np.ndim(positive) == 0 and (_names(label, positive) or label in (0, 1)):
        return _names(label, positive)
    raise InputError(f"{column.name} has only one class, {label!r}. Both cases and controls are needed.")
