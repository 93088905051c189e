"""Results as files: strict JSON, CSV that is safe in a spreadsheet, and atomic writing."""

from __future__ import annotations

import csv
import io
import json
import math
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from pybridge.core.table import Table
from pybridge.core.text import show
from pybridge.errors import InputError


def strict_json(value: Any) -> str:
    """JSON has no NaN or infinity: NaN becomes null, and infinity the text "Infinity"."""
    return json.dumps(_finite(value), indent=2, allow_nan=False, default=str)


def _finite(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if isinstance(value, dict):
        return {str(key): _finite(item) for key, item in value.items()}
    return [_finite(item) for item in value] if isinstance(value, list | tuple) else value


def safe_csv(table: Table, separator: str = ",") -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. NaN is an empty cell."""
    columns = table.with_labels()
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, row) for row in zip(*(c.tolist() for c in columns.values()), strict=True))
    return out.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, tuple):
        value = show(value, 17)
    if isinstance(value, str) and (value.lstrip().startswith(("=", "+", "-", "@")) or value[:1] in "\t\r"):
        return f"'{value}" if value else value
    return "" if value != value else value


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write a scratch file beside `path`, and put it in that place only once it is whole."""
    path = path.resolve()
    if path.exists() and not path.is_file():
        raise InputError(f"Cannot write {path}: it is not a regular file.")
    scratch = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            if path.exists():
                shutil.copymode(path, scratch)
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        is_held = isinstance(error, PermissionError) and error.filename2  # as Windows holds a file that Excel shows
        hint = " Is it open in another program, or read-only?" if is_held else ""
        raise InputError(f"Cannot write {path}: {error.strerror}.{hint}") from None
    finally:
        with suppress(OSError):
            scratch.chmod(0o600)  # Windows deletes no file that is read-only
        if scratch.exists():
            scratch.unlink()


def check_not_input(path: Path, *inputs: Path) -> None:
    for source in inputs:
        if path.exists() and source.exists() and path.samefile(source):
            raise InputError(f"{path} is the input file. Choose another name for the output.")
