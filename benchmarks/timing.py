"""Medians of processor time: of Python calls, of R code inside R, and of whole commands. And how they are written."""

import compileall
import math
import os
import statistics
import subprocess
import sys
import time
import tracemalloc
from decimal import ROUND_DOWN, Context
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pybridge
from pybridge.r import session
from pybridge.r.literals import RList

BUDGET = 1.0  # seconds per measurement, unless three runs take longer
TURNS, SHORT = 7, 0.02  # a call of fewer seconds is timed in that many turns
MISSED = " **missed**"
_ROUNDED_DOWN = Context(prec=2, rounding=ROUND_DOWN)  # so that a ratio that just misses does not read as its target


class Target(NamedTuple):
    text: str
    met: bool

    def __str__(self):
        return self.text + MISSED * (not self.met)


def at_most(found, limit, text):
    return Target(text, bool(found <= limit))


def ms(seconds):
    return f"{1000 * seconds:,.0f}" if seconds >= 0.1 else f"{1000 * seconds:.3g}"


def beside(ours, peers, target=None):
    """The cells for our seconds beside those of the fastest peer."""
    if not peers:
        return ms(ours), "", "", ""
    name = min(peers, key=peers.get)
    ratio = peers[name] / ours
    verdict = at_most(target, ratio, f"{target:,}x") if target else ""
    shown = int(ratio) if ratio >= 10 else _ROUNDED_DOWN.create_decimal(str(ratio)).normalize()
    return ms(ours), f"{name} {ms(peers[name])}", f"{shown:,}x", verdict


def _median(run_batch):
    """`run_batch(k)` gives the seconds of k calls. Short calls are timed in batches of at least 20 ms."""
    first = run_batch(1)  # also loads what the call needs
    if first > 4:
        return first
    size = 1
    while (took := run_batch(size)) < 0.02:
        size = math.ceil(size * 0.025 / max(took, 0.001))
    if took > BUDGET:  # beside which the loading is little
        return statistics.median([first, took, run_batch(1)])
    return statistics.median([took, *(run_batch(size) for _ in range(max(2, min(int(BUDGET / took), 8))))]) / size


def outside_the_kernel():
    return os.times().user


def in_python(call, clock=time.process_time):
    def run_batch(size):
        start = clock()
        for _ in range(size):
            call()
        return clock() - start

    return _median(run_batch)


@cache
def _r():
    session.require(["UncertainInterval", "psych", "lme4", "pROC", "Hmisc", "irr", "rms", "epiR", "DescTools"])
    from rpy2 import rinterface

    rinterface.evalr("""
      suppressMessages(library(UncertainInterval)); options(warn = -1); pdf(NULL)
      clock <- function(f, k) {
        sink(nullfile()); on.exit(sink())
        suppressMessages({ start <- proc.time(); for (i in seq_len(k)) f(); sum((proc.time() - start)[1:2]) })
      }""")
    return rinterface


def in_r(code, data):
    r = _r()
    for name, values in data.items():
        is_text = values.dtype == object
        r.globalenv[name] = session._to_r(r, values.tolist() if is_text else values)
        if values.dtype.kind == "i":  # as read.csv would give them; R is much slower on doubles
            r.evalr(f"storage.mode({name}) <- 'integer'")
    r.evalr(f"job <- function() {{ {code} }}")
    return _median(lambda size: r.evalr(f"clock(job, {size})")[0])


def peer(code_or_call, data):
    return in_r(code_or_call, data) if isinstance(code_or_call, str) else in_python(code_or_call)


def in_turns(call, time_peers):
    """Our seconds and each peer's. A machine's pace drifts, so short jobs take turns, and the median ratio counts."""
    start, peers = time.monotonic(), time_peers()
    slow_peers = time.monotonic() - start > BUDGET  # which have been timed for long enough
    turns = [(peers, in_python(call))]
    if peers and turns[0][1] < SHORT:
        turns += [(peers if slow_peers else time_peers(), in_python(call)) for _ in range(TURNS - 1)]
    peers, ours = sorted(turns, key=lambda turn: min(turn[0].values(), default=0) / turn[1])[len(turns) // 2]
    return ours, peers


def program_of(call):
    """The R programs that a call with engine="r" runs, inside R and on arguments that are already there."""
    call()  # the first also asks for the packages' versions
    with mock.patch.object(session, "call", wraps=session.call) as spy:
        call()
    return sum(_program(*made.args) for made in spy.call_args_list)


def _program(program, arguments):
    r = _r()
    r.globalenv["program"] = session._function(program)
    r.globalenv["arguments"] = session._to_r(r, RList(arguments))
    # By name: with the values in the call, R packages that record their call would spend their time on that.
    r.evalr("symbols <- sapply(names(arguments), as.name, simplify = FALSE); arguments <- list2env(arguments)")
    return in_r("do.call(program, symbols, envir = arguments)", {})


def run(arguments):
    subprocess.run(arguments, check=True, capture_output=True)


def command(arguments, run=run):
    import resource  # not at the top, since the tests import this module on Windows too

    def run_batch(size):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        for _ in range(size):
            run(arguments)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    _compile()
    return _median(run_batch)


@cache
def _compile():
    """As installing does, here and in R. A checkout may have been told to keep no byte code."""
    compileall.compile_dir(Path(pybridge.__file__).parent, quiet=1)


def process(code, arguments, folder):
    """The seconds and peak megabytes of Python code in a process of its own."""
    # The kernel's own count of a child's peak memory starts from its parent's.
    copy = "import atexit, shutil, sys; atexit.register(shutil.copyfile, '/proc/self/status', sys.argv.pop())"
    seconds = command([sys.executable, "-c", f"{copy}\n{code}", *arguments, status := folder / "status"])
    return seconds, int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def peak_bytes(call):
    """What a call allocates at its peak. An earlier call has to have loaded what it needs."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
