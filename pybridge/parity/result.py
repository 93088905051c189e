"""The result of a comparison with R."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from pybridge.core.glossary import term
from pybridge.core.paper import printed
from pybridge.core.result import Result, held
from pybridge.core.table import Frame, Table
from pybridge.parity.case import Case
from pybridge.parity.compare import EQUAL, KNOWN, MISMATCH, NOT_COMPARED, Row

_MOST_LISTED = 8
_VERDICTS = {
    "agrees": "R agrees",
    "known differences": "R agrees, apart from known differences",
    "R failed": "R failed",
    "mismatch": "R DISAGREES",
}


class CrossCheck(Result):
    """Both engines' results for one call, side by side.

    Attributes
    ----------
    verdict
        "agrees", "known differences", "R failed" or "mismatch".
    ok
        Whether every difference and every failure of R is a known one, on which an oracle bears our value out.
    differences
        The names of the known differences that these data meet.
    versions
        Of pybridge, R and the R packages.
    table
        A row per field: its status, both values, their difference, the tolerance, the cause, and what computed it in
        R. Of a long column, the row shows the value that agrees least.
    cases
        What each engine made of each step, for `export`.
    """

    title = "Comparison with R"
    main_table = "table"

    verdict: str
    ok: bool
    differences: tuple[str, ...]
    versions: dict[str, str]
    table: Frame = Frame("field")
    cases: dict[str, tuple[Case, list[Row]]] = held()

    @property
    def conclusion(self) -> str:
        tally = Counter(self.stored("table")["status"].tolist())
        failed = [step for step, (case, _) in self.cases.items() if case.error]
        text = _VERDICTS[self.verdict]
        if self.verdict == "R failed":
            text += f" in {', '.join(failed)}" if any(failed) else " on these data"
            text += ", by a known fault; an oracle stands in for it" if self.ok else ", so that part is not checked"
        counts = f"{tally[EQUAL]} equal, {tally[KNOWN]} known differences, {tally[MISMATCH]} mismatches"
        return f"{text}: {counts}.{self._unchecked()}"

    def _unchecked(self) -> str:
        def whole(row: dict[str, Any]) -> str:
            return re.split(r"[.\[]", row["field"])[0]

        compared = set(map(whole, self._rows(EQUAL, KNOWN, MISMATCH)))
        by_reason: dict[str, dict[str, None]] = {}
        for row in self._rows(NOT_COMPARED):
            words = term(whole(row).rpartition(": ")[2]).words
            words = words if words[1:2].isupper() else words[:1].lower() + words[1:]
            name = "part of " * (whole(row) in compared) + f"the {words}"
            by_reason.setdefault(row["cause"], {})[name] = None
        reasons = [f"{', '.join(names)} ({reason})" for reason, names in by_reason.items()]
        return f" Not checked: {'; '.join(reasons)}." if reasons else ""

    def _rows(self, *statuses: str) -> list[dict[str, Any]]:
        columns = self.stored("table").with_labels()
        rows = (
            dict(zip(columns, cells, strict=True))
            for cells in zip(*(c.tolist() for c in columns.values()), strict=True)
        )
        return [row for row in rows if row["status"] in statuses]

    @property
    def methods_text(self) -> str:
        return (
            "R repeated the analysis from the columns as given, and each value was compared within a stated tolerance."
        )

    @property
    def footer(self) -> str:
        return ", ".join(f"{name} {version}" for name, version in self.versions.items()) + "."

    def sections(self) -> Iterator[tuple[str, Table]]:
        """A summary. The detail is in `table`."""
        tally = Counter((row["source"], row["status"]) for row in self._rows(EQUAL, KNOWN, MISMATCH))
        sources = list(dict.fromkeys(source for source, _ in tally))
        counts = [(source, *(tally[source, status] for status in (EQUAL, KNOWN, MISMATCH))) for source in sources]
        if sources:
            yield "", printed(("Computed by", "Equal", "Known differences", "Mismatches"), counts)
        if wrong := self._rows(MISMATCH):
            shown = [(row["field"], row["native"], row["r"]) for row in wrong[:_MOST_LISTED]]
            yield f"Mismatches ({len(shown)} of {len(wrong)})", printed(("Field", "pybridge", "R"), shown)

    def export(self, folder: str | PathLike[str]) -> Path:
        """Write the data, our values and a plain R script that repeats the comparison. Returns the script."""
        from pybridge.parity.export import export

        return export(self.cases, self.versions, Path(folder))
