"""Growth with ten times the rows, peak memory, awkward shapes, and a file far larger than the memory used."""

import subprocess
import sys
import tracemalloc
from functools import partial

import numpy as np

import pybridge as pb
from benchmarks import commands, timing
from benchmarks.samples import measurements, panel, risks, rng, scores, three_of_500_raters


def _scale(n):
    return scores(n, True).values()


def _continuous(n):
    return scores(n).values()


def _risks(n):
    return risks(n).values()


def _two_raters(n):
    return rng.integers(5, size=(2, n))


def _long_icc(subject, rater, score):
    return pb.icc(subject=subject, rater=rater, score=score)


def _analyze(ref, test, **options):
    return pb.analyze(ref=ref, test=test, **options)


CASES = {
    "`analyze`, scale": (partial(_analyze, reliability=0.86), _scale),
    "`analyze`, continuous": (_analyze, _continuous),
    "`rpv`": (pb.rpv, _scale),
    "`ui_ordinal`": (pb.ui_ordinal, _scale),
    **{
        f"`{name}`": (getattr(pb, name), _continuous)
        for name in ("roc", "youden", "rank_zones", "two_cutoffs", "ui_nonpar", "ui_binormal", "tg_roc", "greyzone")
    },
    "`quality_threshold`": (partial(pb.quality_threshold, threshold=0.3, threshold_upper=1), _continuous),
    "`cutpoint`": (partial(pb.cutpoint, cost_ratio=2), _continuous),
    "`diagnostic_accuracy`": (pb.diagnostic_accuracy, lambda n: rng.integers(2, size=(2, n))),
    "`compare_auc`": (pb.compare_auc, _risks),
    "`compare_rocs`": (lambda ref, *markers: pb.compare_rocs(ref, markers), _risks),
    "`icc`": (pb.icc, lambda n: (measurements(n, 3),)),
    "`icc`, long form, 3 of 500 raters": (_long_icc, three_of_500_raters),
    "`panel_agreement`": (pb.panel_agreement, lambda n: (rng.integers(5, size=(n, 3)),)),
    "`bland_altman`": (pb.bland_altman, lambda n: measurements(n, 2).T.copy()),
    "`cohen_kappa`": (pb.cohen_kappa, _two_raters),
    "`mi_agreement`": (pb.mi_agreement, _two_raters),
    "`reclassification`": (pb.reclassification, _risks),
    "`net_benefit`": (pb.net_benefit, lambda n: risks(n, "new").values()),
}


def peak_bytes(call):
    """What a call allocates at its peak. An earlier call has to have loaded what it needs."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth_and_memory(wanted):
    """Per function: the growth of time from 1e5 to 1e6 rows and on to 1e7, and peak memory over the input's bytes."""
    for name in filter(wanted, CASES):
        (function, make), times = CASES[name], []
        for n in (10**5, 10**6, 10**7):
            call = partial(function, *make(n))
            times.append(timing.in_python(call))
        yield name, np.divide(times[1:], times[:-1]), peak_bytes(call) / sum(values.nbytes for values in call.args)


def awkward_shapes(wanted, folder):
    """Many raters, categories, groups and columns: the name, the figure, its limit and their unit."""
    for n, raters, categories, limit in ((1000, 12, 100, 5.7), (100, 100, 3, 1.9)):
        if wanted(name := f"`panel_agreement`: {raters} raters, {categories} categories, {n:,} rows"):
            yield name, timing.in_python(partial(pb.panel_agreement, panel(n, raters, categories))), limit, "s"
    if wanted(name := "`analyze`: 500 groups in `by=`, a million continuous scores"):
        yield name, timing.in_python(partial(pb.analyze, **scores(10**6), by=rng.integers(500, size=10**6))), 5.7, "s"
    if wanted(name := "`icc` in long form: 300,000 ratings by 500 raters"):
        (call := partial(_long_icc, *three_of_500_raters(300_000)))()
        yield name, peak_bytes(call) / 1e6, 170, "MB"
    if wanted(name := "`pybridge apply`: a workbook of 30,000 x 20"):
        seconds, megabytes = commands.workbook(folder)
        yield name, seconds, 22 / 3, "s"
        yield name, megabytes, 641 / 3, "MB"


_WRITE = """import duckdb, sys
duckdb.sql("select ref, least(30, round(ref * 6 + 12 * (random() + random())))::int as test "
           "from (select (range % 5 < 2)::int as ref from range(100000000))").write_parquet(sys.argv[1])"""
_READ = """import duckdb, sys, time, pybridge as pb
start = time.process_time()
result = pb.rpv("ref", "test", data=duckdb.read_parquet(sys.argv[1]), reliability=0.86)
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
print(result.n, time.process_time() - start, int(peak) / 1000)"""


def registry(folder):
    """Rows, processor seconds and peak megabytes of rpv on Parquet through DuckDB, in a process of its own."""
    for code in (_WRITE, _READ):
        done = subprocess.run(
            [sys.executable, "-c", code, folder / "registry.parquet"], capture_output=True, check=True
        )
    return [float(value) for value in done.stdout.split()[-3:]]
