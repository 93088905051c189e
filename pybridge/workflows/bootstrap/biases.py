"""Biases that every resample shares with the sample, so that percentiles cannot show them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from pybridge.core.job import Job
from pybridge.core.result import Result
from pybridge.cutpoints.axes import sample_counts
from pybridge.cutpoints.crossing import main_crossing
from pybridge.inputs.tally import ScoreCounts

_AROUND_THE_CROSSING = ("get_intersection", "ui_nonpar", "quality_threshold_uncertain")


def optimism(in_sample: Mapping[str, float], out_of_bag: Mapping[str, float]) -> dict[str, float]:
    """How much a sample flatters its own rule, by Efron's .632 estimate."""
    return {name: 0.632 * (in_sample[name] - unseen) for name, unseen in out_of_bag.items()}


def smoothing(result: Result, job: Job[Any]) -> dict[str, float]:
    """Kernels move the crossing of skewed scores. How far shows beside the crossing of their normal scores."""
    by_kernels = job.options.get("model", "kernel") == "kernel" and job.options.get("intersection") is None
    if job.name not in _AROUND_THE_CROSSING or not by_kernels:
        return {}
    from scipy.special import ndtri

    counts = sample_counts(result.about)
    shares = (counts.controls / counts.n0 + counts.cases / counts.n1) / 2
    normal = ndtri(shares.cumsum() - shares / 2)
    crossing = main_crossing(ScoreCounts.of(normal, counts.controls, counts.cases), "kernel", None)[0]
    if math.isnan(point := float(np.interp(crossing, normal, counts.scores))):
        return {}
    other = {"point": point}
    if job.name != "get_intersection":
        other = job.fit(job.data, **{**job.options, "intersection": point}).estimates()
    return {name: value - other[name] for name, value in result.estimates().items()}
