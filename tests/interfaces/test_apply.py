"""`apply` gives each row its own decision, and keeps everything else."""

import openpyxl
import pandas as pd
import pytest

import pybridge as pb
from tests.interfaces.test_files import TEXT_VARIANTS
from tests.support import rscript

CUTPOINTS = ("--ref", "impaired", "--test", "score")


@pytest.fixture
def rule(tmp_path):
    pb.Rule(22, 25, direction=">").save(tmp_path / "rule.json")
    return tmp_path / "rule.json"


def test_apply_leaves_every_other_cell_as_it_was(cli, rule, tmp_path):
    source, target = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_bytes(
        'Titel\r\nid;score;note\r\n007; 19,0 ;"a;\r\nb"\r\n\r\n008;NA;\u00e9\r\n1e5;24;=1+1'.encode("cp1252")
    )
    assert cli("apply", rule, source, "--test", "score", "-o", target).code == 0
    expected = 'Titel\r\nid;score;note;decision\r\n007; 19,0 ;"a;\r\nb";positive\r\n\r\n'
    expected += "008;NA;\u00e9;\r\n1e5;24;=1+1;uncertain"
    assert target.read_bytes() == expected.encode("cp1252")
    assert "already has a column" in cli("apply", rule, target, "--test", "score").err


@pytest.mark.parametrize("variant", TEXT_VARIANTS)
def test_apply_puts_each_decision_in_its_row(cli, clinic, rule, sample, variant):
    sample.write_bytes(TEXT_VARIANTS[variant](clinic))
    assert cli("apply", rule, sample, "--test", "retest", "-o", sample.with_name("out.csv")).code == 0
    found = pb.read_file(sample.with_name("out.csv"), ["decision"])["decision"]
    assert found.fillna("").tolist() == pb.Rule.load(rule).predict(clinic.retest).astype(object).fillna("").tolist()


@pytest.mark.r
def test_apply_to_an_r_file_keeps_dates_and_row_names(cli, rule, tmp_path):
    code = """d <- data.frame(score = c(21, NA), day = as.Date("2020-01-02"), id = 1e5, row.names = c("P1", "P2"))
    d$z <- scale(c(1, 1), FALSE, FALSE); saveRDS(d, "a.rds")"""
    rscript(code, tmp_path)
    lines = cli("apply", rule, tmp_path / "a.rds", "--test", "score").out.splitlines()
    assert lines[1:] == ["P1,21,2020-01-02,100000,1,positive", "P2,,2020-01-02,100000,1,"]


def test_apply_points_out_scores_far_from_the_rules_range(cli, sample, tmp_path):
    assert cli("cutpoints", sample, *CUTPOINTS, "--save-rule", tmp_path / "own.json").code == 0
    sample.write_text("score\n21,5\n999\n")
    run = cli("apply", tmp_path / "own.json", sample, "--test", "score")
    assert run.out.split()[2:4] == ["21,5", "positive"] and "1 score(s) are far outside" in run.err


def test_apply_to_a_workbook_and_to_parquet(cli, clinic, rule, tmp_path):
    book = openpyxl.Workbook()
    for row in (["id", "score", "twice"], ["007", 19, "=B2*2"], [], ["008", 28, None]):
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    clinic.to_parquet(tmp_path / "in.parquet")
    for kind in ("xlsx", "parquet"):
        assert cli("apply", rule, tmp_path / f"in.{kind}", "--test", "score", "-o", tmp_path / f"out.{kind}").code == 0
        assert "--output" in cli("apply", rule, tmp_path / f"in.{kind}", "--test", "score").err
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)
    assert (rows[1], rows[3]) == (("007", 19, "=B2*2", "positive"), ("008", 28, None, "negative"))
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "out.parquet").drop(columns="decision"), clinic)
