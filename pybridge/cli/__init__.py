"""The command line. Nothing numerical is imported until a command runs."""

import sys

import typer

from pybridge.cli import accuracy, agreement, analyses, markers, tools
from pybridge.cli.running import BAD_INPUT, R_FAILED, R_UNAVAILABLE
from pybridge.errors import InputError, RError, RUnavailableError
from pybridge.version import __version__

COMMANDS = (*analyses.COMMANDS, *accuracy.COMMANDS, *agreement.COMMANDS, *markers.COMMANDS, *tools.COMMANDS)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"pybridge {__version__}")
        raise typer.Exit


def _options(
    version: bool = typer.Option(False, "--version", callback=_print_version, help="Show the version."),
) -> None:
    pass


def application(asked: str = "") -> typer.Typer:
    """With only the command that is asked for, if there is one: Typer takes a millisecond to read each."""
    app = typer.Typer(
        help="Uncertain intervals, reliability, agreement and reclassification, natively and through R.",
        epilog="Exit codes: 0 success, 2 bad input, 3 R unavailable, 4 mismatch with R, 5 R failed.",
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for command in [own for own in COMMANDS if own.__name__.replace("_", "-") == asked] or COMMANDS:
        app.command()(command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # Windows would give a file or pipe its code page, which lacks most letters
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        # On Windows, Typer would turn the * of `--missing "*"` into the folder's file names.
        application(*sys.argv[1:2])(prog_name="pybridge", windows_expand_args=False)
    except (InputError, RUnavailableError, RError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit({InputError: BAD_INPUT, RUnavailableError: R_UNAVAILABLE, RError: R_FAILED}[type(error)])
