"""A whole method, defined outside the package. It gets printing, JSON, a picture, a report and bootstrap."""

import json

import numpy as np
import pytest

import pybridge as pb
from pybridge.core.job import public, run
from pybridge.core.output import strict_json
from pybridge.core.style import Picture
from pybridge.inputs.sample import read_sample
from tests.support import python


class MeanGap(pb.Result):
    title = "Gap between the means"

    gap: float

    @property
    def conclusion(self):
        return f"Cases score {self.gap:.1f} higher on {self.about.columns['test']}."

    @property
    def methods_text(self):
        return "The controls' mean was taken from the cases'."

    def pictures(self):
        return {"gap": Picture(lambda ax: ax.barh(["gap"], [self.gap]), "The gap.")}


def fit(counts):
    return MeanGap(gap=float(counts.scores @ (counts.cases / counts.n1 - counts.controls / counts.n0)))


@public()
def mean_gap(ref, test, *, data=None, freq=None, positive=None):
    """How much higher the cases score."""
    return run(fit, read_sample(ref, test, data, freq, positive), {})


def test_it_prints_draws_and_reports(cohort, tmp_path):
    result = mean_gap("cvd", "bmi", data=cohort)
    assert result.gap == pytest.approx(cohort.groupby("cvd").bmi.mean().diff()[1])
    assert "higher on bmi" in repr(result) and json.loads(strict_json(result.to_dict()))["gap"] == result.gap
    assert result.plot().patches[0].get_width() == result.gap
    result.report(tmp_path / "gap.html")
    assert all(text in (tmp_path / "gap.html").read_text("utf-8") for text in ("The gap.", "mean was taken from"))
    assert "The label that means diseased" in mean_gap.__doc__


def test_it_is_bootstrapped(cohort):
    classes = cohort.groupby("cvd").bmi
    table = pb.bootstrap(mean_gap, "cvd", "bmi", data=cohort, n_resamples=500, rng=1).table
    assert table.loc["gap", "std_error"] == pytest.approx(np.sqrt((classes.var() / classes.size()).sum()), rel=0.1)


def test_a_type_checker_knows_the_options_and_the_results(tmp_path):
    pytest.importorskip("mypy")
    lines = [
        'pb.rpv([0], [1], decision_use="LR").sem',
        'pb.rpv([0], [1], decision_use="nonsense")',
        "pb.roc([0], [1]).sem",
    ]
    (tmp_path / "calls.py").write_text("\n".join(["import pybridge as pb", *lines]))
    found = python("from mypy.main import main; main()", str(tmp_path / "calls.py")).stdout
    assert [f"calls.py:{line}: error" in found for line in (2, 3, 4)] == [False, True, True], found
