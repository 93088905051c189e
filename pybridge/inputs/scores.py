"""Several scores for each person, or one score in several groups, with the true class."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.about import About, Cells, Members, case_label, names_of
from pybridge.inputs.columns import Array, Unchecked
from pybridge.inputs.frames import gather, is_local
from pybridge.inputs.labels import label_codes
from pybridge.inputs.reference import case_indicator, case_notes, check_two_classes
from pybridge.inputs.rows import check_range, complete_rows
from pybridge.inputs.tally import ScoreCounts, tally
from pybridge.limits import MAX_CURVES


@dataclass(slots=True)
class Scores:
    """A curve per name: the markers of the same people or, if there is `group`, one marker in each group."""

    names: list[Any]
    is_case: Array
    markers: list[Array]
    freq: Array | None
    group: Array | None = None
    about: About = field(default_factory=About)
    kept: Array | None = None
    notes: tuple[str, ...] = ()

    def tallies(self) -> Iterator[ScoreCounts]:
        """The people per score, for each name."""
        if self.group is None:
            return (self._tally(scores, slice(None)) for scores in self.markers)
        order = self.group.astype(np.int16).argsort(kind="stable")
        return (self._tally(self.markers[0], rows) for rows in np.split(order, np.bincount(self.group).cumsum()[:-1]))

    def _tally(self, scores: Array, rows: Any) -> ScoreCounts:
        scores, freq = scores[rows], None if self.freq is None else self.freq[rows]
        return tally(self.is_case[rows], scores, freq, float(scores.min()), float(scores.max()))

    def cells(self) -> Cells:
        stratum = self.is_case + (0 if self.group is None else 2 * self.group)
        order = stratum.argsort(kind="stable")
        is_case, markers = self.is_case[order], [scores[order] for scores in self.markers]
        group = None if self.group is None else self.group[order]
        people = np.ones(len(order), np.intp) if self.freq is None else self.freq[order]
        return Cells(
            np.split(people, np.flatnonzero(np.diff(stratum[order])) + 1),
            lambda drawn: Scores(self.names, is_case, markers, drawn, group),
            lambda: Members(self.kept, order.argsort(), self.freq, self.is_case),
        )


def named_markers(markers: Any, data: Any, kind: str = "marker") -> dict[str, Unchecked]:
    """Each marker under the name that it is printed with."""
    if is_local(markers):
        named = [(str(name), values) for name, values in markers.items()]
    elif hasattr(markers, "columns"):
        raise InputError(f"Pass this kind of table as data=, and the names of its columns as the {kind}s.")
    else:
        several = isinstance(markers, list | tuple) or getattr(markers, "ndim", 1) == 2
        listed = list(markers.T if isinstance(markers, np.ndarray) else markers) if several else [markers]
        if data is None and listed and not isinstance(listed[0], str) and np.isscalar(listed[0]):
            listed = [markers]  # one marker's values
        named = [(names_of({"x": x}).get("x", f"{kind} {i + 1}"), x) for i, x in enumerate(listed)]
    if len(named) > MAX_CURVES:
        raise InputError(f"There are {len(named):,} {kind}s, over the limit of {MAX_CURVES}. People go in rows.")
    if len(dict(named)) < len(named):
        raise InputError(f"The {kind}s repeat a name: {options.listing(name for name, _ in named)}.")
    return dict(named)


def read_scores(
    ref: Unchecked, markers: Mapping[str, Unchecked], by: Unchecked, data: Any, freq: Unchecked, positive: Any
) -> Scores:
    if by is None and len(markers) < 2:
        raise InputError("Give two markers or more, or one marker and its groups in by=. For one curve, use roc.")
    if by is not None and len(markers) != 1:
        raise InputError(f"by= compares one marker across groups, not {len(markers)} markers.")
    roles = {f"marker {number + 1}": values for number, values in enumerate(markers.values())}
    grouping = {} if by is None else {"by": by}
    columns = gather(data, {"ref": ref, **roles, **grouping, "freq": freq})
    rows = complete_rows(columns | {role: columns[role].numeric() for role in roles})
    truth = rows.columns["ref"]
    is_case = case_indicator(truth, positive)
    n1 = rows.count(is_case)
    check_two_classes(truth.name, rows.n - n1, n1)
    for role in roles:
        check_range(columns[role].name, rows.columns[role].values)
    group, names = None, list(markers)
    if by is not None:
        group, names = label_codes(rows.columns["by"])
        if not 2 <= len(names) <= MAX_CURVES:
            raise InputError(f"{columns['by'].name} must have from 2 to {MAX_CURVES} groups, not {len(names):,}.")
    named = names_of({"ref": ref}) | dict(zip(roles, markers, strict=True)) | names_of(grouping)
    about = rows.about(named, case_label(truth, is_case), n1)
    scores = [rows.columns[role].values.astype(float, copy=False) for role in roles]
    return Scores(names, is_case, scores, rows.freq, group, about, rows.kept, case_notes(truth, is_case, positive))
