"""What several test files share. The values in cases/ were computed by models, in R or from the definitions."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from pybridge.core.job import Job
from pybridge.parity.case import PEOPLE
from pybridge.r import session

ROOT = Path(__file__).parents[1]
FAULTS, PITFALLS, PAPERS = (
    json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text()) for name in ("r_faults", "pitfalls", "papers")
)
SHROUT_FLEISS = np.array(PITFALLS["icc_shrout_fleiss"]["input"]["ratings"], dtype=float)


def near(expected, tolerance=1e-10):
    values = [np.nan if value is None else value for value in expected] if isinstance(expected, list) else expected
    return pytest.approx(np.nan if expected is None else values, abs=tolerance, nan_ok=True)


def our_name(r_name):
    return r_name.lower().replace(".", "_")


def rows(scores, controls, cases):
    return np.repeat([0, 1], [sum(controls), sum(cases)]), np.repeat([*scores, *scores], [*controls, *cases])


def fault_call(name):
    """One of the inputs on which R goes wrong, as our function and its arguments."""
    function, given = our_name(FAULTS[name]["function"]), dict(FAULTS[name]["arguments"])
    if "counts" in given:
        given["ref"], given["test"] = rows(*given.pop("counts").values())
    if given.pop("test_as", None):
        given["test"] = pd.Categorical(given["test"], ordered=True)
    if function == "simple_auc":
        function, given = "roc", {"ref": [0] * 5 + [1] * 5, "test": given["norm"] + given["abnorm"]}
    elif function == "icc":
        given |= {"ratings": given.pop("x"), "method": "reml" if given.pop("lmer", True) else "anova"}
    elif function == "cohen_kappa":
        x, levels = given.pop("x"), given.pop("x_factor_levels", None)
        given["weights"] = given.pop("w", "quadratic")
        if "weights" in name or "proportions" in name:
            given["table"] = x
        else:
            columns = list(zip(*x, strict=True))
            given["a"], given["b"] = (pd.Categorical(c, levels, ordered=True) if levels else c for c in columns[:2])
    options = {our_name(key): value for key, value in given.items() if key not in ("return.all", "old.coords")}
    return getattr(pb, function), options


def needs(function):
    """The mark of a live test of this function."""
    return pytest.mark.r(*getattr(pb, function).in_r.program.needs())


def python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", cwd=ROOT, **options)


def rscript(script, folder=None):
    """Run a script's file or, in a folder, its code."""
    if folder:
        (folder / "script.R").write_text(script, encoding="utf-8")
    command = [Path(session.r_home(), "bin", "Rscript"), "script.R" if folder else script]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder, check=bool(folder))


def without(*modules):
    """Code that makes importing these modules fail."""
    return f"import sys; sys.modules.update(dict.fromkeys({modules!r}))\n"


def plant(monkeypatch, field, change):
    """Make the native engine return another value for one field."""
    run = Job.run

    def faulty(job, engine="native"):
        result = run(job, engine)
        if engine != "native":
            return result
        name, _, column = field.partition(".")
        if field in PEOPLE:
            return result.replace(about=replace(result.about, **{field: getattr(result.about, field) + 1}))
        if not column:
            value = getattr(result, name)
            changed = change(np.atleast_1d(np.array(value, float))).tolist()
            return result.replace(**{name: tuple(changed) if isinstance(value, tuple) else changed[0]})
        table = result.stored(name)
        columns = table.columns if getattr(type(result), name).rows else table.with_labels()
        column = next(key for key in columns if str(key) == column)
        return result.replace(**{name: columns | {column: change(table[column].astype(float))}})

    monkeypatch.setattr(Job, "run", faulty)


def spoil(values):
    """Each value moved by at least one, and made finite if it was not."""
    finite = np.where(np.isfinite(values), values, 0)
    return finite + np.maximum(np.abs(finite) / 50, 1)
