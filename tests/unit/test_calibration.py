"""Calibration and net benefit."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

import pybridge as pb
from benchmarks.claims import risks as claims
from tests.support import near


def people(intercept=0.0, slope=1.0, n=3000):
    rng = np.random.default_rng(0)
    log_odds = rng.normal(-1, 1.2, n)
    return rng.random(n) < expit(intercept + slope * log_odds), expit(log_odds)


def test_two_risks_have_closed_forms():
    result = pb.calibration([0, 1, 0, 1], [0.1, 0.1, 0.4, 0.4], freq=[80, 20, 40, 60])
    slope = (logit(0.6) - logit(0.2)) / (logit(0.4) - logit(0.1))
    brier = (80 * 0.01 + 20 * 0.81 + 40 * 0.16 + 60 * 0.36) / 200
    auc = (60 * 80 + (20 * 80 + 60 * 40) / 2) / (80 * 120)
    assert result.table["estimate"].tolist() == near([logit(0.2) - logit(0.1), slope, 1.6, brier, auc, 0.15])
    assert result.curve["observed"].tolist() == near([0.2, 0.6])


def test_the_curve_is_right_where_most_people_share_a_risk():
    result = pb.calibration([0, 1] * 3, np.repeat([0.1, 0.3, 0.6], 2), freq=[720, 80, 70, 30, 40, 60])
    assert result.curve["observed"].tolist() == near([0.1, 0.3, 0.6])


@pytest.mark.parametrize(
    ("intercept", "slope", "start"),
    [
        (0, 1, "There is no evidence"),
        (0.6, 1, "The risks are too low on average."),
        (-0.6, 1, "The risks are too high on average."),
        (-0.35, 0.5, "The risks are too extreme."),
        (0.45, 1.8, "The risks are too close to their average."),
        (-2, -1, "The risks are in the wrong order."),
    ],
)
def test_the_conclusion_says_what_is_wrong(intercept, slope, start):
    assert pb.calibration(*people(intercept, slope)).conclusion.startswith(start)


def test_too_extreme_risks_widen_the_intercepts_interval_unless_r_s_is_asked_for():
    auto, wald = (pb.calibration(*people(0, 0.4), interval=name) for name in ("auto", "wald"))
    assert auto.robust and "sandwich" in auto.methods_text and not wald.robust
    assert auto.table.loc["intercept", "ci_high"] > wald.table.loc["intercept", "ci_high"]


def test_risks_of_zero_and_one_and_a_constant_risk_are_explained():
    ref, risks = people(n=200)
    result = pb.calibration([*ref, 1, 1], [*risks, 0, 1])
    assert "These number 2, and 1 of them proved wrong" in result.notes[0]
    assert result.table.loc["slope"].tolist() == near(pb.calibration(ref, risks).table.loc["slope"].tolist())
    constant = pb.calibration(ref, [0.3] * 200)
    assert "slope not estimable" in constant.conclusion and "do not vary" in constant.notes[0]
    assert constant.table.loc["ici", "estimate"] == near(abs(ref.mean() - 0.3))


def test_calibration_is_covered_and_rarely_faulted():
    found = claims.calibration_coverage(400, 300, -1, 0, 1)
    assert min(*found["table"], *found["curve"]) >= 0.92 and found["faults"] <= 0.075


def test_a_bootstrap_lets_the_number_of_cases_vary():
    ref, risks = people(n=300)
    resampled = pb.bootstrap(pb.calibration, ref, risks, n_resamples=300, rng=0).table.loc["oe_ratio"]
    own = pb.calibration(ref, risks).table.loc["oe_ratio"]
    assert [resampled.ci_low, resampled.ci_high] == near([own.ci_low, own.ci_high], 0.04)


def test_net_benefit_by_hand_with_a_risk_on_the_threshold():
    ref, risks, test = [1, 1, 0, 0, 0], [0.15, 0.1, 0.15, 0.9, 0], ["pos", "neg", "neg", "neg", "neg"]
    result = pb.net_benefit(ref, {"model": risks, "test": test}, [3 * 0.05, 0.5])
    odds = 0.15 / 0.85
    assert result.table.iloc[0].tolist() == near([(1 - 2 * odds) / 5, 0.2, (2 - 3 * odds) / 5, 0])
    assert result.table.loc[0.5].to_dict() == near({"model": -0.2, "test": 0.2, "treat_all": -0.2, "treat_none": 0})
    assert result.differences.query("against == 'model'")["estimate"].tolist() == near([2 * odds / 5, 0.4])


def test_the_default_thresholds_and_the_forms_of_risks():
    ref, risks = people(n=300)
    frame = pd.DataFrame({"y": ref, "a": risks, "b": risks > 0.3})
    table = pb.net_benefit("y", ["a", "b"], data=frame).table
    assert table.index.tolist() == [i / 100 for i in range(1, 100)]
    pd.testing.assert_frame_equal(pb.net_benefit(frame.y, frame[["a", "b"]]).table, table)
    assert pb.net_benefit(ref, risks).table["model 1"].equals(table["a"])
    labelled = frame.b.map({True: "high", False: "low"})
    assert pb.net_benefit(ref, labelled, test_positive="high").table["b"].equals(table["b"])


@pytest.mark.parametrize("function", [pb.calibration, pb.net_benefit])
def test_freq_stands_for_repeated_rows(function):
    columns, freq = people(n=80), np.random.default_rng(1).integers(4, size=80)
    counted, repeated = function(*columns, freq=freq), function(*(column.repeat(freq) for column in columns))
    assert repr(counted) == repr(repeated)
    pd.testing.assert_frame_equal(counted.table, repeated.table)


def test_differences_in_net_benefit_are_covered():
    assert claims.benefit_coverage(1000, 200, 0.3)["differences"].min() >= 0.92


@pytest.mark.parametrize("function", [pb.calibration, pb.net_benefit])
@pytest.mark.parametrize(
    ("risks", "message"),
    [
        ([10, 20, 30], "percentages, divide them by 100"),
        ([-2, 0, 1], "log odds"),
        (pd.Series(["a", "b", "c"]), "hold numbers"),
    ],
)
def test_what_is_no_risk_names_its_cause(function, risks, message):
    with pytest.raises(pb.InputError, match=message):
        function([0, 1, 1], risks)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"thresholds": [5, 10]}, "Divide percentages"),
        ({"risks": {"treat_all": [0, 1]}}, "none named"),
        ({"risks": ["high", "low"], "data": {"a": [1]}}, "no column 'high'"),
        ({"risks": {"test": ["high", "low"]}}, "test_positive"),
    ],
)
def test_bad_options_of_net_benefit_name_their_cause(options, message):
    with pytest.raises(pb.InputError, match=message):
        pb.net_benefit(**{"ref": [0, 1], "risks": [0.1, 0.2]} | options)


def test_the_band_follows_a_bend_that_the_curve_flattens():
    rng = np.random.default_rng(0)
    risks = expit(rng.normal(-1.2, 1.2, 100_000))
    curve = pb.calibration(rng.random(len(risks)) < np.minimum(risks, 0.3), risks).curve
    true = np.minimum(curve["risk"], 0.3)
    assert (curve["observed"] - true).abs().max() > 0.015
    assert ((curve["ci_low"] <= true) & (true <= curve["ci_high"])).mean() > 0.95
