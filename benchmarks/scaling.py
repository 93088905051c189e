"""Growth with ten times the rows, and peak memory."""

import math
from functools import partial

import pybridge as pb
from benchmarks import timing
from benchmarks.samples import measurements, risks, rng, scores, three_of_500_raters
from benchmarks.timing import at_most


def _scale(n):
    return scores(n, True).values()


def _continuous(n):
    return scores(n).values()


def _risks(n):
    return risks(n).values()


def _one_risk(n):
    return risks(n, "new").values()


def _compare_markers(ref, old, new):
    return pb.compare_markers("ref ~ old", ["new"], {"ref": ref, "old": old, "new": new}, folds=None)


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
    "`get_intersection`": (pb.get_intersection, _continuous),
    "`Rule.evaluate`": (pb.Rule(0.3, 1, direction="<").evaluate, _continuous),
    "`interval_lr`": (partial(pb.interval_lr, cuts=[0, 1, 2]), _continuous),
    "`compare_tests`": (pb.compare_tests, lambda n: rng.integers(2, size=(3, n))),
    "`cutpoint`": (partial(pb.cutpoint, cost_ratio=2), _continuous),
    "`diagnostic_accuracy`": (pb.diagnostic_accuracy, lambda n: rng.integers(2, size=(2, n))),
    "`compare_auc`": (pb.compare_auc, _risks),
    "`compare_rocs`": (lambda ref, *markers: pb.compare_rocs(ref, markers), _risks),
    "`icc`": (pb.icc, lambda n: (measurements(n, 3),)),
    "`icc`, long form, 3 of 500 raters": (_long_icc, lambda n: three_of_500_raters(n).values()),
    "`panel_agreement`": (pb.panel_agreement, lambda n: (rng.integers(5, size=(n, 3)),)),
    "`bland_altman`": (pb.bland_altman, lambda n: measurements(n, 2).T.copy()),
    "`cohen_kappa`": (pb.cohen_kappa, _two_raters),
    "`mi_agreement`": (pb.mi_agreement, _two_raters),
    "`reclassification`": (pb.reclassification, _risks),
    "`net_benefit`": (pb.net_benefit, _one_risk),
}
FITS = {"`calibration`": (pb.calibration, _one_risk), "`compare_markers`, `folds=None`": (_compare_markers, _risks)}


def _rounded_up(ratio):
    """So that a ratio that just misses does not read as its limit."""
    return f"{math.ceil(10 * ratio) / 10}x"


def _step(call, before, now):
    text = _rounded_up(now / before)
    if now > 15 * before:
        text += f" ({timing.in_python(call, timing.outside_the_kernel) / before:.0f}x without the kernel's time)"
    return at_most(now / before, 15, text)


def _growth(function, make, is_fit):
    """The growth of time from 1e5 to 1e6 rows and on to 1e7, and peak memory over the input's bytes."""
    times, steps = [], []
    for n in (10**5, 10**6, 10**7):
        call = partial(function, *make(n))
        times.append(timing.in_python(call))
        if len(times) > 1:
            steps.append(_step(call, *times[-2:]))
    if is_fit:  # a model's memory has no target
        return *steps, ""
    memory = timing.peak_bytes(call) / sum(values.nbytes for values in call.args)
    return *steps, at_most(memory, 4, _rounded_up(memory))


def rows(folder):
    return ((name, partial(_growth, *case, name in FITS)) for name, case in (CASES | FITS).items())
