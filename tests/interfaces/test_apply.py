"""`apply` gives each row its own decision, and keeps everything else."""

import gzip
import json
import lzma
import os
import re
import subprocess
import sys
from compression import zstd
from datetime import datetime, time
from zipfile import ZipFile

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest

import pybridge as pb
from tests.interfaces.test_files import TEXT_VARIANTS
from tests.support import ROOT, rscript

CUTPOINTS = ("--ref", "impaired", "--test", "score")
SHEET = "xl/worksheets/sheet1.xml"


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


@pytest.mark.parametrize("blank", ["\u00a0,", "\u3000,", '" ",""', "\u00a0", ",,,", ""])
def test_a_blank_row_moves_no_decision(cli, rule, sample, blank):
    sample.write_text(f"id,score\n1,19\n{blank}\n2,28\n3,19\n", encoding="utf-8", newline="")
    lines = cli("apply", rule, sample, "--test", "score").out.split("\n")
    assert lines[1:5] == ["1,19,positive", blank, "2,28,negative", "3,19,positive"]


@pytest.mark.parametrize("code", [-4, 99, 999])
def test_a_code_is_judged_against_the_rules_scale(cli, sample, tmp_path, code):
    assert cli("cutpoints", sample, *CUTPOINTS, "--save-rule", tmp_path / "own.json").code == 0
    sample.write_text(f"score\n{code}\n")
    call = ("apply", tmp_path / "own.json", sample, "--test", "score")
    assert f"Row 2 of column 'score' has the code {code}" in cli(*call).err
    assert cli(*call, "--missing", code).out.split()[2:] == [str(code)]
    assert cli(*call, "--real", code).out.split()[3] == ("positive" if code < 0 else "negative")
    sample.write_text("score\n21,5\n250\n")
    run = cli(*call)
    assert run.out.split()[2:4] == ["21,5", "positive"] and "1 of the scores lie far outside" in run.err


@pytest.mark.parametrize("seen", [None, "wide", [1], [1, None]])
def test_a_rule_without_a_usable_range_still_applies(cli, rule, sample, seen):
    rule.write_text(json.dumps(json.loads(rule.read_text()) | {"origin": {"score_range": seen}}))
    sample.write_bytes(b"id,score\n1,19\n")
    assert cli("apply", rule, sample, "--test", "score").out == "id,score,decision\n1,19,positive\n"


def test_single_precision_scores_decide_as_they_were_typed(cli, tmp_path):
    pb.Rule(1.3, 1.4, direction="<").save(tmp_path / "rule.json")
    scores = pd.DataFrame({"score": np.float32([1.2, 1.3, 1.4, 1.5, 12345.67])})
    scores.to_stata(tmp_path / "a.dta", write_index=False)
    scores.to_parquet(tmp_path / "a.parquet")
    expected = ["1.2,negative", "1.3,uncertain", "1.4,uncertain", "1.5,positive", "12345.67,positive"]
    for name in ("a.dta", "a.parquet"):
        cli("apply", tmp_path / "rule.json", tmp_path / name, "--test", "score", "-o", tmp_path / "out.csv")
        assert (tmp_path / "out.csv").read_text().split()[1:] == expected


def test_a_sheets_number_decides_as_it_is_shown(cli, tmp_path):
    pb.Rule(0.1, 0.3, direction="<").save(tmp_path / "rule.json")
    pd.DataFrame({"id": 1, "score": [0.1 + 0.2, 0.31]}).to_excel(tmp_path / "a.ods", index=False, engine="odf")
    cli("apply", tmp_path / "rule.json", tmp_path / "a.ods", "--test", "score", "-o", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().split()[1:] == ["1,0.3,uncertain", "1,0.31,positive"]


def test_a_lone_column_gets_the_commas_of_its_name(cli, rule, sample):
    sample.write_text("score\n19,5\n28\n")
    cli("apply", rule, sample, "--test", "score", "-o", sample.with_name("out.csv"))
    assert sample.with_name("out.csv").read_text() == 'score,decision\n"19,5",positive\n28,negative\n'


def test_spss_and_stata_keep_their_codes_for_missing_and_their_times(cli, rule, tmp_path):
    data = pd.DataFrame(
        {"score": [19, 99], "age": [-9, 70], "at": [time(8, 30), None], "seen": datetime(2020, 1, 2, 3)}
    )
    pyreadstat.write_sav(data, tmp_path / "a.sav", missing_ranges={"score": [99], "age": [-9]})
    lines = cli("apply", rule, tmp_path / "a.sav", "--test", "score").out.splitlines()
    assert lines[1:] == ["19,-9,08:30:00,2020-01-02 03:00:00,positive", "99,70,,2020-01-02 03:00:00,"]
    data = pd.DataFrame({"score": [19, "a"], "age": ["b", 70]})
    pyreadstat.write_dta(data, tmp_path / "a.dta", missing_user_values={"score": ["a"], "age": ["b"]})
    assert cli("apply", rule, tmp_path / "a.dta", "--test", "score").out.split()[1:] == ["19,.b,positive", ".a,70,"]


def test_value_labels_that_text_has_no_place_for_are_named(cli, rule, tmp_path):
    data = pd.DataFrame({"sex": [2, 1], "score": [19, 28]})
    pyreadstat.write_sav(data, tmp_path / "a.sav", variable_value_labels={"sex": {1: "man", 2: "woman"}})
    run = cli("apply", rule, tmp_path / "a.sav", "--test", "score")
    assert run.out.split()[1:] == ["2,19,positive", "1,28,negative"] and "'sex' are written as their codes" in run.err


@pytest.mark.r("haven", "survival")
def test_r_keeps_its_codes_time_zones_and_nested_columns(cli, rule, tmp_path):
    code = """d <- data.frame(score = 19, at = as.POSIXct("2020-06-01 23:30", tz = "America/New_York"))
    d$age <- haven::labelled_spss(-9, na_values = -9); d$lt <- strptime("2020-06-01 08:15", "%F %R")
    d$clock <- hms::hms(0, 30, 8); d$s <- survival::Surv(5, 1); d$list <- list(1:2)
    d$ok <- TRUE; saveRDS(d, "a.rds")"""
    rscript(code, tmp_path)
    assert cli("apply", rule, tmp_path / "a.rds", "--test", "score").out.splitlines() == [
        "score,at,age,lt,clock,s.time,s.status,list,ok,decision",
        '19,2020-06-01 23:30:00-04:00,-9,2020-06-01 08:15:00,08:30:00,5,1,"1, 2",True,positive',
    ]


def test_a_file_packed_by_zstd_is_read_and_written(cli, rule, tmp_path):
    (tmp_path / "in.csv.zst").write_bytes(zstd.compress(b"id,score\na,19\n"))
    assert cli("apply", rule, tmp_path / "in.csv.zst", "--test", "score", "-o", tmp_path / "out.csv.zst").code == 0
    assert zstd.decompress((tmp_path / "out.csv.zst").read_bytes()) == b"id,score,decision\na,19,positive\n"


def test_the_output_is_what_its_name_says(cli, rule, sample):
    sample.write_bytes(b'Title\nid,score\n"a\tb",19\n')
    for name in ("out.tsv", "out.csv.gz", "out.tsv.xz", "out.xlsx", "out.sav", "out.csv.zip"):
        run = cli("apply", rule, sample, "--test", "score", "-o", sample.with_name(name))
        assert (run.code == 0) == sample.with_name(name).exists() == (name in ("out.tsv", "out.csv.gz", "out.tsv.xz"))
    tabs = b'Title\r\nid\tscore\tdecision\r\n"a\tb"\t19\tpositive\r\n'
    assert (
        sample.with_name("out.tsv").read_bytes() == lzma.decompress(sample.with_name("out.tsv.xz").read_bytes()) == tabs
    )
    assert gzip.decompress(sample.with_name("out.csv.gz").read_bytes()).endswith(b'b",19,positive\n')


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "command", ["apply {rule} {file} --test score", "apply {rule} {book} --test score -o {out}", "demo"]
)
def test_a_write_that_fails_is_an_error(rule, sample, clinic, command, unbuffered):
    resource = pytest.importorskip("resource")
    clinic.to_excel(book := sample.with_suffix(".xlsx"), index=False)
    out = sample.with_name("out.xlsx")
    with sample.with_name("screen").open("wb") as screen:
        done = subprocess.run(
            [sys.executable, "-m", "pybridge", *command.format(rule=rule, file=sample, book=book, out=out).split()],
            stdout=screen, stderr=subprocess.PIPE, text=True, cwd=ROOT,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)),
        )  # fmt: skip
    assert done.returncode == 2 and done.stderr.startswith("Error: Cannot write") and done.stderr.count("\n") == 1
    assert not out.exists()


def test_a_pipe_that_its_reader_has_closed_ends_the_command_quietly(rule, sample):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "pybridge", "apply", rule, sample, "--test", "score"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_workbook_keeps_its_formulas_their_values_and_every_other_part(cli, rule, tmp_path):
    book = openpyxl.Workbook()
    for row in (["id", "raw", "score"], ["007", 18, "=B2+1"], [], ["008", 27, "=B4+1"]):
        book.active.append(row)
    book.save(tmp_path / "uncalculated.xlsx")
    call = ("--test", "score", "-o", tmp_path / "out.xlsx")
    assert (
        "Row 2 of column 'score' has '#UNCALCULATED!', a formula"
        in cli("apply", rule, tmp_path / "uncalculated.xlsx", *call).err
    )
    parts = parts_of(tmp_path / "uncalculated.xlsx") | {"xl/drawings/drawing1.xml": b"<box>Checked twice</box>"}
    for value in (b"19", b"28"):
        parts[SHEET] = re.sub(rb"<v ?/>|<v></v>", b"<v>%s</v>" % value, parts[SHEET], count=1)
    with ZipFile(tmp_path / "in.xlsx", "w") as saved:
        for name, content in parts.items():
            saved.writestr(name, content)
    assert "--output" in cli("apply", rule, tmp_path / "in.xlsx", "--test", "score").err
    assert cli("apply", rule, tmp_path / "in.xlsx", *call).code == 0
    assert parts_of(tmp_path / "out.xlsx") | {SHEET: b""} == parts | {SHEET: b""}
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx", read_only=True).active.values)
    assert (rows[1], rows[3]) == (("007", 18, "=B2+1", "positive"), ("008", 27, "=B4+1", "negative"))
    assert pb.read_file(tmp_path / "out.xlsx")["score"].tolist() == [19, 28]


def parts_of(path):
    with ZipFile(path) as book:
        return {name: book.read(name) for name in book.namelist()}


@pytest.mark.parametrize("name", ["out.ods", "out.xlsx"])
def test_all_sheets_of_an_open_document_are_kept(cli, rule, tmp_path, name):
    with pd.ExcelWriter(tmp_path / "in.ods", engine="odf") as book:
        pd.DataFrame({"About": ["wave 2"]}).to_excel(book, sheet_name="notes", index=False)
        pd.DataFrame({"score": [19, 28], "note": ["a & b", None]}).to_excel(book, sheet_name="data", index=False)
    call = ("apply", rule, tmp_path / "in.ods", "--test", "score", "--column", "=<call>", "-o")
    assert "All its sheets" in cli(*call, tmp_path / "out.csv").err
    assert ("but no formulas" in cli(*call, tmp_path / name).err) == (name == "out.xlsx")
    engine = "openpyxl" if name.endswith(".xlsx") else "odf"
    sheets = pd.read_excel(tmp_path / name, sheet_name=None, na_filter=False, engine=engine)
    assert sheets["notes"]["About"].tolist() == ["wave 2"]
    assert sheets["data"].to_dict("list") == {
        "score": [19, 28],
        "note": ["a & b", ""],
        "=<call>": ["positive", "negative"],
    }


def test_parquet_keeps_its_types(cli, clinic, rule, tmp_path):
    data = clinic.assign(at=pd.Timestamp("2020-01-02 03:00", tz="Asia/Tokyo")).set_axis(clinic.index.astype(str))
    data.to_parquet(tmp_path / "in.parquet")
    assert "--output" in cli("apply", rule, tmp_path / "in.parquet", "--test", "score").err
    assert cli("apply", rule, tmp_path / "in.parquet", "--test", "score", "-o", tmp_path / "out.parquet").code == 0
    expected = data.assign(decision=pb.Rule.load(rule).predict(data.score))
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "out.parquet"), expected)


def test_an_analysis_too_writes_what_the_name_says(cli, sample):
    assert cli("icc", sample, "score", "retest", "-o", sample.with_name("icc.tsv.gz")).code == 0
    assert len(pd.read_csv(sample.with_name("icc.tsv.gz"), sep="\t")["icc"]) == 6
