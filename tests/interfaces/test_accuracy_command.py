"""`pybridge accuracy` picks the analysis that its options ask for."""

import json

import pytest

import pybridge as pb
from pybridge.core.output import strict_json


@pytest.fixture
def data(clinic):
    return clinic.assign(
        rapid=(clinic.score < 23).map({True: "pos", False: "neg"}),
        swab=(clinic.lab < 35) * 1,
        coded=(clinic.lab < 35) + 1,
        grades=clinic.score % 3,
        words=(clinic.score % 3).map({0: "pos", 1: "neg", 2: "unclear"}),
    )


@pytest.fixture
def accuracy(cli, data, tmp_path):
    data.to_csv(tmp_path / "study.csv", index=False)
    return lambda options: cli("accuracy", tmp_path / "study.csv", "--ref", "impaired", *options.split())


@pytest.mark.parametrize(
    ("options", "function", "arguments"),
    [
        ("--test rapid --prevalence 0.1", pb.diagnostic_accuracy, {"test": "rapid", "prevalence": 0.1}),
        ("--test coded --test-positive 2", pb.diagnostic_accuracy, {"test": "coded", "test_positive": 2}),
        (
            "--test lab --threshold 30 --direction lower",
            pb.diagnostic_accuracy,
            {"test": "lab", "threshold": 30, "direction": ">"},
        ),
        ("--test rapid --test swab", pb.compare_tests, {"a": "rapid", "b": "swab"}),
        (
            "--test rapid --test lab --threshold none --threshold 30 --direction none --direction lower",
            pb.compare_tests,
            {"a": "rapid", "b": "lab", "threshold": (None, 30), "direction": (None, ">")},
        ),
        ("--test score --cut 20 --cut 25", pb.interval_lr, {"test": "score", "cuts": [20, 25]}),
        ("--test score --min-sensitivity 0.9", pb.cutpoint, {"test": "score", "min_sensitivity": 0.9}),
        ("--test score", pb.roc, {"test": "score"}),
        (
            "--test lab --partial 0.8 1 --cluster centre",
            pb.roc,
            {"test": "lab", "partial": (0.8, 1), "cluster": "centre"},
        ),
        ("--test score --test retest --test lab", pb.compare_rocs, {"markers": ["score", "retest", "lab"]}),
        ("--test grades --direction higher", pb.roc, {"test": "grades", "direction": "<"}),
        ("--test score --by centre", pb.compare_rocs, {"markers": "score", "by": "centre"}),
    ],
)
def test_it_gives_what_the_library_gives(accuracy, data, tmp_path, options, function, arguments):
    run = accuracy(f"{options} --format json --report {tmp_path / 'report.html'}")
    assert json.loads(run.out) == json.loads(strict_json(function("impaired", **arguments, data=data).to_dict()))
    assert "<figure" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_four_counts_stand_in_for_a_file(cli, tmp_path):
    run = cli("accuracy", "--tp", 36, "--fp", 12, "--fn", 9, "--tn", 68, "--report", tmp_path / "report.html")
    assert "5.33 (3.10 to 9.17)" in run.out and "5.33 (3.10" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "four counts" in cli("accuracy").err and "fn and tn not given" in cli("accuracy", "--tp", 1, "--fp", 2).err


def test_the_cut_is_saved_for_apply(accuracy, data, tmp_path):
    assert accuracy(f"--test score --cost-ratio 3 --save-rule {tmp_path / 'rule.json'}").code == 0
    assert pb.Rule.load(tmp_path / "rule.json") == pb.cutpoint("impaired", "score", cost_ratio=3, data=data).rule


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--test coded", "--test-positive"),
        ("--test grades", "only 3 values"),
        ("--test score --test swab", "only 2 values"),
        ("--test words", "3 values"),
        ("--test score --threshold 23", "--direction"),
        ("--test score --threshold 23 --direction up", "higher or lower"),
        ("--test score --threshold 23 --threshold 24", "once for each --test"),
        ("--test score --prevalence 0.1", "--prevalence does not go with one ROC curve"),
        ("--test score --test lab --cut 3", "there are 2 tests"),
        ("--test score --save-rule rule.json", "--save-rule does not go"),
        ("--test score --tp 3", "or else the four counts"),
    ],
)
def test_what_is_unclear_is_refused_and_no_option_is_ignored(accuracy, options, cause):
    run = accuracy(options)
    assert run.code == 2 and cause in run.err
