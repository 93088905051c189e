"""Plant faults in the native engine, and count those that the check catches: python -m r_reference.faults [--write]"""

import argparse
import pickle
import random
import re
import signal
import sys
import warnings
from collections import Counter
from contextlib import contextmanager
from fnmatch import fnmatchcase
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np

import pybridge as pb
from benchmarks.docs import DOCS, replace_section
from pybridge.r import session
from r_reference.generated import GENERATORS, generate
from r_reference.mutations import lines_run, mutations, planted

PACKAGE = Path(pb.__file__).parent
AREAS = {
    "Input handling": ("inputs/*",),
    "Arithmetic": ("cutpoints/*", "agreement/*", "accuracy/*", "markers/*", "core/inference.py"),
    "Workflows": ("workflows/analyze/*", "cutpoints/evaluation/*", "cutpoints/figures.py", "cutpoints/validation.py"),
}
_OF_THE_CHECK = ("*in_r.py", "*oracle*", "*differences.py", "*gaps.py")
OUTCOMES = CAUGHT, SURVIVED, STOPPED, HARMLESS = "Mismatch", "Survived", "Error", "No number changed"
_CALLS_PER_FAULT = 8
_SECONDS = 10
_WITHIN_REML = "On that call it moves values by less than the tolerance for REML."
_OWN_REPORT = "It changes the optimiser's status, which the verdict lists as not checked, and no bound."
# By the start of a fault's description.
EXPLAINED = {
    "inputs/columns.py, Column.missing: `self.values < 0 if": "On that call it changes only the order of the sites.",
    "cutpoints/model_interval.py, solve: `0` to `1`": _OWN_REPORT,
    "cutpoints/model_interval.py, solve: `(status, message)`": _OWN_REPORT,
    "agreement/icc/native.py, _table: `from_raters + from_residual`": _WITHIN_REML,
    "workflows/analyze/__init__.py, analyze: `1` to `2`": _WITHIN_REML,
}


class Trial(NamedTuple):
    """A call on which R agrees."""

    function: str
    seed: int
    numbers: dict
    resampled: tuple
    lines: set


def _call(function, seed, *through):
    args, options = generate(function, seed)
    return through[0](getattr(pb, function), *args, **options) if through else getattr(pb, function)(*args, **options)


def _numbers(value, path=""):
    """Every number of a result, and of the results within it, by its dotted name."""
    if isinstance(value, dict):
        own = (_numbers(x, f"{path}.{name}") for name, x in value.items() if name != "about")
        return {name: x for part in own for name, x in part.items()}
    cells = np.array(value, object).ravel().tolist()
    return {path: np.array(cells, float)} if all(isinstance(x, int | float) for x in cells) and cells else {}


def _changed(trial, result):
    """The fields that differ within the four digits that are printed."""
    now = _numbers(result.to_dict())
    return [
        name
        for name in sorted(now.keys() | trial.numbers.keys())
        if not name.endswith(trial.resampled) and not _same(now.get(name, ()), trial.numbers.get(name, ()))
    ]


def _same(a, b):
    return len(a) == len(b) and np.allclose(a, b, rtol=1e-4, atol=1e-9, equal_nan=True)


def trials(function, most):
    """The first generated calls of an ordinary size that R gets through."""
    return islice(filter(None, (_trial(function, seed) for seed in count())), most)


def _trial(function, seed):
    try:
        result = _call(function, seed)
        if result.n and not 30 <= result.n <= 300:
            return None
        check = _call(function, seed, pb.crosscheck)
    except pb.InputError:
        return None
    if check.verdict not in ("agrees", "known differences"):
        return None
    drawn = check.table.index[check.table["cause"].str.contains("resampled")]
    resampled = tuple("." + re.sub(r"^.*: |\[.*", "", field) for field in drawn)
    return Trial(function, seed, _numbers(result.to_dict()), resampled, lines_run(lambda: _call(function, seed)))


@contextmanager
def r_remembered():
    """R is asked each question once."""
    call, replies = session.call, {}

    def remembered(program, arguments):
        if (key := pickle.dumps((program, arguments))) not in replies:
            replies[key] = pickle.dumps(call(program, arguments))
        return pickle.loads(replies[key])

    with mock.patch.object(session, "call", remembered):
        yield


def outcome(fault, calls):
    """The first call whose numbers the fault changes is the one that must show it."""
    found = HARMLESS
    with planted(fault), warnings.catch_warnings(action="ignore"):
        for trial in [own for own in calls if (fault.path, fault.line) in own.lines][:_CALLS_PER_FAULT]:
            try:
                if changed := _changed(trial, _call(trial.function, trial.seed)):
                    ok = _call(trial.function, trial.seed, pb.crosscheck).ok
                    return (SURVIVED if ok else CAUGHT), f"{trial.function} {trial.seed}: {' '.join(changed[:4])}"
            except Exception:
                found = STOPPED
    return found, ""


def faults(calls):
    """By area, those on the lines that the calls pass through."""
    lines, found = set().union(*(trial.lines for trial in calls)), {area: [] for area in AREAS}
    for path in sorted({Path(path) for path, _ in lines if Path(path).is_relative_to(PACKAGE)}):
        name = path.relative_to(PACKAGE).as_posix()
        areas = [area for area, patterns in AREAS.items() if any(fnmatchcase(name, x) for x in patterns)]
        if areas and not any(fnmatchcase(name, x) for x in _OF_THE_CHECK):
            found[areas[-1]] += [fault for fault in mutations(str(path)) if (fault.path, fault.line) in lines]
    return found


def _too_long(*_):
    signal.alarm(_SECONDS)
    raise TimeoutError


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=900)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="put the table into docs/parity.md")
    wishes = parser.parse_args()
    rng, survivors = random.Random(wishes.seed), []
    tally = {area: Counter() for area in AREAS}
    signal.signal(signal.SIGALRM, _too_long)  # a fault can make a loop endless
    with r_remembered():
        calls = [trial for name in GENERATORS for trial in trials(name, 24 if name == "analyze" else 5)]
        for area, possible in faults(calls).items():
            for fault in rng.sample(possible, min(len(possible), wishes.faults // len(AREAS))):
                signal.alarm(_SECONDS)
                found, where = outcome(fault, rng.sample(calls, len(calls)))
                signal.alarm(0)
                tally[area][found] += 1
                if found == SURVIVED:
                    survivors.append(fault)
                    print(fault, where, flush=True)
    tally["All"] = total = sum(tally.values(), Counter())
    share = total[CAUGHT] / (total[CAUGHT] + total[SURVIVED])
    reasons = [next((why for start, why in EXPLAINED.items() if str(x).startswith(start)), "") for x in survivors]
    lines = [f"{share:.1%} of the faults that changed a number ended in a mismatch.", ""]
    lines += [f"| | Planted | {' | '.join(OUTCOMES)} |", "|---|--:|--:|--:|--:|--:|"]
    lines += [f"| {area} | {n.total()} | {' | '.join(str(n[x]) for x in OUTCOMES)} |" for area, n in tally.items()]
    lines += [""] * bool(survivors) + [
        f"- {x}. {why or 'Unexplained.'}" for x, why in zip(survivors, reasons, strict=True)
    ]
    print("\n".join(lines))
    if wishes.write:
        replace_section(DOCS / "parity.md", "faults", "\n".join(lines))
    return share < 0.98 or not all(reasons)


if __name__ == "__main__":
    sys.exit(main())
