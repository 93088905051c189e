import json

import pytest

import pybridge as pb

STUDY = ("--ref", "cvd", "--base", "log(bmi)", "--base", "income", "--candidate", "score + education")


@pytest.fixture
def files(cohort, tmp_path):
    others = pb.simulated_cohort(400, rng=8).assign(risk=lambda d: d.score / 30, test=lambda d: d.bmi > 30)
    cohort.to_csv(tmp_path / "derivation.csv", index=False)
    others.to_csv(tmp_path / "validation.csv", index=False)
    return tmp_path / "derivation.csv", tmp_path / "validation.csv", others


def test_markers_with_terms_cuts_and_a_second_file(cli, cohort, files):
    first, second, others = files
    found = json.loads(cli("markers", first, *STUDY, "--cut", 0.3, "--validation", second, "--format", "json").out)
    result = pb.compare_markers("cvd ~ log(bmi) + income", "score + education", cohort, cuts=0.3, validation=others)
    assert found["conclusion"] == result.conclusion
    assert found["validated"]["estimate"] == pytest.approx(result.validated["estimate"].tolist())


def test_no_output_replaces_the_validation_file(cli, files):
    first, second, _ = files
    before = second.read_bytes()
    assert cli("markers", first, *STUDY, "--validation", second, "--output", second).code == 2
    assert second.read_bytes() == before


@pytest.mark.parametrize("option", ["--base", "--candidate"])
def test_the_command_runs_no_code(cli, files, tmp_path, option):
    outcome = cli("markers", files[0], *STUDY, option, f"open({str(tmp_path / 'made')!r}, 'w')")
    assert outcome.code == 2 and "'open' is not allowed" in outcome.err and not (tmp_path / "made").exists()


def test_calibration_and_net_benefit(cli, files):
    _, second, others = files
    assert (
        pb.calibration(others.cvd, others.risk).conclusion
        in cli("calibration", second, "--ref", "cvd", "--risk", "risk").out
    )
    outcome = cli("net-benefit", second, "--ref", "cvd", "--risk", "risk", "--risk", "test", "--threshold", 0.2)
    assert pb.net_benefit("cvd", ["risk", "test"], 0.2, data=others).conclusion in outcome.out
    assert "divide them by 100" in cli("calibration", second, "--ref", "cvd", "--risk", "bmi").err


@pytest.mark.r("pROC", "Hmisc", "psych", "rms")
def test_r_checks_the_command_and_repeats_it_from_the_export(cli, files, tmp_path):
    from tests.support import rscript

    outcome = cli("markers", files[0], *STUDY, "--validation", files[1], "--export-r", tmp_path / "for_r")
    assert outcome.code == 0 and "Not checked" not in outcome.out
    assert rscript(tmp_path / "for_r" / "check.R").returncode == 0
