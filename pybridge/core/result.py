"""What every result can do, and what the rest of the package asks of one."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

import numpy as np

from pybridge.core import docs, style
from pybridge.core.for_r import r_values, rds_bytes
from pybridge.core.glossary import term
from pybridge.core.readable import readable
from pybridge.core.replicates import Refit, Replicates
from pybridge.core.style import Picture
from pybridge.core.table import Table
from pybridge.core.text import printable, table_html, table_text, text_html
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.about import About

if TYPE_CHECKING:
    from os import PathLike

    import pandas as pd
    from matplotlib.axes import Axes


def held(*, default: Any = dataclasses.MISSING) -> Any:
    """A field that is kept for rules and pictures, and is neither printed nor compared."""
    return dataclasses.field(default=default, metadata={"held": True})


@dataclass_transform(kw_only_default=True, frozen_default=True, eq_default=False, field_specifiers=(held,))
class _Frozen:
    """Makes each subclass a frozen dataclass, whose docstring explains its inherited fields too."""

    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def __init_subclass__(cls) -> None:
        inherited = {k: v for base in cls.__mro__[:0:-1] for k, v in docs.explained(base.__doc__, "Attributes").items()}
        doc = cls.__doc__
        dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)
        fields = sorted(dataclasses.fields(cls), key=lambda field: "held" in field.metadata)
        cls.__doc__ = docs.completed(doc, "Attributes", [field.name for field in fields], inherited)


class Result(_Frozen):
    """What a function returns: a frozen dataclass that prints, draws and reports itself.

    Attributes
    ----------
    engine
        "native" or "r".
    notes
        The reason for each NaN, and whatever else a reader should know.
    not_returned
        The fields that are NaN because R does not compute them.
    about
        The columns' names, the label that meant diseased, the numbers of people, and the function with its options.
    """

    title: ClassVar[str]
    main_table: ClassVar[str | None] = None  # what to_frame returns; otherwise one row of the plain fields
    unprinted: ClassVar[tuple[str, ...]] = ()  # fields that are for look-up, not for reading
    resampled: ClassVar[tuple[str, ...]] = ()  # what bootstrap gives intervals for; by default every decimal number
    n_headline: ClassVar[int] = 1  # how many of those are the finding itself

    engine: str = held(default="native")
    notes: tuple[str, ...] = held(default=())
    not_returned: tuple[str, ...] = held(default=())
    about: About = held(default=About())

    @property
    def n(self) -> int:
        """The people, or subjects, that the result rests on."""
        return self.about.n

    @property
    def n_dropped(self) -> int:
        """Those left out for a missing value."""
        return self.about.n_dropped

    @property
    def conclusion(self) -> str:
        """The finding in plain words."""
        raise NotImplementedError(f"{type(self).__name__} needs a conclusion.")

    @property
    def methods_text(self) -> str:
        """What was done, for the methods section of a paper."""
        raise NotImplementedError(f"{type(self).__name__} needs a methods_text.")

    @property
    def footer(self) -> str:
        """What computed the result, if that needs saying."""
        return "Computed by R." * (self.engine == "r")

    @property
    def _warnings(self) -> tuple[str, ...]:
        """The notes that are printed with the finding. Any others must be in `sections`."""
        return self.notes

    def pictures(self) -> dict[str, Picture]:
        """The pictures by kind, the default first."""
        return {}

    def estimates(self) -> dict[str, float]:
        """The numbers that bootstrap gives intervals for."""
        names = self.resampled or [name for name, value in self.plain_fields().items() if isinstance(value, float)]
        return {name: getattr(self, name) for name in names}

    def held_options(self) -> dict[str, Any]:
        """What a refit on other people takes over from this result, such as the direction."""
        return {}

    def replicates(self, refit: Refit) -> Replicates:
        """How resamples are computed."""
        return Replicates(self, refit)

    @classmethod
    def output_names(cls) -> list[str]:
        """The fields that are printed and compared."""
        return [
            field.name for field in dataclasses.fields(cls) if "held" not in field.metadata and field.name[0] != "_"
        ]

    def outputs(self) -> dict[str, Any]:
        """Those fields, with a Table in place of each DataFrame."""
        return {name: vars(self)[name] for name in self.output_names()}

    def stored(self, name: str) -> Table:
        """A DataFrame field as plain columns, which need no pandas."""
        return vars(self)[name]

    def plain_fields(self) -> dict[str, Any]:
        """The numbers and words among the outputs."""
        outputs = self.outputs().items()
        return {name: x for name, x in outputs if x is not None and not isinstance(x, Table | Result | dict)}

    def replace(self, **fields: Any) -> Self:
        """A copy with other values in these fields."""
        other = object.__new__(type(self))  # a result holds nothing but its fields
        vars(other).update(vars(self))
        for name, value in fields.items():
            if name not in vars(self):
                raise TypeError(f"{type(self).__name__} has no field {name!r}.")
            object.__setattr__(other, name, value)
        return other

    def sections(self) -> Iterator[tuple[str, Table]]:
        """The tables to print, each with its heading. The glossary words those that are not `paper.printed`."""
        hidden = self.unprinted + self.not_returned
        tables = {name: x for name, x in self.outputs().items() if isinstance(x, Table) and name not in hidden}
        estimates = {name: table for name, table in tables.items() if "estimate" in table.columns}
        hidden += tuple(label for table in estimates.values() if table.index for label in table[table.index])
        fields = {name: value for name, value in self.plain_fields().items() if name not in hidden}
        details = Table({"field": list(fields), "value": np.fromiter(fields.values(), object, len(fields))}, "field")
        for name, table in (estimates | {"details": details} | tables).items():
            if len(table):
                yield term(name).words, table

    def main(self) -> Table:
        """What `to_frame` holds."""
        if self.main_table:
            return self.stored(self.main_table)
        fields = {**self.plain_fields(), "n": self.n, "n_dropped": self.n_dropped}
        return Table({name: [value] for name, value in fields.items()})

    def for_csv(self) -> Table:
        """What a command writes as CSV."""
        return self.main()

    def to_dict(self) -> dict[str, Any]:
        """Every field as plain Python values. A table is a dict of columns."""
        return _plain(self._everything())

    def _everything(self) -> dict[str, Any]:
        about = {name: getattr(self.about, name) for name in ("function", "columns", "positive", "n_cases", "options")}
        common = {"engine": self.engine, "n": self.n, "n_dropped": self.n_dropped, "notes": self.notes, "about": about}
        outputs = {name: x._everything() if isinstance(x, Result) else x for name, x in self.outputs().items()}
        return {"conclusion": self.conclusion, **outputs, **common}

    def to_r(self) -> Any:
        """Every field in an rpy2 list. A table is a data frame, whose first column holds its row labels."""
        from pybridge.r import session

        return session.r_list(r_values(self._everything()))

    def to_rds(self) -> bytes:
        """That list as the content of a file for `readRDS`, made without R."""
        return rds_bytes(r_values(self._everything()))

    def to_frame(self) -> pd.DataFrame:
        """The main table or, where there is none, one row with the plain fields."""
        return self.main().frame()

    def plot(self, ax: Axes | None = None, kind: str | None = None, *, label: str | None = None) -> Axes:
        """Draw the result's picture, or another `kind`, on `ax` or on a new figure. `label` names it in the legend."""
        available = self.pictures()
        if not available:
            raise InputError(f"This result ({self.title}) has no picture.")
        picture = available[next(iter(available)) if kind is None else options.choice("kind", kind, available)]
        columns = self.about.columns
        name = columns.get("test") or ", ".join(name for role, name in columns.items() if role != "ref")
        return style.draw(picture, ax, label, name, shown=True)

    def report(
        self,
        path: str | PathLike[str],
        *,
        check: Result | None = None,
        source: str | PathLike[str] | None = None,
        title: str | None = None,
    ) -> None:
        """Write one self-contained HTML page. `check` adds a crosscheck, and `source` a file's name and hash."""
        from pybridge.core.report import write_report

        write_report(self, Path(path), check, None if source is None else Path(source), title)

    def __repr__(self) -> str:
        def lines(*texts: str) -> str:
            return "\n".join(map(printable, filter(None, texts)))

        parts = [
            lines(self.title, self.about.describe()),
            lines(self.conclusion, *(f"Note: {x}" for x in self._warnings)),
        ]
        parts += [f"{printable(heading)}\n{table_text(table)}".lstrip("\n") for heading, table in readable(self)]
        return "\n\n".join(filter(None, [*parts, lines(self.footer)]))

    def _repr_html_(self) -> str:
        def aside(*texts: str) -> str:
            return "".join(f"<p><small>{text_html(text)}</small></p>" for text in texts if text)

        parts = [f"<p><strong>{escape(self.title)}</strong></p>", aside(self.about.describe())]
        parts += [f"<p>{text_html(self.conclusion)}</p>", aside(*self._warnings)]
        parts += [f"<p><em>{escape(heading)}</em></p>{table_html(table)}" for heading, table in readable(self)]
        return f"<div>{''.join(parts)}{aside(self.footer)}</div>"


def _plain(value: Any) -> Any:
    if isinstance(value, Table):
        columns = value.with_labels().items()
        return {
            _plain(name): _plain(tuple(cells)) if cells.dtype == object else cells.tolist() for name, cells in columns
        }
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if type(value) in (tuple, list):
        return [_plain(item) for item in value]
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return value if isinstance(value, str | int | float | None) else str(value)
