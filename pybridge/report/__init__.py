"""One self-contained HTML page about a result."""

from __future__ import annotations

import base64
import hashlib
import io
import platform
from datetime import date
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2
from markupsafe import Markup

from pybridge import __version__
from pybridge.errors import InputError
from pybridge.plots import draw, pictures
from pybridge.report.wording import CAPTIONS, methods_paragraph
from pybridge.results.base import Result
from pybridge.results.output import check_not_input, write_atomically
from pybridge.results.text import table_html

if TYPE_CHECKING:
    from pybridge.parity.crosscheck import CrossCheck

_MOST_ROWS = 1000


def write_report(
    result: Result,
    path: str | PathLike[str],
    *,
    check: CrossCheck | None = None,
    source: str | PathLike[str] | None = None,
    title: str | None = None,
) -> None:
    provenance = {"Date": date.today().isoformat()}
    if source is not None:
        check_not_input(Path(path), Path(source))
        provenance |= {"Input": Path(source).name, "SHA-256 of the input": _digest(Path(source))}
    provenance |= {"pybridge": __version__, "Python": platform.python_version()}
    provenance |= {name: version(name) for name in ("numpy", "scipy", "pandas")}
    template = jinja2.Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"), autoescape=True)
    page = template.render(
        title=title or result.title,
        result=result,
        figures=[(_svg(result, kind), CAPTIONS[kind]) for kind in pictures(result)],
        tables=_tables(result),
        methods=methods_paragraph(result),
        check=check,
        check_tables=_tables(check, digits=8)[:1] if check else [],
        provenance=provenance | (check.versions if check else {}),
    )
    write_atomically(Path(path), page)


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _tables(result: Result, digits: int = 4) -> list[tuple[str, Markup]]:
    return [(heading, Markup(table_html(table, _MOST_ROWS, digits))) for heading, table in result._sections()]


def _svg(result: Result, kind: str) -> str:
    out = io.BytesIO()
    draw(result, None, kind).figure.savefig(out, format="svg", dpi=200, metadata={"Date": None})  # type: ignore[union-attr]
    return "data:image/svg+xml;base64," + base64.b64encode(out.getvalue()).decode()
