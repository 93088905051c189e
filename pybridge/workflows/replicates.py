"""For each kind of input: its cells, and how to compute a statistic again from redrawn counts."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from pybridge.api.job import Job, implementation
from pybridge.errors import InputError
from pybridge.inputs.columns import Array
from pybridge.inputs.contingency import Contingency
from pybridge.inputs.ratings import Ratings, checked_ratings
from pybridge.inputs.risks import Moves, Paired
from pybridge.inputs.sample import Sample
from pybridge.inputs.tally import ScoreCounts
from pybridge.native.quality import indices, zone_shares
from pybridge.native.roc import youden_gains
from pybridge.results.cutpoints import RuleResult
from pybridge.results.icc import FORMS
from pybridge.results.reclassification import STATISTICS
from pybridge.results.zones import NEGATIVE, POSITIVE, UNCERTAIN
from pybridge.workflows.resampling import Clusters, Draws, People

PERFORMANCE = ("npv", "ppv", "snpv", "sppv", "sensitivity", "specificity", "accuracy")
_FIELDS = {
    "youden": ("threshold",),
    "roc": ("auc",),
    "get_intersection": ("point",),
    "quality_threshold": ("auc",),
    "quality_threshold_uncertain": ("auc", *PERFORMANCE),
    "icc": FORMS,
    "cohen_kappa": ("kappa", "observed_agreement"),
    "mi_agreement": ("agreement", "disagreement", "mutual_information", "kappa"),
    "reclassification": STATISTICS,
    "compare_auc": ("difference", "auc_a", "auc_b"),
}


class Replicates:
    """Runs the native function on redrawn counts. Subclasses say what the cells of their input are."""

    vectorised = False

    def __init__(self, job: Job[Any], estimate: Any) -> None:
        self.data, self.estimate = job.data, estimate
        self.fields: tuple[str, ...] = _FIELDS.get(job.name, ("lower", "upper"))
        self.function = implementation("native", job.method)
        self.options = job.with_direction(getattr(estimate, "direction", "<"))

    def strata(self) -> list[Array]:
        """The people in each cell."""
        raise NotImplementedError

    def rows(self) -> tuple[Array | None, Array, Array | None, Array | None]:
        """Of the rows that were used: their positions in the input, cells, frequencies and classes."""
        raise InputError("cluster needs the rows themselves, not a table of counts.")

    def rebuild(self, people: Array) -> Any:
        """The input, with other numbers of people in its cells; None if it allows no estimate."""
        raise NotImplementedError

    def draws(self, cluster: Array | None) -> Draws:
        if cluster is None:
            return People(self.strata())
        kept, cells, people, is_case = self.rows()
        used = cluster if kept is None else cluster[kept]
        if (used < 0).any():
            raise InputError("cluster is missing in rows that are otherwise complete.")
        return Clusters(np.unique(used, return_inverse=True)[1], cells, people, sum(map(len, self.strata())), is_case)

    def read(self, result: Any) -> list[float]:
        return [getattr(result, name) for name in self.fields]

    def observed(self) -> dict[str, Any]:
        return dict(zip(self.fields, self.read(self.estimate), strict=True))

    def refit(self, people: Array) -> Any:
        try:
            data = self.rebuild(people)
            return data and self.function(data, **self.options)
        except InputError:
            return None

    def compute(self, drawn: Array, draws: Draws) -> dict[str, Array]:
        return self._columns([self.refit(people) for people in drawn])

    def _columns(self, results: list[Any]) -> dict[str, Array]:
        rows = [self.read(result) if result else [np.nan] * len(self.fields) for result in results]
        return dict(zip(self.fields, np.array(rows).T, strict=True))


class Scores(Replicates):
    def strata(self) -> list[Array]:
        return [self.data.controls, self.data.cases]

    def rows(self) -> tuple[Array | None, Array, Array | None, Array | None]:
        sample = self.data
        cells = sample.scores.searchsorted(sample.row_scores) + len(sample.scores) * sample.is_case
        return sample.rows.kept, cells, sample.rows.freq, sample.is_case

    def rebuild(self, people: Array) -> ScoreCounts | None:
        counts = ScoreCounts.of(self.data.scores, *people.reshape(2, -1))
        return counts if min(counts.n0, counts.n1) >= min(self.data.n0, self.data.n1, 2) else None


class Rules(Scores):
    """Also judges each resample's rule: on the people drawn, and on those left out."""

    def __init__(self, job: Job[Any], estimate: Any) -> None:
        super().__init__(job, estimate)
        self.out_of_bag = np.zeros((2, 3))
        self.times_uncertain, self.n_rules = np.zeros(len(self.data.scores)), 0

    def observed(self) -> dict[str, Any]:
        counts = self.estimate._table("counts")
        return super().observed() | performance(counts["controls"], counts["cases"])

    def decide(self, drawn: Array) -> tuple[dict[str, Array], Array]:
        """The fields of each resample, and its decision for each score; -1 where it has no rule."""
        results = [self.refit(people) for people in drawn]
        none = np.full(len(self.data.scores), -1, np.int8)
        return self._columns(results), np.array([r._zones.classify(self.data.scores) if r else none for r in results])

    def compute(self, drawn: Array, draws: Draws) -> dict[str, Array]:
        fields, decisions = self.decide(drawn)
        inside, outside = (people.reshape(len(drawn), 2, -1) for people in (drawn, draws.left_out(drawn)))
        cells = np.zeros((2, 3, len(drawn)))
        for zone in (NEGATIVE, UNCERTAIN, POSITIVE):
            members = decisions == zone
            if members.any():
                cells[:, zone] = np.einsum("rcs,rs->cr", inside, members)
                missed = outside * members[:, None]
                self.out_of_bag[:, zone] += [
                    np.count_nonzero(missed[:, c]) if missed.dtype == bool else missed[:, c].sum() for c in (0, 1)
                ]
        self.times_uncertain += (decisions == UNCERTAIN).sum(axis=0)
        self.n_rules += int((decisions[:, 0] >= 0).sum())
        return fields | performance(*cells)


class YoudenCuts(Rules):
    vectorised = True

    def decide(self, drawn: Array) -> tuple[dict[str, Array], Array]:
        order = slice(None, None, 1 if self.estimate.direction == "<" else -1)
        controls, cases = drawn.reshape(len(drawn), 2, -1)[:, :, order].swapaxes(0, 1)
        # A score that nobody drew gains as much as the next one that somebody did, and cannot be the threshold.
        best = ((youden_gains(controls, cases) + 1) * (controls + cases > 0)).argmax(axis=1)
        decisions = (np.arange(controls.shape[1]) >= best[:, None]).view(np.int8) * np.int8(POSITIVE)
        return {"threshold": self.data.scores[order][best]}, decisions[:, order]


class Subjects(Replicates):
    def strata(self) -> list[Array]:
        return [np.ones(len(self.data.values), np.intp)]

    def rows(self) -> tuple[Array | None, Array, Array | None, Array | None]:
        return self.data.kept, np.arange(len(self.data.values)), None, None

    def rebuild(self, people: Array) -> Ratings:
        return checked_ratings(self.data.values.repeat(people, axis=0), self.data.raters, False)

    def read(self, result: Any) -> list[float]:
        return result._table("table")["icc"].tolist()


class Cells(Replicates):
    def __init__(self, job: Job[Any], estimate: Any) -> None:
        super().__init__(job, estimate)
        if "test" in self.options:
            self.options["test"] = "none"

    def strata(self) -> list[Array]:
        return [self.data.counts.ravel()]

    def rows(self) -> tuple[Array | None, Array, Array | None, Array | None]:
        if self.data.rows is None:
            return super().rows()
        a, b, freq = self.data.rows
        rows, columns = a.codes(self.data.row_levels), b.codes(self.data.column_levels)
        kept = np.flatnonzero((rows >= 0) & (columns >= 0))
        return (kept, (rows * len(self.data.column_levels) + columns)[kept], None if freq is None else freq[kept], None)

    def rebuild(self, people: Array) -> Contingency:
        return replace(self.data, counts=people.reshape(self.data.counts.shape))


class MoveCells(Replicates):
    def strata(self) -> list[Array]:
        return list(self.data.counts.T)

    def rebuild(self, people: Array) -> Moves:
        return Moves(people.reshape(2, 3).T)


class Pairs(Replicates):
    def __init__(self, job: Job[Any], estimate: Any) -> None:
        super().__init__(job, estimate)
        data, self._order = job.data, job.data.is_case.argsort(kind="stable")
        signs = [-1 if getattr(estimate, f"direction_{name}", "<") == ">" else 1 for name in "ab"]
        first, second = data.first[self._order] * signs[0], data.second[self._order] * signs[1]
        self._sorted = Paired(data.is_case[self._order], first, second, None, data.n0, data.n1)

    def strata(self) -> list[Array]:
        people = np.ones(len(self._order), np.intp) if self.data.freq is None else self.data.freq[self._order]
        return np.split(people, [int((~self.data.is_case).sum())])

    def rows(self) -> tuple[Array | None, Array, Array | None, Array | None]:
        return self.data.kept, self._order.argsort(), self.data.freq, self.data.is_case

    def rebuild(self, people: Array) -> Paired:
        n1 = int(people.dot(self._sorted.is_case))
        return replace(self._sorted, freq=people, n0=int(people.sum()) - n1, n1=n1)


def performance(controls: Array, cases: Array) -> dict[str, Array]:
    values = indices(controls, cases)
    return zone_shares(controls, cases) | {name: values[name] for name in PERFORMANCE}


def replicates_of(job: Job[Any], estimate: Any) -> Replicates:
    kinds = {Sample: Scores, Ratings: Subjects, Contingency: Cells, Moves: MoveCells, Paired: Pairs}
    if type(job.data) not in kinds:
        raise InputError(
            f"bootstrap cannot resample this call of {job.name}. It takes the cut-point methods, icc, cohen_kappa, "
            "mi_agreement of one pair, reclassification and compare_auc."
        )
    kind = YoudenCuts if job.name == "youden" else Rules if isinstance(estimate, RuleResult) else kinds[type(job.data)]
    return kind(job, estimate)
