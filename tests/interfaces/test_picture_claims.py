"""A picture shows what its result found, and its caption says what it shows."""

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from tests.methods import EXAMPLES, arguments_of, people
from tests.pictures import flaws, keys
from tests.support import near, rscript


def assert_in_sight(ax, *bounds):
    low, high = ax.get_xlim()
    assert all(low < bound < high for bound in bounds), (low, bounds, high)


def assert_every_method_is_in_sight(result):
    ax = result.plot(kind="methods")
    rules = [*(found for name, found in result.intervals.items() if name != result.method), result, result.youden]
    assert_in_sight(ax, *(cut for rule in rules for cut in rule.zones.cuts))
    assert not flaws(ax.figure) and len(ax.get_yticks()) == len(rules)
    assert sum("(recommended)" in label.get_text().replace("\n", " ") for label in ax.get_yticklabels()) == 1
    assert ("logarithmic" in result.pictures()["methods"].caption) == (ax.get_xscale() == "log")


@pytest.mark.r("pROC")
def test_no_rule_for_ndka_is_cut_off(tmp_path):
    rscript('data(aSAH, package = "pROC"); write.csv(aSAH, "asah.csv")', tmp_path)
    data = pd.read_csv(tmp_path / "asah.csv")
    assert_every_method_is_in_sight(pb.analyze(data, ref="outcome", test="ndka", positive="Poor", method="all"))


@pytest.mark.parametrize("sign", [1, -1])
def test_no_rule_for_a_long_tail_is_cut_off(sign):
    ill = np.arange(300) % 2
    scores = sign * np.random.default_rng(3).lognormal(0.8 * ill, 1.6)
    result = pb.analyze(ref=ill, test=scores, method="all")
    assert_every_method_is_in_sight(result)
    for found in result.intervals.values():
        assert_in_sight(found.plot(kind="scores"), *found.zones.cuts)


@pytest.mark.parametrize("column", ["a", "new"])
def test_bounds_beyond_the_scores_are_shown(column):
    assert_in_sight(pb.quality_threshold("ref", column, -2, 12, data=people()).plot(kind="scores"), -2, 12)


def test_a_single_uncertain_score_of_a_measurement_is_hatched():
    result = pb.quality_threshold("ref", "new", 0.5, 0.5, data=people())
    assert result.rule.predict([0.5]).tolist() == ["uncertain"] and "uncertain" in keys(result.plot(kind="scores"))


def test_quality_inside_an_interval_shows_the_interval():
    ax = pb.quality_threshold_uncertain("ref", "a", 2, 5, data=people()).plot()
    (zone,) = [patch for patch in ax.patches if patch.get_hatch() == "///"]
    assert (zone.get_x(), zone.get_width()) == (1.5, 4) and "intersection" in keys(ax)


@pytest.mark.parametrize("function", EXAMPLES, ids=lambda function: function.__name__)
def test_a_caption_names_only_marks_that_are_there(function):
    result = function(**arguments_of(function))
    for kind, picture in result.pictures().items():
        ax, caption = result.plot(kind=kind), picture.caption.lower()
        there = {
            "hatch": any(x.get_hatch() == "///" for x in (*ax.patches, *ax.collections)),
            "dotted": any(line.get_linestyle() == ":" for line in ax.lines),
            "the dot ": any(line.get_marker() == "o" for line in ax.lines),
            "arrowhead": any(line.get_marker() in "<>" for line in ax.lines),
            "dashed": any(x.get_linestyle() == "--" for x in (*ax.lines, *ax.patches)),
        }
        assert [word for word, found in there.items() if word in caption and not found] == [], kind


@pytest.mark.parametrize(
    ("options", "prevalence"),
    [
        ({}, 0.5),
        ({"decision_use": "predictive.value"}, 0.12),
        ({"decision_use": "posttest.probability", "pretest_prob": 0.3}, 0.3),
    ],
)
def test_predictive_values_are_drawn_at_the_prevalence_that_is_named(options, prevalence):
    controls, cases = np.array([500, 300, 80]), np.array([20, 40, 60])
    result = pb.rpv([0, 0, 0, 1, 1, 1], [1, 2, 3] * 2, freq=[*controls, *cases], **options)
    ill, well = prevalence * cases / 120, (1 - prevalence) * controls / 880
    ax, caption = result.plot(), result.pictures()["values"].caption
    assert ax.lines[0].get_ydata() == near(ill / (ill + well))
    assert f"of {prevalence:.0%}" in caption and f"{prevalence:.0%}" in ax.get_ylabel() and "12%" in caption
    assert "window" not in caption


def test_smoothing_is_named_where_there_is_any():
    assert "a window of 3 scores" in pb.rpv("ref", "a", roll_length=3, data=people()).pictures()["values"].caption


@pytest.mark.parametrize("sign", [1, -1])
def test_binormal_curves_meet_their_criteria_at_the_bounds(cohort, sign):
    result = pb.tg_roc(cohort["cvd"], sign * cohort["score"], model="binormal")
    specificity, sensitivity = (line.get_data() for line in result.plot().lines[:2])
    first, second = (result.lower, result.upper)[::sign]
    assert [np.interp(first, *sensitivity), np.interp(second, *specificity)] == near([0.9, 0.9], 1e-4)


def test_markers_are_drawn_by_what_they_add_whatever_their_unit(cohort):
    def drawn(data):
        ax = pb.compare_markers("cvd ~ education", ["bmi", "score"], data).plot()
        return [label.get_text() for label in ax.get_yticklabels()], ax.lines[0].get_xdata()

    (names, gains), (in_other_units, same) = drawn(cohort), drawn(cohort.assign(score=1000 * cohort["score"]))
    assert names == in_other_units == ["score", "bmi"] and gains[0] > gains[1] and same == near(gains, 1e-6)
