"""Coverage and error rates by simulation: python -m benchmarks.simulations [--write]"""

import sys

import numpy as np

import pybridge as pb
from benchmarks.claims import accuracy, agreement, markers
from benchmarks.docs import DOCS, replace_section


def bound_coverage(runs, method, n_resamples=1000, per_cluster=1, use_clusters=True):
    """300 + 300 people from normal distributions 1.5 apart. The shares of intervals that cover each true bound."""
    rng, ref, covered = np.random.default_rng(4), np.repeat([0, 1], 300), []
    cluster = np.arange(600) // per_cluster
    options = {"cluster": cluster} if per_cluster > 1 and use_clusters else {}
    population = pb.nlopt_ui(mu1=1.5)
    if method is pb.rpv:
        options["reliability"] = 0.9
        large = np.repeat([0, 1], 2_000_000)
        population = pb.rpv(large, np.rint(4.4 * (rng.normal(size=len(large)) + 1.5 * large)), reliability=0.9)
    truth = np.array([population.lower, population.upper])
    for _ in range(runs):
        test = 0.7**0.5 * rng.normal(size=600)[cluster] + 0.3**0.5 * rng.normal(size=600) + 1.5 * ref
        test = np.rint(4.4 * test) if method is pb.rpv else test
        table = pb.bootstrap(method, ref, test, n_resamples=n_resamples, rng=rng, **options).table.iloc[:2]
        covered.append((table["ci_low"] <= truth) & (truth <= table["ci_high"]))
    return np.mean(covered, axis=0)


def rows():
    """The question, the runs, the shares found, and the range in which each must lie."""
    yield from agreement.rows()
    yield from markers.rows()
    for method in (pb.ui_binormal, pb.ui_nonpar, pb.rpv):
        yield f"Bootstrap of `{method.__name__}` covers lower, upper", 400, bound_coverage(400, method, 600), (0.92, 1)
    for used, bounds in ((True, (0.92, 1)), (False, (0, 1))):
        shares = bound_coverage(400, pb.ui_binormal, 600, 3, used)
        yield f"`ui_binormal`, three samples a patient, {'with' if used else 'without'} `cluster=`", 400, shares, bounds
    yield from accuracy.rows()


if __name__ == "__main__":
    lines, missed = ["| Simulation | Runs | Share |", "|---|--:|--:|"], False
    for question, runs, shares, (low, high) in rows():
        miss = not all(low <= share <= high for share in shares)
        missed |= miss
        lines.append(f"| {question} | {runs:,} | {', '.join(f'{share:.1%}' for share in shares)}{' MISSED' * miss} |")
        print(lines[-1], flush=True)
    if "--write" in sys.argv:
        replace_section(DOCS / "methods.md", "simulations", "\n".join(lines))
    sys.exit(missed)
