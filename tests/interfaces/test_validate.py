import io
import json

import pandas as pd
import pytest

import pybridge as pb
from tests.support import near

COLUMNS = ("--ref", "impaired", "--test", "score")


@pytest.fixture
def rule(cli, sample, tmp_path):
    assert cli("cutpoints", sample, *COLUMNS, "--save-rule", tmp_path / "rule.json").code == 0
    return tmp_path / "rule.json"


def test_every_output_leads_with_the_validated_figures(cli, sample, clinic, tmp_path):
    expected = pb.analyze(clinic, ref="impaired", test="score", cluster="centre").validated
    run = cli("cutpoints", sample, *COLUMNS, "--cluster", "centre", "--format", "csv", "--report", tmp_path / "a.html")
    assert pd.read_csv(io.StringIO(run.out), index_col=0).to_numpy() == near(expected.to_numpy())
    for text in (cli("cutpoints", sample, *COLUMNS).out, (tmp_path / "a.html").read_text(encoding="utf-8")):
        assert text.index("In new patients") < text.index("Cross-") < text.index("People in this sample")


def test_two_cutoffs_is_a_method_of_the_command(cli, sample):
    run = cli("cutpoints", sample, *COLUMNS, "--method", "two_cutoffs", "--sensitivity", 0.9, "--confidence-level", 0.8)
    assert "With 80% confidence, at most 10% of new cases are called negative and at most 5% of new" in run.out


def test_validate_is_evaluate(cli, rule, study, tmp_path):
    study[240:].to_csv(tmp_path / "new.csv", index=False)
    expected = pb.Rule.load(rule).evaluate("impaired", "score", data=study[240:], by="centre")
    arguments = ("validate", rule, tmp_path / "new.csv", *COLUMNS, "--by", "centre")
    assert cli(*arguments, "--report", tmp_path / "new.html").out == f"{expected!r}\n"
    assert json.loads(cli(*arguments, "--format", "json").out)["promise"] == "cross-validated"
    assert "Promised" in (tmp_path / "new.html").read_text(encoding="utf-8")


def test_validate_never_replaces_the_rule_and_names_a_wrong_one(cli, rule, sample):
    assert "is the input file" in cli("validate", rule, sample, *COLUMNS, "-o", rule).err
    swapped = cli("validate", sample, rule, *COLUMNS)
    assert swapped.code == 2 and "not a saved rule" in swapped.err
