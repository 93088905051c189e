"""Each command beside the R script that does the same, start-up included."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

import pybridge as pb
from benchmarks import timing
from pybridge.r import session

# A command's arguments, and the same work in R.
COMMANDS = {
    "cutpoints --ref impaired --test score --retest retest": (
        "library(UncertainInterval); r <- psych::ICC(na.omit(d[c('score', 'retest')]))$results$ICC[2]; "
        "RPV(d$impaired, d$score, reliability = r); if (nrow(d) < 1e4) quality.threshold(d$impaired, d$score, 22, 25)"
    ),
    "icc score retest": "psych::ICC(d[c('score', 'retest')])",
    "agreement nurse doctor": "psych::cohen.kappa(d[c('nurse', 'doctor')])",
    "reclassify --ref impaired --old old --new new": "Hmisc::improveProb(d$old, d$new, d$impaired)",
    "calibration --ref impaired --risk new": "rms::val.prob(d$new, d$impaired, pl = FALSE)",
    "markers --ref impaired --base old --candidate score --folds 0": (
        "a <- glm(impaired ~ old, binomial, d); b <- update(a, . ~ . + score); anova(a, b, test = 'LRT'); "
        "p <- unname(fitted(a)); q <- unname(fitted(b)); Hmisc::improveProb(p, q, d$impaired); "
        "pROC::roc.test(pROC::roc(d$impaired, p), pROC::roc(d$impaired, q))$p.value"
    ),
    "apply --test score": "d$decision <- cut(d$score, c(-Inf, 21, 25, Inf)); write.csv(d)",
}


def rows(folder):
    """The name, size, our time, and the peers' times."""
    rscript, rule, rng = Path(session.r_home(), "bin", "Rscript"), folder / "rule.json", np.random.default_rng()
    pb.Rule(22, 25, direction=">").save(rule)
    for n in (5000, 300_000):
        study, path = pb.simulated_screening(n, rng=rng), folder / f"{n}.csv"
        study.assign(old=rng.random(n).round(4), new=rng.random(n).round(4)).to_csv(path, index=False)
        for line, code in COMMANDS.items():
            name, *rest = line.split()
            ours = [sys.executable, "-m", "pybridge", name, *([rule] if name == "apply" else []), path, *rest]
            theirs = timing.command([rscript, "-e", f"d <- read.csv('{path}'); {code}"])
            yield f"pybridge {name}", f"{n:,}", timing.command(ours), {"Rscript": theirs}
        columns = ["impaired", "score", "retest"]
        peer = timing.in_python(lambda path=path: pd.read_csv(path, usecols=columns))  # noqa: B023
        yield "read_file", f"{n:,}", timing.in_python(lambda path=path: pb.read_file(path, columns)), {"pandas": peer}  # noqa: B023
    book, out = folder / "study.xlsx", folder / "decided.xlsx"
    pd.DataFrame(rng.random((30_000, 19)).round(3)).assign(score=study.score).to_excel(book, index=False)
    ours = timing.command([sys.executable, "-m", "pybridge", "apply", rule, book, "--test", "score", "-o", out])
    peer = timing.command([sys.executable, "-c", f"import openpyxl; openpyxl.load_workbook('{book}').save('{out}')"])
    yield "pybridge apply, workbook", "30,000 x 20", ours, {"openpyxl": peer}
