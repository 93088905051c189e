"""Outcomes and predictors of logistic models. Column names are looked up, and never evaluated."""

from __future__ import annotations

import ast
import keyword
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.about import About, Cells, case_label
from pybridge.inputs.columns import Array, Column, as_column, reads_as_number
from pybridge.inputs.frames import column_names, gather, is_local
from pybridge.inputs.labels import label_codes, labelled
from pybridge.inputs.reference import case_indicator, case_notes, check_two_classes
from pybridge.inputs.rows import check_range, complete_rows
from pybridge.limits import MAX_TERMS

_FEW_LEVELS = 10
_AMOUNT = re.compile(
    r"[-+<>=~$\u20ac\xa3\xa5\s]*\d[\d.,'\s]*(%|[$\u20ac\xa3\xa5]|(?<=\s)[^\W\d][\w/]*)?"
)  # 39.9%, $45,000, 5 mg
_QUOTED = re.compile(r"""'(?:\\['"\\nt]|[^'\\\n])*'|"(?:\\['"\\nt]|[^"\\\n])*\"""")


class Block(NamedTuple):
    """A predictor's terms: a row of `values` each, and NaN for the people who lack it."""

    terms: list[str]
    values: Array

    def present(self) -> Array:
        return ~np.isnan(self.values[0])


@dataclass(slots=True)
class Study:
    """The people who have the outcome and every base predictor."""

    outcome: str
    is_case: Array
    base: Block
    candidates: dict[str, Block]
    about: About
    notes: tuple[str, ...]

    def cells(self) -> Cells:
        raise InputError("bootstrap does not refit models. Pass their risks to reclassification or compare_auc.")


def read_study(model: Any, candidates: Any, data: Any, positive: Any, reference: Mapping[str, Any] | None) -> Study:
    names = column_names(data)
    candidates = [candidates] if isinstance(candidates, str) else list(options.sequence("candidates", candidates))
    if (
        not candidates
        or not all(isinstance(name, str) for name in candidates)
        or len(set(candidates)) < len(candidates)
    ):
        raise InputError(f"The candidates must be different column names, at least one, not {candidates!r}.")
    outcome, predictors, expression = _parse(model, names)
    if outcome in (*candidates, *predictors):
        raise InputError(f"{outcome!r} is the outcome, so it cannot be a predictor too.")
    if not isinstance(reference, Mapping | None):
        raise InputError(f"reference must be a dict from predictors to their reference levels, not {reference!r}.")
    reference = reference or {}
    for name in reference.keys() - {*candidates, *predictors}:
        raise options.unknown_name("predictor for reference= called", name, [*candidates, *predictors])
    if expression and not is_local(data):
        raise InputError("A formula with transformations or interactions needs a pandas DataFrame.")
    wanted = [outcome, *predictors, *candidates]
    found = gather(data, {f"column {name!r}": name for name in wanted})
    columns = {name: found[f"column {name!r}"] for name in wanted}
    length = len(columns[outcome].values)
    blocks = [_evaluate(expression, data, length)] if expression else []
    blocks += [_block(name, columns[name], reference.get(name)) for name in predictors]
    terms = ["Intercept", *(term for block in blocks for term in block.terms)]
    _check_terms("The base model", len(terms))
    base = np.vstack([np.ones(length), *(block.values for block in blocks)])
    rows = complete_rows({"ref": columns[outcome], "base": Column("the base predictors", base.sum(axis=0))})
    is_case = case_indicator(rows.columns["ref"], positive)
    check_two_classes(columns[outcome].name, int((~is_case).sum()), int(is_case.sum()))
    roles = {"ref": outcome} | {f"predictor {i}": name for i, name in enumerate([*predictors, *candidates], 1)}
    return Study(
        outcome,
        is_case,
        Block(terms, base if rows.kept is None else base.take(rows.kept, axis=1)),
        {name: _block(name, columns[name].take(rows.kept), reference.get(name)) for name in candidates},
        About(rows.n, rows.n_dropped, roles, case_label(rows.columns["ref"], is_case), int(is_case.sum())),
        case_notes(rows.columns["ref"], is_case, positive),
    )


def _parse(model: Any, names: Sequence[Any]) -> tuple[str, list[str], str]:
    """The outcome, and the predictors as plain names or else as an expression for patsy."""
    if not isinstance(model, str):
        outcome, predictors = options.sequence("formula", model, 2)
        plain = list(options.sequence("The base predictors", predictors))
        if not all(isinstance(name, str) for name in (outcome, *plain)):
            raise InputError(f"The outcome and the base predictors must be column names, not {model!r}.")
        return outcome, plain, ""
    quoted = {_quoted(str(name)): name for name in names}
    # The outcome may be quoted, and its name may itself hold a tilde.
    splits = [(model[:i].strip(), model[i + 1 :].strip()) for i, character in enumerate(model) if character == "~"]
    if not splits:
        raise InputError(f"formula must look like 'outcome ~ a + b', not {model!r}.")
    left, right = next((split for split in splits if split[0] in quoted or split[0] in names), splits[0])
    outcome = quoted.get(left.replace('"', "'"), quoted.get(left, left))
    terms = [quoted.get(term, term) for term in map(str.strip, right.split("+")) if term != "1"]
    if all(term in names or term.isidentifier() for term in terms):
        return outcome, terms, ""
    return outcome, [], right


def _quoted(name: str) -> str:
    return f"Q({name!r})"


def formula_of(outcome: str, predictors: Sequence[str]) -> str:
    """A formula that pybridge and statsmodels both read."""

    outcome, *terms = (
        n if n.isidentifier() and not keyword.iskeyword(n) else _quoted(n) for n in (outcome, *predictors)
    )
    return f"{outcome} ~ {' + '.join(terms) or '1'}"


def _widened(column: Column) -> Any:
    import pandas as pd

    if column.levels is None:
        return column.values.astype({"i": np.int64, "u": np.int64, "b": bool}.get(column.values.dtype.kind, float))
    labels = pd.Categorical.from_codes(column.values, pd.Index(column.levels, dtype=object), column.ordered)
    return labels.remove_unused_categories() if column.categorical else np.array(labels, dtype=object)


def _evaluate(expression: str, data: Any, length: int) -> Block:
    import pandas as pd
    import patsy.builtins

    unquoted = _QUOTED.sub("", expression)
    if "^" in unquoted:
        raise InputError("In a formula, a power is written **, not ^.")
    names = {"np": np, "log": np.log, "exp": np.exp, "sqrt": np.sqrt, "factor": patsy.builtins.C}
    # patsy would read a missing x in x > 4 as False, overflow small integers, and trip over pandas' own types.
    words = {*re.findall(r"\w+", unquoted), *map(ast.literal_eval, _QUOTED.findall(expression))}
    columns = {name: as_column(data[name], f"column {name!r}") for name in column_names(data) if name in words}
    frame = pd.DataFrame({name: _widened(column) for name, column in columns.items()}, range(length)).dropna()
    try:
        with np.errstate(all="ignore"):
            design = patsy.dmatrix(expression, frame, patsy.EvalEnvironment([names]), return_type="dataframe")
    except (patsy.PatsyError, SyntaxError) as error:
        raise InputError(f"The formula cannot be used: {error}") from None
    if "Intercept" not in design:
        raise InputError("The base model needs its intercept.")
    if len(design):
        check_range("A term of the formula", design.to_numpy())
    design = design.drop(columns="Intercept").reindex(range(length))
    return Block(list(design), design.to_numpy(float).T)


def has_stray_text(column: Column) -> bool:
    """Whether labels are a measurement with a few bad cells, and not categories such as 0, 1 and "2 or more"."""
    if not column.levels or column.categorical:
        return False
    numeric = np.array([reads_as_number(str(label).replace(",", ".")) for label in column.levels])
    is_number = numeric.take(column.values[column.values >= 0])
    amounts = sum(_AMOUNT.fullmatch(str(label)) is not None for label in column.levels)
    return bool(
        max(numeric.sum(), amounts) > _FEW_LEVELS
        or 0 < (~is_number).sum() <= max(2, len(is_number) // 100) < is_number.sum()
    )


def _block(name: str, column: Column, reference: Any) -> Block:
    column = labelled(column, column.value_labels) if column.levels is None else column
    missing = column.missing()
    present = np.arange(len(column.values)) if missing is None else np.flatnonzero(~missing)
    if not len(present):
        return Block([name], np.full((1, len(column.values)), np.nan))
    if column.levels is None and reference is None:
        check_range(column.name, column.numeric().values[present])
        return Block([name], column.values.astype(float)[None])
    codes, labels = label_codes(column.take(present))
    if has_stray_text(column):
        raise column.not_numbers(column.levels or ())
    _check_terms(column.name, len(labels))
    if reference is not None and reference not in labels:
        raise options.unknown_name(f"level of {name!r} called", reference, labels)
    baseline = 0 if reference is None else labels.index(reference)
    others = [code for code in range(len(labels)) if code != baseline] or [baseline]
    values = np.full((len(others), len(column.values)), np.nan)
    values[:, present] = codes == np.array(others)[:, None]
    return Block([f"{name}: {labels[code]} vs {labels[baseline]}" for code in others], values)


def _check_terms(name: str, count: int) -> None:
    if count > MAX_TERMS:
        raise InputError(
            f"{name} makes {count:,} terms, over the limit of {MAX_TERMS}. Is it an identifier, or numbers as text?"
        )
