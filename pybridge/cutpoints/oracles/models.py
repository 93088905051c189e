"""An oracle for the uncertain interval of two distributions, and what R's optimiser may make of it."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import scipy

from pybridge.cutpoints.oracles.crossings import normal_crossings
from pybridge.cutpoints.oracles.rule import decided
from pybridge.cutpoints.oracles.sample import classes
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Fields


def _most_likely_power(case: Case) -> float:
    return scipy.stats.boxcox_normmax(np.concatenate(classes(case)), method="mle")


def power(case: Case) -> float | None:
    """That of the Box-Cox transform. Where car rounds its estimate to a familiar power, that one."""
    if (given := case.options.get("box_cox", False)) is not True:
        return None if given is False else given
    in_r, estimate = case.r.get("box_cox", [math.nan])[0], case.once(_most_likely_power)
    return estimate if abs(in_r - estimate) < 1e-3 else in_r


def model(case: Case) -> tuple[Any, Any]:
    """The two distributions, frozen."""
    options = case.options
    if "controls" in options:
        return options["controls"].family(*options["controls"].arguments), options["cases"].family(
            *options["cases"].arguments
        )
    if "mu0" in options:
        return scipy.stats.norm(options["mu0"], options["sd0"]), scipy.stats.norm(options["mu1"], options["sd1"])
    controls, cases = (transformed(case, x) for x in classes(case))
    return scipy.stats.norm(controls.mean(), controls.std(ddof=1)), scipy.stats.norm(cases.mean(), cases.std(ddof=1))


def transformed(case: Case, x: Any) -> Any:
    return x if power(case) is None else scipy.special.boxcox(x, power(case))


def indices_between(case: Case, lower: float, point: float, upper: float) -> dict[str, float]:
    """The model's sensitivity and specificity inside an interval."""
    return _indices_between(case, transformed(case, np.array([lower, point, upper])))


def _indices_between(case: Case, edges: Array) -> dict[str, float]:
    controls, cases = case.once(model)
    if controls.median() <= cases.median():
        control_tail, case_tail = controls.logsf(edges), cases.logcdf(edges)
    else:
        control_tail, case_tail = controls.logcdf(edges[::-1]), cases.logsf(edges[::-1])
    (tn, fp), (fn, tp) = (np.abs(np.diff(np.exp(tail - tail.max()))) for tail in (control_tail, case_tail))
    return {"ui_se": tp / (tp + fn), "ui_sp": tn / (tn + fp)}


def _tail(distribution: Any, side: int) -> tuple[Any, Any]:
    """The log probability of the lower (side -1) or upper (side 1) tail, and its inverse."""
    log_tail, quantile = (distribution.logsf, distribution.isf) if side > 0 else (distribution.logcdf, distribution.ppf)
    if distribution.dist.name == "norm":
        return log_tail, lambda p: distribution.args[0] - side * distribution.args[1] * scipy.special.ndtri_exp(p)
    return log_tail, lambda p: quantile(np.exp(p))


def model_interval(case: Case) -> dict[str, Any]:
    """Shrinks the whole search range until both targets hold, which ends at the widest interval that does."""
    controls, cases = case.once(model)
    sign = 1 if controls.median() <= cases.median() else -1
    point = case.options["intersection"]
    if "controls" in case.options:
        point, box = _general_centre(case, sign, point)
    else:
        point = (
            (normal_crossings(*controls.args, *cases.args) or [math.nan])[-1]
            if point is None
            else transformed(case, point)
        )
        box = [point - sign * 2 * cases.std(), point + sign * 2 * controls.std()]
    (control_tail, control_quantile), (case_tail, case_quantile) = _tail(controls, sign), _tail(cases, -sign)
    se_odds, sp_odds = (case.options[name] / (1 - case.options[name]) for name in ("ui_se", "ui_sp"))
    above, below = control_tail(point), case_tail(point)

    def shrink(negative: Any) -> tuple[Any, Any]:
        highest = case_quantile(below + np.log1p(-se_odds * np.expm1(case_tail(negative) - below)))
        positive = sign * np.fmin(sign * highest, sign * box[1])
        lowest = above + np.log1p(-sp_odds * np.expm1(control_tail(positive) - above))
        return control_quantile(np.minimum(lowest, 0)), positive

    def spare(negative: Any) -> Any:
        return np.clip(sign * (negative - shrink(negative)[0]), -1e300, 1e300)

    trials = point + (box[0] - point) * np.geomspace(1, 1e-8, 4000)
    holds = np.flatnonzero(spare(trials) >= 0)
    negative = positive = math.nan
    if len(holds):
        first = holds[0]
        negative = (
            scipy.optimize.bisect(spare, trials[first - 1], trials[first], xtol=1e-13 * abs(box[0] - point))
            if first
            else box[0]
        )
        positive = float(shrink(negative)[1])
    places = dict(zip(("lower", "upper", "intersection"), [*[negative, positive][::sign], point], strict=True))
    reached = _indices_between(case, np.array([places["lower"], point, places["upper"]]))
    if (exponent := power(case)) is not None:
        places = {
            name: np.maximum(1 + exponent * x, 0) ** (1 / exponent) if exponent else np.exp(x)
            for name, x in places.items()
        }
    return places | reached | {"direction": "<" if sign > 0 else ">"}


def _general_centre(case: Case, sign: int, given: float | None) -> tuple[float, list[float]]:
    controls, cases = case.once(model)
    lower, higher = (controls, cases)[::sign]
    whole = [min(lower.ppf(0.001), higher.ppf(0.001)), max(lower.ppf(0.999), higher.ppf(0.999))]
    spans = [[higher.ppf(0.001), lower.ppf(0.999)], whole]
    for span in [list(case.options["overlap_interval"])] if case.options["overlap_interval"] else spans:
        points = np.linspace(span[0], span[1], 2001)
        changes = np.flatnonzero(np.diff(cases.pdf(points) > controls.pdf(points)))
        roots = [
            scipy.optimize.bisect(
                lambda x: cases.pdf(x) - controls.pdf(x), *points[i : i + 2], xtol=1e-14 * np.ptp(span)
            )
            for i in changes
        ]
        point = max(roots, key=controls.pdf, default=math.nan) if given is None else given
        if span[0] < point < span[1]:
            break
    return point, span[::sign]


def where_r_stopped(case: Case) -> Fields:
    """No data foretell where an optimiser stops. It does stay in its box, and the rest follows from its bounds."""
    case = case.assuming({"box_cox": case.r["box_cox"][0]} if "box_cox" in case.r else {})
    controls, cases = case.once(model)
    places = {name: case.r[name][0] for name in ("lower", "intersection", "upper")}
    edges = transformed(case, np.array(list(places.values())))
    sign = 1 if "controls" in case.options or controls.mean() <= cases.mean() else -1
    if "controls" in case.options:
        box = case.options["overlap_interval"] or (cases.ppf(0.001), controls.ppf(0.999))
    else:
        box = edges[1] + np.array([-2, 2]) * [cases.std(), controls.std()][::sign]
    slack = 1e-9 * (np.ptp(box) + np.abs(box).max())
    lost = np.isin(list(places.values()), (0, math.inf)) & (power(case) is not None)  # past the transform's range
    edges = np.where(lost, [box[0], edges[1], box[1]], edges)
    if not (np.diff([box[0], *edges, box[1]]) >= -slack).all():
        return {}
    (tn, fp), (fn, tp) = (np.diff(distribution.cdf(edges))[::sign] for distribution in (controls, cases))
    shares = {
        name: right / (right + wrong) if right > 1e-4 else math.nan
        for name, right, wrong in (("ui_se", tp, fn), ("ui_sp", tn, fp))
    }
    shares = {name: case.r[name] for name in shares} if lost.any() else shares
    fields = {"lower": places["lower"], "upper": places["upper"], "direction": "<" if sign > 0 else ">"} | shares
    return fields if case.job.data is None else decided(case, fields, places["intersection"])
