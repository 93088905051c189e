"""The command that adds a rule's decisions to a file."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import pybridge as pb
from pybridge.cli.source import Decimal, Encoding, Sheet, Source


def apply(
    rule: Annotated[Path, Argument(metavar="RULE", help="A rule saved with --save-rule or Rule.save.")],
    file: Annotated[Path, Argument(metavar="FILE", help="The file with the scores.")],
    test: Annotated[str, Option(metavar="COL", help="The test score.")],
    output: Annotated[Path | None, Option("--output", "-o", help="Write to this file instead of the screen.")] = None,
    column: Annotated[str, Option(help="The new column's name.")] = "decision",
    sheet: Sheet = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
) -> None:
    """Add a saved rule's decision to a file, as one more column."""
    from pybridge.core.output import check_not_input, write_atomically
    from pybridge.workflows.apply import apply_rule

    if output:
        check_not_input(output, file, rule)
    settings = Source(file, sheet, encoding, decimal).settings()
    content = apply_rule(pb.Rule.load(rule), file, test, column, output.suffix if output else None, _tell, **settings)
    if output:
        write_atomically(output, content)
    else:
        sys.stdout.buffer.write(content)


def _tell(note: str) -> None:
    print(f"Note: {note}", file=sys.stderr)
