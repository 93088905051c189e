"""Passes over long arrays in blocks, whose temporaries stay in the processor's cache and need no fresh memory."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from pybridge.inputs.columns import Array

BLOCK = 1 << 15  # numbers


def blocks(length: int, width: int = 1) -> list[slice]:
    """Slices that cover the rows, of which each has `width` numbers."""
    step = max(BLOCK // width, 1)
    return [slice(start, min(start + step, length)) for start in range(0, length, step)]


def running(people: Array) -> Iterator[tuple[slice, Array]]:
    """`people.cumsum()` in blocks, each with its place. The caller may overwrite them."""
    before = 0
    for rows in blocks(len(people)):
        upto = people[rows].cumsum()
        if before:
            upto += before
        before = upto[-1]
        yield rows, upto


def place_of(people: Array, totals: Any, side: Literal["left", "right"] = "left") -> Any:
    """`people.cumsum().searchsorted(totals, side)`."""
    return sum(upto.searchsorted(totals, side) for _, upto in running(people))


def totals_before(people: Array) -> Array:
    """The people before each score, and last all of them, along the last axis."""
    totals = np.empty((*people.shape[:-1], people.shape[-1] + 1), np.int64)
    totals[..., 0] = 0
    people.cumsum(axis=-1, out=totals[..., 1:])
    return totals


def people_before(people: Array, places: Array) -> Any:
    """`people[:place].sum()` for each place."""
    return sum(totals_before(people[own]).take(places - own.start, mode="clip") for own in blocks(len(people)))
