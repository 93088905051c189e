import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from pybridge.r import session
from pybridge.r.programs import Program
from tests.support import ROOT, SHROUT_FLEISS, near, python, rows, rscript

pytestmark = pytest.mark.r("psych", "lme4")


@pytest.fixture
def program(tmp_path):
    """Run some R code as the bridge runs its own programs."""

    def run(code, **arguments):
        path = tmp_path / f"p{abs(hash(code))}.R"
        path.write_text(code)
        return session.call(Program(path), arguments)

    return run


def test_missing_values_survive_the_way_back(program):
    values = program('function() list(i = c(1L, NA), s = c("a", NA), b = c(TRUE, NA))').values
    assert (values["i"].tolist(), values["s"], values["b"].tolist()) == (near([1, None]), ["a", None], near([1, None]))


def test_numbers_arrive_exactly_and_text_stays_text(program):
    matrix = np.array([[0.1, 1 / 3], [2**53, np.nan]])
    values = program("function(x, text) list(row = x[1, ], text = text)", x=matrix, text='"); stop("').values
    assert (values["row"].tolist(), values["text"]) == ([0.1, 1 / 3], ['"); stop("'])


def test_categoricals_and_nullable_numbers_reach_r_as_numbers():
    a, b = pd.Series([1, 2, None, 10, 2], dtype="category"), pd.Series([1, 10, 2, 10, 2], dtype="Float32")
    assert pb.cohen_kappa(a, b, "linear", engine="r").kappa == near(
        pb.cohen_kappa([1, 2, 10, 2], [1, 10, 10, 2], "linear").kappa
    )


def test_warnings_and_messages_land_on_their_own_call(program, capfd):
    reply = program('function() { warning("careful"); message("hello"); cat("noise"); list(x = 1) }')
    assert reply.remarks == ["R warning: careful", "R message: hello"]
    assert program("function() list(x = 2)").remarks == []
    assert capfd.readouterr() == ("", "")


def test_rs_message_reaches_the_result():
    assert "singular" in " ".join(pb.icc([[1, 5], [2, 6], [3, 3], [4, 4], [5, 1], [6, 3]], engine="r").notes)


def test_rs_errors_become_ours(program):
    with pytest.raises(pb.RError, match="no good"):
        program('function() stop("no good")')
    with pytest.raises(pb.RUnavailableError, match="notAPackage"):
        session.require(["notAPackage"])


def test_threads_take_turns():
    def kappa(k):
        return pb.cohen_kappa(table=[[k, 1], [2, 9]], engine="r").kappa

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(kappa, range(1, 60)))
    assert found == near([pb.cohen_kappa(table=[[k, 1], [2, 9]]).kappa for k in range(1, 60)])


def test_r_can_start_in_a_thread():
    code = """
from concurrent.futures import ThreadPoolExecutor
import pybridge as pb
print(*ThreadPoolExecutor(4).map(lambda _: pb.cohen_kappa(table=[[3, 1], [1, 3]], engine="r").kappa, range(4)))
"""
    assert python(code).stdout.split() == ["0.5"] * 4


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_interrupts_r_and_leaves_it_usable(tmp_path):
    (tmp_path / "spin.R").write_text("function(flag) { file.create(flag); repeat sum(stats::runif(100)) }")
    code = """
import signal, sys, pathlib, pybridge as pb
from pybridge.r import session
from pybridge.r.programs import Program
signal.signal(signal.SIGINT, signal.default_int_handler)
session.require([])
try:
    session.call(Program(pathlib.Path(sys.argv[1], "spin.R")), {"flag": sys.argv[1] + "/spinning"})
except KeyboardInterrupt:
    print("interrupted", pb.cohen_kappa(table=[[3, 1], [1, 3]], engine="r").kappa)
"""
    with subprocess.Popen([sys.executable, "-c", code, tmp_path], stdout=subprocess.PIPE, text=True, cwd=ROOT) as child:
        try:
            while not (tmp_path / "spinning").exists() and child.poll() is None:
                time.sleep(0.05)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0].split() == ["interrupted", "0.5"]
        finally:
            child.kill()


@pytest.mark.r("UncertainInterval")
def test_the_users_options_change_nothing_and_stay_as_they_were(cohort):
    from rpy2 import robjects

    expected = repr(pb.tg_roc(cohort.cvd, cohort.score / 1000, engine="r"))
    robjects.r('before <- options(OutDec = ",", scipen = -5, digits = 3, na.action = "na.fail")')
    try:
        assert repr(pb.tg_roc(cohort.cvd, cohort.score / 1000, engine="r")) == expected
        assert list(robjects.r('getOption("OutDec")')) == [","]
    finally:
        robjects.r("options(before); rm(before)")


def test_a_profile_is_not_run_and_a_signal_handler_survives(tmp_path, monkeypatch):
    (tmp_path / "profile.R").write_text('cat("Welcome\\n"); message("to R"); setwd("/")')
    monkeypatch.setenv("R_PROFILE_USER", str(tmp_path / "profile.R"))
    code = """
import os, signal, pybridge as pb
signal.signal(signal.SIGINT, own := lambda *_: print("mine"))
folder = os.getcwd()
print(pb.cohen_kappa(table=[[3, 1], [1, 3]], engine="r").kappa)
print(signal.getsignal(signal.SIGINT) is own, os.getcwd() == folder)
signal.raise_signal(signal.SIGINT)
"""
    done = python(code)
    assert (done.stdout.split(), done.stderr) == (["0.5", "True", "True", "mine"], "")


def test_a_package_that_is_too_old_is_named(monkeypatch):
    monkeypatch.setattr(session, "package_version", {"R": "4.2.2", "psych": "2.2.9"}.get)
    with pytest.raises(pb.RUnavailableError, match=r"psych 2\.2\.9 is too old: pybridge needs 2\.3\.3"):
        pb.cohen_kappa(table=[[3, 1], [1, 3]], engine="r")


@pytest.mark.r("pROC")
def test_an_export_keeps_labels_missing_values_and_hostile_text(tmp_path):
    ill, name = '=SUM("a");\u00e9\\', '@x"); stop("'
    grades = pd.Categorical(["NA", "", "-1", None, "NA", "-1", "", "-1"], ["NA", "", "-1"], ordered=True)
    data = {name: ["NA", ill, ill, ill, None, "NA", "NA", ill], "grade": grades, "people": [3, 2, 5, 1, 1, 1, 2, 0]}
    check = pb.crosscheck(pb.youden, name, "grade", data=data, positive=ill, freq="people")
    done = rscript(check.export(tmp_path))
    assert check.verdict == "agrees" and done.returncode == 0 and " 0 mismatches" in done.stdout, done.stderr
    cells = pd.read_csv(tmp_path / "data.csv", header=None, dtype=str).fillna("")
    assert len(cells) == 9 and not cells.map(lambda cell: cell.startswith(("=", "@", "-"))).any(axis=None)


def test_an_exported_script_passes_and_fails_when_a_value_is_altered(tmp_path):
    ratings = pd.DataFrame(SHROUT_FLEISS, columns=['a"); stop("', "b", "c", "d"])
    script = pb.crosscheck(pb.icc, ratings, method="anova").export(tmp_path / "for R")
    done = rscript(script)
    assert done.returncode == 0 and " 0 mismatches" in done.stdout, done.stderr
    values = script.with_name("pybridge_values.csv")
    values.write_text(values.read_text().replace("0.28976377", "0.28976378", 1))
    done = rscript(script)
    assert done.returncode == 1 and " 1 mismatches" in done.stdout


@pytest.mark.r("UncertainInterval", "pROC", "Hmisc")
def test_exports_of_workflows_and_known_differences(study, cohort, tmp_path):
    checks = [
        pb.crosscheck(pb.analyze, study, ref="impaired", test="score", retest="retest", method="all"),
        pb.crosscheck(pb.rpv, *rows(range(1, 6), [40, 20, 15, 10, 5], [5, 10, 15, 20, 40])),
        pb.crosscheck(pb.compare_markers, "cvd ~ bmi", ["score", "education"], cohort, folds=3),
        pb.crosscheck(pb.greyzone, cohort.cvd, cohort.score),
        pb.crosscheck(pb.ui_nonpar, cohort.cvd, cohort.normal + cohort.cvd),
    ]
    for number, check in enumerate(checks):
        done = rscript(check.export(tmp_path / str(number)))
        assert check.ok and done.returncode == 0, done.stdout + done.stderr


def test_an_export_replaces_only_an_earlier_export(tmp_path):
    check = pb.crosscheck(pb.icc, SHROUT_FLEISS)
    check.export(tmp_path)
    check.export(tmp_path).write_text("my own script")
    with pytest.raises(pb.InputError, match="not from an earlier export"):
        check.export(tmp_path)
