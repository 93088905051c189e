"""A column's cells as numbers or as labels, by the part that it plays."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pybridge.errors import InputError
from pybridge.files.table import SPACES, Table, as_numpy, take
from pybridge.inputs.columns import Array, Column, narrowed
from pybridge.inputs.labels import labelled
from pybridge.inputs.missing_codes import stray_code
from pybridge.inputs.options import listing, plain
from pybridge.limits import MAX_CATEGORIES

# A group is a site, a subject or a rater. "any" is numbers if all its cells are.
type Role = Literal["score", "count", "category", "group", "text", "any"]

_MISSING = ("NA", "N/A", "NaN", "#N/A", "NULL", "<NA>", ".")
_NOTATION = r"^[-+\x{2212}]?((\d+|[1-9]\d{0,2}([G \x{a0}\x{202f}']\d{3})+)([M]\d*)?|[M]\d+)([eE][-+]?\d+)?$"


@dataclass
class Typist:
    """One column on its way from cells to values, with what the user says of it."""

    table: Table
    name: str
    role: Role
    asked: bool  # a column that was not asked for cannot make the file unreadable
    decimal: str | None
    missing: Sequence[str]
    real: Sequence[str]
    scale: Sequence[float]  # scores that are known to be real
    notes: list[str]

    def column(self, position: int) -> Any:
        values, self.labels, ordered, _ = self.table.cells(position)
        kind, is_free = str(values.type), self.role == "any"
        is_factor, is_number = kind.startswith("dictionary"), bool(re.match("u?int|halffloat|double|decimal", kind))
        is_text = bool(re.match(r"\w*string", kind))
        if is_free and not (is_factor or is_number or is_text or kind == "bool"):
            return values.to_pandas()
        self.stays_text = self.role == "text" or (is_free and is_text and self.table.has_types)
        self.decimal = "." if is_number else self.decimal
        measured = self.role in ("score", "count") or (is_free and (is_number or not self.table.has_types))
        if measured and (self.decimal or self.table.decimal) == "." and not self.missing:
            numbers = _plain_numbers(values)  # the usual case, several times faster
            if numbers is not None and not self._are_codes(values, numbers):
                return self._checked(numbers)
        with suppress(pa.ArrowInvalid):
            values = values.cast(pa.int64()) if is_number else values  # so that 1e10 is written out
        self._encode(values if is_factor else values.cast(pa.string()).dictionary_encode(), measured or is_number)
        if (errors := self._matches(r"^#[A-Z/0]+[!?]$")).any():
            self._doubt(f"{self._place(errors)}, a formula without a value. Correct or calculate it, and save.")
        is_score = self.role in ("score", "count") and not (is_factor and ordered)
        if measured or self.role == "category":
            distinct = self._numbers(required=is_score and not self._matches("^(true|false)$").all())
            if distinct is not None and self._are_codes(self.texts, distinct):
                self.notes.append(f"Column {self.name!r} was kept as text: as numbers, 007 or 1.10 would lose digits.")
            elif distinct is not None:
                column = self._checked(np.append(distinct, np.nan).take(self.codes))
                if measured:
                    return column
        if not (self.asked or is_factor or self.labels) and len(self.texts) == len(self.codes) > MAX_CATEGORIES:
            return self.texts.to_pandas()  # identifiers, with no spellings to merge
        column = Column(self.name, self.codes, self.texts.to_pylist(), is_factor and ordered, categorical=is_factor)
        return labelled(column, self.labels, ordered)

    def _encode(self, encoded: Any, numeric: bool) -> None:
        """The distinct `texts`, and for each row a code into them, or -1 where it is missing."""
        encoded = encoded.combine_chunks() if isinstance(encoded, pa.ChunkedArray) else encoded
        self.texts = pc.utf8_trim(encoded.dictionary.cast(pa.string()), SPACES)
        usual = _MISSING if numeric or not self.table.has_types else ()
        gone = [*self.missing, *(text for text in usual if plain(text) not in map(plain, self.real))]
        gone += [str(code) for code, label in self.labels.items() if plain(label) in map(plain, self.missing)]
        patterns = (re.escape(text.removesuffix(".0")).replace(r"\.", "[.,]") + "([.,]0+)?" for text in gone)
        absent = self._matches(f"^(|{'|'.join(patterns)})$")
        if dropped := set(take(self.texts, np.flatnonzero(absent)).to_pylist()) - {"", "NA"}:
            self.notes.append(f"In column {self.name!r}, {listing(sorted(dropped))} counted as missing.")
        self.codes = np.append(np.where(absent, -1, (~absent).cumsum() - 1), -1).take(as_numpy(encoded.indices, -1))
        self.texts = take(self.texts, np.flatnonzero(~absent))

    def _doubt(self, message: str) -> None:
        if self.asked:
            raise InputError(message)
        self.notes.append(message)

    def _matches(self, pattern: str) -> Array:
        return as_numpy(pc.match_substring_regex(self.texts, pattern, ignore_case=True), True)

    def _place(self, wrong: Array) -> str:
        row = self.table.rows[int(np.argmax(self.codes == wrong.argmax()))]
        return f"Row {row} of column {self.name!r} has {self.texts[int(wrong.argmax())].as_py()!r}"

    def _numbers(self, required: bool) -> Array | None:
        usual = self.decimal or self.table.decimal
        if usual == "." and (numbers := _plain_numbers(self.texts)) is not None:
            return numbers
        if not required and any(text[0].isalpha() for text in self.texts[:100].to_pylist()):
            return None
        notations = {m: _NOTATION.replace("M", m).replace("G", ".,".replace(m, "")) for m in self.decimal or ".,"}
        fits = {mark: self._matches(notation) for mark, notation in notations.items()}
        readings = {mark: _parse(self.texts, mark) for mark, fit in fits.items() if fit.all()}
        if len(readings) == 2 and self.role != "category":
            unclear = (readings["."] != readings[","]) & ~self._matches(f"[{usual}]")
            if unclear.any():
                advice = "which could have decimals or thousands. Say which with decimal (--decimal)"
                self._doubt(f"{self._place(unclear)}, {advice}.")
                return None
        if readings or not required:
            return readings.get(usual, next(iter(readings.values()), None))
        wrong = ~max(fits.values(), key=np.sum)
        if wrong.all():
            raise InputError(
                f"{self._place(wrong)}. Scores are numbers without a unit, or labels with a declared order."
            )
        advice = "Correct it or, if it means missing, say so with missing (--missing)"
        raise InputError(f"{self._place(wrong)}, which is not a number like the others. {advice}.")

    def _are_codes(self, texts: Any, numbers: Array) -> bool:
        """Whether, as numbers, a column without a role would lose something: 007, or 1.10 beside 1.1."""
        if self.role != "any" or texts.type != pa.string():
            return False
        texts = texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts
        # Each text's first and last byte, at a third of the cost of Arrow's starts_with and ends_with.
        offsets = np.frombuffer(texts.buffers()[1], np.int32, len(texts) + 1, 4 * texts.offset)
        is_zero = np.append(np.frombuffer(texts.buffers()[2] or b"", np.uint8) == ord("0"), False)
        if (is_zero.take(offsets[:-1]) & (numbers >= 1)).any() or 2**53 <= np.fmax.reduce(numbers, initial=0) < np.inf:
            return True
        padded = is_zero.take(offsets[1:] - 1) & (numbers > np.floor(numbers))
        return bool(padded.any() and np.isin(numbers[~padded], numbers[padded]).any())

    def _checked(self, numbers: Array) -> Column:
        column = Column(self.name, narrowed(numbers), value_labels=self.labels)
        if self.role != "count" and (code := stray_code(numbers, self.labels, self.real, self.scale)) is not None:
            label = f", labelled {self.labels[code]!r}" if code in self.labels else ""
            column.suspect = code, (
                f"Row {self.table.rows[int(np.argmax(numbers == code))]} of column {self.name!r} has the code "
                f"{code:.15g}{label}, far from all other values. If it means missing, say so with missing (--missing "
                f"{code:.15g}). If it is a real value, say so with real (--real {code:.15g})."
            )  # fmt: skip
            self._doubt(column.suspect[1])
        return column


def _plain_numbers(values: Any) -> Array | None:
    with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
        values[:100].cast(pa.float64())  # fails early for labels
        return as_numpy(values.cast(pa.float64()), np.nan)
    return None


def _parse(texts: Any, mark: str) -> Array:
    digits = pc.replace_substring_regex(pc.replace_substring(texts, "\u2212", "-"), rf"[^-\deE{mark}]", "")
    return as_numpy(pc.replace_substring(digits, mark, ".").cast(pa.float64()))
