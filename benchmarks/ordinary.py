"""A call of ordinary size for each statistic: through R, as a picture, as a report, and checked against R."""

import io
from functools import partial
from inspect import signature

import pybridge as pb
from benchmarks import timing
from benchmarks.jobs import CURVE, Job, job
from benchmarks.samples import measurements, panel, risks, rng, scores
from benchmarks.timing import at_most, ms


def calls():
    """Each with the R code that does the same. None stands for the program that `engine="r"` runs."""
    scale, continuous, pair, x = scores(5000, True), scores(5000), risks(5000), measurements(2000, 2)
    binary = {name: (column > 0.5).astype(int) for name, column in pair.items()}
    cuts, ratings = {"threshold": 0.3, "threshold_upper": 1}, panel(5000, 3, 5).astype(int)
    yield Job("`analyze`", 5000, partial(pb.analyze, **scale, reliability=0.86), {}, {})
    yield Job("`analyze`, continuous", 1000, partial(pb.analyze, **scores(1000)), {}, {})
    yield Job("`Rule.evaluate`", 5000, partial(pb.Rule(15, 18, direction="<").evaluate, **scale), {}, {})
    yield job(pb.rpv, scale, "RPV(ref, test, reliability = 0.86)", reliability=0.86)
    yield job(pb.quality_threshold, continuous, "quality.threshold(ref, test, 0.3, 1)", **cuts)
    code = "quality.threshold.uncertain(ref, test, 0.3, 1, tests = TRUE)"
    yield job(pb.quality_threshold_uncertain, continuous, code, **cuts)
    yield job(pb.ui_nonpar, scores(200), "ui.nonpar(ref, test)")
    yield job(pb.ui_ordinal, scale, "ui.ordinal(ref, test, intersection = 17)", intersection=17)
    yield job(pb.get_intersection, continuous, "get.intersection(ref, test)")
    yield job(pb.ui_binormal, continuous, "ui.binormal(ref, test)")
    yield job(pb.tg_roc, continuous, "TG.ROC(ref, test)")
    yield job(pb.greyzone, scale, "greyzone(ref, test)")
    yield job(pb.nlopt_ui, {}, "nlopt.ui()")
    yield job(pb.nlopt_ui_general, {}, "nlopt.ui.general()")
    yield job(pb.nomogram, {}, "nomogram(0.5, SeSp = c(0.9, 0.8), plot = FALSE)", sesp=(0.9, 0.8))
    yield job(pb.icc, {"x": x}, "psych::ICC(x)")
    yield job(pb.cutpoint, continuous, None, min_sensitivity=0.9)
    yield job(pb.interval_lr, continuous, None, cuts=[0, 1, 2])
    for functions, data in (
        ((pb.roc, pb.youden, pb.rank_zones, pb.two_cutoffs), continuous),
        ((pb.compare_auc, pb.reclassification), pair),
        ((pb.calibration, pb.net_benefit), risks(5000, "new")),
        ((pb.diagnostic_accuracy,), {name: binary[name] for name in ("ref", "old")}),
        ((pb.compare_tests,), binary),
        ((pb.bland_altman,), {"a": x[:, 0], "b": x[:, 1]}),
        ((pb.cohen_kappa, pb.mi_agreement), {"a": ratings[:, 0], "b": ratings[:, 1]}),
        ((pb.panel_agreement,), {"x": ratings}),
    ):
        yield from (job(function, data, None) for function in functions)
    yield Job("`compare_rocs`", 5000, partial(pb.compare_rocs, "ref", ["old", "new"], data=pair), {}, {})
    cohort = pb.simulated_cohort(rng=rng)
    call = partial(pb.compare_markers, "cvd ~ bmi + income", ["score", "normal"], cohort)
    yield Job("`compare_markers`", len(cohort), call, {}, {})
    call = partial(pb.select_predictors, "cvd", ["bmi", "income", "score", "normal"], cohort)
    yield Job("`select_predictors`", len(cohort), call, {}, {})


def _through_r(job):
    call = partial(job.ours, engine="r")
    took, peers = timing.in_turns(
        call, lambda: {"R": timing.in_r(job.peers["R"], job.data) if job.peers else timing.program_of(call)}
    )
    inside, allowed = peers["R"], 1.5 * peers["R"] + 0.005
    return job.size, ms(took), ms(inside), at_most(took, allowed, ms(allowed))


def through_r(folder):
    return ((job.name, partial(_through_r, job)) for job in calls() if "engine" in signature(job.ours).parameters)


def _as_pdf(draw):
    return timing.in_python(lambda: draw().figure.savefig(io.BytesIO(), format="pdf"))


def _output(job, folder):
    """A report has every kind of picture."""
    call, result = job.ours, job.ours()
    picture = ms(_as_pdf(result.plot)) if result.pictures() else ""
    report = ms(timing.in_python(partial(result.report, folder / "report.html")))
    check = partial(pb.crosscheck, call.func, *call.args, **call.keywords)
    return job.size, picture, report, "" if call.func is pb.bootstrap else ms(timing.in_python(check))


def output(folder):
    resampled = Job("`bootstrap`", 5000, partial(pb.bootstrap, pb.youden, **scores(5000, True)), {}, {})
    return ((job.name, partial(_output, job, folder)) for job in (*calls(), resampled))


def _picture(job):
    def draw():
        made = job.ours()
        return made.plot() if isinstance(made, pb.Result) else made

    in_r = timing.in_r(f"pdf(nullfile()); {job.peers['R']}; dev.off()", job.data)
    return job.size, *timing.beside(_as_pdf(draw), {"R": in_r})[:-1]


def pictures(folder):
    """From the rows to a PDF, where R has the same picture."""
    scale, continuous = scores(5000, True), scores(5000)
    for own in (
        job(pb.plot_md, continuous, "plotMD(ref, test)"),
        job(pb.barplot_md, scale, "barplotMD(ref, test)"),
        job(pb.roc, continuous, f"{CURVE}; plot(curve(test))"),
        job(pb.tg_roc, continuous, "TG.ROC(ref, test, plot = TRUE)"),
        job(pb.nomogram, {}, "nomogram(0.5, SeSp = c(0.9, 0.8))", sesp=(0.9, 0.8)),
        job(pb.calibration, risks(5000, "new"), "rms::val.prob(new, ref)"),
    ):
        yield own.name, partial(_picture, own)
