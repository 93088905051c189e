"""The distinct rows of a table of ratings, with their counts."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from pybridge.inputs.categories import Coded
from pybridge.inputs.columns import Array

_FEW_PATTERNS = 1 << 16


def distinct_rows(coded: list[Coded], people: Array | None) -> tuple[Array, Array, Callable[[], Array]]:
    """Each kind of row once, as a column of codes from zero; their counts; and a way to the kind of each row."""
    sizes, length = [len(one.labels) + 1 for one in coded], len(coded[0].values)
    if math.prod(sizes) > max(length, _FEW_PATTERNS):
        codes = np.empty((len(coded), length), np.int16)
        for own, one in zip(codes, coded, strict=True):
            np.subtract(one.values, one.offset - 1, out=own, dtype=np.intp, casting="unsafe")
        return codes, np.ones(length, np.int64) if people is None else people, lambda: np.arange(length)
    keys = _keys(coded, sizes)
    counts = np.bincount(keys, people).astype(np.int64, copy=False)
    kinds = ((counts if people is None else np.bincount(keys)) > 0).nonzero()[0]
    return _digits(kinds.astype(keys.dtype), sizes), counts[kinds], lambda: kinds.searchsorted(keys)


def by_rater_and_code(codes: Array, people: Array, size: int) -> Array:
    """How often each rater gave each code. Missing ratings, in the first place, count as none."""
    counts = np.zeros((len(codes), size), people.dtype)
    for rater in range(len(codes)):
        np.add.at(counts[rater], codes[rater], people)
    counts[:, 0] = 0
    return counts


def _keys(coded: list[Coded], sizes: list[int]) -> Array:
    """Each row as one number, whose digits are its codes."""
    # Narrow integers are the fastest. They may wrap around on the way, which the shift undoes.
    narrow = np.min_scalar_type(math.prod(sizes))
    keys, shift = coded[0].values.astype(narrow), coded[0].offset - 1
    for one, size in zip(coded[1:], sizes[1:], strict=True):
        keys *= size
        keys += one.values.astype(narrow)
        shift = shift * size + one.offset - 1
    keys -= shift % 256**narrow.itemsize
    return keys


def _digits(keys: Array, sizes: list[int]) -> Array:
    """`np.unravel_index`, which takes several times as long."""
    digits = []
    for size in sizes[:0:-1]:
        before = keys // size
        digits.append(keys - before * size)
        keys = before
    return np.array([keys, *reversed(digits)], np.intp)
