"""Each command beside the R script that does the same, start-up included."""

import subprocess
import sys
from contextlib import closing
from functools import cache, partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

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
    "validate --ref impaired --test score": (
        "x <- table(cut(d$score, c(-Inf, 21, 25, Inf)), d$impaired); "
        "Map(function(k, n) binom.test(k, n)$conf.int, c(x, x), c(rep(rowSums(x), 2), rep(colSums(x), each = 3)))"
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
    "net-benefit --ref impaired --risk new": (
        "sapply(1:99 / 100, function(t) mean((d$new >= t) * (d$impaired - (1 - d$impaired) * t / (1 - t))))"
    ),
    "apply --test score": "d$decision <- cut(d$score, c(-Inf, 21, 25, Inf)); write.csv(d)",
}
SMALL, LARGE = 5000, 300_000
PYBRIDGE = [sys.executable, "-m", "pybridge"]


@cache
def _rule(folder):
    pb.Rule(22, 25, direction=">").save(folder / "rule.json")
    return folder / "rule.json"


@cache
def _study(folder, n):
    study, path = pb.simulated_screening(n, rng=rng), folder / f"{n}.csv"
    study.assign(old=rng.random(n).round(4), new=rng.random(n).round(4)).to_csv(path, index=False)
    return path


def _arguments(line, folder, n):
    name, *rest = line.split()
    return [*PYBRIDGE, name, *[_rule(folder)] * (name in ("apply", "validate")), _study(folder, n), *rest]


def _beside_r(line, folder, n):
    """On a small file there is no target, since start-up is all."""
    script = [Path(session.r_home(), "bin", "Rscript"), "-e", f"d <- read.csv('{_study(folder, n)}'); {COMMANDS[line]}"]
    ours, theirs = timing.command(_arguments(line, folder, n)), timing.command(script)
    return n, *timing.beside(ours, {"Rscript": theirs}, 2 * (n == LARGE))


def _alone(size, arguments, run=timing.run):
    return size, *timing.beside(timing.command(arguments, run), {})


def _first_page(arguments):
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline().split()[4])
            with closing(HTTPConnection(address.netloc, timeout=60)) as connection:
                connection.request("GET", "/")
                assert b"pybridge explorer" in connection.getresponse().read()
        finally:
            server.kill()


def _reading(size, path, columns=None):
    ours, peer = partial(pb.read_file, path, columns), partial(pd.read_csv, path, usecols=columns)
    return size, *timing.beside(*timing.in_turns(ours, lambda: {"pandas": timing.in_python(peer)}), 2)


def _reading_wide(folder):
    pd.DataFrame(rng.normal(size=(1000, 1000)).round(3)).add_prefix("x").to_csv(folder / "wide.csv", index=False)
    return _reading("1,000 x 1,000", folder / "wide.csv")


def rows(folder):
    def on_small_file(line, *more, run=timing.run):
        return lambda: _alone(SMALL, [*_arguments(line, folder, SMALL), *more], run)

    yield "`import pybridge`", partial(_alone, "", [sys.executable, "-c", "import pybridge"])
    for name in ("--help", "demo", "doctor"):
        yield f"`pybridge {name}`", partial(_alone, "", [*PYBRIDGE, name])
    yield "`pybridge explore`, until its page is served", on_small_file("explore --no-browser", run=_first_page)
    cutpoints = next(iter(COMMANDS))
    yield "`pybridge cutpoints --report`", on_small_file(cutpoints, "--report", folder / "report.html")
    yield "`pybridge cutpoints --check-r`", on_small_file(cutpoints, "--check-r")
    for n, label in ((SMALL, ", small file"), (LARGE, "")):
        for line in COMMANDS:
            yield f"`pybridge {line.split()[0]}`{label}", partial(_beside_r, line, folder, n)
    yield "`read_file`", lambda: _reading(LARGE, _study(folder, LARGE), ["impaired", "score", "retest"])
    yield "`read_file`, many columns", partial(_reading_wide, folder)


def workbook(folder):
    """The seconds and peak megabytes of `apply` on a wide workbook."""
    cells = pd.DataFrame(rng.random((30_000, 19)).round(3)).add_prefix("item")
    cells.assign(score=rng.integers(31, size=len(cells))).to_excel(book := folder / "study.xlsx", index=False)
    line = ["apply", _rule(folder), book, "--test", "score", "-o", folder / "decided.xlsx"]
    return timing.process("from pybridge.__main__ import run; run()", line, folder)
