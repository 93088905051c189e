"""A rule as one expression in R, SQL or Excel. A column's name or a label is only ever text in it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from pybridge.cutpoints.zones import DECISIONS, Zones
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.r.literals import r_literal

type Language = Literal["r", "sql", "excel"]

_R_WORDS = {
    "if",
    "else",
    "repeat",
    "while",
    "function",
    "for",
    "next",
    "break",
    "in",
    "TRUE",
    "FALSE",
    "NULL",
    "Inf",
    "NaN",
    "NA",
    "NA_integer_",
    "NA_real_",
    "NA_character_",
    "NA_complex_",
}
_MOST_EXCEL_CHOICES, _LONGEST_FORMULA = 253, 8192


class _Step(NamedTuple):
    """From a bound on, the decision is another."""

    comparison: str
    bound: str


def expression(zones: Zones, levels: Sequence[str] | None, language: Language, column: str) -> str:
    if not isinstance(column, str) or not column or "\0" in column:
        raise InputError(f"column must be a column's name, not {column!r}.")
    write = {"r": _in_r, "sql": _in_sql, "excel": _in_excel}[options.choice("language", language, Language)]
    if levels:
        codes = zones.classify(np.arange(1.0, len(levels) + 1)).tolist()
        return write(column, [DECISIONS[code] for code in codes], [], levels)
    segments = list(zones.segments())
    steps = [_Step(">=" if zone.includes_start else ">", r_literal(zone.start)) for zone in segments[1:]]
    return write(column, [DECISIONS[zone.decision] for zone in segments], steps, ())


def _in_r(column: str, decisions: list[str], steps: list[_Step], levels: Sequence[str]) -> str:
    plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9._]*", column) and column not in _R_WORDS
    name = (
        column if plain else "`" + re.sub(r"[`\\]", r"\\\g<0>", column).replace("\n", r"\n").replace("\r", r"\r") + "`"
    )
    if levels:
        return f"{r_literal(decisions)}[match({name}, {r_literal(levels)})]"
    # A sum instead of nested ifelse, which R stops reading at 50 zones. NA stays NA in it.
    passed = [f"({name} {comparison} {bound})" for comparison, bound in steps] or [f"({name} > Inf)"]
    return f"{r_literal(decisions)}[1 + {' + '.join(passed)}]"


def _in_sql(column: str, decisions: list[str], steps: list[_Step], levels: Sequence[str]) -> str:
    name = _quoted(column, '"')
    if levels:
        tests = [f"{name} = {_quoted(level, chr(39))}" for level in levels]
    else:
        # With an exponent, a long number is a double and not a decimal, whose conversion may lose its last digit.
        tests = [f"{name} IS NOT NULL", *(f"{name} {c} {b}{'e0' * (len(b) > 15 and 'e' not in b)}" for c, b in steps)][
            ::-1
        ]
        decisions = decisions[::-1]
    cases = (f"WHEN {test} THEN '{decision}'" for test, decision in zip(tests, decisions, strict=True))
    return f"CASE {' '.join(cases)} END"


def _in_excel(column: str, decisions: list[str], steps: list[_Step], levels: Sequence[str]) -> str:
    is_cell = re.fullmatch(r"\$?[A-Z]{1,3}\$?[1-9]\d{0,6}", column)
    name = column if is_cell else "[@[" + re.sub(r"[][#'@]", r"'\g<0>", column) + "]]"
    choices = ",".join(f'"{decision}"' for decision in decisions)
    if levels:
        position = "+".join(f"{number}*({name}={_quoted(level, chr(34))})" for number, level in enumerate(levels, 1))
        decided = f"CHOOSE(1+{position},NA(),{choices})"
    else:
        position = "".join(f"+({name}{comparison}{bound.upper()})" for comparison, bound in steps)
        decided = f"IF(ISNUMBER({name}),CHOOSE(1{position},{choices}),NA())"
    formula = f'=IF({name}="","",{decided})'
    if len(decisions) > _MOST_EXCEL_CHOICES or len(formula) > _LONGEST_FORMULA:
        raise InputError(f"A rule of {len(decisions)} zones makes a longer formula than Excel takes.")
    return formula


def _quoted(text: str, mark: str) -> str:
    return mark + text.replace(mark, 2 * mark) + mark
