"""Every claim against a known truth: python -m benchmarks.simulations [FUNCTION ...] [--jobs N] [--write]"""

import argparse
import sys

from benchmarks.claims.claim import simulate
from benchmarks.claims.table import CLAIMS
from benchmarks.docs import DOCS, replace_section

HEADER = ["| Function | Claim | Limit | Worst | Runs | Designs | Verdict |", "|---|---|--:|--:|--:|--:|---|"]


def subject(claim):
    """The start of its row."""
    return f"| {', '.join(f'`{name}`' for name in claim.functions.split())} | {claim.text} | {claim.limit.words} |"


def row(claim):
    worst = min(claim.simulations, key=lambda own: claim.limit.sign * claim.worst(own))
    return f"{subject(claim)} {claim.worst(worst):.1%} | {worst.runs:,} | {len(claim.simulations)} | {claim.verdict} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("functions", nargs="*", help="only the claims of these")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--minutes", type=float, default=90, help="after which no design gets further runs")
    parser.add_argument("--write", action="store_true", help="put the table into docs/claims.md")
    wishes = parser.parse_args()
    claims = [x for x in CLAIMS if not wishes.functions or set(wishes.functions) & set(x.functions.split())]
    if not claims or (wishes.write and wishes.functions):
        parser.error("Name functions that have claims. --write takes the whole table.")
    for own in simulate(claims, 60 * wishes.minutes, wishes.jobs):
        print(f"{own}:", *(f"{x.worst(own):.1%}" for x in claims if own in x.simulations), file=sys.stderr)
    table = "\n".join([*HEADER, *map(row, claims)])
    print(table)
    if wishes.write:
        replace_section(DOCS / "claims.md", "claims", table)
    failed = [(x, own) for x in claims for own in x.simulations if not x.as_in_r and x.margin(own) < 0]
    sys.exit("\n".join(f"{x.text}: {x.worst(own):.1%} in {own}" for x, own in failed) or None)
