import io
import json
import os

import pandas as pd
import pytest

import pybridge as pb
from pybridge.agreement.icc import native as native_icc
from tests.interfaces.test_files import COMMANDS
from tests.support import python, without

CUTPOINTS = ("--ref", "impaired", "--test", "score")


def refuse(constant):
    raise ValueError(constant)


def test_the_demo_is_labelled_and_needs_no_r(tmp_path):
    done = python(without("rpy2") + "import pybridge.cli as c; c.main()", "demo", "--report", str(tmp_path / "a.html"))
    assert done.returncode == 0 and done.stdout.startswith("Simulated screening study")
    assert "Scores 23 to 24 are uncertain" in (tmp_path / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("arguments", [("demo", "--engine", "r"), ("demo", "--check-r")])
def test_without_r_the_exit_code_is_3(arguments):
    done = python(without("rpy2") + "import pybridge.cli as c; c.main()", *arguments)
    assert done.returncode == 3 and "pybridge doctor" in done.stderr and "Traceback" not in done.stderr


def test_the_doctor_explains_a_broken_r(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("R_HOME", str(tmp_path))
    run = cli("doctor")
    assert run.code == 3 and "The R engine cannot start" in run.out and "numpy" in run.out


@pytest.mark.r("psych")
def test_the_doctor_lists_rs_packages(cli):
    assert any(line.split()[:1] == ["psych"] and "MISSING" not in line for line in cli("doctor").out.splitlines())


@pytest.mark.r("psych", "lme4")
def test_a_mismatch_has_exit_code_4(cli, sample, monkeypatch):
    assert cli("icc", sample, "score", "retest", "--check-r").code == 0
    correct = native_icc.correlations
    monkeypatch.setattr(native_icc, "correlations", lambda *arguments: correct(*arguments) + 0.001)
    run = cli("icc", sample, "score", "retest", "--check-r")
    assert run.code == 4 and "R DISAGREES" in run.out


@pytest.mark.r("UncertainInterval", "psych", "lme4", "pROC", "Hmisc", "irr")
@pytest.mark.parametrize("command", [*COMMANDS, "agreement nurse doctor"])
def test_every_command_runs_in_r_and_agrees(cli, sample, command):
    name, *rest = command.split()
    run = cli(
        name, sample, *rest, "--engine", "r", "--check-r", "--format", "json", "--report", sample.with_suffix(".html")
    )
    assert run.code == 0, run.err
    assert (json.loads(run.out)["engine"], json.loads(run.out)["check_r"]["ok"]) == ("r", True)
    assert "Comparison with R" in sample.with_suffix(".html").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_writes_strict_json_csv_and_a_report(cli, sample, command):
    name, *rest = command.split()
    content = json.loads(cli(name, sample, *rest, "--format", "json").out, parse_constant=refuse)
    run = cli(name, sample, *rest, "--format", "csv", "--report", sample.with_suffix(".html"))
    assert content["n"] == 240 and "Sample: 240 " in run.err and len(pd.read_csv(io.StringIO(run.out)))
    assert "<figure>" in sample.with_suffix(".html").read_text(encoding="utf-8")


def test_the_command_gives_the_librarys_numbers(cli, clinic, sample):
    content = json.loads(cli("cutpoints", sample, *CUTPOINTS, "--reliability", 0.8, "--format", "json").out)
    assert content["interval"]["counts"] == pb.rpv(clinic.impaired, clinic.score, reliability=0.8).to_dict()["counts"]
    content = json.loads(
        cli(
            "agreement", sample, "score", "nurse", "--cut-a", 24, "--level", "YES", "--level", "no", "--format", "json"
        ).out
    )
    assert content["kappa"] == pb.cohen_kappa(clinic.score < 24, clinic.nurse == "yes").kappa


def test_a_pipe_gets_utf_8_whatever_the_code_page(clinic, sample):
    site, score = "\u0141\u00f3d\u017a", "\u03b2-score"
    clinic.replace({"centre": {"A": site}}).rename(columns={"score": score}).to_csv(sample, index=False)
    line = ("cutpoints", sample, "--ref", "impaired", "--test", score, "--by", "centre", "--format", "csv")
    done = python("import pybridge.cli as c; c.main()", *line, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert site in done.stdout and score in done.stderr


def test_an_argument_is_not_a_pattern_of_file_names(cli, sample, monkeypatch):
    monkeypatch.chdir(sample.parent)
    sample.write_text("a,b\n1,2\n*,3\n2,2\n4,5\n5,5\n")
    assert json.loads(cli("bland-altman", sample, "a", "b", "--missing", "*", "--format", "json").out)["n"] == 4


def test_a_formula_in_a_label_stays_text_in_a_spreadsheet(cli, clinic, sample):
    clinic.replace({"centre": {"A": "=1+1", "B": "@SUM(1)"}}).to_csv(sample, index=False)
    table = pd.read_csv(io.StringIO(cli("cutpoints", sample, *CUTPOINTS, "--by", "centre", "--format", "csv").out))
    assert table["group"].tolist()[:3] == ["'=1+1", "'@SUM(1)", "C"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("cutpoints", "--ref", "impaired", "--test", "scor"), "Did you mean 'score'"),
        (("cutpoints", "--ref", "dx", "--test", "score"), "positive"),
        (("cutpoints", *CUTPOINTS, "--reliability", "2"), "from 0 to 1"),
        (("cutpoints", *CUTPOINTS, "--output", "no/such/folder.txt"), "Cannot write"),
        (("icc",), "Row 2 of column 'centre'"),
        (("agreement", "nurse"), "at least two"),
        (("reclassify", "--ref", "impaired", "--old", "old", "--new", "lab"), "risks from 0 to 1"),
    ],
)
def test_bad_input_has_exit_code_2(cli, sample, arguments, message):
    run = cli(arguments[0], sample, *arguments[1:])
    assert (run.code, run.out) == (2, "") and message in run.err


def test_patient_numbers_are_not_taken_for_a_rater(cli, clinic, sample):
    clinic[["score", "retest"]].to_csv(sample, index_label="nr")
    assert "looks like an identifier" in cli("icc", sample).err
    clinic[["score", "retest"]].to_csv(sample)
    assert cli("icc", sample).out == cli("icc", sample, "score", "retest").out


@pytest.mark.parametrize("option", ["--output", "--report", "--save-rule"])
def test_the_input_is_never_overwritten(cli, sample, option):
    before, link = sample.read_bytes(), sample.with_name("link.csv")
    (link.hardlink_to if os.name == "nt" else link.symlink_to)(sample)  # there, a symbolic link takes a privilege
    assert "is the input file" in cli("cutpoints", sample, *CUTPOINTS, option, link).err
    assert sample.read_bytes() == before
