"""The command that adds a rule's decisions to a file."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import pybridge as pb
from pybridge.cli.source import Decimal, Encoding, Missing, Real, Sheet, Source
from pybridge.cli.writing import write_output
from pybridge.files import format_of


def apply(
    rule: Annotated[Path, Argument(metavar="RULE", help="A rule saved with --save-rule or Rule.save.")],
    file: Annotated[Path, Argument(metavar="FILE", help="The file with the scores.")],
    test: Annotated[str, Option(metavar="COL", help="The test score.")],
    output: Annotated[Path | None, Option("--output", "-o", help="Write to this file, in its name's format.")] = None,
    column: Annotated[str, Option(help="The new column's name.")] = "decision",
    sheet: Sheet = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    missing: Missing = None,
    real: Real = None,
) -> None:
    """Add a saved rule's decision to a file, as one more column."""
    from pybridge.core.output import check_not_input
    from pybridge.core.text import printable
    from pybridge.workflows.apply import apply_rule

    if output:
        check_not_input(output, file, rule)
    reader = Source(file, sheet, encoding, decimal, missing, real, "keep").reader()
    content, notes = apply_rule(pb.Rule.load(rule), reader, test, column, format_of(output) if output else "")
    for note in notes:
        print(f"Note: {printable(note)}", file=sys.stderr)
    write_output(output, content)
