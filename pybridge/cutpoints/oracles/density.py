"""Oracles for the crossing of two densities, without an FFT, and for the intervals around it."""

from __future__ import annotations

import math
from decimal import Decimal, localcontext
from itertools import pairwise
from typing import Any

import numpy as np
import scipy

from pybridge.cutpoints.oracles.sample import classes
from pybridge.inputs.columns import Array
from pybridge.parity.case import Case


def bandwidths(case: Case) -> list[float]:
    rule = case.options.get("bw", "nrd0")
    ordinal = case.job.name == "ui_ordinal" or case.options.get("model") == "ordinal"
    widths = []
    for x in classes(case):
        sd = x.std(ddof=1) if np.ptp(x) else 0
        spread = min(sd, scipy.stats.iqr(x) / 1.34) or sd or abs(x[0]) or 1
        width = {"nrd0": 0.9, "nrd": 1.06}[rule] * spread * len(x) ** -0.2 if isinstance(rule, str) else rule
        widths.append(width * (case.options.get("adjust") or (2 if ordinal else 1)))
    return widths


def grid(case: Case) -> Array:
    return np.linspace(min(x[0] for x in classes(case)), max(x[-1] for x in classes(case)), 2048)


def is_coarse(case: Case) -> bool:
    return bool(np.ptp(grid(case)) / 2047 > min(case.once(bandwidths)))


def binned(case: Case) -> Array:
    """Both densities on R's grid, binned as in R but summed directly."""
    densities, points = [], grid(case)
    for x, width in zip(classes(case), case.once(bandwidths), strict=True):
        knots, step = np.linspace(points[0] - 4 * width, points[-1] + 4 * width, 2048, retstep=True)
        left, right_share = np.divmod((x - knots[0]) / step, 1)
        mass = np.zeros(2049)
        np.add.at(mass, left.astype(int), 1 - right_share)
        np.add.at(mass, left.astype(int) + 1, right_share)
        smooth = np.convolve(scipy.stats.norm.pdf(np.arange(-2047, 2048) * step, scale=width), mass[:2048], "valid")
        densities.append(np.interp(points, knots, smooth / len(x)))
    return np.array(densities)


def has_noise(case: Case) -> bool:
    """Whether the densities somewhere differ by no more than an FFT's rounding error."""
    densities = case.once(binned)
    return bool((np.abs(densities[1] - densities[0]) <= 2e-13 * densities.max()).any())


def _log_densities(case: Case, points: Array) -> Array:
    return np.array([
        [scipy.special.logsumexp(-0.5 * ((x - point) / width) ** 2) - math.log(len(x) * width) for point in points]
        for x, width in zip(classes(case), case.once(bandwidths), strict=True)
    ])  # fmt: skip


def _unbinned_crossing(case: Case, low: float, high: float) -> tuple[float, float]:
    """The log density at the crossing between two points, and the crossing."""

    def lead(point: float) -> float:
        return float(np.diff(_log_densities(case, np.array([point]))[:, 0])[0])

    if lead(low) * lead(high) > 0:
        point = (low + high) / 2
    else:
        point = scipy.optimize.brentq(lead, low, high, xtol=1e-14 * min(case.once(bandwidths)), disp=False)
    return _log_densities(case, np.array([point]))[np.argmax(case.once(bandwidths)), 0], point


def crossings(case: Case) -> list[float]:
    """The real crossings by ascending density; where R's grid is too coarse, only the densest."""
    if case.options.get("model") == "binormal":
        return normal_crossings(*(f(x) for x in classes(case) for f in (np.mean, scipy.stats.tstd)))
    if is_coarse(case):
        # Probe near the scores of the narrower class, and on either side of the native answer.
        narrow = int(np.argmin(case.once(bandwidths)))
        width = case.once(bandwidths)[narrow]
        anchors = np.quantile(classes(case)[narrow], np.linspace(0, 1, 60), method="nearest")
        claimed = case.ours.get("point", case.ours.get("intersection", anchors))
        probes = [
            *np.add.outer(anchors, np.arange(-4, 5) * width).flat,
            *(claimed - width / 16),
            *(claimed + width / 16),
        ]
        points = np.unique(np.clip([*probes, *grid(case)[::89]], *grid(case)[[0, -1]]))
        points = points[~np.isnan(points)]
        changes = np.flatnonzero(np.diff(np.diff(_log_densities(case, points), axis=0)[0] > 0))
        return [point for _, point in sorted(_unbinned_crossing(case, *points[i : i + 2]) for i in changes)[-1:]]
    densities, points = case.once(binned), grid(case)
    lead = densities[1] - densities[0]
    clear = [i for i in range(2048) if abs(lead[i]) > 1e-13 * densities.max()]
    pairs = [(a, b) for a, b in pairwise(clear) if (lead[a] > 0) != (lead[b] > 0)]
    higher = classes(case)[0].mean() <= classes(case)[1].mean()
    found = [(densities[:, a if higher else b].sum(), (points[a] + points[b]) / 2) for a, b in pairs if b - a <= 2]
    return [point for _, point in sorted(found or (_unbinned_crossing(case, points[a], points[b]) for a, b in pairs))]


def centre(case: Case) -> float:
    given = case.options.get("intersection")
    return (case.once(crossings) or [math.nan])[-1] if given is None else given


def normal_crossings(*model: float) -> list[float]:
    """By the textbook formula, in enough digits that it cannot cancel."""
    with localcontext(prec=120):
        m0, s0, m1, s1 = (Decimal(float(value)) for value in model)
        if abs(s1 / s0 - 1) < Decimal("1e-14"):
            return [float((m0 + m1) / 2)] if m0 != m1 else []
        a, b = 1 / s0**2 - 1 / s1**2, 2 * (m1 / s1**2 - m0 / s0**2)
        c = (m0 / s0) ** 2 - (m1 / s1) ** 2 + 2 * (s0 / s1).ln()
        roots = [(-b + sign * (b * b - 4 * a * c).sqrt()) / (2 * a) for sign in (-1, 1)]
        return [float(root) for root in sorted(roots, key=lambda root: -abs(root - m0))]


def model(case: Case) -> tuple[Any, Any]:
    """The two distributions, frozen."""
    options = case.options
    if "controls" in options:
        return options["controls"].family(*options["controls"].arguments), options["cases"].family(
            *options["cases"].arguments
        )
    if "mu0" in options:
        return scipy.stats.norm(options["mu0"], options["sd0"]), scipy.stats.norm(options["mu1"], options["sd1"])
    controls, cases = (_transformed(case, x) for x in classes(case))
    return scipy.stats.norm(controls.mean(), controls.std(ddof=1)), scipy.stats.norm(cases.mean(), cases.std(ddof=1))


def _transformed(case: Case, x: Any) -> Any:
    return scipy.special.boxcox(x, case.ours["box_cox"][0]) if "box_cox" in case.ours else x


def indices_between(case: Case, lower: float, point: float, upper: float) -> dict[str, float]:
    """The model's sensitivity and specificity inside an interval."""
    return _indices_between(case, _transformed(case, np.array([lower, point, upper])))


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
            else _transformed(case, point)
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
    if "box_cox" in case.ours:
        power = case.ours["box_cox"][0]
        places = {
            name: np.maximum(1 + power * x, 0) ** (1 / power) if power else np.exp(x) for name, x in places.items()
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
