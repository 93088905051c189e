"""Agreement by local mutual information, for one table or several."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pybridge.agreement.cohen_kappa import native as kappa
from pybridge.agreement.crosstabs import CROSS_INDEX, crosstab
from pybridge.agreement.mi_agreement.independence import g_test
from pybridge.agreement.mi_agreement.result import INFORMATION_COLUMNS, KAPPA_COLUMNS, MutualInformation
from pybridge.core.inference import wald
from pybridge.core.table import from_rows
from pybridge.inputs.columns import Array
from pybridge.inputs.contingency import Contingency, Tables


def mi_agreement(table: Contingency, *, test: str, alpha: float) -> MutualInformation:
    counts, weights = table.counts, table.weights
    rows, columns = counts.sum(axis=1), counts.sum(axis=0)
    n = int(rows.sum())
    products = rows[:, None] * columns.astype(float)
    local = counts * np.log2(np.where(counts, counts * float(n) / products, 1)) / n
    agreement, disagreement = float((weights * local).sum()), float(((1 - weights) * local).sum())
    information = max(agreement + disagreement, 0.0)
    g = 2 * n * math.log(2) * information
    fit = kappa.estimate(counts, weights)
    occupied = counts if rows.all() and columns.all() else counts[rows > 0][:, columns > 0]
    df = max(occupied.shape[0] - 1, 0) * max(occupied.shape[1] - 1, 0)

    notes = []
    p_value, method = g_test(occupied, g, test) if df and test != "none" else (math.nan, "none")
    lead, surplus = agreement - disagreement, fit.observed - fit.expected
    if not p_value <= alpha:
        verdict = "inconclusive"
    elif lead * surplus > 0 and min(abs(lead), abs(surplus)) > 1e-12:
        verdict = "agreement" if lead > 0 else "disagreement"
    else:
        verdict = "associated"
        notes.append("The information and the raw agreement beyond chance point different ways, so neither is claimed.")
    if not df:
        notes.append("An instrument is constant, so it carries no information." if n else "No row is complete.")
    elif table.row_levels == table.column_levels and ((rows > 0) != (columns > 0)).any():
        notes.append("Some categories were used by one instrument only. If their scales differ, pass weights.")
    kappa_low, kappa_high = kappa.interval(fit, n, 0.05)
    odds_ratio, odds_low, odds_high = _odds_ratio(counts) if counts.shape == (2, 2) else (None, None, None)
    result = MutualInformation(
        verdict=verdict,
        agreement=agreement,
        disagreement=disagreement,
        mutual_information=information,
        g=g,
        df=df,
        p_value=p_value,
        test=method,
        raw_agreement=kappa.raw_agreement(table),
        observed_agreement=fit.observed,
        kappa=fit.kappa,
        kappa_ci_low=kappa_low,
        kappa_ci_high=kappa_high,
        odds_ratio=odds_ratio,
        odds_ratio_ci_low=odds_low,
        odds_ratio_ci_high=odds_high,
        counts=partial(crosstab, counts, table.row_levels, table.column_levels),
        local=partial(crosstab, local, table.row_levels, table.column_levels),
        weights=partial(crosstab, weights, table.row_levels, table.column_levels),
        notes=tuple(notes),
        table={},
        about=replace(table.about, function="mi_agreement", options={"test": test, "alpha": alpha}),
    )
    return result.replace(table=from_rows([_row(result)]))


def _row(result: MutualInformation) -> dict[str, Any]:
    kappas = (result.n, result.raw_agreement, result.kappa, result.kappa_ci_low, result.kappa_ci_high)
    row = dict(zip(KAPPA_COLUMNS, kappas, strict=True)) | {name: getattr(result, name) for name in INFORMATION_COLUMNS}
    return row if result.odds_ratio is None else row | {"odds_ratio": result.odds_ratio}


def _odds_ratio(counts: Array) -> tuple[float, float, float]:
    """With Woolf's 95% interval. A zero cell opens one end; half a person per cell then gives the other."""
    (a, b), (c, d) = counts.tolist()
    if not (a * d or b * c):
        return math.nan, math.nan, math.nan
    cells = [count + (0 if a * b * c * d else 0.5) for count in (a, b, c, d)]
    low, high = wald(math.log(cells[0] * cells[3] / (cells[1] * cells[2])), math.sqrt(sum(1 / x for x in cells)), 0.05)
    return (
        a * d / (b * c) if b * c else math.inf,
        math.exp(low) if a * d else 0.0,
        math.exp(high) if b * c else math.inf,
    )


def comparisons(tables: Tables, *, test: str, alpha: float) -> MutualInformation:
    """A row per pair and group. The other fields are those of the one pair's whole table, if there is one pair."""
    results = {key: mi_agreement(table, test=test, alpha=alpha) for key, table in tables.tables.items()}
    rows = [dict(zip(tables.key_names, key, strict=True)) | _row(result) for key, result in results.items()]
    notes = tuple(f"{', '.join(map(str, key))}: {note}" for key, result in results.items() for note in result.notes)
    keyed = {key[0] if len(key) == 1 else key: result for key, result in results.items()}
    if tables.whole:
        whole = mi_agreement(tables.whole, test=test, alpha=alpha)
    else:
        first = next(iter(results.values()))
        blank: dict[str, Any] = dict.fromkeys(first.plain_fields(), math.nan) | {
            name: {CROSS_INDEX: []} for name in ("counts", "local", "weights")
        }
        verdicts = {result.verdict for result in results.values()}
        whole = first.replace(**blank | {"verdict": verdicts.pop() if len(verdicts) == 1 else "mixed", "notes": ()})
    return whole.replace(table=from_rows(rows), notes=whole.notes + notes, _results=keyed)
