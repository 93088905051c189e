"""Every statistic, with a sound call of it. Being listed here puts it through tests/unit/test_conformance.py."""

from typing import NamedTuple

import numpy as np
import pandas as pd

import pybridge as pb


class Example(NamedTuple):
    arguments: dict  # text that names a column of `people()` is that column
    resamples: bool = True
    needs_data: bool = True


def people(n=80):
    """`ref` is a diagnosis, `a` and `b` are short scales, `old` and `new` risks, and `site` is a group."""
    rng, ref = np.random.default_rng(0), np.arange(n) % 2
    a = rng.binomial(6, 0.3 + 0.3 * ref) + 1
    b = np.clip(a + rng.integers(-1, 2, n), 1, 7)
    return pd.DataFrame({"ref": ref, "a": a, "b": b, "old": b / 8, "new": a / 8, "site": np.arange(n) % 3})


SCORES = {"ref": "ref", "test": "a"}
EXAMPLES = {
    pb.analyze: Example(SCORES | {"retest": "b", "by": "site", "method": "all"}, resamples=False),
    pb.bland_altman: Example({"a": "a", "b": "b"}),
    pb.calibration: Example({"ref": "ref", "risk": "new"}),
    pb.cohen_kappa: Example({"a": "a", "b": "b"}),
    pb.compare_auc: Example({"ref": "ref", "a": "a", "b": "b"}),
    pb.compare_markers: Example({"formula": "ref ~ b", "candidates": ["a"]}, resamples=False),
    pb.compare_rocs: Example({"ref": "ref", "markers": ["a", "b", "site"]}),
    pb.compare_tests: Example({"ref": "ref", "a": "a", "b": "b", "threshold": 4, "direction": "<"}),
    pb.cutpoint: Example(SCORES | {"min_sensitivity": 0.9}),
    pb.diagnostic_accuracy: Example(SCORES | {"threshold": 4, "direction": "<"}),
    pb.get_intersection: Example(SCORES),
    pb.greyzone: Example(SCORES | {"criterion_values": (0.1, 0.9)}),
    pb.icc: Example({"ratings": ["a", "b"]}),
    pb.interval_lr: Example(SCORES | {"cuts": [3, 5]}),
    pb.mi_agreement: Example({"a": "a", "b": "b"}),
    pb.net_benefit: Example({"ref": "ref", "risks": ["old", "new"], "thresholds": [0.3, 0.6]}),
    pb.nlopt_ui: Example({}, resamples=False, needs_data=False),
    pb.nlopt_ui_general: Example({}, resamples=False, needs_data=False),
    pb.nomogram: Example({"sesp": (0.9, 0.8)}, resamples=False, needs_data=False),
    pb.panel_agreement: Example({"ratings": ["a", "b", "site"]}),
    pb.quality_threshold: Example(SCORES | {"threshold": 3, "threshold_upper": 4}),
    pb.quality_threshold_uncertain: Example(SCORES | {"threshold": 2, "threshold_upper": 5}),
    pb.rank_zones: Example(SCORES),
    pb.reclassification: Example({"ref": "ref", "old": "old", "new": "new"}),
    pb.roc: Example(SCORES),
    pb.rpv: Example(SCORES),
    pb.select_predictors: Example({"outcome": "ref", "predictors": ["a", "b"]}, resamples=False),
    pb.tg_roc: Example(SCORES),
    pb.two_cutoffs: Example(SCORES | {"sensitivity": 0.8, "specificity": 0.8}),
    pb.ui_binormal: Example(SCORES),
    pb.ui_nonpar: Example(SCORES),
    pb.ui_ordinal: Example(SCORES),
    pb.youden: Example(SCORES),
}


def arguments_of(function, data=None):
    example = EXAMPLES[function]
    return example.arguments | ({"data": people() if data is None else data} if example.needs_data else {})
