"""Time every function and command beside its fastest peer: python -m benchmarks.speed [--only TEXT] [--write]"""

import argparse
import os
import platform
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # processor time would count idle threads that spin

import numpy as np

from benchmarks import commands, jobs, ordinary, scaling, shapes
from benchmarks.docs import DOCS, replace_section
from benchmarks.timing import MISSED, Target
from pybridge.r import session

_BESIDE_A_PEER = ("Rows", "pybridge, ms", "Fastest peer, ms", "Ratio", "Target")
# The sections of docs/speed.md. Each has its columns, and gives each row's name with what measures its other cells.
SECTIONS = {
    "functions": (("Job", *_BESIDE_A_PEER), jobs.rows),
    "through_r": (("Function", "Rows", '`engine="r"`, ms', "Inside R, ms", "Target, ms"), ordinary.through_r),
    "output": (("Function", "Rows", "Picture, ms", "Report, ms", "`crosscheck`, ms"), ordinary.output),
    "pictures": (("Picture", *_BESIDE_A_PEER[:-1]), ordinary.pictures),
    "command_line": (("Job", *_BESIDE_A_PEER), commands.rows),
    "shapes": (("Job", "Few", "ms", "Many", "ms"), shapes.rows),
    "cliffs": (("Job", "Measured", "Target"), shapes.cliffs),
    "growth": (("Function", "Time, 1e5 to 1e6 rows", "1e6 to 1e7", "Peak memory over input"), scaling.rows),
}
# The rows that the page shows even if they meet their target.
LOOKED_UP = {
    "functions": (
        "`analyze`, scale; `analyze`, continuous; `rpv`, doubles on both sides; `rpv`, integers; `rpv`, text labels; "
        "`ui_nonpar`; `bootstrap` of `youden`, all scores distinct; `roc`; `compare_auc`; `diagnostic_accuracy`; "
        "`icc`; `icc`, 10% missing; `panel_agreement`, 10% missing; `cohen_kappa`; `bland_altman`; "
        "`compare_markers`, ten folds; `calibration`"
    ),
    "through_r": "`rpv`; `icc`; `roc`",
    "output": "`analyze`; `icc`; `compare_markers`",
    "pictures": "`plot_md`; `roc`",
    "command_line": (
        "`pybridge --help`; `pybridge cutpoints`, small file; `pybridge agreement`, small file; `pybridge cutpoints`; "
        "`pybridge icc`; `pybridge apply`; `pybridge cutpoints --report`; `pybridge cutpoints --check-r`"
    ),
    "shapes": (
        "`analyze`: groups of `by=`, 100,000 rows; `panel_agreement`: raters, 1,000 rows; "
        "`compare_markers`: candidates, 2,000 rows; `select_predictors`: predictors, 2,000 rows"
    ),
    "cliffs": "`pybridge apply`: a workbook of 30,000 x 20; `rpv`: 100,000,000 rows of Parquet through DuckDB",
    "growth": "`analyze`, continuous; `rpv`; `roc`; `icc`",
}
FAILED = Target("failed", False)


def line(*cells):
    return "| " + " | ".join(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells) + " |"


def measured(section, wanted, folder):
    """Each row's cells, printed as they come. A row that fails does not take the others with it."""
    columns, rows = SECTIONS[section]
    print(line(*columns))
    for name, measure in rows(folder):
        if wanted(name):
            try:
                cells = (name, *measure())
            except Exception:
                traceback.print_exc()
                cells = (name, FAILED)
            print(line(*cells), flush=True)
            yield cells


def for_the_page(section, rows):
    columns, listed = SECTIONS[section][0], LOOKED_UP[section].split("; ")
    shown = [line(*cells) for cells in rows if cells[0] in listed or MISSED in line(*cells)]
    targets = [cell.met for cells in rows for cell in cells if isinstance(cell, Target)]
    count = f"These are {len(shown)} of {len(rows)} rows"
    if targets:
        count += f", with every miss. Of {len(targets)} targets, {sum(targets)} are met"
    return "\n".join([line(*columns), "|---|" + "--:|" * (len(columns) - 1), *shown, "", f"{count}."])


def machine():
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{cpu[1] if cpu else platform.machine()}, {os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.1f} "
        f"at the start; Python {platform.python_version()}, NumPy {np.__version__}, R {session.package_version('R')}."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a pattern for the jobs' names")
    parser.add_argument("--section", choices=SECTIONS, action="append", help="all, unless some are named")
    parser.add_argument("--write", action="store_true", help="put the tables into docs/speed.md")
    wishes = parser.parse_args()
    if wishes.only and wishes.write:
        parser.error("--write needs whole tables, so it cannot go with --only")
    print(hardware := machine())
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        for section in wishes.section or SECTIONS:
            start, processor = time.monotonic(), sum(os.times()[:4])
            rows = list(measured(section, re.compile(wishes.only).search, Path(scratch)))
            spent = f"{time.monotonic() - start:.0f} s, {sum(os.times()[:4]) - processor:.0f} s of processor time"
            print(f"{section}: {spent}\n")
            failures += sum(cells[1] is FAILED for cells in rows)
            if wishes.write:
                replace_section(DOCS / "speed.md", section, for_the_page(section, rows))
                replace_section(DOCS / "speed.md", "machine", hardware)
    sys.exit(f"{failures} of the rows failed." if failures else 0)


if __name__ == "__main__":
    main()
