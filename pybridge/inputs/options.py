"""Checks of scalar options."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import pairwise
from numbers import Real
from typing import Any, TypeAliasType, get_args

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.forms import Direction
from pybridge.limits import MAX_MAGNITUDE


def number(name: str, value: Any, low: float = -MAX_MAGNITUDE, high: float = MAX_MAGNITUDE) -> float:
    """A finite number from `low` to `high`, both included."""
    if type(value) is not float:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise InputError(f"{name} must be a number, not {value!r}.")
        value = float(value) if abs(value) < 1e300 else math.inf  # type: ignore[operator]
    if not low <= value <= high:
        raise InputError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}.")
    return value


def optional_number(name: str, value: Any, *bounds: float) -> float | None:
    return None if value is None else number(name, value, *bounds)


def probability(name: str, value: Any, above: float = 0.0) -> float:
    """A number strictly between `above` and 1."""
    checked = number(name, value)
    if not max(above, 1 / MAX_MAGNITUDE) < checked < 1:
        raise InputError(f"{name} must be above {above:g} and below 1, not {value!r}.")
    return checked


def optional_probability(name: str, value: Any) -> float | None:
    return None if value is None else probability(name, value)


def positive_number(name: str, value: Any) -> float:
    return number(name, value, 1 / MAX_MAGNITUDE)


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    checked = number(name, value, low, high)
    if not checked.is_integer():
        raise InputError(f"{name} must be a whole number, not {value!r}.")
    return int(checked)


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise InputError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def sequence(name: str, value: Any, length: int | None = None) -> tuple[Any, ...]:
    """The items of a list-like option, whose order has a meaning."""
    try:
        items = None if isinstance(value, str | dict | set) else tuple(value)
    except TypeError:
        items = None
    if items is None or length not in (None, len(items)):
        raise InputError(f"{name} must be a list{f' of {length} values' if length else ''}, not {value!r}.")
    return items


def numbers(name: str, value: Any, length: int | None = None, *bounds: float) -> tuple[float, ...]:
    return tuple([number(name, item, *bounds) for item in sequence(name, value, length)])


def ascending(name: str, value: Any, length: int | None = None, *bounds: float) -> tuple[float, ...]:
    """One number or several, each larger than the last."""
    items = numbers(name, [value] if isinstance(value, Real) else value, length, *bounds)
    if not items or any(a >= b for a, b in pairwise(items)):
        raise InputError(f"{name} must be in ascending order without repeats, not {list(items)}.")
    return items


def words(alias: TypeAliasType) -> tuple[Any, ...]:
    """Those of a named Literal."""
    return get_args(alias.__value__)


def choice(name: str, value: Any, choices: TypeAliasType | Collection[str]) -> str:
    """One of a list's or a Literal's words. As in R, a unique prefix will do; case and "." or "_" do not matter."""
    if isinstance(choices, TypeAliasType):
        choices = words(choices)
    if isinstance(value, str):
        if value in choices:
            return value
        spellings = {_dotted(option): option for option in choices}
        matches = [option for dotted, option in spellings.items() if value and dotted.startswith(_dotted(value))]
        if _dotted(value) in spellings or len(matches) == 1:
            return spellings.get(_dotted(value)) or matches[0]
    raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def direction(value: Any) -> str:
    return choice("direction", value, Direction)


def _dotted(text: str) -> str:
    return text.lower().replace("_", ".")


def generator(rng: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(
            int(rng) if isinstance(rng, float) and rng.is_integer() else rng
        )  # R's 1 is a float
    except TypeError, ValueError:
        raise InputError(f"rng must be a whole number from 0 on, a NumPy Generator or None, not {rng!r}.") from None


def plain(name: object) -> str:
    """A name or label without what people vary by accident: case, spaces, and how accents are stored."""
    return " ".join(unicodedata.normalize("NFC", str(name)).replace("\ufeff", "").split()).casefold()


def listing(values: Iterable[object], most: int = 8) -> str:
    """A few values, for a message."""
    items = list(values)
    return ", ".join(map(repr, items[:most])) + (f" and {len(items) - most} more" if len(items) > most else "")


def unknown_name(kind: str, name: object, names: Iterable[object]) -> InputError:
    """The error for a misspelt column, sheet or the like, with the nearest name that exists."""
    known = {str(candidate).casefold(): candidate for candidate in names}
    nearest = get_close_matches(str(name).casefold(), known, n=1)
    hint = f"Did you mean {known[nearest[0]]!r}?" if nearest else f"There are: {listing(known.values(), 20)}."
    return InputError(f"There is no {kind} {name!r}. {hint}")
