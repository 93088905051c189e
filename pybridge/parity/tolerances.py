"""How close the engines must be. A method whose R function is less exact than a closed form has its own rule."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from pybridge.inputs.columns import Array
from pybridge.parity.case import Case

CLOSED_FORM = 1e-12

_COUNTS = ("counts.*", "n", "n_*", "*.n", "*_n", "*.controls", "*.cases", "*.df*", "df", "*.tp", "*.fp", "*.tn", "*.fn")

# From a case, a field's name and the size of each reference value to the largest difference that counts as equal.
type Tolerance = Callable[[Case, str, Array], Any]


def matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def first_match(name: str, texts: Mapping[str, str]) -> str:
    return next((text for pattern, text in texts.items() if fnmatchcase(name, pattern)), "")


def is_count(name: str) -> bool:
    return matches(name, _COUNTS)


def closed_form(case: Case, name: str, size: Array) -> Any:
    return CLOSED_FORM * np.maximum(size, 1)
