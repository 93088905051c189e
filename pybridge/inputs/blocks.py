"""Passes over long arrays in blocks, whose temporaries stay in the processor's cache and need no fresh memory."""

from __future__ import annotations

BLOCK = 1 << 15  # numbers


def blocks(length: int, width: int = 1, *, least: int = 1) -> list[slice]:
    """Slices that cover the rows, of which each has `width` numbers. All but the last hold `least` rows or more."""
    step = max(BLOCK // width, least)
    return [slice(start, min(start + step, length)) for start in range(0, length, step)]
