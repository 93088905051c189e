import numpy as np
import pandas as pd
import pytest
import scipy.stats
from scipy import stats
from sklearn.metrics import roc_auc_score

import pybridge as pb
from tests.support import PITFALLS, near, rows

SCALE = rows(range(1, 8), [40, 30, 15, 12, 10, 5, 1], [2, 5, 10, 15, 22, 30, 40])


def test_predictive_values_follow_their_formulas():
    result = pb.rpv(*SCALE, reliability=0.7, pretest_prob=0.2)
    f0, f1 = 15 + 12 + 10, 10 + 15 + 22
    ratio = f1 / 124 / (f0 / 113)
    expected = [f0 / 84, f1 / 84, 1 / (1 + ratio), ratio / (1 + ratio), ratio, ratio / 4, ratio / (4 + ratio)]
    assert result.values.loc[4].iloc[:7].tolist() == near(expected)
    assert (result.roll_length, result.sem) == (3, near(SCALE[1].std(ddof=1) * 0.3**0.5))
    assert result.values.loc[1].equals(result.values.loc[2])


@pytest.mark.parametrize(("use", "bounds"), [("stand", (3, 5)), ("LR", (3, 5)), ("pred", (3, 4)), ("post", (5, 6))])
def test_each_measure_decides(use, bounds):
    result = pb.rpv(*SCALE, decision_use=use, pretest_prob=0.2, decision_odds=2.1)
    assert (result.lower, result.upper) == bounds


def test_without_extension_the_ends_have_no_values():
    result = pb.rpv(*SCALE, roll_length=3, extend=False)
    assert result.values.loc[[1, 7], "ppv"].isna().all()
    assert result.counts.to_numpy().sum() == 237 - 42 - 41
    assert "83 people" in result.notes[-1]


def test_a_gap_between_like_scores_takes_their_decision():
    rule = pb.rpv(*rows([1, 2, 3, 9], [50, 20, 5, 0], [5, 20, 50, 9])).rule
    assert rule.predict([0, 2, 6, 12]).tolist() == ["negative", "uncertain", "positive", "positive"]


@pytest.mark.parametrize("people", [1, 10**7])
def test_a_tie_with_a_written_fraction_is_uncertain_at_any_size(people):
    freq = np.array([80, 9, 11, 11, 11, 78]) * people
    result = pb.rpv([0, 0, 0, 1, 1, 1], [1, 2, 3] * 2, freq=freq, decision_odds=0.55 / (1 - 0.55))
    assert result.values["decision"].tolist() == ["negative", "uncertain", "positive"]


def test_wilsons_intervals_give_way_where_errors_are_rare():
    case = PITFALLS["ppv_ci"]
    tp, fp, fn, tn = case["input"].values()
    intervals = pb.quality_threshold([1, 0, 1, 0], [1, 1, 0, 0], 1, freq=[tp, fp, fn, tn]).intervals
    exact = scipy.stats.binomtest(tn, tn + fn).proportion_ci()
    assert fn < 5 <= fp and intervals.loc["npv"].tolist() == near([case["expected"]["npv"], *exact])
    assert intervals.loc["ppv"].tolist() == near([case["expected"]["ppv"], *case["expected"]["ppv_wilson"]])
    plain = pb.diagnostic_accuracy(**case["input"], interval="wilson").table
    assert plain.loc["npv", ["ci_low", "ci_high"]].tolist() == near(case["expected"]["npv_wilson"])


def test_a_given_direction_shows_an_inverted_marker():
    case = PITFALLS["auc_direction"]
    assert pb.roc(case["input"]["y"], case["input"]["score"], direction="<").auc == case["expected"]["auc"]


def test_tied_youden_cuts():
    case = PITFALLS["youden_ties"]
    result = pb.youden(*case["input"].values())
    assert (list(result.thresholds), result.j) == (case["expected"]["observed_ge"], near(case["expected"]["J"]))


@pytest.mark.parametrize("digits", [0, 1, 9])
def test_auc_agrees_with_scikit_learn(digits):
    rng = np.random.default_rng(digits)
    ref = rng.integers(2, size=70_000)
    test = (rng.normal(size=len(ref)) + ref).round(digits)
    assert pb.roc(ref, test).auc == near(roc_auc_score(ref, test), 1e-13)


@pytest.mark.parametrize("model", [(0, 1, 1, 1), (0, 1, 1.6, 2), (5, 3, -2, 1), (0, 1e-9, 3e-9, 2e-9), (0, 1, 9, 1)])
def test_normal_bounds_satisfy_their_equations(model):
    result = pb.nlopt_ui(ui_se=0.6, **dict(zip(("mu0", "sd0", "mu1", "sd1"), model, strict=True)))
    edges = [result.lower, result.intersection, result.upper][:: 1 if model[2] > model[0] else -1]
    (tn, fp), (fn, tp) = (np.diff(stats.norm.cdf(edges, *own)) for own in (model[:2], model[2:]))
    assert [tp / (tp + fn), tn / (tn + fp)] == near([0.6, 0.55], 1e-10)


def test_a_family_whose_edge_scipy_cannot_evaluate():
    found = pb.nlopt_ui_general(
        parameters_d0=stats.invgauss(0.5), parameters_d1=stats.invgauss(0.5, scale=2), overlap_interval=(0, 5)
    )
    assert [found.lower, found.upper] == near([0.4198, 0.7317], 5e-5)


def test_frozen_distributions_equal_named_ones():
    named = pb.nlopt_ui_general(distribution="gamma", parameters_d0={"shape": 2, "scale": 2}, parameters_d1=[7.5, 1])
    frozen = pb.nlopt_ui_general(parameters_d0=stats.gamma(2, scale=2), parameters_d1=stats.gamma(a=7.5))
    assert frozen.to_dict() == named.to_dict()


def test_two_families_in_one_model():
    controls, cases = stats.norm(2, 1), stats.gumbel_r(4, 1.5)
    result = pb.nlopt_ui_general(parameters_d0=controls, parameters_d1=cases)
    fn, tp = np.diff(cases.cdf([result.lower, result.intersection, result.upper]))
    assert [controls.pdf(result.intersection), tp / (tp + fn)] == near([cases.pdf(result.intersection), 0.55])


def test_box_cox_maps_the_bounds_back():
    ref = np.repeat([0, 1], 400)
    logs = np.random.default_rng(1).normal(ref, 1)
    plain, transformed = pb.ui_binormal(ref, logs), pb.ui_binormal(ref, np.exp(logs), box_cox=True)
    assert transformed.box_cox == 0
    assert [transformed.lower, transformed.upper] == near(np.exp([plain.lower, plain.upper]).tolist())
    pd.testing.assert_frame_equal(transformed.counts, plain.counts)


def test_box_cox_power_is_the_most_likely():
    test = stats.gamma(3).rvs(20_000, random_state=1) ** 1.7
    assert pb.ui_binormal(np.arange(20_000) % 2, test, box_cox=True).box_cox == near(stats.boxcox(test)[1], 1e-5)


def test_methods_say_when_they_miss_or_find_nothing():
    apart = ([0] * 5 + [1] * 5, [1, 2, 3, 4, 5, 11, 12, 13, 14, 15])
    assert "do not overlap" in pb.ui_nonpar(*apart).notes[-1]
    assert pb.ui_nonpar(*apart).rule.predict([5, 11]).tolist() == ["negative", "positive"]
    assert "misses its targets" in pb.ui_nonpar(*SCALE, ui_se=0.99).notes[-1]
    assert "edge of its search range" in pb.nlopt_ui(mu1=0.2).notes[0]
    assert "do not cross" in pb.nlopt_ui(mu1=0).notes[0]
    assert "bounds cross" in pb.tg_roc(*apart).notes[0]
    assert "No cut reaches the negative" in pb.greyzone(*SCALE, criterion_values=(0.01, 0.9)).notes[0]


def test_tg_roc_excludes_its_bounds():
    result = pb.tg_roc(*SCALE)
    assert (result.lower, result.upper, result.rule.inclusive) == (3, 6, False)
    assert result.rule.predict([3, 4, 5, 6]).tolist() == ["negative", "uncertain", "uncertain", "positive"]


@pytest.mark.parametrize("select", ["nearest", "limited"])
@pytest.mark.parametrize(("shift", "shape"), [(1, np.asarray), (1, lambda z: np.exp(2 * z)), (7, np.asarray)])
def test_a_million_distinct_scores(shift, shape, select):
    ref = np.arange(1_000_000) % 2
    result = pb.ui_nonpar(ref, shape(np.random.default_rng(1).normal(shift * ref)), select=select)
    inside = result.counts.loc["uncertain"].tolist()
    assert inside == [result.tn + result.fp, result.fn + result.tp]
    assert [result.ui_se, result.ui_sp] == near([0.55, 0.55], 0.02)


def test_the_nomogram_goes_both_ways():
    start = pb.nomogram(0.1, sesp=(0.9, 0.8))
    assert [start.min_lrpos, start.max_lrneg, start.post_pos] == near([4.5, 0.125, 1 / 3])
    for given in ({"lr": (4.5, 0.125)}, {"probs_post_test": (start.post_pos, start.post_neg)}):
        assert [pb.nomogram(0.1, **given).minse, pb.nomogram(0.1, **given).minsp] == near([0.9, 0.8])
