"""Growth with ten times the rows, peak memory, start-up, and a file far larger than the memory used."""

import subprocess
import sys
import tracemalloc

import numpy as np

import pybridge as pb
from benchmarks import timing
from benchmarks.jobs import rng, scores


def _risks(n):
    return (rng.random(n) < 0.4).astype(int), *rng.random((2, n))


def _ratings(n):
    return (rng.normal(size=(n, 1)) + rng.normal(size=(n, 3)),)


def _few_of_many(n):
    subject = np.arange(n) // 3
    rater = (rng.integers(500, size=n)[subject] + np.arange(n) % 3 * rng.integers(1, 250, n)[subject]) % 500
    return subject, rater, rng.normal(size=n)[subject] + rng.normal(size=500)[rater] + rng.normal(size=n)


def _long_icc(subject, rater, score):
    return pb.icc(subject=subject, rater=rater, score=score)


CASES = {
    "rpv": (pb.rpv, lambda n: scores(n, True).values()),
    "ui_ordinal": (pb.ui_ordinal, lambda n: scores(n, True).values()),
    **{
        name: (getattr(pb, name), lambda n: scores(n).values())
        for name in ("roc", "youden", "rank_zones", "two_cutoffs", "ui_nonpar", "ui_binormal", "tg_roc", "greyzone")
    },
    "quality_threshold": (lambda *rows: pb.quality_threshold(*rows, 0.3, 1), lambda n: scores(n).values()),
    "icc": (pb.icc, _ratings),
    "icc, long form, 3 of 500 raters": (_long_icc, _few_of_many),
    "panel_agreement": (pb.panel_agreement, lambda n: (rng.integers(5, size=(n, 3)),)),
    "bland_altman": (pb.bland_altman, lambda n: _ratings(n)[0].T[:2].copy()),
    "cohen_kappa": (pb.cohen_kappa, lambda n: rng.integers(5, size=(2, n))),
    "mi_agreement": (pb.mi_agreement, lambda n: rng.integers(5, size=(2, n))),
    "cutpoint": (lambda *rows: pb.cutpoint(*rows, cost_ratio=2), lambda n: scores(n).values()),
    "compare_rocs": (lambda ref, *markers: pb.compare_rocs(ref, markers), _risks),
    "compare_auc": (pb.compare_auc, _risks),
    "reclassification": (pb.reclassification, _risks),
    "net_benefit": (lambda ref, *risks: pb.net_benefit(ref, risks), _risks),
}


def growth_and_memory():
    """Per function: the growth of time from 1e5 to 1e6 rows and on to 1e7, and peak memory over the input's bytes."""
    for name, (function, make) in CASES.items():
        times = []
        for n in (10**5, 10**6, 10**7):
            arguments = tuple(make(n))
            times.append(timing.in_python(lambda: function(*arguments)))  # noqa: B023
        tracemalloc.start()
        function(*arguments)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield name, np.divide(times[1:], times[:-1]), peak / sum(values.nbytes for values in arguments)


def start_up():
    return [
        timing.command([sys.executable, *arguments])
        for arguments in (["-c", "import pybridge"], ["-m", "pybridge", "--help"])
    ]


_WRITE = """import duckdb, sys
duckdb.sql("select ref, least(30, round(ref * 6 + 12 * (random() + random())))::int as test "
           "from (select (range % 5 < 2)::int as ref from range(100000000))").write_parquet(sys.argv[1])"""
_READ = """import duckdb, sys, time, pybridge as pb
start = time.perf_counter()
result = pb.rpv("ref", "test", data=duckdb.read_parquet(sys.argv[1]), reliability=0.86)
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
print(result.n, time.perf_counter() - start, int(peak) / 1000)"""


def registry(folder):
    """Rows, seconds and peak megabytes of rpv on Parquet through DuckDB, in a process of its own."""
    for code in (_WRITE, _READ):
        done = subprocess.run(
            [sys.executable, "-c", code, folder / "registry.parquet"], capture_output=True, check=True
        )
    return [float(value) for value in done.stdout.split()[-3:]]
