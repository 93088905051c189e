"""Agreement by local mutual information, for one table or several."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pybridge.agreement.cohen_kappa import native as kappa
from pybridge.agreement.crosstabs import CROSS_INDEX, crosstab
from pybridge.agreement.mi_agreement.independence import RANDOM_TABLES, g_test
from pybridge.agreement.mi_agreement.result import INFORMATION_COLUMNS, KAPPA_COLUMNS, MutualInformation
from pybridge.core import intervals
from pybridge.core.progress import watched
from pybridge.core.table import from_rows
from pybridge.inputs.columns import Array
from pybridge.inputs.contingency import Contingency, Tables


class Information(NamedTuple):
    verdict: str
    agreement: float
    disagreement: float
    mutual_information: float
    g: float
    df: int
    p_value: float
    test: str


def local_information(counts: Array) -> Array:
    """In bits, for each cell of a table or of a stack of tables."""
    rows, columns = counts.sum(axis=-1, keepdims=True), counts.sum(axis=-2, keepdims=True, dtype=float)
    n = columns.sum(axis=-1, keepdims=True)
    return counts * np.log2(np.where(counts, counts * n / (rows * columns), 1)) / n


def measured(
    counts: Array, weights: Array, fit: kappa.Estimate, test: str, alpha: float, draws: int = RANDOM_TABLES
) -> Information:
    local, rows, columns = local_information(counts), counts.any(axis=1), counts.any(axis=0)
    agreement, disagreement = float(np.vdot(weights, local)), float(np.vdot(1 - weights, local))
    information = max(agreement + disagreement, 0.0)
    g = 2 * int(counts.sum()) * math.log(2) * information
    occupied = counts if rows.all() and columns.all() else counts[rows][:, columns]
    df = max(occupied.shape[0] - 1, 0) * max(occupied.shape[1] - 1, 0)
    p_value, method = g_test(occupied, g, test, draws) if df and test != "none" else (math.nan, "none")
    lead, surplus = agreement - disagreement, fit.observed - fit.expected
    if not p_value <= alpha:
        verdict = "inconclusive"
    elif lead * surplus > 0 and min(abs(lead), abs(surplus)) > 1e-12:
        verdict = "agreement" if lead > 0 else "disagreement"
    else:
        verdict = "associated"
    return Information(verdict, agreement, disagreement, information, g, df, p_value, method)


def mi_agreement(table: Contingency, **options: Any) -> MutualInformation:
    counts, weights, one_scale = table.counts, table.weights, table.row_levels == table.column_levels
    fit, interval = kappa.estimate(counts, weights), "none" if options["test"] == "none" else "auto"
    found = measured(counts, weights, fit, options["test"], options["alpha"])
    notes = []
    if found.verdict == "associated":
        notes.append("The information and the raw agreement beyond chance point different ways, so neither is claimed.")
    if not found.df:
        notes.append(
            "An instrument is constant, so it carries no information." if counts.any() else "No row is complete."
        )
    elif one_scale and not options["weights"] and (counts.any(axis=1) != counts.any(axis=0)).any():
        notes.append("Some categories were used by one instrument only. If their scales differ, pass weights.")
    limits = kappa.limits(counts, weights, fit, 0.05, interval, one_scale)
    gwet = kappa.gwet(counts, weights, 0.05, interval) if one_scale and (weights.diagonal() == 1).all() else None
    odds = odds_ratio(counts) if counts.shape == (2, 2) else (None, None, None)
    result = MutualInformation(
        **found._asdict(),
        raw_agreement=kappa.raw_agreement(counts, weights),
        observed_agreement=fit.observed,
        kappa=fit.kappa,
        kappa_ci_low=limits.low,
        kappa_ci_high=limits.high,
        kappa_interval=limits.method,
        kappa_p_value=kappa.chance_test(counts, weights, fit).p_value,
        gwet=gwet.estimate if gwet else None,
        gwet_ci_low=gwet.ci_low if gwet else None,
        gwet_ci_high=gwet.ci_high if gwet else None,
        odds_ratio=odds[0],
        odds_ratio_ci_low=odds[1],
        odds_ratio_ci_high=odds[2],
        counts=partial(crosstab, counts, table.row_levels, table.column_levels),
        local=partial(crosstab, local_information(counts), table.row_levels, table.column_levels),
        weights=partial(crosstab, weights, table.row_levels, table.column_levels),
        notes=tuple(notes),
        table={},
        about=replace(table.about, function="mi_agreement", options=options),
    )
    return result.replace(table=from_rows([_row(result)]))


def _row(result: MutualInformation) -> dict[str, Any]:
    kappas = (result.n, result.raw_agreement, result.kappa, result.kappa_ci_low, result.kappa_ci_high)
    row = dict(zip(KAPPA_COLUMNS, kappas, strict=True)) | {name: getattr(result, name) for name in INFORMATION_COLUMNS}
    return row if result.odds_ratio is None else row | {"odds_ratio": result.odds_ratio}


def odds_ratio(counts: Array) -> tuple[float, float, float]:
    """With its 95% interval."""
    with np.errstate(all="ignore"):
        ratio, low, high = intervals.odds_ratio(counts, 0.05).where_estimable().ravel().tolist()
    return ratio, low, high


def comparisons(tables: Tables, **options: Any) -> MutualInformation:
    """A row per pair and group. The other fields are those of the one pair's whole table, if there is one pair."""
    each = watched(tables.tables.items(), len(tables.tables), "mi_agreement", "tables")
    results = {key: mi_agreement(table, **options) for key, table in each}
    rows = [dict(zip(tables.key_names, key, strict=True)) | _row(result) for key, result in results.items()]
    notes = tuple(f"{', '.join(map(str, key))}: {note}" for key, result in results.items() for note in result.notes)
    keyed = {key[0] if len(key) == 1 else key: result for key, result in results.items()}
    if tables.whole:
        whole = mi_agreement(tables.whole, **options)
    else:
        first = next(iter(results.values()))
        blank: dict[str, Any] = dict.fromkeys(first.plain_fields(), math.nan) | {
            name: {CROSS_INDEX: []} for name in ("counts", "local", "weights")
        }
        verdicts = {result.verdict for result in results.values()}
        blank |= {
            "verdict": verdicts.pop() if len(verdicts) == 1 else "mixed",
            "test": "none",
            "kappa_interval": "none",
        }
        whole = first.replace(**blank, notes=())
    return whole.replace(table=from_rows(rows), notes=whole.notes + notes, _results=keyed)
