"""A checked call that has not run yet, so that crosscheck and bootstrap can run it their own way."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from importlib import import_module
from typing import Any, Generic, Literal, ParamSpec, TypeAlias, TypeVar

import numpy as np

from pybridge.errors import InputError
from pybridge.results.base import Result

Engine: TypeAlias = Literal["native", "r"]
P = ParamSpec("P")
R = TypeVar("R", bound=Result)


@dataclass(slots=True)
class Job(Generic[R]):
    method: str  # "module.function" in the native engine; the function's name is also its R adapter's
    data: Any
    options: dict[str, Any]
    engine: str = "native"

    @property
    def name(self) -> str:
        return self.method.partition(".")[2]

    def on(self, engine: str) -> Job[R]:
        return Job(self.method, self.data, self.options, engine)

    def with_direction(self, direction: str) -> dict[str, Any]:
        """The native function's options for a refit, which must not choose its direction again."""
        takes_one = "direction" in inspect.signature(implementation("native", self.method)).parameters
        return self.options | ({"direction": direction} if takes_one else {})

    def run(self) -> R:
        if self.engine not in ("native", "r"):
            raise InputError(f"engine must be 'native' or 'r', not {self.engine!r}.")
        with np.errstate(all="ignore"):
            result = implementation(self.engine, self.method)(self.data, **self.options)
        result.__dict__.update(engine=self.engine, _origin=(self.name, self.options))
        if self.data is not None:
            result.__dict__.update(self.data.provenance(), notes=getattr(self.data, "notes", ()) + result.notes)
        return result


@cache
def implementation(engine: str, method: str) -> Any:
    """Imported on first use, so that each engine works without the other."""
    module, _, function = method.partition(".")
    if engine == "native":
        return getattr(import_module(f"pybridge.native.{module}"), function)
    from pybridge.r.adapters import ADAPTERS

    if function not in ADAPTERS:
        raise InputError(f"R has no counterpart of {function}.")
    return ADAPTERS[function]


def public(prepare: Callable[P, Job[R]]) -> Callable[P, R]:
    """Make a function that prepares a job into one that runs it too."""

    @wraps(prepare)
    def function(*args: P.args, **kwargs: P.kwargs) -> R:
        return prepare(*args, **kwargs).run()

    signature = inspect.signature(prepare)
    function.__dict__["__signature__"] = signature.replace(return_annotation=signature.return_annotation[4:-1])
    function.__dict__["prepare"] = prepare
    return function


def prepare(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Job[Any]:
    """The job that a call of a public function would run."""
    if not hasattr(function, "prepare"):
        name = getattr(function, "__name__", function)
        raise InputError(f"Expected one of pybridge's statistics, such as rpv (a step of analyze), not {name!r}.")
    return function.prepare(*args, **kwargs)
