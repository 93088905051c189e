"""R's objects as input, results as R's objects, and pybridge called from R."""

import sys

import numpy as np
import pytest

import pybridge as pb
from pybridge.r import session
from tests.methods import EXAMPLES, arguments_of, people
from tests.support import ROOT, near, rscript

pytestmark = pytest.mark.r
CLINIC = """data.frame(
  dx = factor(c("well", "ill", NA, "ill", "well", "ill", "well", "well"), c("well", "ill")),
  score = c(1L, 5L, 3L, NA, 2L, 4L, 4L, 3L), ill = c(FALSE, TRUE, NA, TRUE, FALSE, TRUE, FALSE, FALSE),
  lab = c(0.1, 0.5, 0.3, NA, 0.2, 0.4, 0.4, 0.3), word = c("no", "yes", NA, "yes", "no", "yes", "no", "no"),
  grade = ordered(c("low", "top", "mid", NA, "low", "high", "high", "mid"), c("low", "mid", "high", "top")))"""
AUC = 7.5 / 8


@pytest.fixture
def r():
    session.require([])
    from rpy2 import robjects

    return robjects.r


@pytest.mark.parametrize(("ref", "positive"), [("dx", "ill"), ("ill", None), ("word", "yes")])
@pytest.mark.parametrize("test", ["score", "lab", "grade"])
def test_rs_data_frames_and_vectors_are_input(r, ref, positive, test):
    clinic = r(CLINIC)
    for result in (
        pb.roc(ref, test, data=clinic, positive=positive),
        pb.roc(clinic.rx2(ref), clinic.rx2(test), positive=positive),
    ):
        assert (result.auc, result.n, result.n_dropped) == (AUC, 6, 2)


def test_rs_objects_reach_rules_tables_and_the_bootstrap(r):
    rule, clinic = pb.Rule(2, 3, direction="<"), r(CLINIC)
    assert rule.predict(r("c(1L, NA, 4L)")).codes.tolist() == [0, -1, 2]
    assert rule.evaluate("ill", "score", data=clinic).n == 6
    assert pb.cohen_kappa(table=r("table(c(1, 1, 2, 2), c(1, 2, 2, 2))")).kappa == 0.5
    assert pb.icc(r("cbind(c(1, 2, 4, NA), c(1L, 3L, 4L, 2L))")).n_subjects == 4
    assert pb.bootstrap(pb.roc, "ill", "score", data=clinic, cluster=r("1:8"), n_resamples=9).n == 6
    with pytest.raises(pb.InputError, match="not function"):
        pb.roc(r("sum"), [1, 2])


@pytest.mark.parametrize("function", EXAMPLES, ids=lambda function: function.__name__)
def test_a_result_is_the_same_list_through_rpy2_and_as_a_file(r, function, tmp_path):
    result = function(**arguments_of(function))
    (tmp_path / "result.rds").write_bytes(result.to_rds())
    in_r, loaded = result.to_r(), r["readRDS"](str(tmp_path / "result.rds"))
    assert list(r["all.equal"](in_r, loaded, check_attributes=False)) == [True]
    assert list(in_r.names) == list(result.to_dict()) and in_r.rx2("conclusion")[0] == result.conclusion


def test_r_carries_on_with_a_table(r):
    result = pb.rpv("ref", "a", data=people())
    summed = r("function(x) with(x$counts, sum(cases[decision != 'negative']))")(result.to_r())
    assert list(summed) == [result.counts["cases"][1:].sum()]


@pytest.mark.r("reticulate")
def test_pybridge_runs_inside_r(tmp_path, monkeypatch):
    monkeypatch.setenv("RETICULATE_PYTHON", sys.executable)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    code = f"""pb <- reticulate::import("pybridge"); clinic <- {CLINIC}
    for (test in c("score", "lab", "grade")) {{
      result <- pb$roc("dx", test, data = clinic, positive = "ill"); cat(result$auc, result$n_dropped, "")
    }}
    cat(which(is.na(pb$Rule(2, 3, direction = "<")$predict(clinic$score))), "")
    drawn <- pb$bootstrap(pb$youden, "dx", "score", data = clinic, positive = "ill", n_resamples = 9, rng = 1)
    ranges <- pb$rpv("dx", "score", data = clinic, positive = "ill")$ranges
    cat(nrow(drawn$table) > 1 && is.character(ranges$decision))"""
    *numbers, last = rscript(code, tmp_path).stdout.split()
    assert np.array(numbers, float).tolist() == near([AUC, 2] * 3 + [4]) and last == "TRUE"


@pytest.mark.r("reticulate")
def test_the_docs_r_example_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("RETICULATE_PYTHON", sys.executable)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    code = (ROOT / "docs" / "with-r.md").read_text(encoding="utf-8").split("```r\n")[1].split("```")[0]
    assert "uncertain" in rscript(code, tmp_path).stdout
