"""A workflow in R: its numbers are compared with ours, and make no result of their own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pybridge.core.job import Job
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case, as_values
from pybridge.parity.counterpart import Counterpart
from pybridge.r import session

type Values = dict[str, Array]


@dataclass(frozen=True, kw_only=True)
class Chain(Counterpart):
    """Its job's option `steps` holds the comparisons of the public functions that the workflow called."""

    printed: Callable[[Any], Values]  # our numbers, under the names that the program gives them
    aligned: Callable[[Values, Values], Values]  # R's, with their rows in our order
    revised: Callable[[Job[Any], Values, Values], Job[Any] | None] | None = None  # a second try, if a step needs one

    def case(self, job: Job[Any], native: Any) -> Case:
        ours = self.printed(native)
        r = self._values(job, ours)
        if self.revised and (again := self.revised(job, ours, r)):
            job, r = again, self._values(again, ours)
        return Case(job, ours, {name: cells for name, cells in r.items() if not name.endswith(".position")})

    def _values(self, job: Job[Any], ours: Values) -> Values:
        reply = session.call(self.program, self.arguments(job))
        return self.aligned(ours, {name: as_values(cells) for name, cells in reply.values.items()})
