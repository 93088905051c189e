"""Default rules on real data from R's packages."""

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from tests.support import near, rscript

pytestmark = pytest.mark.r("MASS", "pROC", "survival")
CLASSES = {
    "Pima.tr": {"ref": "type", "positive": "Yes"},
    "Pima.te": {"ref": "type", "positive": "Yes"},
    "aSAH": {"ref": "outcome", "positive": "Poor"},
    "biopsy": {"ref": "class", "positive": "malignant"},
}
GLUCOSE = CLASSES["Pima.tr"] | {"test": "glu"}


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    code = """library(MASS); library(survival); data(aSAH, package = "pROC")
    for (name in c("Pima.tr", "Pima.te", "biopsy", "aSAH", "flchain")) write.csv(get(name), name, row.names = FALSE)"""
    rscript(code, folder)
    return {name: pd.read_csv(folder / name) for name in (*CLASSES, "flchain")}


def test_pimas_glucose_gives_three_zones_that_the_other_half_bears_out(real):
    result = pb.analyze(real["Pima.tr"], **GLUCOSE)
    assert repr(result.rule) == "Rule(negative below 112; uncertain 112 to 143; positive above 143)"
    new = result.rule.evaluate(**GLUCOSE, data=real["Pima.te"])
    assert new.figures.estimate.accuracy == near(result.validated.estimate.accuracy, 0.02)
    for name in ("accuracy", "npv", "ppv"):
        assert result.validated.ci_low[name] < new.figures.estimate[name] < result.validated.ci_high[name]
    for text in (
        "Sensitivity among the decided",
        "67.9% (57.1% to 77.1%)",
        "87.9% (81.9% to 92.1%)",
        "cut at 124, which",
    ):
        assert text in repr(new)


def test_rs_zones_of_glucose_are_called_what_they_are(real):
    result = pb.analyze(real["Pima.tr"], **GLUCOSE, method="rpv")
    assert result.conclusion.startswith("The decisions alternate along the scale, in 51 zones")
    accuracy = result.validated.loc["accuracy"]
    assert accuracy.ci_low < 0.76 < accuracy.ci_high < 0.9 < accuracy.apparent


def test_glucose_in_mmol_gives_the_same_decisions(real):
    mg, mmol = real["Pima.tr"], real["Pima.tr"].assign(glu=real["Pima.tr"].glu / 18.016)
    new = np.arange(50, 210)
    first, second = (pb.analyze(data, **GLUCOSE).rule for data in (mg, mmol))
    assert first.predict(new).tolist() == second.predict(new / 18.016).tolist()


def test_age_says_too_little_about_outcome_to_decide_on(real):
    result = pb.analyze(real["aSAH"], **CLASSES["aSAH"], test="age")
    assert result.roc.auc == near(0.615, 5e-4) and not result.zones.cuts and "decides nobody" in result.conclusion
    assert result.validated.loc[["sensitivity", "accuracy"]].isna().all(axis=None)


@pytest.mark.parametrize("name", CLASSES)
def test_every_column_gives_an_ordered_rule_on_one_screen_that_r_finds_too(real, name):
    for column in real[name].select_dtypes("number"):
        arguments = CLASSES[name] | {"test": column, "data": real[name]}
        result = pb.analyze(**arguments)
        text = repr(result)
        assert result.zones.is_ordered() and text.count("\n") < 32 and "nan " not in text.lower(), column
        assert pb.crosscheck(pb.rank_zones, **arguments).verdict == "agrees", column


def test_a_guess_that_calls_everyone_positive_is_not_made(real):
    with pytest.raises(pb.InputError, match='Give direction="<"'):
        pb.quality_threshold("death", "mgus", 1, data=real["flchain"])
    result = pb.quality_threshold("death", "mgus", 1, data=real["flchain"], direction="<")
    assert [result.sensitivity, result.specificity] == near([0.007, 0.983], 5e-4)


def test_r_reads_a_scales_labels_as_we_do_whatever_their_case_and_spaces():
    ref, codes = np.tile([0] * 5 + [1] * 5, 6), np.tile([0, 0, 1, 1, 2, 1, 2, 3, 3, 2], 6)
    scale = pd.Categorical.from_codes(codes, ["very low", "low", "high", "very high"], ordered=True)
    typed = np.array(["Very  low", "low ", "HIGH", "very   high"])[codes]
    assert pb.crosscheck(pb.rank_zones(ref, scale).rule.evaluate, ref, typed).verdict == "agrees"
