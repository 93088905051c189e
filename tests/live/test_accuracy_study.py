"""An accuracy study of pROC's aSAH data, against the plain R calls."""

import numpy as np
import pytest

import pybridge as pb
from tests.support import near, needs, rscript

pytestmark = pytest.mark.r("pROC", "epiR")
MARKERS = ["s100b", "ndka", "wfns"]
PLAIN = """data(aSAH, package = "pROC"); saveRDS(aSAH, "asah.rds")
curves <- lapply(aSAH[c("s100b", "ndka", "wfns")], function(x) pROC::roc(aSAH$outcome, x, quiet = TRUE))
covariance <- outer(1:3, 1:3, Vectorize(function(i, j) pROC::cov(curves[[i]], curves[[j]])))
contrast <- diff(diag(3)); apart <- contrast %*% sapply(curves, function(curve) curve$auc)
by_sex <- lapply(split(aSAH, aSAH$gender), function(d) pROC::roc(d$outcome, d$s100b, quiet = TRUE))
cat(sprintf("%.17g", c(
  t(apart) %*% solve(contrast %*% covariance %*% t(contrast), apart),
  combn(3, 2, function(i) pROC::roc.test(curves[[i[1]]], curves[[i[2]]])$p.value),
  pROC::roc.test(by_sex[[1]], by_sex[[2]])$p.value
)))"""


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("asah")
    values = np.array(rscript(PLAIN, folder).stdout.split(), float).tolist()
    return {"ref": "outcome", "positive": "Poor", "data": pb.read_file(folder / "asah.rds")}, values


def test_the_comparison_of_curves_is_that_of_proc(plain):
    study, values = plain
    markers = pb.compare_rocs(**study, markers=MARKERS)
    groups = pb.compare_rocs(**study, markers="s100b", by="gender", interval="delong")
    assert [markers.chi_square, *markers.pairs["p_value"], groups.p_value] == near(values)
    assert markers.p_value == near(np.exp(-values[0] / 2))


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (pb.diagnostic_accuracy, {"test": "s100b", "threshold": 0.52, "direction": "<", "prevalence": 0.05}),
        (pb.interval_lr, {"test": "wfns"}),
        (pb.cutpoint, {"test": "s100b", "min_sensitivity": 0.9}),
        (pb.compare_tests, {"a": "s100b", "b": "wfns", "threshold": (0.22, 2), "direction": "<"}),
        pytest.param(pb.roc, {"test": "wfns", "partial": (0.8, 1)}, marks=needs("roc")),
        (pb.compare_auc, {"a": "s100b", "b": "age"}),
        (pb.compare_rocs, {"markers": MARKERS}),
        (pb.compare_rocs, {"markers": "ndka", "by": "gender"}),
    ],
)
def test_r_repeats_every_number_and_so_does_the_exported_script(plain, tmp_path, function, options):
    check = pb.crosscheck(function, **plain[0], **options)
    assert set(check.table["status"]) == {"equal"}
    assert function(**plain[0], **options, engine="r").conclusion == function(**plain[0], **options).conclusion
    assert rscript(check.export(tmp_path / "check")).returncode == 0


def test_a_direction_other_than_that_of_proc_is_named():
    ref, a, b = [0] * 5 + [1] * 5, [1, 2, 6, 6, 6, 5, 5, 5, 8, 9], range(10)
    result = pb.compare_auc(ref, a, b, engine="r")
    assert result.direction_a == "<" and any("medians point the other way" in note for note in result.notes)
