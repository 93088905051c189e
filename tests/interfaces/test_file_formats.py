"""What a format declares is honoured."""

import json

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest

import pybridge as pb
from tests.support import rscript


def result(cli, *arguments):
    run = cli(*arguments, "--format", "json")
    return run.err if run.code else json.loads(run.out)


@pytest.mark.parametrize("measure", ["nominal", "ordinal"])
def test_a_labelled_diagnosis_is_asked_about_and_takes_a_code_or_a_label(cli, study, tmp_path, measure):
    data = pd.DataFrame({"dx": [9, *(2 - study.impaired[1:])], "score": study.score})
    pyreadstat.write_sav(
        data, path := tmp_path / "a.sav", variable_value_labels={"dx": {1: "impaired", 2: "healthy", 9: "unknown"}},
        missing_ranges={"dx": [9]}, variable_measure={"dx": measure},
    )  # fmt: skip
    call = ("cutpoints", path, "--ref", "dx", "--test", "score")
    assert "1 = 'impaired', 2 = 'healthy'. Say which means diseased" in result(cli, *call)
    with pytest.raises(pb.InputError, match="Say which means diseased"):
        pb.youden("dx", "score", data=pb.read_file(path))
    expected = pb.youden(study.impaired[1:], study.score[1:])
    for positive in (1, "impaired"):
        assert cli(*call, "--positive", positive, "--save-rule", tmp_path / "rule.json").code == 0
        assert pb.Rule.load(tmp_path / "rule.json").direction == ">"
        for text in ([], ["dx"]):
            assert (
                pb.youden("dx", "score", data=pb.read_file(path, text=text), positive=positive).rule.zones
                == expected.rule.zones
            )


@pytest.mark.parametrize("extension", ["sav", "dta"])
def test_a_labelled_score_keeps_its_codes(tmp_path, extension):
    data = pd.DataFrame({"ill": [0] * 5 + [1] * 5, "item": [0, 0, 1, 1, 2, 1, 2, 3, 4, 4]})
    labels = {"ill": {0: "no", 1: "yes"}, "item": dict(enumerate(["never", "rarely", "at times", "often", "always"]))}
    getattr(pyreadstat, f"write_{extension}")(data, path := tmp_path / f"a.{extension}", variable_value_labels=labels)
    found = pb.read_file(path)
    assert found.to_dict("list") == data.to_dict("list") and found.attrs["value_labels"] == labels
    quality = pb.quality_threshold("ill", "item", 2, data=found)
    assert (quality.sensitivity, quality.specificity) == (0.8, 0.8) and "1 = 'yes'" in quality.notes[0]


def test_labelled_categories_agree_by_their_labels(cli, tmp_path):
    data = pd.DataFrame({"a": [1, 2, 3, 3] * 9, "b": [3, 2, 1, 1] * 9, "c": [1, 2, 3, 2] * 9})
    rising = {1: "low", 2: "mid", 3: "high"}
    labels = {"a": rising, "b": {3: "Low", 2: "mid", 1: "high"}, "c": rising}
    pyreadstat.write_sav(data, path := tmp_path / "a.sav", variable_value_labels=labels)
    assert result(cli, "agreement", path, "a", "b")["kappa"] == 1
    with pytest.raises(pb.InputError, match="different codes for one label"):
        pb.cohen_kappa("a", "b", data=pb.read_file(path))
    assert pb.cohen_kappa("a", "b", data=pb.read_file(path, text=["a", "b"])).kappa == 1
    expected = pb.mi_agreement(data.a, data.c, weights="linear").kappa
    for levels in ([], [1, 2, 3], ["low", "mid", "high"]):
        options = [word for level in levels for word in ("--level", level)]
        assert result(cli, "agreement", path, "a", "c", "--weights", "linear", *options)["kappa"] == expected


def test_a_labelled_predictor_is_categories(cohort, tmp_path):
    data = pd.DataFrame({"cvd": cohort.cvd, "town": np.arange(len(cohort)) % 3 + 1})
    pyreadstat.write_sav(data, tmp_path / "a.sav", variable_value_labels={"town": {1: "x", 2: "y", 3: "z"}})
    assert pb.compare_markers("cvd ~ 1", ["town"], data=pb.read_file(tmp_path / "a.sav")).table["df"].tolist() == [2]


@pytest.mark.parametrize(
    "labels", [{9: "not rated"}, {9: "not rated", **{code: f"grade {code}" for code in range(1, 6)}}]
)
def test_a_labelled_code_that_is_not_declared_missing_is_asked_about(cli, tmp_path, labels):
    data = pd.DataFrame({"a": [1, 2, 3, 4, 5, 3] * 9 + [9], "b": [1, 3, 3, 4, 4, 2] * 9 + [2]})
    pyreadstat.write_sav(data, path := tmp_path / "a.sav", variable_value_labels={"a": labels})
    assert "Row 55 of column 'a' has the code 9, labelled 'not rated'" in result(cli, "icc", path)
    for missing in (9, "not rated"):
        assert (
            result(cli, "icc", path, "--missing", missing)["table"]
            == pb.icc(data.replace(9, np.nan)).to_dict()["table"]
        )


def test_a_labelled_code_among_scores_is_refused(tmp_path):
    labels = {"score": {1: "worst", 100: "refused"}}
    pyreadstat.write_dta(pd.DataFrame({"score": [1, 2, 5, 9, 100]}), tmp_path / "a.dta", variable_value_labels=labels)
    with pytest.raises(pb.InputError, match="code 100, labelled 'refused'"):
        pb.read_file(tmp_path / "a.dta", ["score"])


@pytest.mark.r("haven")
def test_havens_missing_values_and_labels(tmp_path):
    code = """library(haven); ill <- labelled(c(1, 2, 1), c(yes = 1, no = 2))
    saveRDS(data.frame(ill, x = labelled_spss(c(3, 99, -2), c(refused = 99), 99, c(-9, -1))), "a.rds")
    write_dta(data.frame(ill, x = labelled(c(3, tagged_na("a"), NA), c(refused = tagged_na("a")))), "a.dta")"""
    rscript(code, tmp_path)
    for name in ("a.rds", "a.dta"):
        found = pb.read_file(tmp_path / name, numeric=["x"], text=["ill"])
        assert found["ill"].tolist() == ["yes", "no", "yes"] and found["x"].fillna(0).tolist() == [3, 0, 0]


@pytest.mark.r
def test_factors_keep_their_order(tmp_path):
    code = """levels <- c("low", "mid", "high"); x <- c("mid", "low", NA)
    saveRDS(data.frame(plain = factor(x, levels), ranked = ordered(x, levels), whole = c(1L, NA, 3L)), "a.rds")"""
    rscript(code, tmp_path)
    found = pb.read_file(tmp_path / "a.rds", numeric=["ranked"])
    for name, ordered in (("plain", False), ("ranked", True)):
        assert found[name].cat.categories.tolist() == ["low", "mid", "high"]
        assert (found[name].cat.ordered, found[name].cat.codes.tolist()) == (ordered, [1, 0, -1])
    assert found["whole"].isna().tolist() == [False, True, False]


@pytest.mark.r("survival", "lme4")
def test_what_else_r_saves_does_not_matter(tmp_path):
    code = """d <- data.frame(ill = c(0, 1, 0, 1), x = c(4, 3, 2, 5), who = c("a b", "c", 'd "e" f', "g"))
    write.table(d, "plain.txt"); write.table(d["x"], "one.txt"); write.table(d[order(d$x), ], "sorted.txt", sep = "\\t")
    write.csv(d, gzfile("a.csv.gz")); saveRDS(as.matrix(d[1:2]), "matrix.rds")
    m <- glm(ill ~ x, binomial, d); k <- lme4::lmer(Reaction ~ Days + (1 | Subject), lme4::sleepstudy)
    r <- as.raw(1:3); save(m, k, r, d, sapply, file = "models.RData")
    d$s <- survival::Surv(d$x, d$ill); d$e <- list(globalenv(), m, NULL, 1); saveRDS(d, "surv.rds")
    saveRDS(setNames(d[c(1, 2, 2)], c("ill", "x", "x")), "twice.rds")"""
    rscript(code, tmp_path)
    for name in ("plain.txt", "one.txt", "a.csv.gz", "matrix.rds", "models.RData", "surv.rds"):
        assert pb.read_file(tmp_path / name, ["x"])["x"].tolist() == [4, 3, 2, 5], name
    assert pb.read_file(tmp_path / "plain.txt")["who"].tolist() == ["a b", "c", 'd "e" f', "g"]
    assert pb.read_file(tmp_path / "sorted.txt")["x"].tolist() == [2, 3, 4, 5]
    assert pb.read_file(tmp_path / "surv.rds", ["s.status"])["s.status"].tolist() == [0, 1, 0, 1]
    assert pb.read_file(tmp_path / "twice.rds", ["ill"]).shape == (4, 1)
    with pytest.raises(pb.InputError, match="2 columns named 'x'"):
        pb.read_file(tmp_path / "twice.rds", ["x"])


@pytest.mark.r
def test_r_files_however_they_are_packed_or_encoded(tmp_path):
    code = """d <- data.frame(x = c(4, 3), first = as.Date(c(0, Inf)), byte = as.raw(1:2)); m <- glm(x ~ 1, data = d)
    for (how in c("gzip", "bzip2", "xz", "zstd")) save(m, d, file = paste0(how, ".RData"), compress = how)
    save(m, d, file = "plain.RData", compress = FALSE); saveRDS(d[1:2], "text.rds", ascii = TRUE)
    saveRDS(data.frame(who = rawToChar(as.raw(c(0x4a, 0xf6)))), "old.rds", version = 2)"""
    rscript(code, tmp_path)
    for name in ("gzip.RData", "bzip2.RData", "xz.RData", "zstd.RData", "plain.RData", "text.rds"):
        found = pb.read_file(tmp_path / name)
        assert found["x"].tolist() == [4, 3] and found["first"].isna().tolist() == [False, True], name
    assert pb.read_file(tmp_path / "old.rds", encoding="cp1252")["who"].tolist() == ["J\u00f6"]


def test_a_parquet_folder_is_one_table(tmp_path):
    data = pd.DataFrame(
        {"x": [1, 2, 3], "at": pd.Timestamp("2020-01-02", tz="Asia/Tokyo"), "site": ["007", "1.10", "7"]}
    )
    data.to_parquet(tmp_path / "study", partition_cols=["site"])
    pd.testing.assert_frame_equal(pb.read_file(tmp_path / "study"), data, check_dtype=False)


def test_sheets_are_chosen_and_their_rows_named(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        for name, scores in (("one", [1, 2]), ("two", [3, "#DIV/0!"])):
            pd.DataFrame({"score": scores}).to_excel(book, sheet_name=name, index=False, startrow=2)
    assert pb.read_file(tmp_path / "a.xlsx", sheet="ONE")["score"].tolist() == [1, 2]
    with pytest.raises(pb.InputError, match="sheets 'one', 'two'"):
        pb.read_file(tmp_path / "a.xlsx")
    for role in ("numeric", "text"):
        with pytest.raises(pb.InputError, match="Row 5 of column 'score'"):
            pb.read_file(tmp_path / "a.xlsx", sheet="two", **{role: ["score"]})


@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_a_merged_cell_counts_for_each_of_its_rows(tmp_path, extension):
    data = pd.DataFrame({"site": list("AAABB"), "who": range(5), "x": [4, 3, 2, 5, 1]})
    data.set_index(["site", "who"]).to_excel(path := tmp_path / f"a.{extension}", engine={"ods": "odf"}.get(extension))
    assert extension == "ods" or openpyxl.load_workbook(path).active.merged_cells.ranges
    found = pb.read_file(path)
    assert found.to_dict("list") == data.to_dict("list") and "merged" in found.attrs["notes"][0]
