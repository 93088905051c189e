"""Long work shows on a terminal. One step of it is held up here until the line has been seen."""

import os
import select
import subprocess
import sys

import pytest

from tests.support import ROOT, python

SETUP = """
import importlib, os, sys, pybridge as pb
from pybridge.cli import main
from pybridge.core import progress
progress.DELAY, study = 0, pb.simulated_screening(200)
columns, result = (study.impaired, study.score), pb.youden(study.impaired, study.score)
"""
HOLD_UP = """
import pkgutil
owner, name = pkgutil.resolve_name({!r}), {!r}
step = getattr(owner, name)
setattr(owner, name, lambda *args, **kwargs: (sys.stdin.read(), step(*args, **kwargs))[1])
"""
JOB, COLUMNS = ("pybridge.core.job:Job", "run"), ("pybridge.files.reading:Reader", "columns")
PICTURE, FIT = ("pybridge.core.figure", "fit"), ("pybridge.markers.compare_markers.gains", "fit")
MARKERS = "pb.compare_markers('impaired ~ nurse', {}, study)"
COMMAND = "sys.argv[1:] = ['icc', sys.argv[1], 'score', 'retest']; main()"


def on_terminal(code, path, awaited):
    """What the terminal got. The work goes on once it shows the awaited text."""
    termios = pytest.importorskip("termios", reason="needs a POSIX terminal")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    command, shown = [sys.executable, "-c", code, path], b""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=theirs, stderr=theirs, cwd=ROOT) as process:
        while process.poll() is None:
            if select.select([ours], [], [], 0.1)[0]:
                shown += os.read(ours, 65536)
            if awaited.encode() in shown:
                process.stdin.close()
    while select.select([ours], [], [], 0)[0]:
        shown += os.read(ours, 65536)
    os.close(ours), os.close(theirs)
    assert process.returncode == 0, shown
    return shown.decode()


@pytest.mark.parametrize(
    ("call", "step", "line"),
    [
        ("pb.roc(*columns)", JOB, "roc: 00:0"),
        ("pb.bootstrap(pb.youden, *columns, n_resamples=100)", JOB, "bootstrap: 00:0"),
        (MARKERS.format("['score', 'doctor']"), FIT, "0/2 ["),
        (MARKERS.format("['score']"), FIT, "0/10 ["),
        ("pb.read_file(sys.argv[1])", COLUMNS, "reading the file: 00:0"),
        ("pb.plot_md(*columns)", PICTURE, "plot_md: 00:0"),
        ("result.report(sys.argv[1] + '.html')", PICTURE, "report: 00:0"),
        pytest.param("pb.crosscheck(pb.rank_zones, *columns)", JOB, "crosscheck: 00:0", marks=pytest.mark.r()),
        (COMMAND, COLUMNS, "icc: 00:0"),
    ],
)
def test_long_work_shows_a_line_that_is_gone_before_the_output(sample, call, step, line):
    # A line that never comes ends the process, and so fails the test.
    shown = on_terminal(f"import signal; signal.alarm(120){SETUP}{HOLD_UP.format(*step)}{call}", sample, line)
    drawn, _, after = shown.rpartition(line)
    assert drawn and "\n" not in drawn
    assert not after.split("\r\n")[0].split("\r")[-2].strip()


def test_nothing_shows_without_a_terminal(sample):
    done = python(SETUP + COMMAND, sample)
    assert done.stdout and not done.stderr
