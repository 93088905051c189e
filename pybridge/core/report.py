"""One self-contained HTML page about a result."""

from __future__ import annotations

import base64
import hashlib
import io
import platform
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2
from markupsafe import Markup

from pybridge.core import style
from pybridge.core.manuscript import analysed, methods_paragraph
from pybridge.core.output import check_not_input, write_atomically
from pybridge.core.progress import working
from pybridge.core.readable import readable
from pybridge.core.style import Picture
from pybridge.core.text import table_html, text_html
from pybridge.errors import InputError
from pybridge.version import __version__

if TYPE_CHECKING:
    from pybridge.core.result import Result

_MOST_ROWS = 1000


@working("report")
def write_report(result: Result, path: Path, check: Result | None, source: Path | None, title: str | None) -> None:
    provenance = {"Date": date.today().isoformat()}
    if source is not None:
        check_not_input(path, source)
        provenance["SHA-256 of the file"] = _digest(source)
    provenance |= {"pybridge": __version__, "Python": platform.python_version()}
    provenance |= {name: version(name.lower()) for name in ("NumPy", "SciPy", "pandas")}
    environment = jinja2.Environment(autoescape=True)
    environment.filters["prose"] = lambda text: Markup(text_html(text))
    methods, sources = methods_paragraph(result)
    page = environment.from_string(Path(__file__).with_name("report.html").read_text(encoding="utf-8")).render(
        title=title or result.title,
        result=result,
        analysed=({"File": source.name} if source else {}) | analysed(result.about),
        figures=[(_svg(picture), picture.caption) for picture in result.pictures().values()],
        tables=_tables(result),
        methods=methods,
        sources=sources,
        check=check,
        check_tables=_tables(check, digits=8) if check else [],
        check_detail=Markup(table_html(check.main(), _MOST_ROWS, 8)) if check else "",
        provenance=provenance | getattr(check, "versions", {}),
    )
    write_atomically(path, page)


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _tables(result: Result, digits: int = 4) -> list[tuple[str, Markup]]:
    return [(heading, Markup(table_html(table, _MOST_ROWS, digits))) for heading, table in readable(result, _MOST_ROWS)]


def _svg(picture: Picture) -> str:
    out = io.BytesIO()
    style.draw(picture, None).figure.savefig(out, format="svg", dpi=200, metadata={"Date": None})  # type: ignore[union-attr]
    return "data:image/svg+xml;base64," + base64.b64encode(out.getvalue()).decode()
