"""Mutual information in base R, from its definition, beside psych's kappa."""

from __future__ import annotations

from typing import Any

import numpy as np

from pybridge.agreement.gaps import closed_gaps, is_plain, kappa_of_numbers, raw
from pybridge.agreement.in_r import AS_COLUMNS, GWET, KAPPA, as_crosstab, raw_pair, raw_scale
from pybridge.agreement.mi_agreement.independence import RANDOM_TABLES
from pybridge.agreement.mi_agreement.result import MutualInformation
from pybridge.core.job import Job
from pybridge.inputs.columns import Array
from pybridge.inputs.contingency import Contingency, Tables
from pybridge.parity.case import Case
from pybridge.parity.counterpart import Counterpart, Fields
from pybridge.parity.given import given
from pybridge.parity.tolerances import closed_form
from pybridge.r.columns import fetched, r_column, r_frame
from pybridge.r.labels import respelt
from pybridge.r.programs import AS_SCORE, beside

INFORMATION = beside(__file__, "table_information.R")
_R_DRAWS = 2000


def _arguments(job: Job[Any]) -> Fields:
    if job.call.arguments.get("pairs") is None:
        return raw_pair(job, "by")
    arguments = given(job)
    sides = list(zip(*arguments.pop("pairs"), strict=True))
    roles = {role: arguments[role] for role in ("by", "freq") if role in arguments}
    data = fetched(
        job.call.arguments["data"], [*sides[0], *sides[1], *(x for x in roles.values() if isinstance(x, str))]
    )
    arguments |= {role: r_column(data, value, role) for role, value in roles.items()}
    return raw_scale(job, arguments | {"a": r_frame(data, sides[0]), "b": r_frame(data, sides[1])})


def sampling_error(p_values: Any, df: Any, draws: int) -> Array:
    """How far two runs of random tables may differ. It is zero unless R's p-value is such a count."""
    p, df = np.atleast_1d(p_values, df)
    hits = p * (_R_DRAWS + 1)
    drawn = (np.abs(hits - hits.round()) < 1e-9) & (hits > 0.5) & (df > 1)
    ours = np.clip(200 / p, 500, np.minimum(draws, np.maximum(2.5e7 / df, 399)))  # at least, as the engine stops
    return np.where(drawn, 4.5 * np.sqrt(p * (1 - p) * (1 / _R_DRAWS + 1 / ours)) + 4 / np.minimum(ours, _R_DRAWS), 0)


def too_close(table: Fields, alpha: float, draws: int = RANDOM_TABLES) -> bool:
    """Whether a verdict hangs on the luck of the random tables."""
    return bool((np.abs(table["p_value"] - alpha) < sampling_error(table["p_value"], table["df"], draws)).any())


def tolerance(case: Case, name: str, size: Array, draws: int = RANDOM_TABLES) -> Any:
    field = name.rpartition(".")[2]
    table = name.removesuffix(field)
    if field in ("g", "p_value"):  # sums over the people, whose terms cancel
        people = np.maximum(case.r[f"{table}n"], 1)
        rounding = closed_form(case, name, size) * np.maximum(people / 100, 1)
        return rounding if field == "g" else 100 * rounding + sampling_error(case.r[name], case.r[f"{table}df"], draws)
    return closed_form(case, name, size)


def _labels(fields: Fields, data: Contingency | Tables, options: Fields) -> Fields:
    whole = data if isinstance(data, Contingency) else data.whole
    levels = (whole.row_levels, whole.column_levels) if whole else ([], [])
    fields["counts"]["cells"] = np.array(fields["counts"]["cells"], np.int64)
    labels: Fields = {name: as_crosstab(fields[name], *levels) for name in ("counts", "local", "weights")}
    if isinstance(data, Tables):
        for name, keys in zip(data.key_names, zip(*data.tables, strict=True), strict=True):
            fields["table"][name] = respelt(fields["table"][name], keys)
    table = fields["table"]
    if whole and whole.counts.shape != (2, 2):
        labels |= dict.fromkeys(("odds_ratio", "odds_ratio_ci_low", "odds_ratio_ci_high"))
    if whole and (levels[0] != levels[1] or (whole.weights.diagonal() != 1).any()):
        labels |= dict.fromkeys(("gwet", "gwet_ci_low", "gwet_ci_high"))
    open_verdicts = too_close(table, options["alpha"]) or too_close(fields, options["alpha"])
    return labels | {"not_returned": ["verdict", "table.verdict"] * open_verdicts}


def _oracle(case: Case) -> Fields:
    kappa = kappa_of_numbers(case, *(case.once(raw)[name].values for name in "ab"))
    return {"kappa": kappa, "table.kappa": [kappa]}


COUNTERPART = Counterpart(
    beside(__file__, "mi_agreement.R", calls=(*KAPPA, GWET, INFORMATION, AS_COLUMNS, AS_SCORE)),
    MutualInformation,
    _arguments,
    _labels,
    (closed_gaps(("kappa", "table.kappa"), lambda case: is_plain(case, [case.once(raw)[name] for name in "ab"])),),
    _oracle,
    tolerance,
    sources={"*kappa": "psych or, for two scales, base R", "*": "base R"},
)
