"""Many raters, categories, groups, candidates and columns; and the jobs that have a limit in seconds or megabytes."""

import sys
from functools import partial

import numpy as np

import pybridge as pb
from benchmarks import commands, timing
from benchmarks.samples import (
    candidates,
    markers,
    measurements,
    panel,
    risks,
    rng,
    scores,
    three_of_500_raters,
    wide_scale,
    with_gaps,
)
from benchmarks.timing import at_most

N = 100_000
RULE = pb.Rule(0.3, 1, direction="<")


def _labels(k, n=N):
    return rng.integers(k, size=n)


def _pool(k):
    """Each subject has three of the raters."""
    ratings = panel(N // 3, k, 4)
    seen = (_labels(k, len(ratings))[:, None] + np.arange(k)) % k < 3
    subject, rater = seen.nonzero()
    return partial(pb.panel_agreement, subject=subject, rater=rater, score=ratings[seen])


def _with_sites(k):
    data = candidates(2000, 0)[1] | {"site": np.char.add("site ", _labels(k, 2000).astype(str))}
    return partial(pb.compare_markers, "ill ~ age", ["site"], data)


def _with_terms(k):
    names, data = candidates(2000, k)
    return partial(pb.compare_markers, f"ill ~ {' + '.join(names)}", ["age"], data)


def _of_markers(function, k, **options):
    names, data = markers(20_000, k)
    return partial(function, "ref", names, data=data, **options)


def _between(k):
    return np.arange(1, k + 1) / (k + 1)


# What varies, how much of it is few and many, and the call with so much of it.
SHAPES = {
    "`analyze`: groups of `by=`, 100,000 rows": (10, 5000, lambda k: partial(pb.analyze, **scores(N), by=_labels(k))),
    "`analyze`: clusters, 100,000 rows": (100, 50_000, lambda k: partial(pb.analyze, **scores(N), cluster=_labels(k))),
    "`Rule.evaluate`: groups of `by=`, 100,000 rows": (
        10, 5000, lambda k: partial(RULE.evaluate, **scores(N), by=_labels(k))
    ),
    "`roc`: clusters, 100,000 rows": (100, 50_000, lambda k: partial(pb.roc, **scores(N), cluster=_labels(k))),
    "`rpv`: scores, 100,000 rows": (30, 50_000, lambda k: partial(pb.rpv, **wide_scale(N, k), reliability=0.86)),
    "`ui_ordinal`: scores, 100,000 rows": (30, 1000, lambda k: partial(pb.ui_ordinal, **wide_scale(N, k))),
    "`barplot_md`: scores, 100,000 rows": (30, 50_000, lambda k: partial(pb.barplot_md, **wide_scale(N, k))),
    "`interval_lr`: cuts, 100,000 rows": (3, 400, lambda k: partial(pb.interval_lr, **scores(N), cuts=_between(k))),
    "`compare_rocs`: markers, 20,000 rows": (3, 100, partial(_of_markers, pb.compare_rocs)),
    "`compare_rocs`: groups, 100,000 rows": (
        3, 100, lambda k: partial(pb.compare_rocs, "ref", "test", by="site", data=scores(N) | {"site": _labels(k)})
    ),
    "`icc`: raters, 1,000 rows": (5, 2000, lambda k: partial(pb.icc, measurements(1000, k))),
    "`icc`, 10% missing: raters, 1,000 rows": (5, 500, lambda k: partial(pb.icc, with_gaps(measurements(1000, k)))),
    "`icc` with `check_keys`: raters, 1,000 rows": (
        5, 1000, lambda k: partial(pb.icc, measurements(1000, k), check_keys=True)
    ),
    "`panel_agreement`: raters, 1,000 rows": (5, 200, lambda k: partial(pb.panel_agreement, panel(1000, k, 5, 0.1))),
    "`panel_agreement`: categories, 1,000 rows of 12 raters": (
        5, 500, lambda k: partial(pb.panel_agreement, panel(1000, 12, k, 0.1))
    ),
    "`panel_agreement`: raters who share 100,000 ratings": (5, 200, _pool),
    "`cohen_kappa`: categories, 100,000 rows": (5, 500, lambda k: partial(pb.cohen_kappa, *panel(N, 2, k).T)),
    "`mi_agreement`: categories, 100,000 rows": (5, 500, lambda k: partial(pb.mi_agreement, *panel(N, 2, k).T)),
    "`mi_agreement`: groups of `by=`, 20,000 rows": (
        5, 500, lambda k: partial(pb.mi_agreement, *panel(20_000, 2, 3).T, by=_labels(k, 20_000))
    ),
    "`bland_altman`: subjects, 100,000 rows": (
        100, 50_000, lambda k: partial(pb.bland_altman, *measurements(N, 2).T, subject=_labels(k))
    ),
    "`compare_markers`: candidates, 2,000 rows": (
        2, 200, lambda k: partial(pb.compare_markers, "ill ~ age", *candidates(2000, k))
    ),
    "`compare_markers`: terms of the base model, 2,000 rows": (2, 200, _with_terms),
    "`compare_markers`: levels of a candidate, 2,000 rows": (3, 100, _with_sites),
    "`select_predictors`: predictors, 2,000 rows": (
        5, 100, lambda k: partial(pb.select_predictors, "ill", *candidates(2000, k))
    ),
    "`reclassification`: cuts, 100,000 rows": (
        3, 400, lambda k: partial(pb.reclassification, **risks(N), cuts=_between(k))
    ),
    "`net_benefit`: models, 20,000 rows": (2, 100, partial(_of_markers, pb.net_benefit)),
    "`net_benefit`: thresholds, 20,000 rows of 10 models": (
        99, 9999, lambda k: _of_markers(pb.net_benefit, 10, thresholds=_between(k))
    ),
}  # fmt: skip


def _few_and_many(few, many, make):
    """With the printed result, which grows with the shape too."""
    for size, call in ((size, make(size)) for size in (few, many)):
        yield from (size, timing.ms(timing.in_python(lambda call=call: repr(call()))))


def rows(folder):
    return ((name, partial(_few_and_many, *shape)) for name, shape in SHAPES.items())


def _seconds(limit, function, *args, **options):
    return _within(timing.in_python(partial(function, *args, **options)), limit, "s")


def _within(found, limit, unit):
    return f"{found:.3g} {unit}", at_most(found, limit, f"{limit:.3g} {unit}")


def _long_icc():
    (call := partial(pb.icc, **three_of_500_raters(300_000)))()
    return _within(timing.peak_bytes(call) / 1e6, 170, "MB")


_WRITE = """import duckdb, sys
duckdb.sql("select ref, least(30, round(ref * 6 + 12 * (random() + random())))::int as test "
           "from (select (range % 5 < 2)::int as ref from range(100000000))").write_parquet(sys.argv[1])"""
_READ = """import duckdb, sys, pybridge as pb
assert pb.rpv("ref", "test", data=duckdb.read_parquet(sys.argv[1]), reliability=0.86).n == 10**8"""


def _registry(folder):
    timing.run([sys.executable, "-c", _WRITE, path := folder / "registry.parquet"])
    return "{:.3g} s, {:.0f} MB".format(*timing.process(_READ, [path], folder)), ""


def _workbook(folder):
    seconds, megabytes = commands.workbook(folder)
    return f"{seconds:.3g} s, {megabytes:.0f} MB", at_most(max(seconds / 22, megabytes / 641), 1 / 3, "7.33 s, 214 MB")


def cliffs(folder):
    for n, raters, categories, limit in ((1000, 12, 100, 5.7), (100, 100, 3, 1.9)):
        name = f"`panel_agreement`: {raters} raters, {categories} categories, {n:,} rows"
        yield name, partial(_seconds, limit, pb.panel_agreement, panel(n, raters, categories))
    name = "`analyze`: 500 groups in `by=`, a million continuous scores"
    yield name, partial(_seconds, 5.7, pb.analyze, **scores(10**6), by=_labels(500, 10**6))
    yield "`icc` in long form: 300,000 ratings by 500 raters", _long_icc
    yield "`pybridge apply`: a workbook of 30,000 x 20", partial(_workbook, folder)
    yield "`rpv`: 100,000,000 rows of Parquet through DuckDB", partial(_registry, folder)
