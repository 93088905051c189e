"""What an input, and so a result, is about; and how an input is drawn again."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from pybridge.inputs import options
from pybridge.inputs.columns import Array, Column
from pybridge.inputs.labels import plain_numbers
from pybridge.inputs.tally import ScoreCounts


@dataclass(frozen=True)
class About:
    """The data and the call behind a result."""

    n: int = 0
    n_dropped: int = 0
    columns: Mapping[str, str] = field(default_factory=dict)  # the names that the user's columns have, by role
    positive: Any = None  # the label that meant diseased
    n_cases: int | None = None
    levels: tuple[str, ...] | None = None  # the ordered labels that the scores 1, 2, ... stand for
    counts: ScoreCounts | None = None  # the people per score, which is all that is kept of their rows
    function: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def level(self) -> str:
        """That of the intervals, such as "95%"."""
        return f"{100 * (1 - self.options.get('alpha', 0.05)):g}%"

    def describe(self) -> str:
        """The data in words; empty if there were none."""
        measured = options.listing(name for role, name in self.columns.items() if role != "ref")
        reference = repr(self.columns["ref"]) if "ref" in self.columns else ""
        named = " against ".join(filter(None, (measured, reference)))
        parts = [f"Data: {named}."] if named else []
        if self.n:
            parts.append(f"{self.n:,} used, {self.n_dropped:,} dropped as incomplete.")
        if self.n_cases is not None:
            labelled = "" if self.positive is None else f" (labelled {self.positive!r})"
            parts.append(f"Cases{labelled}: {self.n_cases:,}; controls: {self.n - self.n_cases:,}.")
        return unicodedata.normalize("NFC", " ".join(parts))


def names_of(wanted: Mapping[str, object]) -> dict[str, str]:
    """The name of each argument that is a column's name, or a Series that has one."""
    names = {role: x if isinstance(x, str | int) else getattr(x, "name", None) for role, x in wanted.items()}
    return {role: str(name) for role, name in names.items() if isinstance(name, str | int) and name != ""}


def case_label(ref: Column, is_case: Array) -> Any:
    if not is_case.any():
        return None
    value = ref.values[[is_case.argmax()]]
    return plain_numbers(value)[0] if ref.levels is None else ref.levels[value[0]]


class Members(NamedTuple):
    """The rows that were used, for drawing clusters of them."""

    kept: Array | None  # their positions in the input; None for all
    cell: Array
    people: Array | None = None
    is_case: Array | None = None


class Cells(NamedTuple):
    """An input as numbers of people who are alike, so that a resample is other numbers."""

    strata: Sequence[Array]  # the people per cell, in groups whose sizes a resample keeps
    rebuild: Callable[[Array], Any]  # the input with other numbers; None if it allows no estimate
    members: Callable[[], Members] | None = None  # None for a table of counts


class Input(Protocol):
    """Checked data."""

    @property
    def about(self) -> About: ...

    @property
    def notes(self) -> tuple[str, ...]: ...

    def cells(self) -> Cells: ...
