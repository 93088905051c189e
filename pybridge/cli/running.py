"""What all analysis commands share: their options, reading the file, and every kind of output."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from pybridge.cli.source import Source
from pybridge.cli.writing import tell, write_output
from pybridge.core.progress import working
from pybridge.errors import InputError
from pybridge.files import format_of

BAD_INPUT, R_UNAVAILABLE, MISMATCH, R_FAILED = 2, 3, 4, 5


class Format(StrEnum):
    text = "text"
    json = "json"
    rds = "rds"
    csv = "csv"
    tsv = "tsv"


class Engine(StrEnum):
    native = "native"
    r = "r"


@dataclass
class Output:
    """Which engine runs, and what is written."""

    engine: Annotated[Engine, Option(help="What computes the result.")] = Engine.native
    check_r: Annotated[bool, Option("--check-r", help="Run both engines and compare every field.")] = False
    check_detail: Annotated[bool, Option("--check-detail", help="With --check-r: list every field.")] = False
    format: Annotated[Format | None, Option(help="csv, tsv: the main table; rds: for R. Default: by --output.")] = None
    output: Annotated[Path | None, Option("--output", "-o", help="Write to this file instead of the screen.")] = None
    report: Annotated[Path | None, Option(help="Write a self-contained HTML page.")] = None
    export_r: Annotated[Path | None, Option(help="Write a folder with which plain R repeats the check.")] = None


@dataclass
class Call:
    """The library call that a command stands for."""

    function: Callable[..., Any]
    arguments: dict[str, Any]
    title: str | None = None
    save_rule: Path | None = None
    reads: tuple[Path, ...] = ()  # files beside the data, which no output may replace


def analysis(command: Callable[..., Call]) -> Callable[..., None]:
    """Give a command the options of Output and, in place of its parameter `source`, those of Source."""
    own = dict(inspect.signature(command).parameters)
    leading = list(own).index("source") if "source" in own else 0  # arguments that come before FILE
    source = own.pop("source", None)
    reading = list(inspect.signature(Source).parameters.values()) if source else []
    if source and source.annotation is not Source:  # `Source | None`: the command can do without a file
        reading[0] = reading[0].replace(default=None)
    writing = list(inspect.signature(Output).parameters.values())

    @wraps(command)
    def run(**values: Any) -> None:
        wishes = Output(**{p.name: values.pop(p.name) for p in writing})
        if reading:
            settings = {p.name: values.pop(p.name) for p in reading}
            values["source"] = settings["file"] and Source(**settings)
        with working(command.__name__.replace("_", "-")):
            call = command(**values)
            form = _checked_format(call, wishes, values.get("source"))
            result, check = _carry_out(call, wishes, values.get("source"))
            content = _render(result, check, form, call.title, wishes.check_detail)
        if form not in (Format.text, Format.json):  # which are not for reading, and this must not go unseen
            tell([call.title, result.about.describe(), *result.notes, result.footer, check and check.conclusion])
        write_output(wishes.output, content)
        if check and not check.ok:
            raise typer.Exit(MISMATCH if check.verdict == "mismatch" else R_FAILED)

    before, after = list(own.values())[:leading], list(own.values())[leading:]
    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*before, *reading[:1], *after, *writing, *reading[1:])]
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {p.name: p.annotation for p in parameters}
    return run


def _checked_format(call: Call, wishes: Output, reading: Source | None) -> Format:
    """Before any work is done, refuse what cannot be written."""
    from pybridge.core.output import check_not_input

    targets = [path for path in (wishes.output, wishes.report, call.save_rule) if path]
    if len({path.resolve() for path in targets}) < len(targets):
        raise InputError("Two outputs have the same file name.")
    for path in targets:
        check_not_input(path, *call.reads, *([reading.file] if reading else []))
    form = wishes.format or _format_of(wishes.output)
    if form is Format.rds and not wishes.output and sys.stdout.isatty():
        raise InputError("--format rds is not text. Name a file for it with --output.")
    return form


def _carry_out(call: Call, wishes: Output, reading: Source | None) -> tuple[Any, Any]:
    """The result and its check against R, once the files beside the main output are written."""
    if wishes.engine is Engine.r and "engine" not in inspect.signature(call.function).parameters:
        raise InputError("This command has no R engine. --check-r repeats it in R.")
    result = call.function(**call.arguments, **({"engine": "r"} if wishes.engine is Engine.r else {}))
    if reading:
        others = tuple(f"The other input was the file {path.name!r}." for path in call.reads)
        told = reading.sentences(call.arguments.get("freq")) + others
        about = replace(result.about, reading=told + result.about.reading)
        result = result.replace(notes=(*reading.notes, *result.notes), about=about)
    check = None
    if wishes.check_r or wishes.export_r:
        from pybridge.parity.crosscheck import crosscheck

        check = crosscheck(call.function, **call.arguments)
        if wishes.export_r:
            check.export(wishes.export_r)
    if call.save_rule:
        result.rule.save(call.save_rule)
    if wishes.report:
        result.report(wishes.report, check=check, source=reading and reading.file, title=call.title)
    return result, check


def _format_of(path: Path | None) -> Format:
    extension = format_of(path)[1:] if path else ""
    if extension in ("xlsx", "xls", "ods", "html", "htm", "pdf", "docx", "parquet", "sav", "dta", "zip"):
        raise InputError(
            f"--output writes text, .json, .csv, .tsv or .rds, not .{extension}. For a page, use --report."
        )
    return Format(extension) if extension in ("json", "csv", "tsv", "rds") else Format.text


def _render(result: Any, check: Any, form: Format, title: str | None, detail: bool) -> str | bytes:
    from pybridge.core.output import safe_csv, strict_json
    from pybridge.core.text import table_text

    if form is Format.json:
        extra = ({"title": title} if title else {}) | ({"check_r": check.to_dict()} if check else {})
        return strict_json(result.to_dict() | extra) + "\n"
    if form is Format.rds:
        return result.to_rds()
    if form is not Format.text:
        return safe_csv(result.for_csv(), "," if form is Format.csv else "\t")
    parts = [*([title] if title else []), repr(result)]
    if check and detail:
        parts.append(table_text(check.stored("table"), most=10_000, digits=10, width=200))
    if check:
        parts.append(repr(check))
    return "\n\n".join(parts) + "\n"
