"""Docstrings in NumPy's layout, completed with what many of them share."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Mapping

_SHARED = """
ref
    The true class of each person: a list, array or Series, or the name of a column of `data`.
test
    The test score, likewise. Series must have the same index. Ordered labels count as 1, 2, ..., unless they are
    numbers.
data
    A pandas, Polars, Arrow, DuckDB, Dask or PySpark table, or a dict of columns.
freq
    The number of people in each row; one by default.
positive
    The label that means diseased. Without it: 1, True, or the higher of two ordered categories.
cluster
    A label per row, or a column name, for rows that are not independent, such as one patient's.
direction
    "<" if controls score lower than cases, ">" if higher, or "auto" for that in which the AUC is at least one half.
alpha
    The level of tests, and one minus the level of intervals.
engine
    "native", or "r" for R's own numbers. There is no automatic choice and no fallback.
rng
    A seed or a NumPy Generator; None gives other draws each time.
ui_se, ui_sp
    The sensitivity and the specificity that a cut at the intersection should have inside the interval.
bw, adjust
    The kernel's bandwidth ("nrd0", "nrd" or a number), and a factor on it.
ax
    The Axes to draw on; by default those of a new figure that pyplot does not know of.
"""
_NEXT_SECTION = r"(?=^\w[\w ]*\n-+$|\Z)"


def _entries(text: str) -> dict[str, str]:
    """Each name's entry, which may explain several names."""
    found = re.finditer(r"(?m)^(\S.*)\n(?:    .*\n?)+", text)
    return {name.strip(" *"): entry[0].rstrip() for entry in found for name in entry[1].split(",")}


def explained(doc: str | None, heading: str) -> dict[str, str]:
    """The entries under a heading."""
    section = re.search(rf"(?ms)^{heading}\n-+\n(.*?){_NEXT_SECTION}", inspect.cleandoc(doc or ""))
    return _entries(section[1]) if section else {}


def completed(doc: str | None, heading: str, names: Iterable[str], known: Mapping[str, str]) -> str:
    """The docstring with one section for all these names, in their order. Its own entries go before those known."""
    entries = {**known, **explained(doc, heading)}
    body = "\n".join(dict.fromkeys(entries[name] for name in names if name in entries))
    doc = re.sub(rf"(?ms)^{heading}\n-+\n.*?{_NEXT_SECTION}", "", inspect.cleandoc(doc or ""))
    start, *rest = re.split(_NEXT_SECTION, doc, maxsplit=1, flags=re.MULTILINE)
    return "\n\n".join(filter(None, [start.strip(), body and f"{heading}\n{'-' * len(heading)}\n{body}", *rest]))


_PARAMETERS = _entries(_SHARED)


def documented[F: Callable[..., object]](function: F) -> F:
    """Add the shared parameters to a function's docstring."""
    function.__doc__ = completed(function.__doc__, "Parameters", inspect.signature(function).parameters, _PARAMETERS)
    return function
