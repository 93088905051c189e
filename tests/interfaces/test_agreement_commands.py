import json

import pytest

import pybridge as pb

SCREENS = ["nurse", "relative", "doctor"]


def fields(run):
    assert run.code == 0, run.err
    return json.loads(run.out)


def test_a_panel_in_wide_or_long_form(cli, clinic, sample, tmp_path):
    clinic[SCREENS].reset_index().melt("index").to_csv(tmp_path / "long.csv", index=False)
    roles = "--subject", "index", "--rater", "variable", "--score", "value"
    expected = pytest.approx(pb.panel_agreement(SCREENS, data=clinic).coefficients["ci_low"].tolist())
    assert fields(cli("agreement", sample, *SCREENS, "--format", "json"))["coefficients"]["ci_low"] == expected
    assert (
        fields(cli("agreement", tmp_path / "long.csv", *roles, "--format", "json"))["coefficients"]["ci_low"]
        == expected
    )
    assert "Krippendorff's alpha" in cli("agreement", sample, "nurse", "doctor", "--panel").out


def test_limits_of_agreement(cli, clinic, sample):
    found = fields(cli("bland-altman", sample, "score", "retest", "--subject", "centre", "--log", "--format", "json"))
    assert found["conclusion"] == pb.bland_altman("score", "retest", "centre", True, data=clinic).conclusion


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("agreement", "--subject", "centre"), "all of --subject"),
        (("agreement", *SCREENS, "--by", "centre"), "not for a panel"),
        (("bland-altman", "score", "score"), "two different"),
        (("bland-altman", "score", "nurse"), "column 'nurse'"),
    ],
)
def test_a_wrong_call_names_its_cause(cli, sample, arguments, message):
    run = cli(arguments[0], sample, *arguments[1:])
    assert run.code == 2 and message in run.err


@pytest.mark.r("psych", "irr", "DescTools")
@pytest.mark.parametrize(
    "command",
    [
        "agreement nurse doctor",
        "agreement nurse doctor --by centre --test chi2",
        "agreement score nurse --cut-a 24 --level yes --level no",
        "agreement nurse doctor relative",
        "bland-altman score retest --subject centre",
    ],
)
def test_r_checks_every_figure(cli, sample, command):
    name, *rest = command.split()
    check = fields(cli(name, sample, *rest, "--check-r", "--format", "json"))["check_r"]
    assert set(check["table"]["status"]) == {"equal"}
