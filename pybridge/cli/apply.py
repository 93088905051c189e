"""The command that adds a rule's decisions to a file."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import pybridge as pb
from pybridge.cli.analyses import Test
from pybridge.cli.source import Decimal, Encoding, Missing, Real, Sheet, Source
from pybridge.cli.writing import tell, write_output
from pybridge.errors import InputError
from pybridge.files import format_of


def apply(
    rule: Annotated[Path, Argument(metavar="RULE", help="A rule saved with --save-rule or Rule.save.")],
    test: Test,
    file: Annotated[Path | None, Argument(metavar="[FILE]", help="The file with the scores.")] = None,
    code: Annotated[Literal["r", "sql", "excel"] | None, Option(help="Print the rule as code; takes no FILE.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Write to this file, in its name's format.")] = None,
    column: Annotated[str, Option(help="The new column's name.")] = "decision",
    sheet: Sheet = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    missing: Missing = None,
    real: Real = None,
) -> None:
    """Add a saved rule's decision to a file, as one more column; or print the rule as R, SQL or Excel code."""
    from pybridge.core.output import check_not_input
    from pybridge.workflows.apply import apply_rule

    if (file is None) == (code is None):
        raise InputError("Give either a FILE to add the decisions to, or --code for the rule as code.")
    if output:
        check_not_input(output, file or rule, rule)
    if file is None:
        write_output(output, pb.Rule.load(rule).to_code(code or "r", test) + "\n")
        return
    reader = Source(file, sheet, encoding, decimal, missing, real, "keep").reader()
    content, notes = apply_rule(pb.Rule.load(rule), reader, test, column, format_of(output) if output else "")
    tell(f"Note: {note}" for note in notes)
    write_output(output, content)
