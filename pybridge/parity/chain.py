"""A workflow in R: its numbers are compared with ours, and make no result of their own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from pybridge.core.job import Job
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case, as_values
from pybridge.parity.counterpart import Counterpart
from pybridge.r import session

Values: TypeAlias = dict[str, Array]


@dataclass(frozen=True, kw_only=True)
class Chain(Counterpart):
    """Its job's option `steps` holds the comparisons of the public functions that the workflow called."""

    printed: Callable[[Any], Values]  # our numbers, under the names that the program gives them
    aligned: Callable[[Values, Values], Values]  # R's, with their rows in our order

    def case(self, job: Job[Any], native: Any) -> Case:
        ours, reply = self.printed(native), session.call(self.program, self.arguments(job))
        return Case(job, ours, self.aligned(ours, {name: as_values(x) for name, x in reply.values.items()}))
