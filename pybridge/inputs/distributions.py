"""Continuous distributions, by R's names or as frozen SciPy distributions."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from pybridge.errors import InputError
from pybridge.inputs import options

_SIGNED = ("mean", "meanlog", "location", "min", "max")


class Family(NamedTuple):
    scipy_name: str
    parameters: dict[str, float | None]  # R's names in R's order, with R's defaults
    to_scipy: Callable[..., tuple[float, ...]]  # to shapes, loc and scale
    to_r: Callable[..., tuple[float, ...]]


def _same(*values: float) -> tuple[float, ...]:
    return values


def _shapes(count: int) -> tuple[Callable[..., tuple[float, ...]], Callable[..., tuple[float, ...]]]:
    return lambda *shapes: (*shapes, 0.0, 1.0), lambda *values: values[:count]


FAMILIES = {
    "norm": Family("norm", {"mean": 0, "sd": 1}, _same, _same),
    "logis": Family("logistic", {"location": 0, "scale": 1}, _same, _same),
    "cauchy": Family("cauchy", {"location": 0, "scale": 1}, _same, _same),
    "lnorm": Family(
        "lognorm", {"meanlog": 0, "sdlog": 1}, lambda m, s: (s, 0, math.exp(m)), lambda s, _, e: (math.log(e), s)
    ),
    "gamma": Family("gamma", {"shape": None, "rate": 1}, lambda a, r: (a, 0, 1 / r), lambda a, _, s: (a, 1 / s)),
    "weibull": Family("weibull_min", {"shape": None, "scale": 1}, lambda c, s: (c, 0, s), lambda c, _, s: (c, s)),
    "exp": Family("expon", {"rate": 1}, lambda r: (0, 1 / r), lambda _, s: (1 / s,)),
    "unif": Family("uniform", {"min": 0, "max": 1}, lambda a, b: (a, b - a), lambda a, w: (a, a + w)),
    "beta": Family("beta", {"shape1": None, "shape2": None}, *_shapes(2)),
    "chisq": Family("chi2", {"df": None}, *_shapes(1)),
    "t": Family("t", {"df": None}, *_shapes(1)),
    "f": Family("f", {"df1": None, "df2": None}, *_shapes(2)),
}


class Distribution(NamedTuple):
    """A SciPy family with its shapes, location and scale."""

    family: Any
    arguments: tuple[float, ...]

    def __call__(self, method: Literal["pdf", "logpdf", "cdf", "sf", "ppf", "isf"], x: Any) -> Any:
        return getattr(self.family, method)(x, *self.arguments)

    def in_r(self) -> tuple[str, dict[str, float]] | None:
        """R's name and parameters, if R has this distribution."""
        for name, family in FAMILIES.items():
            if family.scipy_name == self.family.name:
                values = family.to_r(*self.arguments)
                pairs = zip(family.to_scipy(*values), self.arguments, strict=True)
                if all(math.isclose(a, b, rel_tol=1e-12) for a, b in pairs):
                    return name, dict(zip(family.parameters, map(float, values), strict=True))
        return None

    def __str__(self) -> str:
        return f"{self.family.name}{self.arguments}"


def read_distribution(name: str, distribution: Any, parameters: Any) -> Distribution:
    from scipy import stats

    if isinstance(getattr(parameters, "dist", None), stats.rv_continuous):
        names = [*(parameters.dist.shapes or "").replace(",", " ").split(), "loc", "scale"]
        given = {"loc": 0, "scale": 1, **dict(zip(names, parameters.args, strict=False)), **parameters.kwds}
        family, arguments = parameters.dist, tuple(options.number(f"{name}: {key}", given[key]) for key in names)
    else:
        known = FAMILIES[options.choice("distribution", distribution, tuple(FAMILIES))]
        family, arguments = getattr(stats, known.scipy_name), known.to_scipy(*_values(name, known, parameters))
    result = Distribution(family, tuple(map(float, arguments)))
    if not arguments[-1] > 0 or math.isnan(family.support(*arguments[:-2])[0]):
        raise InputError(f"{name} does not describe a distribution: {result}.")
    return result


def _values(name: str, family: Family, parameters: Any) -> list[float]:
    if hasattr(parameters, "dist"):
        raise InputError(f"{name} must be a continuous distribution.")
    if not isinstance(parameters, Mapping):
        parameters = dict(
            zip(family.parameters, options.sequence(name, parameters, len(family.parameters)), strict=True)
        )
    given = dict(parameters)
    if family.scipy_name == "gamma" and "scale" in given and "rate" not in given:
        given["rate"] = 1 / options.positive_number(f"{name}: scale", given.pop("scale"))
    for key in given.keys() - family.parameters.keys():
        raise options.unknown_name(f"parameter for {name} called", key, family.parameters)
    values = []
    for key, default in family.parameters.items():
        check = options.number if key in _SIGNED else options.positive_number
        values.append(check(f"{name}: {key}", given.get(key, default)))
        if key == "meanlog":
            options.number(f"{name}: {key}", values[-1], -200, 200)
    return values
