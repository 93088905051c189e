"""The outcome and the predictors of logistic models, in the cohort that fits them and in one that judges them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.about import About, Cells, case_label
from pybridge.inputs.columns import Array, Column
from pybridge.inputs.design import Design, as_codes, as_predictor, learn
from pybridge.inputs.formula import Terms, read_model
from pybridge.inputs.frames import column_names, gather
from pybridge.inputs.reference import case_indicator, case_notes, check_two_classes
from pybridge.inputs.rows import complete_rows


@dataclass(frozen=True)
class Cohort:
    """People who have the outcome. `rows` are their positions in the input."""

    is_case: Array
    columns: Mapping[str, Column]
    rows: Array
    n_rows: int

    @property
    def n(self) -> int:
        return len(self.is_case)

    @property
    def n_cases(self) -> int:
        return int(np.count_nonzero(self.is_case))

    def having(self, terms: Terms) -> Cohort:
        """Those who have all that the terms need: this very cohort, if everyone does."""
        kept = complete(self.columns[name] for name in terms.columns)
        if kept is None:
            return self
        columns = {name: column.take(kept) for name, column in self.columns.items()}
        return Cohort(self.is_case[kept], columns, self.rows[kept], self.n_rows)

    def learn(self, terms: Terms) -> tuple[Design, Array]:
        return learn(terms, self.columns, self.n)


@dataclass(frozen=True)
class Study:
    """Both cohorts are the people who have the outcome and every base predictor."""

    outcome: str
    base: Terms
    candidates: Mapping[str, Terms]
    cohort: Cohort
    validation: Cohort | None
    about: About
    notes: tuple[str, ...]

    def cells(self) -> Cells:
        raise InputError("bootstrap does not refit models. Pass their risks to reclassification or compare_auc.")


def complete(columns: Iterable[Column]) -> Array | None:
    """The rows that have every value; None if all do."""
    gaps = [missing for column in columns if (missing := column.missing()) is not None]
    return np.flatnonzero(~np.any(gaps, axis=0)) if gaps else None


def read_columns(data: Any, wanted: Iterable[str], source: str = "") -> dict[str, Column]:
    """Columns by name. `source` names a second table in messages."""
    keys, names = {name: f"{source} column {name!r}".lstrip() for name in wanted}, column_names(data)
    if absent := [name for name in keys if name not in names]:
        raise options.unknown_name(f"{source} column".lstrip(), absent[0], names)
    found = gather(data, {key: name for name, key in keys.items()})
    return {name: replace(found[key], name=key) for name, key in keys.items()}


def read_study(
    formula: Any, candidates: Any, data: Any, positive: Any, reference: Any, validation: Any = None
) -> Study:
    outcome, base, candidates, predictors = read_model(formula, candidates, column_names(data))
    if not isinstance(reference, Mapping | None):
        raise InputError(f"reference must be a dict from predictors to their reference levels, not {reference!r}.")
    reference = reference or {}
    for name in reference.keys() - set(predictors):
        raise options.unknown_name("predictor for reference= called", name, predictors)

    given = read_columns(data, [outcome, *predictors])
    cohort, ref = _cohort(given, outcome, base, positive)
    columns = {name: as_predictor(column, reference.get(name)) for name, column in cohort.columns.items()}
    label, others = case_label(ref, cohort.is_case), None
    if validation is not None:
        found = read_columns(validation, [outcome, *predictors], "validation")
        _check_same_classes(found[outcome], [case_label(ref, ~cohort.is_case), label])
        others, _ = _cohort(found, outcome, base, label)
    roles = {"ref": outcome} | {f"predictor {i}": name for i, name in enumerate(predictors, 1)}
    needed = {role: given[name] for role, name in roles.items() if name == outcome or name in base.columns}
    lacking = {role: column.missing() for role, column in needed.items()} if cohort.n < cohort.n_rows else {}
    gaps = {role: int(missing.sum()) for role, missing in lacking.items() if missing is not None and missing.any()}
    about = About(cohort.n, cohort.n_rows - cohort.n, roles, label, cohort.n_cases, gaps=gaps)
    notes = case_notes(ref, cohort.is_case, positive)
    return Study(outcome, base, candidates, replace(cohort, columns=columns), others, about, notes)


def _check_same_classes(column: Column, known: list[Any]) -> None:
    """Beside 0 and 1, the 1 of a cohort that is coded 1 and 2 would pass for diseased."""
    labels = as_codes(column)[1]
    if any(label not in known and options.plain(label) not in map(options.plain, known) for label in labels):
        raise InputError(
            f"{column.name} has the labels {options.listing(labels)}, but the first cohort has "
            f"{options.listing(known)}. Code the outcome alike in both."
        )


def _cohort(columns: dict[str, Column], outcome: str, base: Terms, positive: Any) -> tuple[Cohort, Column]:
    """With the outcome's own column."""
    rows = complete_rows({column.name: column for column in (columns[name] for name in (outcome, *base.columns))})
    ref, length = rows.columns[columns[outcome].name], len(columns[outcome].values)
    is_case = case_indicator(ref, positive)
    check_two_classes(ref.name, int((~is_case).sum()), int(is_case.sum()))
    kept = {name: column.take(rows.kept) for name, column in columns.items() if name != outcome}
    return Cohort(is_case, kept, np.arange(length) if rows.kept is None else rows.kept, length), ref
