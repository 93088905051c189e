"""The timed jobs of an added-value study."""

from functools import partial
from importlib.util import find_spec

import pandas as pd
from scipy.special import expit

import pybridge as pb
from benchmarks.jobs import Job, rng, same_program, scores

COHORT = "d <- data.frame(cvd, bmi, income = factor(income), score, normal)"
MARKERS = f"""{COHORT}
base <- glm(cvd ~ bmi + income, binomial, d); before <- pROC::roc(cvd, fitted(base), quiet = TRUE)
for (f in c(. ~ . + score, . ~ . + normal)) {{
  m <- update(base, f); summary(m); anova(base, m, test = "LRT")
  pROC::roc.test(before, pROC::roc(cvd, fitted(m), quiet = TRUE)); Hmisc::improveProb(fitted(base), fitted(m), cvd)
}}"""
FOLDS = """
fold <- sample(rep_len(1:10, nrow(d)))
held_out <- function(f) unsplit(lapply(1:10, function(k) {
  predict(glm(f, binomial, d[fold != k, ]), d[fold == k, ], type = "response")
}), fold)
old <- held_out(cvd ~ bmi + income); before <- pROC::roc(cvd, old, quiet = TRUE)
for (f in c(cvd ~ bmi + income + score, cvd ~ bmi + income + normal)) {
  new <- held_out(f); pROC::roc.test(before, pROC::roc(cvd, new, quiet = TRUE)); Hmisc::improveProb(old, new, cvd)
}"""
SELECTION = f"""{COHORT}
for (v in names(d)[-1]) summary(glm(reformulate(v, "cvd"), binomial, d))
step(glm(cvd ~ 1, binomial, d), ~ bmi + income + score + normal, direction = "forward", trace = 0)"""
BENEFIT = "for (p in list(old, new)) sapply(1:99 / 100, function(t) mean((p >= t) * (ref - (1 - ref) * t / (1 - t))))"


def _risks(n):
    ref, score = scores(n).values()
    return {"ref": ref, "old": expit(score - 1), "new": expit(score - 1 + rng.normal(ref * 0.3))}


def jobs():
    for n, target in ((5000, 2), (1_000_000, 5)):
        data, size = _risks(n), f"{n:,}"
        for label, form in (("", {}), (", step=0", {"step": 0})):
            call, in_r = (
                partial(pb.reclassification, **data, **form),
                same_program(pb.reclassification, "ref, old, new"),
            )
            peer = {"R": "Hmisc::improveProb(old, new, ref)"}
            yield Job(f"reclassification{label}", size, call, peer, data, target, n == 5000 and not form and in_r)
        call, in_r = partial(pb.calibration, data["ref"], data["new"]), same_program(pb.calibration, "ref, new")
        yield Job(
            "calibration", size, call, {"R": "rms::val.prob(new, ref, pl = FALSE)"}, data, target, n == 5000 and in_r
        )
    for n, target in ((5000, 100), (200_000, 30)):
        data = _risks(n)
        call = partial(pb.net_benefit, "ref", ["old", "new"], data=data)
        yield Job("net_benefit", f"{n:,}", call, {"R": BENEFIT}, data)
        if find_spec("dcurves"):  # it asks for an older pandas: pip install --no-deps dcurves lifelines autograd-gamma
            import dcurves

            peer = partial(dcurves.dca, pd.DataFrame(data), "ref", ["old", "new"], [i / 100 for i in range(1, 100)])
            yield Job("net_benefit", f"{n:,}", call, {"dcurves": peer}, data, target)
    for n, target in ((200, 2), (3971, 2), (100_000, 4)):
        cohort, size = pb.simulated_cohort(n, rng=rng), f"{n:,}"
        data = {name: cohort[name].to_numpy() for name in ("cvd", "bmi", "score", "normal")}
        data["income"] = cohort["income"].cat.codes.to_numpy()
        call = partial(pb.compare_markers, "cvd ~ bmi + income", ["score", "normal"], cohort)
        in_r = f"{COHORT}; " + same_program(pb.compare_markers, "d, 'x1 + x2', c('x3', 'x4'), draws = runif(nrow(d))")
        yield Job("compare_markers", size, call, {"R": MARKERS + FOLDS}, data, target, n == 3971 and in_r)
        yield Job("compare_markers, folds=None", size, partial(call, folds=None), {"R": MARKERS}, data, target)
        call = partial(pb.select_predictors, "cvd", ["bmi", "income", "score", "normal"], cohort)
        in_r = f"{COHORT}; " + same_program(pb.select_predictors, "d")
        yield Job("select_predictors", size, call, {"R": SELECTION}, data, 2, n == 3971 and in_r)
