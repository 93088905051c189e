"""The analyses of UncertainInterval's two vignettes, on the data sets in the installed R package."""

import pytest

import pybridge as pb
from tests.support import near, python, rscript, without

pytestmark = pytest.mark.r("UncertainInterval", "psych", "lme4", "pROC")
MOCA = {"ref": "ref.1", "test": "MOCATOTS.1"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Each data set as R writes it: by write.csv, write.csv2, write.table, save and saveRDS."""
    path = tmp_path_factory.mktemp("from_r")
    code = """for (name in c("synthdata_NACC", "psa2b", "tostbegg2")) {
      data(list = name, package = "UncertainInterval"); x <- get(name); file <- function(end) paste0(name, end)
      write.csv(x, file(".csv")); write.csv2(x, file(".2.csv")); write.table(x, file(".tsv"), sep = "\\t")
      save(list = name, file = file(".rda")); saveRDS(x, file(".rds")) }"""
    rscript(code, path)
    return path


@pytest.fixture(scope="module")
def moca(folder):
    return pb.read_file(folder / "synthdata_NACC.csv").dropna(subset=list(MOCA.values()))


@pytest.fixture(scope="module")
def psa(folder):
    return pb.read_file(folder / "psa2b.csv")


@pytest.mark.parametrize("engine", ["native", "r"])
def test_the_moca_workflow(moca, engine):
    given = MOCA | {"data": moca, "engine": engine}
    usual = pb.quality_threshold(threshold=25, **given)
    assert [usual.specificity, usual.sensitivity, usual.auc] == near([0.668, 0.892, 0.887], 5e-4)
    assert (pb.youden(**given).threshold, pb.get_intersection(**given).point) == (23, near(23.53, 5e-3))
    pairs = moca.dropna(subset="MOCATOTS.2")
    icc = pb.icc(["MOCATOTS.1", "MOCATOTS.2"], data=pairs, engine=engine)
    assert (icc.n, icc.table["icc"].tolist()[:3]) == (1876, near([0.8636, 0.8640, 0.8695], 5e-5))
    a_year = pairs[(pairs["vdate.2"] - pairs["vdate.1"]).between(335, 395)]
    icc = pb.icc(["MOCATOTS.1", "MOCATOTS.2"], data=a_year, engine=engine)
    assert (icc.n, icc.table.loc["ICC2", "icc"]) == (917, near(0.8726, 5e-5))
    result = pb.rpv(reliability=0.86, **given)
    assert [result.sem, result.roll_length, result.lower, result.upper] == near([2.3103, 5, 22, 25], 5e-5)
    assert result.summary["n"].tolist() == [1912, 1406, 1750]
    assert [*result.summary["correct"], result.summary["odds"].iloc[1]] == near([0.851, None, 0.917, 1.124], 5e-4)


def test_the_moca_centres(moca):
    result = pb.analyze(moca, **MOCA, retest="MOCATOTS.2", by="center")
    rule, cut = (result.sites.summary.loc[name] for name in ("three-way rule", "youden cut"))
    assert [rule.npv_reached, rule.ppv_reached, rule.both_reached, cut.both_reached] == [20, 24, 14, 2]
    assert [cut.r_npv, cut.r_ppv] == near([-0.875, 0.768], 5e-4)
    three, single = result.comparison.loc["rpv"], result.comparison.loc["youden"]
    assert three.share_uncertain * (1 - three.accuracy_inside) / (1 - single.accuracy_outside) == near(0.561, 5e-4)
    assert three.errors_inside == result.sites.overall.errors_inside.item() == near(0.561, 5e-4)


def test_the_main_command_agrees_with_r_and_reads_rs_files_without_r(folder):
    def run(end, *more, block=()):
        command = "cutpoints", str(folder / f"synthdata_NACC{end}"), "--ref", "ref.1", "--test", "MOCATOTS.1"
        return python(without(*block) + "import pybridge.cli as c; c.main()", *command, "--retest", "MOCATOTS.2", *more)

    checked = run(".csv", "--check-r")
    assert checked.returncode == 0 and "R agrees:" in checked.stdout
    assert (
        "Scores 22 to 25 are uncertain, and 28% of patients" in checked.stdout and "0.864, the ICC2" in checked.stdout
    )
    for end in (".rda", ".rds", ".2.csv", ".tsv"):
        plain = run(end, block=["rpy2"])
        assert plain.returncode == 0 and checked.stdout.startswith(plain.stdout), plain.stderr


@pytest.mark.parametrize("target", [0.55, 0.6, 0.65, 0.7])
def test_total_psa(psa, target):
    targets = {"ui_se": target, "ui_sp": target}
    found = pb.ui_nonpar(psa.d, psa.tpsa, **targets)
    assert target > 0.55 or (found.lower, found.upper) == (2.36, 3.3)
    inliers = psa[psa.tpsa > 0.1]
    checks = [
        pb.crosscheck(pb.ui_nonpar, psa.d, psa.tpsa, **targets),
        pb.crosscheck(pb.quality_threshold, psa.d, psa.tpsa, found.lower, found.upper),
        pb.crosscheck(pb.quality_threshold_uncertain, psa.d, psa.tpsa, found.lower, found.upper),
        pb.crosscheck(pb.ui_binormal, psa.d, psa.tpsa, box_cox=True, **targets),
        pb.crosscheck(pb.ui_binormal, inliers.d, inliers.tpsa, box_cox=-0.18, **targets),
    ]
    assert [(check.ok, check.differences) for check in checks] == [(True, ())] * 5


def test_ignoring_the_men_halves_the_standard_error(psa):
    plain, clustered = (pb.bootstrap(pb.roc, "d", "tpsa", data=psa, rng=1, cluster=c).table for c in (None, "id"))
    assert 0.4 < plain.loc["auc", "std_error"] / clustered.loc["auc", "std_error"] < 0.65


def test_ratings_of_liver_metastases(folder):
    data = pb.read_file(folder / "tostbegg2.rda")
    check = pb.crosscheck(pb.ui_ordinal, "d", "y", data=data)
    assert check.ok and check.table.loc[["lower", "upper"], "status"].tolist() == ["equal", "equal"]


def test_total_psa_is_not_normal_until_it_is_transformed(psa):
    assert pb.ui_binormal("d", "tpsa", data=psa).conclusion.startswith("The normal model does not fit")
    offered = pb.analyze(psa, ref="d", test="tpsa", method="all").intervals["ui_binormal"]
    assert offered.fits and offered.box_cox is not None and offered.upper < 4
