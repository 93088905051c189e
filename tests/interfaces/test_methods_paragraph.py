"""Each option of each command, changed in turn, shows in the report's methods paragraph."""

import html
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import typer.main

import pybridge as pb
from pybridge.cli import application

SCORES = "clinic.csv --ref impaired --test score"
DIAGNOSIS = {"--ref ill": "standard was 'ill'", "--positive 0": "0 meant diseased"}
FREQ = {"--freq people": "number of people in 'people'"}
ALPHA = {"--alpha 0.1": "90%"}
GROUPS = {"--by centre": "'centre'", "--cluster patient": "'patient'"}
LONG = "long.csv --subject patient --rater rater --score rating"
LONG_ROLES = {"--subject record": "'record'", "--rater initials": "'initials'", "--score grade": "'grade'"}
AIMS = {
    "--min-sensitivity 0.85": "sensitivity of at least 85%",
    "--min-specificity 0.85": "specificity of at least 85%",
    "--cost-ratio 3.5": "3.5",
}
COUNTS = "accuracy --tp 36 --fp 12 --fn 9 --tn 68"

# Per command line: what is added to it, and the words that only then stand in the paragraph.
CHANGES = {
    f"cutpoints {SCORES}": {
        **DIAGNOSIS, **FREQ, **GROUPS, **AIMS,
        "--test lab": "test was 'lab'",
        "--retest retest": "retest was 'retest'",
        "--reliability 0.83": "reliability of 0.83",
        "--method tg_roc": "two-graph ROC",
        "--method all": "Also tried",
        "--decision-odds 3.5": "above 3.5",
        "--ui-se 0.6": "targets of 60% and 55%",
        "--ui-sp 0.6": "targets of 55% and 60%",
        "--sensitivity 0.85": "sensitivity of 85%",
        "--specificity 0.85": "specificity of 85%",
        "--confidence-level 0.8": "80% confidence",
        "--direction lower": "taken in advance to score lower",
        "--prevalence 0.12": "prevalence of 12%",
        "--seed 77": "seed 77",
    },
    f"cutpoints {SCORES} --by centre": {"--accuracy 0.85": "85%"},
    f"cutpoints {SCORES} --reliability 0.83": {"--decision-odds 3.5": "odds of 3.5"},
    f"cutpoints {SCORES} --method all": {
        "--ui-se 0.62": "targets of 62%", "--confidence-level 0.8": "80% confidence", "--cost-ratio 3.5": "3.5"
    },
    f"validate rule.json {SCORES}": {
        **DIAGNOSIS, **FREQ, **GROUPS, "--test retest": "test was 'retest'", "--prevalence 0.12": "prevalence of 12%"
    },
    f"validate rule.json {SCORES} --by centre": {"--accuracy 0.85": "85%"},
    f"accuracy {SCORES}": {
        **DIAGNOSIS, **FREQ, **GROUPS, **AIMS, **ALPHA,
        "--test lab": "'score' and 'lab'",
        "--threshold 22 --direction lower": "22 or lower",
        "--cut 19 --cut 26": "below 19, 19 to below 26 and 26 or higher",
        "--direction lower": "taken in advance to score lower",
        "--partial 0.85 1": "85% to 100%",
    },
    f"accuracy {SCORES} --threshold 22 --direction lower": {**ALPHA, "--prevalence 0.12": "12%"},
    f"accuracy {SCORES} --cut 19": {**ALPHA, "--prevalence 0.12": "12%"},
    f"accuracy {SCORES} --cost-ratio 3": {**ALPHA, "--prevalence 0.12": "12%", "--direction lower": "in advance"},
    f"accuracy {SCORES} --test lab": {**ALPHA, "--direction lower": "in advance"},
    f"accuracy {SCORES} --test lab --threshold 22 --direction lower": {**ALPHA, "--threshold 31": "31 or lower"},
    "accuracy clinic.csv --ref impaired --test ill": {"--test-positive 0": "result of 0"},
    "accuracy --tp 36 --fp 2 --fn 3 --tn 68": {"--interval wilson": "by Wilson's method."},
    COUNTS: {"--tp 37": "46 cases", "--fn 11": "47 cases", "--fp 13": "81 controls", "--tn 70": "82 controls"},
    "icc clinic.csv score retest": {
        **ALPHA, "lab": "'lab'", "--method anova": "analysis of variance", "--check-keys": "against the others"
    },
    f"icc {LONG}": LONG_ROLES,
    "agreement clinic.csv grade regrade": {
        **FREQ,
        "third": "'third'",
        "--panel": "Krippendorff",
        "--weights linear": "weighted kappa with linear weights",
        "--level 0 --level 1 --level 2 --level 3 --level 4": "0, 1, 2, 3 and 4",
        "--by centre": "'centre'",
        "--test chi2": "chi-square",
        "--alpha 0.1": "level of 0.1",
    },
    "agreement clinic.csv grade regrade third": {
        **ALPHA, "--weights linear": "linear weights", "--level 3 --level 1 --level 2 --level 0": "3, 1, 2 and 0"
    },
    "agreement clinic.csv score retest --cut-a 20 --cut-b 21 --weights linear": {
        "--cut-a 25": "at 20 and 25", "--cut-b 25": "at 21 and 25"
    },
    f"agreement {LONG}": LONG_ROLES,
    "bland-altman clinic.csv old new": {**ALPHA, "--subject patient": "'patient'", "--log": "logarithm"},
    "markers clinic.csv --ref impaired --candidate score": {
        **DIAGNOSIS, **ALPHA,
        "--candidate grade": "score and grade",
        "--base regrade": "predictors regrade",
        "--cut 0.35": "35%",
        "--validation book.xlsx --validation-sheet first": "the file 'book.xlsx'",
        "--folds 5": "5-fold",
    },
    "markers book.xlsx --sheet first --ref impaired --candidate score": {"--validation-sheet second": "120 people"},
    "reclassify clinic.csv --ref impaired --old old --new new": {
        **DIAGNOSIS, **FREQ, **ALPHA,
        "--old other": "old risk was 'other'",
        "--new other": "new risk was 'other'",
        "--cut 0.35": "35%",
        "--step 0.07": "more than 0.07",
    },
    "calibration clinic.csv --ref impaired --risk new": {**DIAGNOSIS, **FREQ, **ALPHA, "--risk old": "'old'"},
    "net-benefit clinic.csv --ref impaired --risk new": {
        **DIAGNOSIS, **FREQ, **ALPHA, "--risk old": "'old'", "--threshold 0.35": "35%"
    },
    "net-benefit clinic.csv --ref impaired --risk result --test-positive low": {"--test-positive high": "'high'"},
}  # fmt: skip
READING = {
    "--encoding utf-8": "read as utf-8",
    "--decimal .": "decimal mark was '.'",
    "--missing 999": "Values of 999 were taken as missing",
    "--real 999": "Values of 999 were taken as real",
    "--spellings keep": "kept apart",
}
FIRST_LINES = {line.split()[0]: line for line in reversed(CHANGES)}
for line in FIRST_LINES.values():
    CHANGES[line] |= READING
# These say what is written, and not what is computed. The engine and the sheet have tests of their own.
OTHERS = {"--check-r", "--check-detail", "--format", "--output", "--report", "--export-r", "--save-rule"}
OTHERS |= {"--engine", "--sheet"}


@pytest.fixture(scope="module")
def folder(clinic, tmp_path_factory):
    path, rng, rows = tmp_path_factory.mktemp("methods"), np.random.default_rng(0), np.arange(len(clinic))
    grades = {
        name: (clinic.score + rng.integers(-9, 9, len(rows))).clip(14, 29) // 4 - 4
        for name in ("grade", "regrade", "third")
    }
    data = clinic.assign(
        **{name: grade.clip(0) for name, grade in grades.items()},
        ill=clinic.impaired ^ (rows % 9 == 0).astype(int),
        result=np.where(clinic.score < 23, "low", "high"),
        people=rows % 3 + 1,
        patient=rows // 2,
        other=(clinic.old + clinic.new).round(2) / 2,
    )
    data.to_csv(path / "clinic.csv", index=False)
    with pd.ExcelWriter(path / "book.xlsx") as book:
        data.to_excel(book, sheet_name="first", index=False)
        data[:120].to_excel(book, sheet_name="second", index=False)
    long = data.assign(patient=rows).melt("patient", list(grades), "rater", "rating")
    long.assign(record=long.patient, initials=long.rater, grade=long.rating).to_csv(path / "long.csv", index=False)
    pb.Rule(22, 25, direction=">").save(path / "rule.json")
    pb.Rule(21, 26, direction=">").save(path / "other.json")
    return path


@pytest.fixture
def paragraph(folder, cli, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setattr("pybridge.core.report._svg", lambda picture: "")

    def of(line):
        run = cli(*shlex.split(line), "--report", "report.html")
        assert run.code == 0, (line, run.err)
        found = re.search(r'<p id="methods">(.*?)</p>', Path("report.html").read_text(encoding="utf-8"))
        return html.unescape(re.sub(r"<[^>]+>| \[[\d, ]+\]", "", found[1]))

    return of


@pytest.mark.parametrize("line", CHANGES)
def test_each_option_shows(line, paragraph):
    before = paragraph(line)
    after = {change: paragraph(f"{line} {change}") for change in CHANGES[line]}
    unsaid = [
        f"{change}: {after[change]}"
        for change, words in CHANGES[line].items()
        if words in before or words not in after[change]
    ]
    assert not unsaid, "\n".join(unsaid)


def test_no_option_is_left_untried():
    for name, command in typer.main.get_command(application()).commands.items():
        offered = {option for parameter in command.params for option in parameter.opts if option.startswith("--")}
        tried = {word for line in CHANGES if line.split()[0] == name for word in " ".join(CHANGES[line]).split()}
        assert "--report" not in offered or not offered - tried - OTHERS, name


@pytest.mark.parametrize("line", FIRST_LINES.values(), ids=FIRST_LINES)
def test_the_sheet_shows(line, paragraph):
    assert "from 'second'" in paragraph(line.replace("clinic.csv", "book.xlsx") + " --sheet second")


def test_the_rule_that_was_validated_shows(paragraph):
    assert "uncertain 22 to 25" in paragraph(f"validate rule.json {SCORES}")
    assert "uncertain 21 to 26" in paragraph(f"validate other.json {SCORES}")


@pytest.mark.r("psych", "lme4")
def test_the_engine_shows(paragraph):
    line = FIRST_LINES["icc"]
    assert "calling R" in paragraph(f"{line} --engine r") and "calling R" not in paragraph(line)
