"""The printed tables that the results of models share."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from pybridge.core import paper
from pybridge.core.table import Table


def _odds_cell(row: Mapping[str, Any]) -> str:
    """A term in small or large units has an odds ratio that needs many decimals, or that overflows a line."""
    width = row["ci_high"] - row["ci_low"]
    decimals = min(1 - math.floor(math.log10(width)), 12) if 0 < width < 0.1 and row["ci_high"] > 0.9 else 0

    def form(value: float) -> str:
        if decimals:
            return f"{value:.{decimals}f}"
        return paper.ratio(value) if 1e-4 < value < 1e6 or value in (0, math.inf) else f"{value:.2e}"

    return paper.cell(form, row, "odds_ratio")


def odds_table(table: Table, level: str) -> Table:
    shown = [(row["term"], _odds_cell(row), paper.p_value(row["p_value"])) for row in every_row(table)]
    return paper.printed(("Term", f"Odds ratio per unit ({level} CI)", "p"), shown)


def every_row(table: Table) -> list[dict[str, Any]]:
    """With its label, which other rows may share."""
    return list(paper.rows_of(Table(table.with_labels())).values())
