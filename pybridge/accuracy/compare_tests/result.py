"""The result of `compare_tests`."""

from __future__ import annotations

from collections.abc import Iterator

from pybridge.accuracy.pictures import shares_with_intervals
from pybridge.core.intervals import FEW
from pybridge.core.paper import INDICES, cell, p_is, p_value, points, printed, rows_of, share
from pybridge.core.result import Result, held
from pybridge.core.style import Picture
from pybridge.core.table import Frame, Table

_ROWS = ("sensitivity", "specificity", "ppv", "npv")
_LIMITS = ("a_ci_low", "a_ci_high", "b_ci_low", "b_ci_high")


class PairedTests(Result):
    """Two yes-or-no tests of the same people.

    Attributes
    ----------
    table
        Per index: its value for `a` and for `b`; the first minus the second, with its interval and p-value; and
        each test's own interval.
    counts
        The cases and controls by which tests were positive.
    positive_if
        For each test, the results that counted as positive, in words; empty if they say so themselves.
    """

    title = "Comparison of two tests"
    main_table = "table"
    n_headline = 2

    table: Frame = Frame("index", ("a", "b", "difference", "ci_low", "ci_high", "p_value", *_LIMITS), _ROWS)
    counts: Frame = Frame("positive", ("cases", "controls"), ("both", "a", "b", "neither"))
    positive_if: tuple[str, ...] = held(default=("", ""))

    @property
    def _names(self) -> list[str]:
        names = [self.about.columns.get(role, f"test {role.upper()}") for role in "ab"]
        names = [f"{name} ({when})" if when else name for name, when in zip(names, self.positive_if, strict=True)]
        return names if names[0] != names[1] else ["test A", "test B"]

    @property
    def conclusion(self) -> str:
        (a, b), rows, sentences = self._names, rows_of(self.stored("table")), []
        for index, level in (("sensitivity", self.about.level), ("specificity", "")):
            row = rows[index]
            finding = f"There was no evidence that {a} and {b} differ in {index}"
            if row["p_value"] < self.about.options["alpha"]:
                finding = f"The {index} of {a} was {'higher' if row['difference'] > 0 else 'lower'} than that of {b}"
            limits = f"{level and f'{level} CI '}{points(row['ci_low'])} to {points(row['ci_high'])}"
            sentences.append(
                f"{finding}: {share(row['a'])} against {share(row['b'])}, a difference of "
                f"{points(row['difference'])} percentage points ({limits}; {p_is(row['p_value'])})."
            )
        return " ".join(sentences)

    @property
    def methods_text(self) -> str:
        names = [self.about.columns.get(role, f"test {role.upper()}") for role in "ab"]
        positives = [f"{when} in {name}" for name, when in zip(names, self.positive_if, strict=True) if when]
        return f"A result of {' and one of '.join(positives)} counted as positive. " * bool(positives) + (
            "The two tests were compared within the same people. Sensitivities and specificities were compared by "
            "McNemar's exact test, and predictive values by the weighted generalized score test (Kosinski, 2013), "
            f"without adjustment for multiplicity. The differences have {self.about.level} Wald confidence intervals "
            "for paired data, with one person added to each discordant cell among cases and among controls (after "
            "Bonett and Price, 2012). Each test's own intervals are Wilson's, or Clopper and Pearson's where fewer "
            f"than {FEW} people had either outcome."
        )

    def sections(self) -> Iterator[tuple[str, Table]]:
        (a, b), counts, limits = self._names, self.stored("counts"), f"({self.about.level} CI)"
        results = ("Both positive", f"Only {a} positive", f"Only {b} positive", "Both negative")
        people = list(zip(results, map(int, counts["cases"]), map(int, counts["controls"]), strict=True))
        yield "Tests against reference standard", printed(("Results", "Cases", "Controls"), people)
        lines = [
            (
                INDICES[index],
                *(cell(share, row, x) for x in "ab"),
                cell(points, row, "difference"),
                p_value(row["p_value"]),
            )
            for index, row in rows_of(self.stored("table")).items()
        ]
        yield f"Indices {limits}", printed(("Index", f"{a} ", f"{b} ", "Difference, in points", "p"), lines)

    def estimates(self) -> dict[str, float]:
        differences = self.stored("table")["difference"].tolist()
        return {f"{index}_difference": value for index, value in zip(_ROWS, differences, strict=True)}

    def pictures(self) -> dict[str, Picture]:
        table = self.stored("table")
        series = [
            (name, [table[role + end].tolist() for end in ("", "_ci_low", "_ci_high")])
            for role, name in zip("ab", self._names, strict=True)
        ]
        return {"forest": shares_with_intervals([INDICES[index] for index in _ROWS], series, self.about.level)}
