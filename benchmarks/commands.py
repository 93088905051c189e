"""Each command beside the R script that does the same, start-up included."""

import sys
from functools import partial
from pathlib import Path

import pandas as pd

import pybridge as pb
from benchmarks import timing
from benchmarks.samples import rng
from pybridge.r import session

# A command's arguments, and the same work in R.
COMMANDS = {
    "cutpoints --ref impaired --test score --retest retest": (
        "library(UncertainInterval); r <- psych::ICC(na.omit(d[c('score', 'retest')]))$results$ICC[2]; "
        "RPV(d$impaired, d$score, reliability = r); if (nrow(d) < 1e4) quality.threshold(d$impaired, d$score, 22, 25)"
    ),
    "accuracy --ref impaired --test score": "pROC::ci.auc(pROC::roc(d$impaired, d$score))",
    "icc score retest": "psych::ICC(d[c('score', 'retest')])",
    "agreement nurse doctor": "psych::cohen.kappa(d[c('nurse', 'doctor')])",
    "bland-altman score retest": "DescTools::CCC(d$score, d$retest, na.rm = TRUE)$rho.c",
    "reclassify --ref impaired --old old --new new": "Hmisc::improveProb(d$old, d$new, d$impaired)",
    "markers --ref impaired --base old --candidate score --folds 0": (
        "a <- glm(impaired ~ old, binomial, d); b <- update(a, . ~ . + score); anova(a, b, test = 'LRT'); "
        "p <- unname(fitted(a)); q <- unname(fitted(b)); Hmisc::improveProb(p, q, d$impaired); "
        "pROC::roc.test(pROC::roc(d$impaired, p), pROC::roc(d$impaired, q))$p.value"
    ),
    "calibration --ref impaired --risk new": "rms::val.prob(d$new, d$impaired, pl = FALSE)",
    "apply --test score": "d$decision <- cut(d$score, c(-Inf, 21, 25, Inf)); write.csv(d)",
}


PYBRIDGE = [sys.executable, "-m", "pybridge"]
# The kernel's own count of a child's peak memory starts from its parent's.
_WITH_PEAK = """import atexit, runpy, shutil, sys
atexit.register(shutil.copyfile, "/proc/self/status", sys.argv.pop())
runpy.run_module("pybridge", run_name="__main__")"""


def _rule(folder):
    pb.Rule(22, 25, direction=">").save(folder / "rule.json")
    return folder / "rule.json"


def rows(wanted, folder):
    """The name, size, our time, the peers' times, and whether a target holds: on a small file, start-up is all."""
    rscript = Path(session.r_home(), "bin", "Rscript")
    for n in (5000, 300_000):
        study, path = pb.simulated_screening(n, rng=rng), folder / f"{n}.csv"
        study.assign(old=rng.random(n).round(4), new=rng.random(n).round(4)).to_csv(path, index=False)
        for line in filter(wanted, COMMANDS):
            name, *rest = line.split()
            if n > 5000 or name in ("cutpoints", "agreement", "apply"):
                ours = timing.command([*PYBRIDGE, name, *([_rule(folder)] if name == "apply" else []), path, *rest])
                theirs = timing.command([rscript, "-e", f"d <- read.csv('{path}'); {COMMANDS[line]}"])
                yield f"`pybridge {name}`", n, ours, {"Rscript": theirs}, n > 5000
    if wanted("read_file"):
        columns = ["impaired", "score", "retest"]
        peer = timing.in_python(partial(pd.read_csv, path, usecols=columns))
        yield "`read_file`", n, timing.in_python(partial(pb.read_file, path, columns)), {"pandas": peer}, True


def start_up():
    return timing.command([sys.executable, "-c", "import pybridge"]), timing.command([*PYBRIDGE, "--help"])


def workbook(folder):
    """The seconds and peak megabytes of `apply` on a wide workbook."""
    book, status = folder / "study.xlsx", folder / "status"
    cells = pd.DataFrame(rng.random((30_000, 19)).round(3)).add_prefix("item")
    cells.assign(score=rng.integers(31, size=len(cells))).to_excel(book, index=False)
    line = ["apply", _rule(folder), book, "--test", "score", "-o", folder / "decided.xlsx"]
    seconds = timing.command([sys.executable, "-c", _WITH_PEAK, *line, status])
    return seconds, int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
