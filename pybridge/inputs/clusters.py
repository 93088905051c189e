"""Rows that belong together, such as one patient's."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pybridge.errors import InputError
from pybridge.inputs.columns import Array, Column
from pybridge.inputs.labels import label_codes


@dataclass(frozen=True)
class ClusterRows:
    """For each row: its cluster, from 0; the position of its score among the distinct ones; its class; its people."""

    cluster: Array
    position: Array
    is_case: Array
    people: Array
    n_clusters: int

    @staticmethod
    def of(labels: Column, position: Array, is_case: Array, freq: Array | None) -> ClusterRows:
        if (missing := labels.missing()) is not None and missing.any():
            raise InputError(f"{labels.name} is missing in rows that are otherwise complete.")
        codes, names = label_codes(labels)
        if len(names) < 2:
            raise InputError(f"{labels.name} has one value only, so no rows are independent.")
        return ClusterRows(
            codes, position, is_case, np.ones(len(codes), np.int64) if freq is None else freq, len(names)
        )

    def totals(self, values: Array | float = 1.0) -> Array:
        """Sums over people, with a row for the controls, one for the cases, and a column per cluster."""
        cells = self.cluster + self.n_clusters * self.is_case
        return np.bincount(cells, self.people * values, 2 * self.n_clusters).reshape(2, -1)

    def of_scores(self, controls: Array, cases: Array) -> Array:
        """`totals` of a value per score, which may differ by class."""
        return self.totals(np.where(self.is_case, cases.take(self.position), controls.take(self.position)))

    def per_class(self) -> list[int]:
        """How many clusters have a control, and how many a case."""
        return np.count_nonzero(self.totals(), axis=1).tolist()
