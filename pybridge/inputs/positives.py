"""Tests that are positive or negative, counted by true class."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.about import About, Cells, Members, case_label, names_of
from pybridge.inputs.columns import Array, Column, Unchecked
from pybridge.inputs.frames import gather
from pybridge.inputs.labels import label_codes
from pybridge.inputs.reference import case_indicator, case_notes, check_two_classes, code_and_label
from pybridge.inputs.rows import check_range, complete_rows, counts_of
from pybridge.limits import MAX_PEOPLE

type Side = Literal["<", ">"]
_POSITIVE, _NEGATIVE = {"1", "true", "positive", "pos", "+"}, {"0", "false", "negative", "neg", "-"}


class Reading(NamedTuple):
    """How the user said that a test is to be read: from a threshold on, or by its positive label."""

    threshold: Any = None
    direction: Any = None
    test_positive: Any = None


@dataclass(slots=True)
class Positives:
    """People by true class (the first axis) and by the result of each test, with control and negative first."""

    counts: Array
    meanings: tuple[str, ...] = ()  # when each test is positive, in words; empty where that goes without saying
    about: About = field(default_factory=About)
    notes: tuple[str, ...] = ()
    members: Callable[[], Members] | None = None

    def cells(self) -> Cells:
        def rebuild(people: Array) -> Positives | None:
            counts = people.reshape(self.counts.shape)
            return Positives(counts, self.meanings) if counts[0].any() and counts[1].any() else None

        # One stratum, since predictive values vary with the number of cases too.
        return Cells([self.counts.ravel()], rebuild, self.members)


def read_four_counts(given: Mapping[str, Any]) -> Positives:
    if absent := [name for name, value in given.items() if value is None]:
        raise InputError(f"A table needs all four counts: {' and '.join(absent)} not given.")
    for name, value in given.items():
        if options.number(name, value) < 0:
            raise InputError(f"{name} is a number of people, and cannot be negative: {value!r}.")
    people = [options.whole_number(name, given[name], 0, MAX_PEOPLE) for name in ("tn", "fp", "fn", "tp")]
    counts = counts_of(Column("The table", np.array(people))).reshape(2, 2)
    n0, n1 = counts.sum(axis=1).tolist()
    if not (n0 and n1):
        raise InputError(f"The table has no {'cases: tp and fn' if n0 else 'controls: fp and tn'} are both zero.")
    return Positives(counts, ("",), About(n0 + n1, n_cases=n1))


def read_positives(
    ref: Unchecked, tests: Mapping[str, tuple[Unchecked, Reading]], data: Any, freq: Unchecked, positive: Any
) -> Positives:
    wanted = {"ref": ref} | {role: test for role, (test, _) in tests.items()}
    rows = complete_rows(gather(data, {**wanted, "freq": freq}, grouped=True))
    truth = rows.columns["ref"]
    is_case = case_indicator(truth, positive)
    diseased = case_label(truth, is_case)
    cell, meanings = is_case.view(np.uint8), []
    for role, (_, reading) in tests.items():
        column = rows.columns[role]
        if reading.threshold is not None:
            is_positive, meaning = _by_threshold(column, reading)
        else:
            is_positive, meaning = by_label(column, reading, truth, None if positive is None else diseased)
        cell = cell + cell + is_positive.view(np.uint8)
        meanings.append(meaning)
    size = 2 << len(tests)
    if rows.freq is None:  # on bytes, a few comparisons are faster than bincount
        people = np.array([np.count_nonzero(cell == code) for code in range(size)])
    else:
        people = np.bincount(cell, rows.freq, size).astype(np.int64)
    n1 = int(people[size // 2 :].sum())
    check_two_classes(truth.name, rows.n - n1, n1)
    return Positives(
        people.reshape((2,) * (len(tests) + 1)),
        tuple(meanings),
        rows.about(names_of(wanted), diseased, n1),
        case_notes(truth, is_case, positive),
        lambda: Members(rows.kept, cell.astype(np.intp), rows.freq),
    )


def position_on_scale(name: str, value: Any, levels: tuple[str, ...] | None) -> float:
    """A score that the user named: a number or, on a scale of labels, one of those."""
    if not levels or not isinstance(value, str):
        return options.number(name, value)
    if value not in levels:
        raise options.unknown_name(f"level for {name} called", value, levels)
    return levels.index(value) + 1.0


def score_name(score: float, levels: tuple[str, ...] | None) -> str:
    return levels[int(score) - 1] if levels and score in range(1, len(levels) + 1) else f"{score:.12g}"


def _by_threshold(column: Column, reading: Reading) -> tuple[Array, str]:
    if reading.test_positive is not None:
        raise InputError("Give either threshold or test_positive, not both.")
    if reading.direction is None:
        raise InputError(
            f'Which side of the threshold is positive for {column.name}? Pass direction="<" (--direction higher) if '
            'cases score higher, or ">" (lower) if they score lower.'
        )
    high = options.choice("direction", reading.direction, Side) == "<"
    levels, scores = column.scale_labels(), column.numeric().values
    threshold = position_on_scale("threshold", reading.threshold, levels)
    check_range(column.name, scores)
    meaning = f"{score_name(threshold, levels)} or {'higher' if high else 'lower'}"
    return scores >= threshold if high else scores <= threshold, meaning


def by_label(column: Column, reading: Reading, truth: Column, diseased: Any) -> tuple[Array, str]:
    """Neither the data nor an order of categories decides which label is positive."""
    if reading.direction is not None:
        raise InputError("direction goes with a threshold. For a yes-or-no test, name its label with test_positive.")
    chosen = reading.test_positive
    if chosen is None and column.levels is None and not column.value_labels:
        is_one = column.values == 1
        if np.count_nonzero(is_one) == np.count_nonzero(column.values):
            return is_one, ""
    positions, labels = label_codes(column.numeric() if column.levels is None else column)
    if len(labels) > 2:
        raise InputError(
            f"{column.name} has {len(labels):,} values ({options.listing(labels, 4)}), so it is not a yes-or-no test. "
            "Give a threshold and its direction, or mark indeterminate results as missing (--missing)."
        )
    codes, names = zip(*(code_and_label(column, label) for label in labels), strict=True)
    if chosen is not None:
        try:
            is_positive = case_indicator(column, chosen)
        except InputError:
            raise InputError(
                f"test_positive={chosen!r} is not one of the labels of {column.name}: {options.listing(names)}."
            ) from None
        return is_positive, repr(names[positions[is_positive.argmax()]] if is_positive.any() else chosen)
    for spelt in (names, codes):
        sides = [word in _POSITIVE for word in map(options.plain, spelt) if word in _POSITIVE | _NEGATIVE]
        if len(set(sides)) == len(labels):
            meaning = repr(names[sides.index(True)]) if spelt != names and any(sides) else ""
            return np.array(sides).take(positions), meaning
    if isinstance(diseased, str) and set(labels) <= set(label_codes(truth)[1]):
        return np.array([label == diseased for label in labels]).take(positions), repr(diseased)
    raise InputError(
        f"{column.name} has the labels {options.listing(names)}. "
        "Say which is a positive result with test_positive (--test-positive)."
    )
