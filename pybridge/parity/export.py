"""A comparison as files that someone with only R can run, and carry on from."""

from __future__ import annotations

import csv
import io
import re
from pathlib import Path
from typing import Any

import numpy as np

from pybridge.core.output import write_atomically
from pybridge.errors import InputError
from pybridge.parity.case import Case, as_values
from pybridge.parity.chain import Chain
from pybridge.parity.compare import NOT_COMPARED, Row, allowance, gaps
from pybridge.parity.counterpart import counterpart_of
from pybridge.r import session
from pybridge.r.columns import RColumn, RFrame
from pybridge.r.literals import r_literal
from pybridge.r.programs import Program, beside

_SCRIPT = "check.R"
_FIRST_LINE = "# Repeats an analysis in R, and compares each value with pybridge's. Run: Rscript check.R"
_COMPARE = beside(__file__, "compare_with_pybridge.R")
_FOLDER = """script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folder <- if (length(script)) dirname(gsub("~+~", " ", script, fixed = TRUE)) else "."
source(file.path(folder, "helpers.R"), encoding = "UTF-8")"""


def export(cases: dict[str, tuple[Case, list[Row]]], versions: dict[str, str], folder: Path) -> Path:
    columns: dict[str, RColumn] = {}
    programs: dict[Program, None] = {}
    helpers: dict[Program, None] = {}
    calls, values = [], []
    for step, (case, rows) in cases.items():
        step, in_r = re.sub(r"\W", "_", step or case.job.name), counterpart_of(case.job)
        if case.error:
            calls.append(f"# {step}: left out, because R fails on these data.")
            continue
        arguments = in_r.arguments(case.job)
        programs[in_r.program] = None
        helpers |= dict.fromkeys(in_r.program.parts())
        written = ",\n".join(f"  {name} = {_argument(value, columns)}" for name, value in arguments.items())
        if isinstance(in_r, Chain):
            calls.append("# The whole analysis. Its `decide` is the rule: 1 negative, 2 uncertain, 3 positive.")
        calls += [f"results${step} <- {in_r.program.name}(\n{written}\n)"]
        calls += [f"results${step}$original"] * ("original" in in_r.program.definition())
        values += _expected(step, case, rows, session.call(in_r.program, arguments).values)
    made_with = ", ".join(f"{name} {version}" for name, version in versions.items())
    files, reading = _data_files(columns)
    files["pybridge_values.csv"] = _csv(["step", "field", "position", "value", "tolerance", "known_difference"], values)
    files["helpers.R"] = "\n".join(part.definition() for part in (*helpers, _COMPARE) if part not in programs)
    parts = [f"{_FIRST_LINE}\n# Made with {made_with}.\n{_FOLDER}"]
    parts += [f"# The columns as they were given, with their labels and missing values.\n{reading}"] * bool(columns)
    parts += ["# The analysis. In its result, `original` is what the R package itself returned."]
    parts += [*(program.definition().rstrip() for program in programs), "\n".join(["results <- list()", *calls])]
    files[_SCRIPT] = "\n\n".join([*parts, 'compare_with_pybridge(results, file.path(folder, "pybridge_values.csv"))\n'])
    _check_folder(folder, files)
    for name, text in files.items():
        write_atomically(folder / name, text)
    return folder / _SCRIPT


def _check_folder(folder: Path, files: dict[str, str]) -> None:
    """An earlier export may be replaced, and nothing else."""
    script = folder / _SCRIPT
    try:
        folder.mkdir(parents=True, exist_ok=True)
        earlier = script.read_text(encoding="utf-8", errors="replace") if script.exists() else ""
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None
    for name in files:
        if (folder / name).exists() and not (earlier.startswith(_FIRST_LINE) and name in earlier):
            raise InputError(f"{folder / name} exists, and is not from an earlier export. Choose another folder.")


def _argument(value: Any, columns: dict[str, RColumn]) -> str:
    """An argument as R code. A column joins those that are written to the data file."""
    if isinstance(value, RColumn):
        name = value.name
        while name in columns and _cells(columns[name]) != _cells(value):
            name += "_"
        columns[name] = value
        return f"d[[{r_literal(name)}]]"
    if isinstance(value, RFrame):
        listed = ", ".join(_argument(column, columns) for column in value.columns)
        return f"setNames(list2DF(list({listed})), {r_literal([column.name for column in value.columns])})"
    return r_literal(value)


def _cells(column: RColumn) -> list[str]:
    """Text that a spreadsheet would run, or that would pass for missing, gets a leading apostrophe."""
    if column.levels:
        quoted = [
            f"'{level}" if level.startswith(("=", "+", "-", "@", "'", "\t", "\r")) or not level else level
            for level in column.levels
        ]
        return ["" if position != position else quoted[int(position) - 1] for position in column.values.tolist()]
    return ["" if x != x else r_literal(bool(x) if column.kind == "logical" else x) for x in column.values.tolist()]


def _data_files(columns: dict[str, RColumn]) -> tuple[dict[str, str], str]:
    """A file for the columns of each length, and the R code that reads them."""
    files: dict[str, str] = {}
    lines = ["d <- list()"]
    for length in sorted({len(column.values) for column in columns.values()}, reverse=True):
        own = {name: column for name, column in columns.items() if len(column.values) == length}
        file = f"data{len(files) + 1 if files else ''}.csv"
        header = [f"'{name}" if name.startswith(("=", "+", "-", "@")) else name for name in own]
        files[file] = _csv(header, list(map(list, zip(*map(_cells, own.values()), strict=True))))
        classes = r_literal(["character" if column.levels else column.kind for column in own.values()])
        lines.append(
            f'd[{r_literal(list(own))}] <- read.csv(file.path(folder, "{file}"), colClasses = {classes},\n'
            '  na.strings = "", blank.lines.skip = FALSE, encoding = "UTF-8")'
        )
    for name, column in columns.items():
        own_column = f"d[[{r_literal(name)}]]"
        if any(cell.startswith("'") for cell in set(_cells(column))):
            lines.append(
                f"""{own_column} <- sub("^'", "", {own_column}) # which kept a spreadsheet from running the text"""
            )
        if column.kind in ("factor", "ordered"):
            lines.append(
                f"{own_column} <- {column.kind}({own_column}, levels = {r_literal(list(dict.fromkeys(column.levels)))})"
            )
        if column.labels:
            lines.append(f'attr({own_column}, "labels") <- {r_literal(dict(column.labels))}')
    return files, "\n".join(lines)


def _expected(step: str, case: Case, rows: list[Row], returned: dict[str, Any]) -> list[list[Any]]:
    """Our value of everything that the R program returns as it stands in the result."""
    expected = []
    for name, ours in case.ours.items():
        own = [row for row in rows if row.field.partition("[")[0] == name]
        if name not in returned or name not in case.r or all(row.status == NOT_COMPARED for row in own):
            continue
        if gaps(as_values(returned[name]), case.r[name]).any():
            continue  # the adapter turned R's positions into scores or names
        tolerances: Any = np.broadcast_to(allowance(case, name, case.r[name]), len(ours)) if len(ours) else []
        for position, (value, tolerance) in enumerate(zip(ours.tolist(), tolerances, strict=True)):
            row = own[position] if len(own) == len(ours) else own[0]
            agrees = len(ours) == len(case.r[name]) and gaps(ours[[position]], case.r[name][[position]])[0] <= tolerance
            if row.status != NOT_COMPARED:
                shown = value if isinstance(value, str) else r_literal(float(value))
                expected.append([step, name, position + 1, shown, float(tolerance), "" if agrees else row.cause])
    return expected


def _csv(header: list[str], rows: list[list[Any]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([header, *rows])
    return out.getvalue()
