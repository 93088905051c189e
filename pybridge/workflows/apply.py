"""Add a rule's decision to a file as one more column, and leave the other cells as they are."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from pybridge.cutpoints.rule import Rule
from pybridge.cutpoints.zones import DECISIONS
from pybridge.errors import InputError
from pybridge.files.reading import Reader
from pybridge.files.table import has_names
from pybridge.inputs import options
from pybridge.inputs.columns import Column, as_column


def apply_rule(rule: Rule, reader: Reader, test: str, name: str, suffix: str) -> tuple[bytes, list[str]]:
    """The new file's content in the format of the suffix, and the notes."""
    try:
        seen = options.numbers("score_range", rule.origin.get("score_range"), 2)
    except InputError:  # the zones decide; the range only helps to spot a code
        seen = ()
    scale = np.linspace(seen[0], seen[1], 101).tolist() if seen else list(rule.zones.cuts)
    reader = replace(reader, real=[*reader.real, *((None, level) for level in rule.levels or ())])
    with reader.opened([test], whole=True) as table:
        if has_names(table.names, [name]):
            raise InputError(f"It already has a column {name!r}. Choose another name with --column.")
        found, notes = reader.columns(table, {test: "text" if rule.levels else "score"}, scale=scale)
        scores = as_column(found[test], f"column {test!r}")
        content = table.extended(Column(name, rule.codes(scores), DECISIONS), suffix)
    if seen and (far := np.sum(np.abs(rule.positions(scores).values - np.mean(seen)) > 1.5 * np.ptp(seen))):
        notes.append(f"{far:,} of the scores lie far outside the rule's range of {seen[0]:g} to {seen[1]:g}.")
    return content, list(dict.fromkeys([*notes, *table.notes]))
