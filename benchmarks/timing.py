"""Medians of processor time: of Python calls, of R code inside R, and of whole commands."""

import resource
import statistics
import subprocess
import time
from functools import cache
from unittest import mock

from pybridge.r import session
from pybridge.r.literals import RList

BUDGET = 0.35  # seconds per measurement, unless three runs take longer


def _median(run_batch):
    """`run_batch(k)` gives the seconds of k calls. Short calls are timed in batches of at least 20 ms."""
    first = run_batch(1)  # also loads what the call needs
    if first > 4:
        return first
    size = 1
    while (took := run_batch(size)) < 0.02:
        size *= 4
    return statistics.median([took, *(run_batch(size) for _ in range(max(2, min(int(BUDGET / took), 10))))]) / size


def in_python(call):
    def run_batch(size):
        start = time.process_time()
        for _ in range(size):
            call()
        return time.process_time() - start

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


def program_of(call):
    """The R program that a call with engine="r" runs, inside R and on arguments that are already there."""
    with mock.patch.object(session, "call", wraps=session.call) as spy:
        call()
    r, (program, arguments) = _r(), spy.call_args.args
    r.globalenv["program"] = session._function(program)
    r.globalenv["arguments"] = session._to_r(r, RList(arguments))
    # By name: with the values in the call, R packages that record their call would spend their time on that.
    r.evalr("symbols <- sapply(names(arguments), as.name, simplify = FALSE); arguments <- list2env(arguments)")
    return in_r("do.call(program, symbols, envir = arguments)", {})


def command(arguments):
    def run_batch(size):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        for _ in range(size):
            subprocess.run(arguments, check=True, capture_output=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return _median(run_batch)
