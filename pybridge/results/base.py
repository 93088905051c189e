"""What every result can do."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

import numpy as np

from pybridge.results.table import Frame, Table
from pybridge.results.text import field_table, printable, table_html, table_text

if TYPE_CHECKING:
    from os import PathLike

    import pandas as pd
    from matplotlib.axes import Axes


@dataclass_transform(kw_only_default=True, frozen_default=True)
class _Record:
    """A frozen dataclass would do, but takes longer to build than the smallest statistics take to compute."""

    def __init__(self, **fields: Any) -> None:
        self.__dict__.update(fields)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("Results are immutable.")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("Results are immutable.")


class Result(_Record):
    """An immutable set of fields, declared by annotation. Those with a leading underscore are not shown."""

    title: ClassVar[str]
    main_table: ClassVar[str | None] = None  # what to_frame returns; otherwise one row of the plain fields
    unprinted: ClassVar[tuple[str, ...]] = ()  # tables that are for look-up, not for reading
    field_types: ClassVar[dict[str, str]] = {}

    engine: str = "native"
    n: int = 0
    n_dropped: int = 0
    notes: tuple[str, ...] = ()
    not_returned: tuple[str, ...] = ()  # fields that are NaN because R does not compute them
    _origin: tuple[str, dict[str, Any]] = ("", {})  # the function and its options

    def __init_subclass__(cls) -> None:
        own = inspect.get_annotations(cls)
        public = {name: kind for name, kind in own.items() if name[0] != "_" and "ClassVar" not in kind}
        inherited = [getattr(base, "field_types", {}) for base in cls.__bases__]
        cls.field_types = {name: kind for types in (*inherited, public) for name, kind in types.items()}

    def _replace(self, **fields: Any) -> Self:
        return type(self)(**{**self.__dict__, **fields})

    def _table(self, name: str) -> Table:
        return getattr(type(self), name).table(self)

    def _fields(self) -> Iterator[tuple[str, Any]]:
        """The declared fields, with a Table in place of each DataFrame."""
        for name in self.field_types:
            is_table = isinstance(getattr(type(self), name, None), Frame)
            yield name, self._table(name) if is_table else getattr(self, name)

    def _plain_fields(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in self._fields()
            if value is not None and not isinstance(value, Table | Result | dict)
        }

    @property
    def conclusion(self) -> str:
        """The finding in plain words."""
        raise NotImplementedError

    def _sections(self) -> Iterator[tuple[str, Table]]:
        """The tables to print, each with its heading."""
        fields = {name: value for name, value in self._plain_fields().items() if name not in self.not_returned}
        if fields:
            yield "", field_table(fields)
        for name, value in self._fields():
            if isinstance(value, Table) and len(value) and name not in self.unprinted + self.not_returned:
                yield name.replace("_", " ").capitalize(), value

    def _main(self) -> Table:
        if self.main_table:
            return self._table(self.main_table)
        fields = {**self._plain_fields(), "n": self.n, "n_dropped": self.n_dropped}
        return Table({name: [value] for name, value in fields.items()})

    def _footer(self) -> str:
        rows = f"{self.n:,} used, {self.n_dropped:,} dropped as incomplete. " if self.n else ""
        return f"{rows}Engine: {self.engine}."

    def to_dict(self) -> dict[str, Any]:
        """Every field as plain Python values. A table is a dict of columns."""
        common = {"engine": self.engine, "n": self.n, "n_dropped": self.n_dropped, "notes": list(self.notes)}
        return {"conclusion": self.conclusion, **_plain(dict(self._fields())), **common}

    def to_frame(self) -> pd.DataFrame:
        """The main table or, where there is none, one row with the plain fields."""
        return self._main().frame()

    def plot(self, ax: Axes | None = None, kind: str | None = None) -> Axes:
        """Draw the result's picture, on `ax` or on a new figure that pyplot does not know of."""
        from pybridge.plots import draw

        return draw(self, ax, kind)

    def report(self, path: str | PathLike[str], **options: Any) -> None:
        """Write one self-contained HTML page. `check=` adds a crosscheck, and `source=` a file's hash."""
        from pybridge.report import write_report

        write_report(self, path, **options)

    def __repr__(self) -> str:
        parts = [f"{self.title}\n{printable(self.conclusion)}"]
        parts += [f"{printable(heading)}\n{table_text(table)}".lstrip("\n") for heading, table in self._sections()]
        parts.append("\n".join([*(f"Note: {printable(note)}" for note in self.notes), self._footer()]))
        return "\n\n".join(parts)

    def _repr_html_(self) -> str:
        parts = [f"<p><strong>{escape(self.title)}.</strong> {escape(self.conclusion)}</p>"]
        parts += [f"<p>{escape(heading)}</p>{table_html(table)}" for heading, table in self._sections()]
        parts += [f"<p><small>{escape(line)}</small></p>" for line in (*self.notes, self._footer())]
        return f"<div>{''.join(parts)}</div>"


def _plain(value: Any) -> Any:
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, Table):
        columns = value.with_labels().items()
        return {
            _plain(name): _plain(tuple(cells)) if cells.dtype == object else cells.tolist() for name, cells in columns
        }
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    value = value.item() if isinstance(value, np.generic) else value
    return value if isinstance(value, str | int | float | None) else str(value)
