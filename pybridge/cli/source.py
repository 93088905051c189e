"""The file that a command reads, and the options for reading it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

if TYPE_CHECKING:
    from pybridge.files.cells import Role
    from pybridge.files.reading import Reader

Names = Sequence[str | None]


Sheet = Annotated[str | None, Option(help="The worksheet, or the data frame of an .rda file.")]
Encoding = Annotated[str | None, Option(help="Of a text file, if not Unicode or Windows-1252.")]
Decimal = Annotated[Literal[".", ","] | None, Option(help="The decimal mark, if the numbers are ambiguous.")]
Spellings = Annotated[Literal["auto", "merge", "keep"], Option(help="Of labels that differ in case or spaces.")]
Missing = Annotated[list[str] | None, Option(metavar="[COL=]CODE", help="A value that means missing; repeatable.")]
Real = Annotated[list[str] | None, Option(metavar="[COL=]CODE", help="One that only looks so; repeatable.")]


@dataclass
class Source:
    """A data file, and how to read it."""

    file: Annotated[Path, Argument(help="CSV, TSV, Excel, Parquet, .rds, .rda, SPSS, Stata or SAS.", metavar="FILE")]
    sheet: Sheet = None
    encoding: Encoding = None
    decimal: Decimal = None
    missing: Missing = None
    real: Real = None
    spellings: Spellings = "auto"
    notes: list[str] = field(default_factory=list, init=False)  # the repairs that reading made

    def sentences(self, freq: str | None) -> tuple[str, ...]:
        """What the user said of the file, for a methods paragraph."""

        def codes(given: Sequence[str] | None) -> str:
            return ", ".join(f"{code} in {name!r}" if name else code for name, code in _pairs(given))

        spelt = {"merge": "merged", "keep": "kept apart"}.get(self.spellings)
        templates = {
            "The data were taken from {!r} in the file.": self.sheet,
            "The file's text was read as {}.": self.encoding,
            "The decimal mark was {!r}.": self.decimal,
            "Values of {} were taken as missing.": codes(self.missing),
            "Values of {} were taken as real, and not as codes for missing.": codes(self.real),
            "Labels that differ only in case or spaces were {}.": spelt,
            "Each row stood for the number of people in {!r}.": freq,
        }
        return tuple(template.format(value) for template, value in templates.items() if value)

    def reader(self, real: Sequence[str] = ()) -> Reader:
        from pybridge.files.reading import Reader

        known = [*_pairs(self.real), *((None, text) for text in real)]
        return Reader(self.file, self.sheet, self.encoding, self.decimal, _pairs(self.missing), known, self.spellings)

    def read(
        self,
        *,
        scores: Names | None = (),
        categories: Names = (),
        groups: Names = (),
        counts: Names = (),
        predictors: Names = (),
        levels: Sequence[str] = (),
    ) -> dict[str, Any]:
        """Columns by their roles, as a mapping that serves as `data=`. A name of None is passed over.

        `scores` are numbers; None stands for every column. `categories` are a diagnosis or ratings, whose `levels`
        the user may have named. `groups` are sites, subjects or raters. `predictors` are scores or categories.
        """
        from pybridge.inputs.columns import as_column
        from pybridge.inputs.design import has_stray_text

        named: dict[Role, Names] = {"any": predictors, "group": groups, "category": categories, "count": counts}
        named["score"] = scores or ()
        roles = {name: role for role, names in named.items() for name in names if name}
        reader = self.reader(levels)
        with reader.opened(list(roles), whole=scores is None) as table:
            data, self.notes = reader.columns(table, roles, "score" if scores is None else None)
            # A measurement with a bad cell is no set of categories. Read as a score, it names the row.
            if strays := [
                name for name in roles if roles[name] == "any" and has_stray_text(as_column(data[name], name))
            ]:
                data, self.notes = reader.columns(table, {**roles, **dict.fromkeys(strays, "score")})
        return data


def _pairs(codes: Sequence[str] | None) -> list[tuple[str | None, str]]:
    return [(name or None, code) for name, _, code in (text.rpartition("=") for text in codes or ())]


def as_in_file(levels: Sequence[str], columns: Sequence[Any]) -> list[Any]:
    """Typed levels as the numbers, spellings or value labels that the columns have."""
    from pybridge.inputs.categories import encode
    from pybridge.inputs.columns import reads_as_number
    from pybridge.inputs.options import plain

    own = [label for column in columns for label in encode(column).labels]
    known: dict[Any, Any] = {float(label): label for label in own if reads_as_number(label)}
    known |= {plain(label): label for label in own} | {label: label for label in own}
    for column in columns:
        known = {code: known[plain(name)] for code, name in column.value_labels.items() if plain(name) in known} | known

    def find(text: str) -> Any:
        keys = (text, plain(text), float(text) if reads_as_number(text) else text)
        return next((known[key] for key in keys if key in known), text)

    return list(map(find, levels))


def in_code_order(data: dict[str, Any]) -> dict[str, Any]:
    """For a user who says that the categories are ordered: labelled codes are in the order of the codes."""
    return {name: replace(c, ordered=True) if c.value_labels and c.levels else c for name, c in data.items()}
