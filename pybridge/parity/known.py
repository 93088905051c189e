"""What a known difference is."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pybridge.parity.case import Case


class KnownDifference(NamedTuple):
    """A fault of R. Where `applies` finds it in the data, `fields` must equal the oracle instead of R."""

    name: str
    in_r: str
    here: str
    fields: tuple[str, ...]
    applies: Callable[[Case], object]
    failure: str | None = None  # a pattern for R's error, if the fault can stop R; every field is then checked
