"""What an input, and so a result, is about; and how an input is drawn again."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from pybridge.inputs.columns import Array, Column
from pybridge.inputs.labels import plain_numbers
from pybridge.inputs.tally import ScoreCounts

_ROLES = {
    "by": "groups",
    "cluster": "clusters",
    "marker": "test",
    "old": "old risk",
    "new": "new risk",
    "risk": "predicted risk",
    "model": "predicted risk",
    "score": "ratings",
}
_COUNTABLE = ("test", "instrument", "rater", "predictor", "predicted risk")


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
    gaps: Mapping[str, int] = field(default_factory=dict)  # of those dropped, how many lack each column, by role
    reading: tuple[str, ...] = ()  # how the data were read and prepared, in sentences

    @property
    def level(self) -> str:
        """That of the intervals, such as "95%"."""
        return f"{100 * (1 - self.options.get('alpha', 0.05)):g}%"

    def named(self) -> dict[str, list[str]]:
        """The columns' names in quotes, by what they stand for. The reference standard is not among them."""
        names: dict[str, list[str]] = {}
        for role, name in self.columns.items():
            kind = role.partition(" ")[0]
            if kind in ("a", "b"):
                kind = "instrument" if self.n_cases is None else "test"
            names.setdefault(_ROLES.get(kind, kind), []).append(repr(name))
        names.pop("ref", None)
        return {role + "s" * (len(own) > 1 and role in _COUNTABLE): own for role, own in names.items()}

    def reference(self, verb: str = "means") -> str:
        """The reference standard, and its label for disease."""
        name = repr(self.columns["ref"]) if "ref" in self.columns else ""
        if self.positive is None:
            return name
        return f"{name or 'a diagnosis'}, in which {self.positive!r} {verb} diseased"

    def people(self) -> str:
        """Such as "200 people (68 cases and 132 controls)"."""
        repeated = self.options.get("clustered") or "cluster" in self.columns or self.columns.keys() >= {"a", "subject"}
        unit = "observation" if repeated else "subject" if self.n_cases is None else "person"
        if self.n_cases is None:
            return counted(self.n, unit)
        classes = f"{counted(self.n_cases, 'case')} and {counted(self.n - self.n_cases, 'control')}"
        return f"{counted(self.n, unit)} ({classes})"

    def why_left_out(self) -> str:
        gaps = {self.columns.get(role, role): n for role, n in self.gaps.items()}
        where = [f"{name!r}{f' ({n:,})' * (len(gaps) > 1)}" for name, n in gaps.items()]
        return f"for a missing value in {shortlist(where, last='or')}" if gaps else "for missing values"

    def facts(self, most: int = 12) -> dict[str, str]:
        """The columns and the people, each under its heading."""
        facts = {role.capitalize(): shortlist(names, most) for role, names in self.named().items()}
        facts["Reference standard"] = self.reference()
        facts["Sample"] = self.people() if self.n else ""
        if self.n_dropped:
            facts["Left out"] = f"{self.n_dropped:,} of {self.n + self.n_dropped:,}, {self.why_left_out()}"
        return {heading: unicodedata.normalize("NFC", text) for heading, text in facts.items() if text}

    def describe(self) -> str:
        """The data in words; empty if there were none."""
        return " ".join(f"{heading}: {text}." for heading, text in self.facts().items())


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun if n == 1 else 'people' if noun == 'person' else noun + 's'}"


def shortlist(names: Sequence[str], most: int = 12, last: str = "and") -> str:
    shown = [*names[: most - 1], f"{len(names) - most + 1:,} more"] if len(names) > most else names
    return f" {last} ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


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
