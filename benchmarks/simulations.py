"""Every claim against a known truth: python -m benchmarks.simulations [FUNCTION ...] [--minutes N] [--write]"""

import argparse
import math
import sys

from benchmarks.claims.claim import CLEAR, simulate
from benchmarks.claims.table import CLAIMS
from benchmarks.docs import DOCS, replace_section

HEADER = ["| Function | Claim | Limit | Worst | Runs | Designs | Verdict |", "|---|---|--:|--:|--:|--:|---|"]


def subject(claim):
    """The start of its row."""
    return f"| {', '.join(f'`{name}`' for name in claim.functions.split())} | {claim.text} | {claim.limit.words} |"


def row(claim):
    worst = min(claim.simulations, key=lambda own: claim.limit.sign * claim.worst(own))
    clear = all(claim.margin(own) >= CLEAR for own in claim.simulations)
    verdict = "R's own" if claim.as_in_r else "**missed**" if claim.missed else "met" if clear else "met, narrowly"
    return f"{subject(claim)} {claim.worst(worst):.1%} | {worst.runs:,} | {len(claim.simulations)} | {verdict} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("functions", nargs="*", help="only the claims of these")
    parser.add_argument("--minutes", type=float, default=math.inf, help="of CPU time, after which no runs are added")
    parser.add_argument("--write", action="store_true", help="put the table into docs/claims.md")
    wishes = parser.parse_args()
    claims = [x for x in CLAIMS if not wishes.functions or set(wishes.functions) & set(x.functions.split())]
    if not claims or (wishes.write and wishes.functions):
        parser.error("Name functions that have claims. --write takes the whole table.")
    try:
        for own in simulate(claims, 60 * wishes.minutes):
            found = " ".join(f"{figure:.3f}" for figure in own.figures)
            print(
                f"{own.function.__name__}{own.arguments}, {own.runs} runs, {own.seconds:.1f} s: {found}",
                file=sys.stderr,
            )
    except KeyboardInterrupt:  # the runs so far still make a table
        if any(own.figures is None for claim in claims for own in claim.simulations):
            raise
    table = "\n".join([*HEADER, *map(row, claims)])
    print(table)
    if wishes.write:
        replace_section(DOCS / "claims.md", "claims", table)
    sys.exit(any(claim.missed for claim in claims))
