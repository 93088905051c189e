"""A comparison as files that someone with only R can run."""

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
from pybridge.parity.compare import NOT_COMPARED, Row, allowance, gaps
from pybridge.parity.counterpart import counterpart_of
from pybridge.r import session

_SCRIPT = "check.R"
_FIRST_LINE = "# Repeats an analysis in R, and compares each value with pybridge's. Run: Rscript check.R"
_COMPARE = Path(__file__).with_name("export.R")
_INLINE = 12  # the most values that go into the script instead of a data file


def export(cases: dict[str, tuple[Case, list[Row]]], versions: dict[str, str], folder: Path) -> Path:
    files: dict[str, str] = {}
    programs: dict[str, str] = {}
    calls, values = [], []
    for step, (case, rows) in cases.items():
        step = re.sub(r"\W", "_", step or case.job.name)
        adapter = counterpart_of(case.job)
        if case.error:
            calls.append(f"# {step}: left out, because R fails on these data.")
            continue
        arguments = adapter.arguments(case.job)
        programs |= {part.name: part.definition() for part in adapter.program.parts()}
        written = ", ".join(f"{name} = {_argument(name, value, files)}" for name, value in arguments.items())
        calls.append(f"results${step} <- {adapter.program.name}({written})")
        values += _expected(step, case, rows, session.call(adapter.program, arguments).values)
    files["pybridge_values.csv"] = _csv(["step", "field", "position", "value", "tolerance", "known_difference"], values)
    made_with = ", ".join(f"{name} {version}" for name, version in versions.items())
    files[_SCRIPT] = "\n".join([
        _FIRST_LINE, f"# Made with {made_with}.", "", _COMPARE.read_text(encoding="utf-8"), *programs.values(),
        "results <- list()", *calls, "compare(results)", "",
    ])  # fmt: skip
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


def _argument(name: str, value: Any, files: dict[str, str]) -> str:
    """An argument as R code. Text is only ever one of our own option words."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        return f'"{value}"'
    if isinstance(value, dict):
        return "c(" + ", ".join(f"{key} = {_argument(key, item, files)}" for key, item in value.items()) + ")"
    if isinstance(value, tuple | list) and len(value) <= _INLINE:
        return "c(" + ", ".join(_argument(name, item, files) for item in value) + ")"
    numbers = np.asarray(value, dtype=float)
    if numbers.ndim == 0:
        return _number(float(numbers))
    columns = numbers.reshape(len(numbers), -1)
    header = [name] if numbers.ndim == 1 else [f"{name}{j + 1}" for j in range(columns.shape[1])]
    text = _csv(header, [[_number(cell) for cell in row] for row in columns.tolist()])
    file = next((known for known, content in files.items() if content == text), f"data_{len(files) + 1}_{name}.csv")
    files[file] = text
    return f'read_data("{file}")' + ("[, 1]" if numbers.ndim == 1 else "")


def _number(value: float) -> str:
    return {"nan": "NA", "inf": "Inf", "-inf": "-Inf"}.get(repr(value), repr(value).removesuffix(".0"))


def _expected(step: str, case: Case, rows: list[Row], returned: dict[str, Any]) -> list[list[Any]]:
    """Our value of everything that the R program returns as it stands in the result."""
    expected = []
    for name, ours in case.ours.items():
        own = [row for row in rows if row["field"].partition("[")[0] == name]
        if name not in returned or name not in case.r or all(row["status"] == NOT_COMPARED for row in own):
            continue
        if gaps(as_values(returned[name]), case.r[name]).any():
            continue  # the adapter turned R's positions into scores or names
        tolerances: Any = np.broadcast_to(allowance(case, name, case.r[name]), len(ours)) if len(ours) else []
        for position, (value, tolerance) in enumerate(zip(ours.tolist(), tolerances, strict=True)):
            row = own[position] if len(own) == len(ours) else own[0]
            agrees = len(ours) == len(case.r[name]) and gaps(ours[[position]], case.r[name][[position]])[0] <= tolerance
            if row["status"] != NOT_COMPARED:
                shown = value if isinstance(value, str) else _number(float(value))
                expected.append([step, name, position + 1, shown, float(tolerance), "" if agrees else row["cause"]])
    return expected


def _csv(header: list[str], rows: list[list[Any]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([header, *rows])
    return out.getvalue()
