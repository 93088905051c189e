"""What is timed: each function beside its peers, on fresh random data, with the ratio that it should reach."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import NamedTuple

import krippendorff
import numpy as np
import pandas as pd
import pingouin
from sklearn import metrics

import pybridge as pb
from benchmarks import timing
from benchmarks.samples import candidates, measurements, panel, risks, rng, scores, with_gaps

MILLION = 10**6
FAST_ENOUGH = 0.002  # seconds
CURVE = "curve <- function(x) pROC::roc(ref, x, levels = 0:1, quiet = TRUE)"


class Job(NamedTuple):
    name: str
    size: int | str
    ours: Callable
    peers: dict  # R code, or a Python call
    data: dict  # the R code's variables
    target: float | None = None  # otherwise twice the peer, unless it is fast enough


def job(function, data, code, target=None, *, label="", peers=None, **options):
    """A function of the columns in `data`, beside R code and Python functions of the same columns."""
    columns, others = list(data.values()), {"R": code} if code else {}
    others |= {name: partial(peer, *columns) for name, peer in (peers or {}).items()}
    size = " x ".join(f"{length:,}" for length in columns[0].shape) if columns else ""
    ours = partial(function, *columns, **options)
    return Job(f"`{function.__name__}`{label}", size, ours, others, data, target)


def main_job():
    """`analyze` with its validation: beside one unvalidated pass in R and, on a million rows, beside our single fit."""
    scale, continuous = scores(5000, True), scores(5000)
    scale["retest"] = scale["test"] + rng.integers(-2, 3, 5000)
    code = "r <- psych::ICC(cbind(test, retest))$results$ICC[2]; RPV(ref, test, reliability = r)"
    code += "; quality.threshold(ref, test, 15, 18)"
    yield Job("`analyze`, scale", 5000, partial(pb.analyze, **scale), {"R": code}, scale, 10)
    code = "b <- ui.nonpar(ref, test); quality.threshold(ref, test, b[1], b[2])"
    yield Job("`analyze`, continuous", 5000, partial(pb.analyze, **continuous), {"R": code}, continuous, 10)
    for label, fit, options in (("scale", pb.rpv, {"reliability": 0.86}), ("continuous", pb.rank_zones, {})):
        data = scores(MILLION, label == "scale") | options
        peers = {f"one `{fit.__name__}`": partial(fit, **data)}
        yield Job(f"`analyze`, {label}", MILLION, partial(pb.analyze, **data), peers, {}, 1 / 8)
    yield job(pb.rank_zones, scores(MILLION), None)
    yield job(pb.two_cutoffs, scores(MILLION), f"{CURVE}; pROC::coords(curve(test), 0.95, 'sensitivity')", 20)
    rule, data = pb.Rule(15, 18, direction="<"), scores(5000, True) | {"centre": rng.integers(30, size=5000)}
    code = "for (g in 0:29) quality.threshold(ref[centre == g], test[centre == g], 15, 18)"
    call = partial(rule.evaluate, "ref", "test", data=data, by="centre")
    yield Job("`Rule.evaluate`, 30 centres", 5000, call, {"R": code}, data)
    test, edges = scores(MILLION, True)["test"], [-np.inf, 15, 18, np.inf]
    yield Job("`Rule.predict`", MILLION, partial(rule.predict, test), {"pandas": partial(pd.cut, test, edges)}, {})


def rpv_forms():
    """R is ten times faster on integers than on doubles. It gets clean integers, whatever form we get."""
    code, data = "RPV(ref, test, reliability = 0.86)", scores(MILLION, True)
    doubles = {name: column.astype(float) for name, column in data.items()}
    yield job(pb.rpv, doubles, code, 500, label=", doubles on both sides", reliability=0.86)
    (ref, test), frame, gaps = data.values(), pd.DataFrame(data), rng.random(MILLION) < 0.05
    words = pd.Series(np.where(ref, "ill", "well"))
    forms = {
        "integers": data,
        "lists": {"ref": ref.tolist(), "test": test.tolist()},
        "`data=`": {"ref": "ref", "test": "test", "data": frame},
        "floats with NaN": {"ref": ref, "test": np.where(gaps, np.nan, test)},
        "nullable": {"ref": frame.ref.astype("boolean"), "test": frame.test.astype("Int64").mask(gaps)},
        "categorical": {"ref": words.astype("category"), "test": frame.test.astype("category"), "positive": "ill"},
        "text labels": {"ref": words, "test": frame.test, "positive": "ill"},
    }
    for label, arguments in forms.items():
        yield Job(f"`rpv`, {label}", MILLION, partial(pb.rpv, **arguments, reliability=0.86), {"R": code}, data, 15)


def cutpoints():
    scale, continuous, cuts = scores(5000, True), scores(5000), {"threshold": 0.3, "threshold_upper": 1}
    yield job(pb.ui_nonpar, scores(20_000), "ui.nonpar(ref, test)", 3000)
    yield job(pb.ui_ordinal, scale, "ui.ordinal(ref, test, intersection = 17)", intersection=17)
    yield job(pb.quality_threshold, continuous, "quality.threshold(ref, test, 0.3, 1)", **cuts)
    code = "quality.threshold.uncertain(ref, test, 0.3, 1, tests = TRUE)"
    yield job(pb.quality_threshold_uncertain, continuous, code, **cuts)
    yield job(pb.get_intersection, scores(100_000), "get.intersection(ref, test)")
    yield job(pb.ui_binormal, scores(100_000), "ui.binormal(ref, test)")
    yield job(pb.tg_roc, continuous, "TG.ROC(ref, test)")
    yield job(pb.greyzone, scale, "greyzone(ref, test)")
    yield job(pb.nlopt_ui, {}, "nlopt.ui()")
    yield job(pb.nlopt_ui_general, {}, "nlopt.ui.general()")
    yield job(pb.nomogram, {}, "nomogram(0.5, SeSp = c(0.9, 0.8), plot = FALSE)", sesp=(0.9, 0.8))
    code = f"{CURVE}; pROC::ci.coords(curve(test), 'best', ret = 'threshold', best.policy = 'random', boot.n = 2000)"
    for label, data, target in (("31 scores", scale, None), ("all scores distinct", continuous, 50)):
        call = partial(pb.bootstrap, pb.youden, **data)
        yield Job(f"`bootstrap` of `youden`, {label}", 5000, call, {"R": code}, data, target)
    code = "for (b in 1:100) { i <- sample(length(ref), replace = TRUE); RPV(ref[i], test[i], reliability = 0.86) }"
    call = partial(pb.bootstrap, pb.rpv, **scale, reliability=0.86, n_resamples=100)
    yield Job("`bootstrap` of `rpv`, 100 resamples", 5000, call, {"R": code}, scale)


def _youden_by_sklearn(ref, test):
    fpr, tpr, cuts = metrics.roc_curve(ref, test)
    return cuts[np.argmax(tpr - fpr)]


def accuracy():
    data, pair = scores(MILLION), risks(MILLION)
    yield job(pb.roc, data, f"{CURVE}; curve(test)", 8, peers={"scikit-learn": metrics.roc_auc_score})
    yield job(pb.youden, data, None, peers={"scikit-learn": _youden_by_sklearn})
    code = f"{CURVE}; r <- pROC::coords(curve(test), 'all'); r <- r[r$sensitivity >= 0.9, ]"
    yield job(pb.cutpoint, data, f"{code}; r[which.max(r$specificity), ]", 20, min_sensitivity=0.9)
    code = "prop.table(table(cut(test, c(-Inf, 0, 1, 2, Inf), right = FALSE), ref), 2)"
    yield job(pb.interval_lr, data, code, cuts=[0, 1, 2])
    yield job(pb.compare_auc, pair, f"{CURVE}; pROC::roc.test(curve(old), curve(new))", 20)
    three = risks(100_000)
    three["third"] = rng.normal(0.3 * three["ref"])  # noise could get the other direction, and pROC would bootstrap
    code = (
        f"{CURVE}; combn(lapply(list(old, new, third), curve), 2, function(x) pROC::roc.test(x[[1]], x[[2]])$p.value)"
    )
    call = partial(pb.compare_rocs, "ref", ["old", "new", "third"], data=three)
    yield Job("`compare_rocs`, three markers", 100_000, call, {"R": code}, three)
    ref, a, b = ((column > 0.5).astype(int) for column in pair.values())
    code = "epiR::epi.tests(as.double(t(table(a, ref)))[4:1], method = 'wilson')"
    yield job(pb.diagnostic_accuracy, {"ref": ref, "a": a}, code, 8)
    code = "apply(table(a, b, ref), 3, function(x) binom.test(c(x[1, 2], x[2, 1])))"
    yield job(pb.compare_tests, {"ref": ref, "a": a, "b": b}, code)


def _alpha(x):
    return krippendorff.alpha(x.T, level_of_measurement="nominal")


def agreement():
    x = measurements(20_000, 5)
    yield job(pb.icc, {"x": x}, "psych::ICC(x)", 1000)
    yield job(pb.icc, {"x": with_gaps(x)}, "psych::ICC(x)", 400, label=", 10% missing")
    long = pd.DataFrame(x).reset_index().melt("index")
    call = partial(pb.icc, data=long, subject="index", rater="variable", score="value", method="anova")
    peer = partial(pingouin.intraclass_corr, long, "index", "variable", "value")
    yield Job("`icc`, ANOVA, long form", "20,000 x 5", call, {"pingouin": peer}, {})
    subject, rater, _ = np.indices((2000, 3, 2))
    score, kept = measurements(2000, 3)[..., None] + rng.normal(size=subject.shape), rng.random(subject.shape) > 0.1
    data = {"subject": subject[kept], "rater": rater[kept], "score": score[kept]}
    code = "lme4::lmer(score ~ (1 | subject) + (1 | rater) + (1 | subject:rater))"
    yield Job("`icc`, repeated, 10% missing", "2,000 x 3 x 2", partial(pb.icc, **data), {"R": code}, data)
    for n, target in ((5000, 2), (200_000, 5)):
        data = {"x": panel(n, 5, 5, 0.1)}
        yield job(pb.panel_agreement, data, None, target, label=", 10% missing", peers={"krippendorff": _alpha})
    a, b = measurements(MILLION, 2).T.copy()
    yield job(pb.bland_altman, {"a": a, "b": b}, "DescTools::CCC(a, b)", 100)
    a, b = panel(MILLION, 2, 5).T.astype(int, order="C")
    words = np.array(["none", "slight", "mild", "moderate", "severe"], dtype=object)
    for function, peer in ((pb.cohen_kappa, metrics.cohen_kappa_score), (pb.mi_agreement, metrics.mutual_info_score)):
        yield job(function, {"a": a, "b": b}, None, peers={"scikit-learn": peer})
        call, peers = (
            partial(function, pd.Series(words[a]), pd.Series(words[b])),
            {"R": "psych::cohen.kappa(cbind(a, b))"},
        )
        yield Job(f"`{function.__name__}`, text", MILLION, call, peers, {"a": words[a], "b": words[b]})


COHORT_IN_R = "d <- data.frame(cvd, bmi, income = factor(income), score, normal)"
MARKERS_IN_R = """
base <- glm(cvd ~ bmi + income, binomial, d); before <- pROC::roc(cvd, fitted(base), quiet = TRUE)
for (f in c(. ~ . + score, . ~ . + normal)) {
  m <- update(base, f); summary(m); anova(base, m, test = "LRT")
  pROC::roc.test(before, pROC::roc(cvd, fitted(m), quiet = TRUE)); Hmisc::improveProb(fitted(base), fitted(m), cvd)
}"""
FOLDS_IN_R = """
fold <- sample(rep_len(1:10, nrow(d)))
held_out <- function(f) unsplit(lapply(1:10, function(k) {
  predict(glm(f, binomial, d[fold != k, ]), d[fold == k, ], type = "response")
}), fold)
old <- held_out(cvd ~ bmi + income); before <- pROC::roc(cvd, old, quiet = TRUE)
for (f in c(cvd ~ bmi + income + score, cvd ~ bmi + income + normal)) {
  new <- held_out(f); pROC::roc.test(before, pROC::roc(cvd, new, quiet = TRUE)); Hmisc::improveProb(old, new, cvd)
}"""
SELECTION_IN_R = """
for (v in names(d)[-1]) summary(glm(reformulate(v, "cvd"), binomial, d))
step(glm(cvd ~ 1, binomial, d), ~ bmi + income + score + normal, direction = "forward", trace = 0)"""


def _dca(ref, risk):
    from dcurves import dca

    return dca(pd.DataFrame({"ref": ref, "risk": risk}), "ref", ["risk"], np.arange(1, 100) / 100)


def markers():
    for n, target in ((3971, 2), (100_000, 4)):
        cohort = pb.simulated_cohort(n, rng=rng)
        data = {name: cohort[name].to_numpy() for name in ("cvd", "bmi", "score", "normal")}
        data["income"] = cohort.income.cat.codes.to_numpy()
        call = partial(pb.compare_markers, "cvd ~ bmi + income", ["score", "normal"], cohort)
        peers = {"R": COHORT_IN_R + MARKERS_IN_R}
        yield Job("`compare_markers`, `folds=None`", n, partial(call, folds=None), peers, data, target)
        peers = {"R": COHORT_IN_R + MARKERS_IN_R + FOLDS_IN_R}
        yield Job("`compare_markers`, ten folds", n, call, peers, data, target)
        if n < 10_000:
            call = partial(pb.select_predictors, "cvd", ["bmi", "income", "score", "normal"], cohort)
            yield Job("`select_predictors`", n, call, {"R": COHORT_IN_R + SELECTION_IN_R}, data)
    yield job(pb.reclassification, risks(MILLION), "Hmisc::improveProb(old, new, ref)")
    for n, target in ((5000, 2), (MILLION, 5)):
        yield job(pb.calibration, risks(n, "new"), "rms::val.prob(new, ref, pl = FALSE)", target)
    # dcurves would hold pandas below version 3, so it is no dependency: docs/speed.md says how to install it.
    for n, target in ((5000, 100), (200_000, 30)) if find_spec("dcurves") else ():
        options = {"label": ", 99 thresholds", "peers": {"dcurves": _dca}, "thresholds": np.arange(1, 100) / 100}
        yield job(pb.net_benefit, risks(n, "new"), None, target, **options)
    code = "sapply(1:99 / 100, function(t) mean((new >= t) * (ref - (1 - ref) * t / (1 - t))))"
    yield job(pb.net_benefit, risks(200_000, "new"), code, label=", beside a loop in R")


MANY_IN_R = """
d <- as.data.frame(mget(c("ill", "age", predictors), globalenv())); base <- glm(ill ~ age, binomial, d)
before <- pROC::roc(ill, fitted(base), quiet = TRUE)
for (v in predictors) {
  m <- glm(reformulate(c("age", v), "ill"), binomial, d); summary(m); anova(base, m, test = "LRT")
  pROC::roc.test(before, pROC::roc(ill, fitted(m), quiet = TRUE)); Hmisc::improveProb(fitted(base), fitted(m), ill)
}"""
FORWARD_IN_R = """
d <- as.data.frame(mget(c("ill", predictors), globalenv()))
for (v in predictors) summary(glm(reformulate(v, "ill"), binomial, d))
step(glm(ill ~ 1, binomial, d), reformulate(predictors), direction = "forward", trace = 0, k = qchisq(0.95, 1))"""


def wide():
    """Many raters, categories and candidates, where there is a peer."""
    yield job(pb.icc, {"x": with_gaps(measurements(300, 100))}, "psych::ICC(x)", label=", 100 raters, 10% missing")
    for label, x in (("50 raters", panel(2000, 50, 5, 0.1)), ("50 categories", panel(2000, 5, 50, 0.1))):
        yield job(pb.panel_agreement, {"x": x}, None, label=f", {label}", peers={"krippendorff": _alpha})
    a, b = panel(MILLION, 2, 200).T.astype(int, order="C")
    peers = {"scikit-learn": metrics.cohen_kappa_score}
    yield job(pb.cohen_kappa, {"a": a, "b": b}, None, label=", 200 categories", peers=peers)
    names, data = candidates(2000, 30)
    in_r = data | {"predictors": np.array(names, object)}
    call = partial(pb.compare_markers, "ill ~ age", names, data, folds=None)
    yield Job("`compare_markers`, 30 candidates, `folds=None`", 2000, call, {"R": MANY_IN_R}, in_r)
    call = partial(pb.select_predictors, "ill", names, data)
    yield Job("`select_predictors`, 30 predictors", 2000, call, {"R": FORWARD_IN_R}, in_r)


def others():
    for function in (pb.simulated_screening, pb.simulated_cohort):
        yield Job(f"`{function.__name__}`", 100_000, partial(function, 100_000, rng=rng), {}, {})


def measure(job):
    ours, peers = timing.in_turns(
        job.ours, lambda: {name: timing.peer(own, job.data) for name, own in job.peers.items()}
    )
    return job.size, *timing.beside(ours, peers, job.target or 2 * (ours >= FAST_ENOUGH))


def rows(folder):
    for group in (main_job, rpv_forms, cutpoints, accuracy, agreement, markers, wide, others):
        yield from ((job.name, partial(measure, job)) for job in group())
