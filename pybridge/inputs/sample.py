"""A diagnostic sample: a reference standard and a test score for each person."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.about import About, Cells, Members, case_label, names_of
from pybridge.inputs.clusters import ClusterRows
from pybridge.inputs.columns import Array, Column, Unchecked
from pybridge.inputs.frames import gather
from pybridge.inputs.options import listing
from pybridge.inputs.reference import case_indicator, case_notes, check_two_classes
from pybridge.inputs.rows import Rows, check_range, complete_rows
from pybridge.inputs.tally import ScoreCounts, tally
from pybridge.limits import MAX_SCALE_WIDTH


@dataclass(slots=True)
class Sample(ScoreCounts):
    """The counts, which are all that the native engine needs, and the rows, which R gets."""

    rows: Rows
    is_case: Array
    row_scores: Array
    about: About
    notes: tuple[str, ...]
    clusters: ClusterRows | None = None

    @property
    def columns(self) -> Mapping[str, str]:
        return self.about.columns

    def cells(self) -> Cells:
        listed, everyone = self.listed_cells(), np.concatenate([self.controls, self.cases])

        def rebuild(drawn: Array) -> ScoreCounts | None:
            people = np.zeros_like(everyone)
            people[listed] = drawn
            counts = ScoreCounts.of(self.scores, *people.reshape(2, -1))
            return counts if min(counts.n0, counts.n1) >= min(self.n0, self.n1, 2) else None

        def members() -> Members:
            cell = self.scores.searchsorted(self.row_scores) + len(self.scores) * self.is_case
            return Members(self.rows.kept, listed.searchsorted(cell), self.rows.freq)

        # One stratum: to fix the number of cases would hide a part of the doubt about predictive values.
        return Cells([everyone[listed]], rebuild, members)

    def subset(self, rows: Array) -> ScoreCounts:
        scores, freq = self.row_scores.take(rows), self.rows.freq
        freq = None if freq is None else freq.take(rows)
        return tally(self.is_case.take(rows), scores, freq, float(scores.min()), float(scores.max()))

    def require_integers(self, method: str) -> None:
        if not self.is_integer():
            example = self.scores[self.scores != np.floor(self.scores)][0]
            raise InputError(
                f"{method} needs whole-number scores, but test has {example:g}. "
                "For continuous scores use ui_nonpar or ui_binormal."
            )

    def require_densities(self, model: str) -> None:
        """Refuse a sample too small or too flat to estimate both densities from."""
        if min(self.n0, self.n1) < 2:
            raise InputError(f"A density needs at least two controls and two cases, not {self.n0} and {self.n1}.")
        for name, people in (("controls", self.controls), ("cases", self.cases)):
            if model == "binormal" and np.count_nonzero(people) < 2:
                raise InputError(f"A binormal model needs scores that vary, but all {name} have the same one.")

    def require_enumerable(self) -> None:
        if self.scores[-1] - self.scores[0] >= MAX_SCALE_WIDTH:
            raise InputError(
                f"The scale runs from {self.scores[0]:g} to {self.scores[-1]:g}, wider than the limit of "
                f"{MAX_SCALE_WIDTH:,} scores. Look for a missing-value code, or use ui_nonpar."
            )


def read_sample(
    ref: Unchecked, test: Unchecked, data: Any, freq: Unchecked, positive: Any, cluster: Unchecked = None
) -> Sample:
    if isinstance(data, Sample):  # a workflow reads its rows once
        return data
    wanted = {"ref": ref, "test": test, "freq": freq} | ({} if cluster is None else {"cluster": cluster})
    columns = gather(data, wanted, grouped=True)
    sample = sample_of(columns, positive, names_of({"ref": ref, "test": test, "cluster": cluster}))
    check_two_classes(columns["ref"].name, sample.n0, sample.n1)
    return sample


def sample_of(columns: dict[str, Column], positive: Any, names: Mapping[str, str]) -> Sample:
    """The sample in the columns `ref` and `test`, with `freq` and `cluster` if given. It may lack a class."""
    columns = dict(columns)
    test, labels = columns["test"], columns.pop("cluster", None)
    rows = complete_rows({**columns, "test": test.numeric()})
    ref, scores = rows.columns.pop("ref"), rows.columns["test"].values
    is_case = case_indicator(ref, positive)
    counts = tally(is_case, scores, rows.freq, *check_range(test.name, scores))
    levels, notes = test.scale_labels(), case_notes(ref, is_case, positive)
    if levels:
        notes += (f"As numbers, the scores are the positions 1 to {len(levels)} of {listing(levels)}.",)
    about = rows.about(names, case_label(ref, is_case), counts.n1, levels, counts)
    clusters = None
    if labels:
        clusters = ClusterRows.of(labels.take(rows.kept), counts.scores.searchsorted(scores), is_case, rows.freq)
    return Sample(
        counts.scores,
        counts.controls,
        counts.cases,
        counts.n0,
        counts.n1,
        rows,
        is_case,
        scores,
        about,
        notes,
        clusters,
    )
