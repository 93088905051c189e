"""The one place that talks to R. Users' values travel as R objects, and never as R code."""

from __future__ import annotations

import os
import re
import shutil
import signal
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pybridge.errors import RError, RUnavailableError
from pybridge.r.columns import RColumn, RFrame, r_column, r_frame
from pybridge.r.literals import RList
from pybridge.r.programs import Program, beside

_START = threading.Lock()

_OLDEST = {"R": "4.1.0", "UncertainInterval": "0.7.0", "psych": "2.3.3"}  # psych's weighted kappa changed in 2.3.3


class Reply(NamedTuple):
    """What an R program returned, as arrays of doubles or lists of text, and what R said meanwhile."""

    values: dict[str, Any]
    remarks: list[str]


_GUARD, _VERSION, _COLUMN = (beside(__file__, name) for name in ("guard.R", "version.R", "column.R"))


def r_home() -> str | None:
    """Where rpy2 will look for R, an environment that is not activated included."""
    if os.environ.get("R_HOME"):
        return os.environ["R_HOME"]
    beside_python = Path(sys.prefix, "lib", "R")
    return str(beside_python) if beside_python.is_dir() else shutil.which("R")


def _diagnose(error: BaseException) -> str:
    text = str(error)
    if isinstance(error, ModuleNotFoundError) and error.name == "rpy2":
        return 'rpy2 is not installed. Install R and rpy2 from conda-forge, or with R present: pip install "rpy2".'
    if "CXXABI" in text or "GLIBCXX" in text:
        return f"rpy2 from pip cannot load conda's R once NumPy is loaded. Install rpy2 from conda-forge. ({text})"
    if "R_getVar" in text:
        return f'This rpy2 needs a newer R. Upgrade R, or: pip install "rpy2==3.5.17". ({text})'
    if r_home() is None:
        return "R was not found. Install it, and put it on PATH or set R_HOME."
    return f"rpy2 could not start R: {type(error).__name__}: {text}"


@contextmanager
def _without_profiles() -> Iterator[None]:
    """By the environment, since rpy2 also starts R in other processes, whose output would join ours."""
    before = {name: os.environ.get(name) for name in ("R_PROFILE", "R_PROFILE_USER")}
    os.environ.update(dict.fromkeys(before, os.devnull))
    try:
        yield
    finally:
        for name, value in before.items():
            os.environ.pop(name, None)
            os.environ.update({} if value is None else {name: value})


@cache
def _start() -> tuple[Any, Any]:
    home = r_home()
    if home and Path(home).is_dir():
        os.environ.setdefault("R_HOME", home)
    try:
        with _without_profiles(), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # rpy2 reports each variable that R adds to the environment
            from rpy2 import rinterface
            from rpy2.rinterface_lib import openrlib

            handlers = {number: signal.getsignal(number) for number in signal.valid_signals()}
            with openrlib.rlock:
                rinterface.initr()
            for number, handler in handlers.items():
                if signal.getsignal(number) is not handler:  # rpy2 takes Ctrl-C for itself
                    signal.signal(number, handler)
    except Exception as error:  # rpy2 fails in many ways, and each of them means that R is unavailable
        raise RUnavailableError(f"{_diagnose(error)} Run `pybridge doctor` for details.") from error
    return rinterface, openrlib


def _connection() -> tuple[Any, Any]:
    with _START:
        return _start()


@cache
def _function(program: Program) -> Any:
    rinterface, source = _start()[0], "".join(part.definition() for part in program.parts())
    # Enclosed by base R, so that nothing in the user's workspace can stand in for one of R's functions.
    return rinterface.baseenv["eval"](
        rinterface.parse(source), rinterface.baseenv["new.env"](parent=rinterface.baseenv)
    )


@contextmanager
def _interruptible(library: Any) -> Iterator[None]:
    """Pass Ctrl-C on to R, and to Python's own handler once R has stopped. rpy2 alone would swallow it."""
    previous = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(previous):
        yield
        return
    pending, received = "UserBreak" if os.name == "nt" else "R_interrupts_pending", []

    def note(*arguments: Any) -> None:
        received.append(arguments)
        setattr(library, pending, 1)

    signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
        if received:
            setattr(library, pending, 0)
            previous(*received[0])


def call(program: Program, arguments: Mapping[str, Any]) -> Reply:
    """Run one of the R programs. Only one thread is in R at a time."""
    rinterface, openrlib = _connection()
    with openrlib.rlock, _interruptible(openrlib.rlib):
        converted = _to_r(rinterface, RList(arguments))
        try:
            outcome, names, values, remarks = _function(_GUARD)(_function(program), converted)
        except rinterface.embedded.RRuntimeError as error:
            raise RError(f"R stopped: {error}") from None
        outcome, remarks = list(outcome), list(remarks)
        read = {name: _from_r(rinterface, value) for name, value in zip(names, values, strict=True)}
    if outcome[0] == "interrupt":
        raise KeyboardInterrupt
    if outcome[0] == "error":
        raise RError(" ".join([f"R stopped: {outcome[1]}", *remarks]))
    return Reply(read, remarks)


def _to_r(rinterface: Any, value: Any) -> Any:
    if isinstance(value, RColumn):
        return _column_to_r(rinterface, value)
    if isinstance(value, RList):
        return rinterface.baseenv["list"](**{name: _to_r(rinterface, item) for name, item in value.items()})
    if isinstance(value, RFrame):
        columns = rinterface.ListSexpVector([_column_to_r(rinterface, column) for column in value.columns])
        columns.do_slot_assign("names", rinterface.StrSexpVector([column.name for column in value.columns]))
        return rinterface.baseenv["list2DF"](columns)
    if isinstance(value, bool | np.bool_):
        return rinterface.BoolSexpVector([bool(value)])
    if isinstance(value, str) or (isinstance(value, tuple | list) and value and isinstance(value[0], str)):
        return rinterface.StrSexpVector([value] if isinstance(value, str) else value)
    if getattr(value, "dtype", None) in (np.bool_, np.int32) and value.ndim == 1:
        return rinterface.IntSexpVector.from_memoryview(memoryview(value.astype(np.int32)))
    numbers = np.asarray(list(value.values()) if isinstance(value, dict) else value, dtype=float)
    flat = np.ascontiguousarray(numbers.ravel(order="F"))
    vector = rinterface.FloatSexpVector.from_memoryview(memoryview(flat))
    if isinstance(value, dict):
        vector.do_slot_assign("names", rinterface.StrSexpVector(list(value)))
    elif numbers.ndim == 2:
        vector.do_slot_assign("dim", rinterface.IntSexpVector(numbers.shape))
    return vector


def _column_to_r(rinterface: Any, column: RColumn) -> Any:
    levels, labels = rinterface.StrSexpVector(column.levels), _to_r(rinterface, dict(column.labels))
    return _function(_COLUMN)(_to_r(rinterface, column.values), column.kind, levels, labels)


def r_list(values: Mapping[str, Any]) -> Any:
    """Nested dicts of arrays and DataFrames as an rpy2 list."""
    rinterface, openrlib = _connection()
    from rpy2 import robjects

    def convert(value: Any) -> Any:
        if isinstance(value, Mapping):
            items = rinterface.ListSexpVector([convert(item) for item in value.values()])
            items.do_slot_assign("names", rinterface.StrSexpVector(list(value)))
            return items
        if isinstance(value, np.ndarray):
            return _to_r(rinterface, r_column(None, value, "") if value.ndim == 1 else value)
        return rinterface.NULL if value is None else _to_r(rinterface, r_frame(value))

    with openrlib.rlock:
        return robjects.ListVector(convert(values))


def _from_r(rinterface: Any, vector: Any) -> Any:
    if isinstance(vector, rinterface.StrSexpVector):
        return [None if text is rinterface.NA_Character else text for text in vector]
    values = np.array(vector.memoryview()) if len(vector) else np.zeros(0)
    values[np.isnan(values)] = np.nan  # R's NA is a signalling NaN
    return values


@cache
def package_version(name: str) -> str | None:
    """The version of an R package, or of R itself; None if it cannot be loaded."""
    return (call(_VERSION, {"package": name}).values["version"] or [None])[0]


def require(packages: Iterable[str]) -> dict[str, str]:
    """The versions of R and of these packages, all of which must be there."""
    versions = {}
    for name in ("R", *packages):
        version = package_version(name)
        if version is None:
            raise RUnavailableError(f'The R package {name} is missing. In R: install.packages("{name}").')
        if _numbers(version) < _numbers(_OLDEST.get(name, "0")):
            raise RUnavailableError(f"{name} {version} is too old: pybridge needs {_OLDEST[name]} or later.")
        versions[name] = version
    return versions


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]
