"""What a known difference is."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pybridge.parity.case import Case


class KnownDifference(NamedTuple):
    """A fault of R, or a convention of R that gives a wrong answer.

    Where `applies` finds it in the data, our `fields` must equal the oracle's, and R's must be what is predicted:
    the oracle's answer under the options that `assumes` gives, with the values of `predicts` laid over it.
    """

    name: str
    in_r: str
    here: str
    fields: tuple[str, ...]
    applies: Callable[[Case], object]
    failure: str | None = None  # a pattern for R's very error, if the fault can stop R; every field is then checked
    assumes: Callable[[Case], Mapping[str, Any]] | None = None
    predicts: Callable[[Case], Mapping[str, Any]] | None = None  # it is given the case with all assumptions made
    deliberate: bool = False  # R does what it means to do, and pybridge departs from it
