"""Whether the figures of `analyze` hold for new patients: python -m benchmarks.validation [--runs N] [--write]"""

import argparse
import sys
from itertools import product

from benchmarks.claims import rules
from benchmarks.claims.rules import KINDS, Design
from benchmarks.docs import DOCS, replace_section

SIZES, AUCS, PREVALENCES = (60, 200, 1000), (0.7, 0.8, 0.95), (0.1, 0.4)
MAIN = ("accuracy", "npv", "ppv")
# The kinds of score, the rows of a patient, and the reliability.
FAMILIES = {
    "One row a patient": (KINDS, 1, None),
    "Five rows a patient": (KINDS, 5, None),
    "Short scale, reliability 0.85": (["short scale"], 1, 0.85),
}


def validated(runs):
    """Lines of a table, each for the worst of its designs, and whether they meet their targets."""
    yield ("| Design | Patients | Cases | In order | Bias | Coverage | Of all eight | Noise informative |", True)
    yield "|---|--:|--:|--:|--:|--:|--:|--:|", True
    for (family, (kinds, rows, reliability)), n, prevalence in product(FAMILIES.items(), SIZES, PREVALENCES):
        designs = [Design(kind, n, auc, prevalence, rows, reliability) for kind in kinds for auc in AUCS]
        found = [rules.validation(runs * (3 if 20 <= n * prevalence < 30 else 1), x) for x in designs]
        noise = max(rules.noise_called_informative(2000, design) for design in designs[:: len(AUCS)])
        in_order, cases = min(own.in_order for own in found), round(n * prevalence)
        if cases < 20:
            met, cells = all(own.called_small == 1 for own in found), "called too small | |"
        else:
            bias = max((own.bias[name] for own in found for name in MAIN), key=abs)
            coverage = min(own.coverage[name] for own in found for name in MAIN)
            met = abs(bias) <= 0.03 and coverage >= 0.9 and not any(own.called_small for own in found)
            cells = f"{bias:+.3f} | {coverage:.1%} | {min(min(own.coverage.values()) for own in found):.1%}"
        line = f"| {family} | {n:,} | {cases} | {in_order:.0%} | {cells} | {noise:.1%} |"
        yield line, met and in_order == 1 and noise <= 0.07


def others(runs):
    yield "\n| Claim | Runs | Share |\n|---|--:|--:|", True
    for kind, n in product(KINDS, (200, 600)):
        kept, plain = zip(
            *(rules.promises_kept(10 * runs, Design(kind, n, auc, 0.5)) for auc in (0.5, 0.8, 0.95)), strict=True
        )
        claim = f"`two_cutoffs` keeps both promises; {kind}, {n // 2} per class, AUC 0.5, 0.8, 0.95"
        yield (
            f"| {claim} | {10 * runs:,} | {_shares(kept)} (plain quantiles: {_shares(plain[1:])}) |",
            min(kept) >= 0.95,
        )
    for (n0, n1), rows in product(((15, 15), (180, 20), (150, 100)), (1, 5)):
        shares = [rules.auc_coverage(5 * runs, n0, n1, auc, 1.5, rows) for auc in (0.7, 0.85, 0.95, 0.99)]
        claim = f"`roc` covers AUC 0.7, 0.85, 0.95, 0.99; {n1} cases, {n0} controls{', five rows each' * (rows > 1)}"
        yield f"| {claim} | {5 * runs:,} | {_shares(shares)} |", min(shares) >= 0.92
    shares = rules.bootstrap_coverage(5 * runs)
    claim = "`bootstrap` of a cut covers NPV, PPV; 200 people, prevalence 0.35"
    yield f"| {claim} | {5 * runs:,} | {_shares(shares)} |", min(shares) >= 0.93


def _shares(shares):
    return ", ".join(f"{share:.1%}" for share in shares)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200, help="samples per design; more where they are cheap or noisy")
    parser.add_argument("--write", action="store_true", help="put the tables into docs/validation.md")
    wishes, lines = parser.parse_args(), []
    for line, met in (row for table in (validated, others) for row in table(wishes.runs)):
        lines.append(line if met else f"{line[:-1]}MISSED |")
        print(lines[-1], flush=True)
    if wishes.write:
        replace_section(DOCS / "validation.md", "validation", "\n".join(lines))
    sys.exit(any("MISSED" in line for line in lines))
