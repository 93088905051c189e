"""The kappa of reclassification, the NRI and the IDI."""

from __future__ import annotations

import math
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from pybridge.agreement.cohen_kappa import native as kappa
from pybridge.core.inference import two_sided_p, wald, z_score
from pybridge.inputs.columns import Array
from pybridge.inputs.risks import Moves, Paired
from pybridge.markers.reclassification.result import ADJUSTED, FEW_MOVES, RISK_INDEX, STATISTICS, Reclassification

_ROUNDING = 4e-16  # 0.31 - 0.30 is not more than 0.01, whatever floats say
_RIGHT_MOVES = np.array([[1.0, 0.0], [0.0, 0.0], [0.0, 1.0]])  # the identity, less its empty middle column
_ADDED = np.array([[1, 1], [0, 0], [1, 1]])  # Bonett and Price's adjustment, in each class
_MOST_POINTS = 5_000

# Per statistic: the estimate, its standard error, and the largest size that it can have.
type Estimates = tuple[tuple[float, float, float], ...]


def reclassification(
    data: Paired | Moves, *, cuts: tuple[float, ...] | str | None, step: float | None, interval: str, alpha: float
) -> Reclassification:
    categories, idi, points = np.zeros((2, 0, 0), np.int64), (math.nan, math.nan), None
    edges = None if isinstance(cuts, str) else cuts
    if isinstance(data, Moves):
        counts = data.counts
    else:
        change = data.second - data.first
        if step is None:
            edges = edges or (data.n1 / (data.n0 + data.n1),)
            categories = _cross_categories(data, edges)
            counts = _moves_of_cells(len(edges) + 1).dot(categories.reshape(2, -1).T)
        else:
            limit = step + _ROUNDING if step else 0.0
            down, up = (_per_class(data, moved) for moved in (change < -limit, change > limit))
            counts = np.array([down, (data.n0 - down[0] - up[0], data.n1 - down[1] - up[1]), up])
        idi = _discrimination(data, change)
        shown = slice(None, None, len(change) // _MOST_POINTS + 1)
        points = (data.is_case[shown].copy(), data.first[shown].copy(), data.second[shown].copy())

    adjusted = interval == "auto" and counts[[0, 2]].min() < FEW_MOVES
    estimates, null_error = _of_moves(counts)
    centres = _of_moves(counts + _ADDED, counts.sum(axis=0))[0] if adjusted else estimates
    estimates, centres = (*estimates, (*idi, 2.0)), (*centres, (*idi, 2.0))
    notes = []
    if math.isnan(idi[1]):
        notes.append("The IDI needs the risks themselves, and its interval two people of each class.")
    values: dict[str, Any] = {name: row[0] for name, row in zip(STATISTICS, estimates, strict=True)}
    return Reclassification(
        p_value=two_sided_p(z_score(*centres[0][:2])),
        p_value_v0=two_sided_p(z_score(values["kappa"], null_error)),
        interval=ADJUSTED if adjusted else "Wald",
        cuts=edges,
        step=step,
        table=partial(_table, estimates, centres, alpha),
        counts={"controls": counts[:, 0], "cases": counts[:, 1]},
        expected=partial(_expected, counts),
        categories_controls=partial(_category_table, categories[0], edges),
        categories_cases=partial(_category_table, categories[1], edges),
        notes=tuple(notes),
        _points=points,
        **values,
    )


def _of_moves(counts: Array, people: Array | None = None) -> tuple[Estimates, float]:
    """The statistics of a table of moves, and kappa's standard error under chance. The excess is that of `people`."""
    (a, b), (c, d), (e, f) = counts.tolist()
    n0, n1 = a + c + e, b + d + f
    variances = ((a + e) * n0 - (a - e) ** 2) / n0**3, ((b + f) * n1 - (f - b) ** 2) / n1**3
    nri, nri_error = ((a - e) * n1 + (f - b) * n0) / (n0 * n1), math.sqrt(sum(variances))
    fit = kappa.estimate(counts, _RIGHT_MOVES)
    controls, cases = (n0, n1) if people is None else people.tolist()
    n, share = controls + cases, controls * cases / (controls + cases) ** 2
    # The share of cases is itself an estimate.
    excess_error = math.hypot(nri_error * share, nri * (controls - cases) / n * math.sqrt(share / n))
    return (
        (fit.kappa, fit.std_error, 1.0),
        (nri * share * n, excess_error * n, math.inf),
        (nri * share, excess_error, math.inf),
        (nri, nri_error, 2.0),
        ((f - b) / n1, math.sqrt(variances[1]), 1.0),
        ((a - e) / n0, math.sqrt(variances[0]), 1.0),
    ), fit.null_std_error


def _per_class(data: Paired, selected: Array) -> tuple[int, int]:
    if data.freq is None:
        total, cases = np.count_nonzero(selected), np.count_nonzero(selected & data.is_case)
    else:
        total, cases = data.freq.dot(selected), data.freq.dot(selected & data.is_case)
    return int(total - cases), int(cases)


def _moves_of_cells(size: int) -> Array:
    """Which cells of the old by new categories are moves down, none, and up."""
    move = np.sign(np.subtract.outer(range(size), range(size))).ravel()
    return (move == np.array([[1], [0], [-1]])).astype(np.int64)


def _cross_categories(data: Paired, edges: tuple[float, ...]) -> Array:
    """People by class, old category and new category."""
    size = len(edges) + 1
    keys = data.is_case.astype(np.min_scalar_type(2 * size * size))
    for risks in (data.first, data.second):
        keys *= size
        for edge in edges:
            keys += risks >= edge
    return np.bincount(keys, data.freq, 2 * size * size).astype(np.int64).reshape(2, size, size)


def _discrimination(data: Paired, change: Array) -> tuple[float, float]:
    """How much more the cases' risks rose than the controls', with its standard error."""
    means, variance = [], 0.0
    for members, n in ((~data.is_case, data.n0), (data.is_case, data.n1)):
        own = change.compress(members)
        people = None if data.freq is None else data.freq.compress(members)
        means.append(float(own.sum() if people is None else own.dot(people)) / n)
        own -= means[-1]
        variance += float(own.dot(own if people is None else own * people)) / (n * (n - 1)) if n > 1 else math.nan
    return means[1] - means[0], math.sqrt(variance)


def _table(estimates: Estimates, centres: Estimates, alpha: float) -> dict[str, Any]:
    """The intervals and tests are Wald's around `centres`."""
    rows = []
    for (value, error, most), (centre, spread, _) in zip(estimates, centres, strict=True):
        low, high = wald(centre, spread, alpha, -most, most)
        rows.append((value, error, min(low, value), max(high, value), two_sided_p(z_score(centre, spread))))
    return dict(zip(Reclassification.table.columns, np.array(rows).T, strict=True))


def _expected(counts: Array) -> dict[str, Array]:
    controls, cases = np.outer(counts.sum(axis=0, dtype=float), counts.sum(axis=1)) / counts.sum()
    return {"controls": controls, "cases": cases}


def _category_table(cells: Array, edges: tuple[float, ...] | None) -> dict[str, Any]:
    digits = 4 if edges is None or len({f"{edge:.4g}" for edge in edges}) == len(edges) else 17
    labels = [f"{low:.{digits}g} to {high:.{digits}g}" for low, high in pairwise((0, *edges, 1))] if edges else []
    return {RISK_INDEX: labels, **dict(zip(labels, cells.T, strict=True))}
