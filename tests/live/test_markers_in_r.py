"""An added-value study on R's own data, against plain R calls, and with faults that the check must find."""

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from pybridge.inputs import design, risks, study
from pybridge.markers import reclassification
from pybridge.markers.compare_markers import native
from tests.support import near, rscript

pytestmark = pytest.mark.r("MASS", "survival", "pROC", "Hmisc", "psych", "rms")

PLAIN_R = """
sets <- list(train = MASS::Pima.tr2, test = MASS::Pima.te, flchain = survival::flchain)
for (name in names(sets)) write.csv(sets[[name]], paste0(name, ".csv"), row.names = FALSE)
risk <- predict(glm(type ~ glu + log(bmi) + ped, binomial, sets$train, epsilon = 1e-12), sets$test, type = "response")
y <- as.integer(sets$test$type == "Yes")
shift <- glm(y ~ offset(qlogis(risk)), binomial, epsilon = 1e-12)
scale <- glm(y ~ qlogis(risk), binomial, epsilon = 1e-12)
checks <- rms::val.prob(risk, y, pl = FALSE)[c("Slope", "Brier", "C (ROC)", "Eavg", "U:p")]
base <- glm(death ~ log(lambda) + as.factor(flc.grp), binomial, sets$flchain)
chi2 <- anova(base, update(base, . ~ . + poly(age, 2)))$Deviance[2]
writeLines(format(c(chi2, confint.default(shift), confint.default(scale)[2, ], checks, risk), digits = 15), "values")
"""


@pytest.fixture(scope="module")
def in_r(tmp_path_factory):
    folder = tmp_path_factory.mktemp("markers")
    rscript(PLAIN_R, folder)
    found = {name: pd.read_csv(folder / f"{name}.csv") for name in ("train", "test", "flchain")}
    return found | {"values": np.loadtxt(folder / "values").tolist()}


@pytest.fixture(scope="module")
def pima(in_r):
    return {"formula": "type ~ glu + log(bmi)", "data": in_r["train"], "positive": "Yes", "validation": in_r["test"]}


def test_from_derivation_to_validation_as_plain_r_does_it(in_r, pima):
    predicted = pb.compare_markers(candidates=["ped"], **pima).results["ped"].model().predict(in_r["test"])
    assert predicted.tolist() == near(in_r["values"][10:], 1e-8)
    result = pb.calibration(in_r["test"]["type"], predicted, positive="Yes")
    limits = result.table.loc[["intercept", "slope"], ["ci_low", "ci_high"]].to_numpy().ravel().tolist()
    estimates = result.table.loc[["slope", "brier", "auc", "ici"], "estimate"].tolist()
    assert [*limits, *estimates, result.p_value] == near(in_r["values"][1:10], 1e-5)


def test_a_formula_in_r_s_words(in_r):
    result = pb.compare_markers("death ~ log(lambda) + as.factor(flc.grp)", "poly(age, 2)", in_r["flchain"], folds=None)
    assert result.table["lr_chi2"].item() == near(in_r["values"][0], 1e-5)


def assert_all_equal(check):
    assert set(check.table["status"]) == {"equal"}, check.table.query("status != 'equal'")


def test_every_number_of_a_study_is_compared(pima):
    candidates = ["ped", ["skin", "bp"], "bs(age, df=4)", "I(npreg > 4)"]
    assert_all_equal(pb.crosscheck(pb.compare_markers, candidates=candidates, cuts=[0.2, 0.5], **pima))


def test_r_agrees_about_one_person_alone_in_a_level(cohort):
    data = cohort.assign(band=np.where(cohort.index == 0, "rare", np.where(cohort.score > 5, "high", "low")))
    assert_all_equal(pb.crosscheck(pb.compare_markers, "cvd ~ bmi", ["band"], data))
    assert_all_equal(pb.crosscheck(pb.compare_markers, "cvd ~ band", ["bmi"], data))


def test_names_and_labels_never_become_r_code(cohort):
    name, label = 'x`); stop("name', '"); stop("label'
    data = cohort.assign(income=cohort.income.cat.rename_categories({"low": label})).rename(columns={"income": name})
    candidates = {"plain": name, "compared": f"I(Q({name!r}) == {label!r})"}
    assert_all_equal(pb.crosscheck(pb.compare_markers, "cvd ~ bmi", candidates, data, folds=None))
    with pytest.raises(pb.InputError, match=r"R has no counterpart of '\.clip'"):
        pb.compare_markers("cvd ~ bmi.clip(20, 30)", "score", data, engine="r")


def swapped(read):
    return lambda ref, scores, *more, **options: read(ref, dict(reversed(scores.items())), *more, **options)


def inverted(indicator):
    return lambda *arguments: ~indicator(*arguments)


PLANTED = {
    "old and new swapped": (pb.reclassification, reclassification, "read_paired", swapped),
    "classes swapped": (pb.reclassification, risks, "case_indicator", inverted),
    "p-value": (pb.reclassification, reclassification.native, "two_sided_p", lambda f: lambda z: f(z) / 2),
    "interval": (pb.reclassification, reclassification.native, "wald", lambda f: lambda x, s, *r: f(x, s / 2, *r)),
    "classes swapped in calibration": (pb.calibration, risks, "case_indicator", inverted),
    "classes swapped in net benefit": (pb.net_benefit, risks, "case_indicator", inverted),
    "classes swapped in the models": (pb.compare_markers, study, "case_indicator", inverted),
    "no adjustment": (pb.compare_markers, native, "holm", lambda _: np.asarray),
    "levels misnamed": (pb.select_predictors, design, "_names", lambda f: lambda *arguments: f(*arguments)[::-1]),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_is_a_mismatch(cohort, monkeypatch, fault):
    function, module, name, spoil = PLANTED[fault]
    data = cohort[:300].assign(old=cohort.bmi / 60, new=(cohort.bmi + cohort.normal) / 60)
    arguments = {
        pb.reclassification: ("cvd", "old", "new"),
        pb.compare_markers: ("cvd ~ bmi", ["education", "normal"]),
        pb.select_predictors: ("cvd", ["income"]),
    }.get(function, ("cvd", "new"))
    assert_all_equal(pb.crosscheck(function, *arguments, data=data))
    monkeypatch.setattr(module, name, spoil(getattr(module, name)))
    assert pb.crosscheck(function, *arguments, data=data).verdict == "mismatch"
