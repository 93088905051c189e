"""How a public function runs, in a way that crosscheck and bootstrap can follow and repeat."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache, wraps
from typing import Any, Literal, NamedTuple

import numpy as np

from pybridge.core.docs import documented
from pybridge.core.progress import working
from pybridge.core.result import Result
from pybridge.errors import InputError
from pybridge.inputs.about import About, Input
from pybridge.inputs.from_r import from_r
from pybridge.inputs.options import words

type Engine = Literal["native", "r"]
type InR = Callable[[Job[Any]], Result]


class Call(NamedTuple):
    """A call of a public function."""

    function: Callable[..., Result]
    args: Sequence[Any]
    kwargs: Mapping[str, Any]
    in_r: InR | None
    within: Call | None  # the workflow that made the call

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def arguments(self) -> Mapping[str, Any]:
        """Those that the user gave, as they were given, by name."""
        return _signature(self.function).bind(*self.args, **self.kwargs).arguments


_signature = cache(inspect.signature)


@dataclass(frozen=True)
class Job[R: Result]:
    """A call, with its input and options once they are checked."""

    call: Call
    fit: Callable[..., R]  # the native engine: fit(data, **options)
    data: Any
    options: Mapping[str, Any]

    @property
    def name(self) -> str:
        return self.call.name

    def run(self, engine: str = "native") -> R:
        if engine not in words(Engine):
            raise InputError(f"engine must be 'native' or 'r', not {engine!r}.")
        if engine == "r" and not self.call.in_r:
            raise InputError(f"R has no counterpart of {self.name}.")
        with np.errstate(all="ignore"):
            result: Any = (
                self.call.in_r(self) if engine == "r" and self.call.in_r else self.fit(self.data, **self.options)
            )
        about, notes = (About(), ()) if self.data is None else (self.data.about, self.data.notes)
        about = replace(result.about if engine == "r" else about, function=self.name, options=self.options)
        return result.replace(engine=engine, about=about, notes=notes + result.notes)


_call: ContextVar[Call] = ContextVar("call")
_jobs: ContextVar[list[Job[Any]] | None] = ContextVar("jobs", default=None)


def public[**P, R: Result](in_r: InR | None = None) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Declare a method, with its counterpart in R. The function checks its arguments, and ends in `run`."""

    def declare(function: Callable[P, R]) -> Callable[P, R]:
        @wraps(documented(function))
        def method(*args: P.args, **kwargs: P.kwargs) -> R:
            values: Any = [from_r(value) for value in args]
            named: Any = {name: from_r(value) for name, value in kwargs.items()}
            token = _call.set(Call(function, values, named, in_r, _call.get(None)))
            try:
                with working(function.__name__):
                    return function(*values, **named)
            finally:
                _call.reset(token)

        vars(method)["in_r"] = in_r
        return method

    return declare


def run[R: Result](
    fit: Callable[..., R], data: Input | None, options: Mapping[str, Any], engine: Engine = "native"
) -> R:
    """The result of the public function that is being called."""
    job = Job(_call.get(), fit, data, options)
    return _noted(job, job.run(engine))


def finished[R: Result](result: R, data: Input) -> R:
    """How a workflow ends, which has made its result from other calls."""
    return _noted(Job(_call.get(), lambda _, **__: result, data, result.about.options), result)


def _noted[R: Result](job: Job[R], result: R) -> R:
    if (jobs := _jobs.get()) is not None:
        jobs.append(job)
    return result


def traced[R: Result](function: Callable[..., R], /, *args: Any, **kwargs: Any) -> tuple[R, list[Job[Any]]]:
    """A call's result, and the jobs that it ran; its own is the last. An outer trace sees them too."""
    if not hasattr(function, "in_r"):
        raise InputError(f"Expected one of pybridge's statistics, not {getattr(function, '__name__', function)!r}.")
    jobs: list[Job[Any]] = []
    outer, token = _jobs.get(), _jobs.set(jobs)
    try:
        return function(*args, **kwargs), jobs
    finally:
        _jobs.reset(token)
        if outer is not None:
            outer += jobs
