"""Time every function and command beside its fastest peer: python -m benchmarks.speed [--only TEXT] [--write]"""

import argparse
import os
import platform
import re
import tempfile
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # processor time would count idle threads that spin

import numpy as np

from benchmarks import commands, jobs, scaling, timing
from benchmarks.docs import DOCS, replace_section
from pybridge.r import session

FAST_ENOUGH = 0.002  # seconds, under which a job needs no ratio, unless it has a target of its own
MISSED = " **missed**"


def ms(seconds):
    return f"{1000 * seconds:,.0f}" if seconds >= 0.1 else f"{1000 * seconds:.3g}"


def row(*cells):
    return "| " + " | ".join(f"{cell:,}" if isinstance(cell, int) else cell for cell in cells) + " |"


def heading(*cells):
    return f"{row(*cells)}\n|---|{'--:|' * (len(cells) - 1)}", True


def verdict(text, met):
    return text + MISSED * (not met)


def ratio_cells(ours, peers):
    peer = min(peers, key=peers.get)
    ratio = peers[peer] / ours
    return ratio, (ms(ours), f"{peer} {ms(peers[peer])}", f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.2g}x")


def functions(wanted, folder):
    yield heading("Job", "Rows", "pybridge, ms", "Fastest peer, ms", "Ratio", "Target")
    for job in (job for group in jobs.GROUPS for job in group() if wanted(job.name)):
        peers = {name: timing.peer(peer, job.data) for name, peer in job.peers.items()}
        ours = timing.in_python(job.ours)
        ratio, cells = ratio_cells(ours, peers)
        target = job.target or 2 * (ours >= FAST_ENOUGH)
        shown = verdict(f"{target:,}x", ratio >= target) if target else ""
        yield row(job.name, job.size, *cells, shown), bool(job.target) or job.listed


def through_r(wanted, folder):
    yield heading("Function", "Rows", '`engine="r"`, ms', "Inside R, ms", "Target, ms")
    met = []
    for job in (job for job in jobs.through_r() if wanted(job.name)):
        call = partial(job.ours, engine="r")
        inside = timing.in_r(job.peers["R"], job.data) if job.peers else timing.program_of(call)
        took, allowed = timing.in_python(call), 1.5 * inside + 0.005
        met.append(took <= allowed)
        cells = job.name, job.size, ms(took), ms(inside), verdict(ms(allowed), met[-1])
        yield row(*cells), job.name in ("`rpv`", "`icc`", "`roc`")
    yield f"\n{sum(met)} of the {len(met)} functions that were timed meet the target.", True


def command_line(wanted, folder):
    yield heading("Job", "Rows", "pybridge, ms", "Fastest peer, ms", "Ratio", "Target")
    for name, size, ours, peers, targeted in commands.rows(wanted, folder):
        ratio, cells = ratio_cells(ours, peers)
        yield row(name, size, *cells, verdict("2x", ratio >= 2) if targeted else ""), True
    yield "\n`import pybridge` takes {} ms and `pybridge --help` {} ms.".format(*map(ms, commands.start_up())), True


def shapes(wanted, folder):
    yield heading("Job", "Measured", "Target")
    for name, found, limit, unit in scaling.awkward_shapes(wanted, folder):
        yield row(name, f"{found:.3g} {unit}", verdict(f"{limit:.3g} {unit}", found <= limit)), True
    for name, call in jobs.untargeted(folder):
        if wanted(name):
            yield row(f"{name}, 5,000 rows", f"{timing.in_python(call):.3g} s", ""), True


def growth(wanted, folder):
    yield heading("Function", "Time, 1e5 to 1e6 rows", "1e6 to 1e7", "Peak memory over input")
    met = []
    for name, steps, memory in scaling.growth_and_memory(wanted):
        cells = [*(verdict(f"{step:.1f}x", step <= 15) for step in steps), verdict(f"{memory:.1f}x", memory <= 4)]
        met.append(max(steps) <= 15 and memory <= 4)
        yield row(name, *cells), name in ("`rpv`", "`roc`", "`compare_auc`", "`icc`", "`panel_agreement`")
    yield f"\n{sum(met)} of the {len(met)} jobs that were measured meet all three targets.", True
    if wanted("DuckDB"):
        text = "`rpv` on {:,.0f} rows of Parquet through DuckDB takes {:.1f} s and {:.0f} MB."
        yield text.format(*scaling.registry(folder)), True


def machine(wanted, folder):
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = f"Python {platform.python_version()}, NumPy {np.__version__}, R {session.package_version('R')}"
    yield f"{cpu[1] if cpu else platform.machine()}, {os.cpu_count()} cores; {versions}.", True


# Each gives the lines of its section of docs/speed.md, and whether a line is listed there even if it meets its target.
SECTIONS = {section.__name__: section for section in (machine, functions, through_r, command_line, shapes, growth)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a pattern for the jobs' names")
    parser.add_argument("--section", choices=SECTIONS, action="append", help="all, unless some are named")
    parser.add_argument("--write", action="store_true", help="put the tables into docs/speed.md")
    wishes = parser.parse_args()
    if wishes.only and wishes.write:
        parser.error("--write needs whole tables, so it cannot go with --only")
    with tempfile.TemporaryDirectory() as scratch:
        for name in wishes.section or SECTIONS:
            page = []
            for line, listed in SECTIONS[name](re.compile(wishes.only).search, Path(scratch)):
                print(line, flush=True)
                page += [line] * (listed or MISSED in line)
            print()
            if wishes.write:
                replace_section(DOCS / "speed.md", name, "\n".join(page))
