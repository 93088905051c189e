"""Predictors as the terms of a model: learnt from the people who fit it, and made in the same way for others."""

from __future__ import annotations

import math
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.columns import Array, Column, reads_as_number
from pybridge.inputs.formula import Terms
from pybridge.inputs.labels import label_codes, labelled
from pybridge.inputs.rows import check_range
from pybridge.limits import MAX_TERMS

_FEW_LEVELS = 10
# Such as 39.9%, $45,000 or 5 mg.
_AMOUNT = re.compile(r"[-+<>=~$\u20ac\xa3\xa5\s]*\d[\d.,'\s]*(%|[$\u20ac\xa3\xa5]|(?<=\s)[^\W\d][\w/]*)?")
_ALIAS = re.compile(r"\bvalue_(\d+)_\b")


def has_stray_text(column: Column) -> bool:
    """Whether labels are a measurement with a few bad cells, and not categories such as 0, 1 and "2 or more"."""
    if not column.levels or column.categorical:
        return False
    numeric = np.array([reads_as_number(str(label).replace(",", ".")) for label in column.levels])
    is_number = numeric.take(column.values[column.values >= 0])
    amounts = sum(_AMOUNT.fullmatch(str(label)) is not None for label in column.levels)
    return bool(
        max(int(numeric.sum()), amounts) > _FEW_LEVELS
        or 0 < (~is_number).sum() <= max(2, len(is_number) // 100) < is_number.sum()
    )


def as_predictor(column: Column, reference: Any = None) -> Column:
    """Floats, or codes for the levels that occur, with the reference level first."""
    column = labelled(column, column.value_labels) if column.levels is None else column
    if column.levels is None or (not column.categorical and all(isinstance(x, bool) for x in column.levels)):
        column = _as_numbers(column)
        if reference is None:
            return column
    if has_stray_text(column):
        raise column.not_numbers(column.levels or ())
    codes, labels = as_codes(column)
    if reference is None:
        return Column(column.name, codes, labels, column.ordered, categorical=True)
    first = _position(labels, reference) if np.ndim(reference) == 0 else None
    if first is None:
        raise options.unknown_name(f"level of {column.name} called", reference, labels)
    order = [first, *(code for code in range(len(labels)) if code != first)]
    return Column(column.name, np.append(np.argsort(order), -1)[codes], [labels[i] for i in order], categorical=True)


def _as_numbers(column: Column) -> Column:
    if column.scale_labels():
        raise InputError(f"{column.name} has labels such as {column.levels[0]!r}, but the model takes it as numbers.")  # type: ignore[index]
    values, missing = column.numeric().values, column.missing()
    if (present := values if missing is None else values[~missing]).size:
        check_range(column.name, present)
    return Column(column.name, values.astype(float, copy=False))


def as_codes(column: Column) -> tuple[Array, list[Any]]:
    """A code per row, -1 for missing, and the labels that occur."""
    missing, codes = column.missing(), np.full(len(column.values), -1)
    present = np.arange(len(codes)) if missing is None else np.flatnonzero(~missing)
    if not len(present):
        return codes, []
    codes[present], labels = label_codes(column.take(present))
    return codes, labels


def _position(levels: Sequence[Any], label: Any) -> int | None:
    """Where a label stands, also if another file or a command line spells it a little differently."""
    if label in levels:
        return levels.index(label)
    alike = [code for code, level in enumerate(levels) if options.plain(level) == options.plain(label)]
    return alike[0] if len(alike) == 1 else None


@dataclass(frozen=True)
class Design:
    """How columns become a row of numbers per term, the intercept first."""

    terms: Terms
    levels: Mapping[str, list[Any]]  # of each categorical column
    names: tuple[str, ...] = ()
    spec: Any = None  # formulaic's memory of a formula, with its knots and centres

    def matrix(self, columns: Mapping[str, Column], length: int) -> Array:
        """For other people, who have every column."""
        own = {name: self._conformed(name, columns[name]) for name in self.terms.columns}
        return _stacked(own, length) if self.spec is None else _evaluated(self, own, length)[1]

    def _conformed(self, name: str, column: Column) -> Column:
        if name not in self.levels:
            return _as_numbers(column)
        codes, labels = as_codes(labelled(column, column.value_labels) if column.levels is None else column)
        places = [_position(self.levels[name], label) for label in labels]
        if None in places:
            raise InputError(
                f"{column.name} has the level {labels[places.index(None)]!r}, which nobody had when the model was "
                f"fitted. It knows {options.listing(self.levels[name])}."
            )
        return Column(column.name, np.array(places, np.intp).take(codes), self.levels[name], column.ordered)


def learn(terms: Terms, columns: Mapping[str, Column], length: int) -> tuple[Design, Array]:
    """The design and its matrix, from predictors without missing values."""
    own = {name: columns[name] for name in terms.columns}
    for name, column in own.items():
        if column.levels is not None:
            codes, labels = label_codes(column)
            own[name] = replace(column, values=codes, levels=labels)
    design = Design(terms, {name: list(column.levels) for name, column in own.items() if column.levels is not None})
    if not terms.plain:
        return _evaluated(design, own, length)
    for name, levels in design.levels.items():
        _check_size(own[name].name, len(levels))
    names = ("Intercept", *(term for name in own for term in _names(name, design.levels.get(name))))
    _check_size("The model", len(names))
    return replace(design, names=names), _stacked(own, length)


def _names(name: str, levels: Sequence[Any] | None) -> list[str]:
    return [name] if levels is None else [f"{name}: {level} vs {levels[0]}" for level in levels[1:]]


def _stacked(columns: Mapping[str, Column], length: int) -> Array:
    blocks = (c.values if c.levels is None else c.values == np.c_[1 : len(c.levels)] for c in columns.values())
    return np.vstack([np.ones(length), *blocks])


def _check_size(name: str, count: int) -> None:
    if count > MAX_TERMS:
        raise InputError(
            f"{name} makes {count:,} terms, over the limit of {MAX_TERMS}. Is it an identifier, or numbers as text?"
        )


def _evaluated(design: Design, columns: Mapping[str, Column], length: int) -> tuple[Design, Array]:
    import formulaic
    import pandas as pd

    def cells(column: Column) -> Any:
        if column.levels is None:
            return column.values
        return pd.Categorical.from_codes(column.values, pd.Index(column.levels, dtype=object), column.ordered)

    labels = [token.text for token in design.terms.tokens if token.kind == "label"]
    spellings = [*columns, *map(repr, labels)]

    def shown(text: object) -> str:
        return _ALIAS.sub(lambda match: spellings[int(match[1])], str(text).replace("np.", ""))

    variables = [f"value_{position}_" for position in range(len(spellings))]
    aliases, literals = dict(zip(columns, variables, strict=False)), variables[len(columns) :]
    tokens = [*(("column", name) for name in columns), *(("label", label) for label in labels)]
    code = design.terms.python(dict(zip(tokens, variables, strict=True)))
    frame = pd.DataFrame({aliases[name]: cells(column) for name, column in columns.items()}, range(length))
    context = {"np": np, "bs": _spline(), **dict(zip(literals, labels, strict=True))}
    try:
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", formulaic.errors.DataMismatchWarning)
            spec = design.spec or _checked(formulaic.Formula(code, _ordering="none"), frame, shown)
            built = formulaic.model_matrix(spec, frame, context=context, na_action="ignore", output="numpy")
            matrix = np.ascontiguousarray(np.asarray(built, float).T)
    except InputError:
        raise
    except formulaic.errors.DataMismatchWarning as error:
        unseen = re.search(r"\{.*\}", str(error).replace("np.float64", ""))
        raise InputError(
            f"A factor in {design.terms} has levels that nobody had when the model was fitted: {unseen and unseen[0]}."
        ) from None
    except Exception as error:  # a formula is code, and can fail in any way
        cause = shown(error).split("\n\n")[0]
        raise InputError(f"The terms {design.terms} cannot be used. {cause}") from None
    plain = _level_names(columns, aliases, code)
    names = tuple(plain.get(name) or shown(name).replace("[T.", "[") for name in built.model_spec.column_names)
    _check_size("The model", len(names))
    for name, values in zip(names, matrix, strict=True):
        if undefined := np.count_nonzero(~np.isfinite(values)):
            raise InputError(
                f"The term {name} is infinite or has no value in {undefined:,} rows, as the log of 0 would. "
                "Change the term, or mark those values as missing."
            )
        check_range(f"The term {name}", values)
    return replace(design, names=names, spec=built.model_spec), matrix


def _level_names(columns: Mapping[str, Column], aliases: Mapping[str, str], code: str) -> dict[str, str]:
    """Our names for the terms that formulaic makes of a factor's levels."""
    names: dict[str, str] = {}
    for name, column in columns.items():
        for factor in (aliases[name], f"C({aliases[name]})"):
            if column.levels is not None:
                theirs = ours = list(column.levels)
            elif factor.startswith("C") and factor in code:
                theirs, ours = np.unique(column.values).tolist(), label_codes(column)[1]
            else:
                continue
            names |= {f"{factor}[T.{level}]": term for level, term in zip(theirs[1:], _names(name, ours), strict=True)}
    return names


def _checked(formula: Any, frame: Any, shown: Callable[[object], str]) -> Any:
    """A parsed formula, if it has an intercept and no identifier would blow up its matrix."""
    if next(map(str, formula), "") != "1":
        raise InputError("The model needs its intercept, and one right-hand side.")
    for term in formula:
        found = (re.fullmatch(r"(?:C\()?(value_\d+_)([,)].*)?", str(factor)) for factor in term.factors)
        factors = [
            frame[match[1]]
            for match in found
            if match and match[1] in frame and (match[2] or frame[match[1]].dtype == "category")
        ]
        _check_size(f"The term {shown(term)}", math.prod(factor.nunique() for factor in factors))
    return formula


def _spline() -> Any:
    """B-splines that go on past the people who fitted them, as R's do."""
    from formulaic.transforms import basis_spline
    from formulaic.utils.stateful_transforms import stateful_transform

    def bs(x: Any, *args: Any, _state: Any = None, **settings: Any) -> Any:
        return basis_spline(x, *args, _state=_state, **{"extrapolation": "extend"} | settings)

    return stateful_transform(bs)
