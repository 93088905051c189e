"""The steps of `analyze`, each a call of a public function."""

from __future__ import annotations

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pybridge.agreement.icc import icc
from pybridge.agreement.icc.result import ICC
from pybridge.core.job import Engine, Job, traced
from pybridge.cutpoints.quality_threshold import quality_threshold
from pybridge.cutpoints.quality_threshold.result import Quality
from pybridge.cutpoints.ui_binormal import ui_binormal
from pybridge.cutpoints.validation import Procedure
from pybridge.cutpoints.zones import POSITIVE, UNCERTAIN, Zones
from pybridge.errors import InputError
from pybridge.inputs.columns import Column
from pybridge.inputs.sample import Sample
from pybridge.limits import MAX_RATING_CELLS


class Step(NamedTuple):
    """A method's result, and the job that can find it again."""

    result: Any
    job: Job[Any]

    @property
    def bounds(self) -> tuple[float, float]:
        """Those of the uncertain interval, which a single cut does not have."""
        return getattr(self.result, "lower", math.nan), getattr(self.result, "upper", math.nan)

    def procedure(self, **held: Any) -> Procedure:
        return Procedure(self.result.zones, partial(self.job.fit, **{**self.job.options, **held}))


def step(function: Any, sample: Sample, engine: Engine, **settings: Any) -> Step:
    """A normal model that does not fit is tried on transformed scores, and otherwise refused."""
    if function is ui_binormal and "box_cox" not in settings:
        for box_cox in (False, True)[: 1 + int(sample.scores[0] > 0)]:
            if (found := step(function, sample, engine, **settings, box_cox=box_cox)).result.fits:
                return found
        raise InputError("The normal model does not fit these scores, and no Box-Cox transform mends that.")
    result, (job,) = traced(function, "ref", "test", data=sample, engine=engine, **settings)
    return Step(result, job)


def retest_icc(sample: Sample, retest: Column, engine: Engine) -> ICC:
    if retest.scale_labels() != sample.about.levels:
        raise InputError("test and retest must be on the same scale, with the same ordered categories.")
    second = retest.numeric().take(sample.rows.kept).values
    rows = np.flatnonzero(second == second)
    if sample.rows.freq is not None:
        people = sample.rows.freq[rows]
        if 2 * people.sum() > MAX_RATING_CELLS:
            raise InputError(f"{people.sum():,} retests are over the ICC's limit. Pass reliability from a sample.")
        rows = rows.repeat(people)
    if len(rows) < 3:
        raise InputError(f"A reliability needs at least three people with both test and retest, not {len(rows)}.")
    result = icc(np.array([sample.row_scores.take(rows), second.take(rows)], dtype=float).T, engine=engine)
    if math.isnan(result.stored("table")["icc"][1]):
        raise InputError("The pairs of test and retest do not vary, so they give no reliability.")
    return result


def quality_of(sample: Sample, zones: Zones, direction: str, engine: Engine) -> Quality:
    """quality_threshold for the decisions that a rule makes in this sample, whatever the rule's shape."""
    decisions = zones.classify(sample.scores)
    ascending, scores = (x if direction == "<" else x[::-1] for x in (decisions, sample.scores))
    if ascending[-1] >= UNCERTAIN and (ascending[1:] >= ascending[:-1]).all():
        first, positive = ascending.searchsorted(np.array([UNCERTAIN, POSITIVE], np.int8))
        cuts = (scores[first], scores[positive - 1]) if first < positive else (scores[positive],)
        return quality_threshold(
            "ref", "test", *cuts, direction="<" if direction == "<" else ">", data=sample, engine=engine
        )
    people = np.concatenate([sample.controls, sample.cases])
    is_case = np.arange(len(people)) >= len(decisions)
    return quality_threshold(
        is_case, np.tile(decisions, 2), UNCERTAIN, UNCERTAIN, freq=people, direction="<", engine=engine
    )
