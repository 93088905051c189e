"""Compare both engines on generated cases: python -m r_reference.parity [--cases 10500] [--write]"""

import argparse
import multiprocessing
import sys
from collections import Counter
from pathlib import Path

import numpy as np

import pybridge as pb
from benchmarks.docs import replace_section
from r_reference.generated import GENERATORS, generate


def check(task):
    """The outcome of one case, the known differences met, and its largest deviation as a share of the tolerance."""
    function, seed = task
    args, options = generate(function, seed)
    try:
        result = pb.crosscheck(getattr(pb, function), *args, **options)
    except pb.InputError:
        return "refused", (), (0.0, 0.0)
    equal = result.table.query("status == 'equal' and tolerance > 0")
    shares = (equal["difference"] / equal["tolerance"]).to_numpy(float)
    worst = (shares.max(), equal["difference"].iloc[shares.argmax()]) if len(shares) else (0.0, 0.0)
    return "mismatch" if not result.ok else "known" if result.differences else "equal", result.differences, worst


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=10_500)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=GENERATORS, default=list(GENERATORS))
    parser.add_argument("--jobs", type=int, default=multiprocessing.cpu_count())
    parser.add_argument("--write", action="store_true", help="put the table into docs/parity.md")
    wishes = parser.parse_args()
    seeds = range(wishes.first_seed, wishes.first_seed - (-wishes.cases // len(wishes.only)))
    lines = [
        "| Function | Equal | Known | Refused | Mismatch | Largest deviation, of its tolerance | Known differences |",
        "|---|--:|--:|--:|--:|--:|---|",
    ]
    mismatches = []
    with multiprocessing.get_context("spawn").Pool(wishes.jobs) as pool:
        for function in wishes.only:
            outcomes, met, deviations = zip(*pool.map(check, [(function, seed) for seed in seeds], 5), strict=True)
            mismatches += [(function, seeds[i]) for i in np.flatnonzero(np.array(outcomes) == "mismatch")]
            tally = " | ".join(str(outcomes.count(kind)) for kind in ("equal", "known", "refused", "mismatch"))
            known = ", ".join(f"{name} {n}" for name, n in Counter(name for own in met for name in own).most_common())
            share, size = max(deviations)
            lines.append(f"| `{function}` | {tally} | {size:.1g} ({share:.0%}) | {known} |")
            print(lines[-1], flush=True)
    total = f"{len(seeds) * len(wishes.only):,} cases, {len(mismatches)} mismatches."
    print(total, *(f"generate{case}" for case in mismatches))
    if wishes.write:
        replace_section(Path("docs/parity.md"), "parity", "\n".join([total, "", *lines]))
    return bool(mismatches)


if __name__ == "__main__":
    sys.exit(main())
