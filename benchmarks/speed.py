"""Time every function and command beside its fastest peer: python -m benchmarks.speed [--only TEXT] [--write]"""

import argparse
import os
import platform
import re
import tempfile
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # processor time would count idle threads that spin

import numpy as np

from benchmarks import commands, jobs, markers, scaling, timing
from benchmarks.docs import DOCS, replace_section
from pybridge.r import session


def ms(seconds):
    return f"{1000 * seconds:,.0f}" if seconds >= 0.1 else f"{1000 * seconds:.3g}"


def ratio_row(name, size, ours, peers, target=2):
    peer = min(peers, key=peers.get)
    ratio = peers[peer] / ours
    shown = f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.2g}"
    verdict = f"{target:,}x{_missed(ratio >= target)}"
    return f"| {name} | {size} | {ms(ours)} | {peer} {ms(peers[peer])} | {shown}x | {verdict} |"


def _missed(met):
    return "" if met else " **missed**"


def function_rows(wanted):
    for job in (job for group in (*jobs.GROUPS, markers.jobs) for job in group() if wanted(job.name)):
        peers = {
            name: timing.in_r(peer, job.data) if isinstance(peer, str) else timing.in_python(peer)
            for name, peer in job.peers.items()
        }
        yield ratio_row(job.name, job.size, timing.in_python(job.ours), peers, job.target)
        if job.in_r:
            inside = timing.in_r(job.in_r, job.data) if isinstance(job.in_r, str) else peers["R"]
            took, allowed = timing.in_python(lambda job=job: job.ours(engine="r")), 1.1 * inside + 0.002
            verdict = f"{ms(allowed)} ms{_missed(took <= allowed)}"
            yield f'| {job.name}, `engine="r"` | {job.size} | {ms(took)} | R {ms(inside)} | | {verdict} |'


def lines(wanted, folder):
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    yield (
        f"{cpu[1] if cpu else platform.machine()}, {os.cpu_count()} cores; Python {platform.python_version()}, "
        f"NumPy {np.__version__}, R {session.package_version('R')}.\n"
    )
    yield "| Job | Rows | pybridge, ms | Fastest peer, ms | Ratio | Target |\n|---|--:|--:|--:|--:|--:|"
    yield from function_rows(wanted)
    if wanted("commands"):
        yield from (ratio_row(*row) for row in commands.rows(folder))
    if wanted("scaling"):
        yield "\n| Function | Time, 1e5 to 1e6 rows | 1e6 to 1e7 (target 15x) | Peak memory over input (target 4x) |"
        yield "|---|--:|--:|--:|"
        for name, growth, memory in scaling.growth_and_memory():
            cells = [*(f"{step:.1f}x{_missed(step <= 15)}" for step in growth), f"{memory:.1f}x{_missed(memory <= 4)}"]
            yield f"| {name} | {' | '.join(cells)} |"
        yield "\n`import pybridge` takes {} ms and `pybridge --help` {} ms, Python's own start included.".format(
            *map(ms, scaling.start_up())
        )
        yield "`rpv` on {:,.0f} rows of Parquet through DuckDB takes {:.1f} s and {:.0f} MB.".format(
            *scaling.registry(folder)
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help='a pattern for the jobs\' names, "commands" or "scaling"')
    parser.add_argument("--write", action="store_true", help="put the tables into docs/speed.md")
    wishes, report = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as scratch:
        for line in lines(re.compile(wishes.only).search, Path(scratch)):
            print(line, flush=True)
            report.append(line)
    if wishes.write:
        replace_section(DOCS / "speed.md", "speed", "\n".join(report))
