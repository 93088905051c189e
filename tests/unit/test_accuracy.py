"""The two-by-two table, bands of scores, and two yes-or-no tests."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import pybridge as pb
from benchmarks.claims import accuracy as claims
from tests.support import near

LIMITS = ["estimate", "ci_low", "ci_high"]
REF, CALLED = np.repeat([1, 0, 1, 0], [36, 12, 9, 68]), np.repeat([1, 0], [48, 77])
COUNTS = {"tp": 36, "fp": 12, "fn": 9, "tn": 68}


def test_the_table_has_the_usual_intervals_where_they_hold():
    table = pb.diagnostic_accuracy(**COUNTS).table[LIMITS]
    assert table.loc["lr_positive"].tolist() == near([5.333, 3.103, 9.168], 5e-4)
    assert table.loc["lr_negative"].tolist() == near([0.2353, 0.1302, 0.4251], 5e-5)
    assert table.loc["dor"].tolist() == near([22.667, 8.731, 58.843], 5e-3)
    assert table.loc["ppv"].tolist() == near([0.75, *stats.binomtest(36, 48).proportion_ci(method="wilson")])


@pytest.mark.parametrize(
    ("test", "options"),
    [
        (CALLED, {}),
        (CALLED == 1, {}),
        (np.where(CALLED, "Positive", "Negative"), {}),
        (np.where(CALLED, "abnormal", "normal"), {"test_positive": "abnormal"}),
        (2 - CALLED, {"test_positive": "1"}),
        (1 - CALLED, {"test_positive": 0}),
        (CALLED * 5 + 2, {"threshold": 7, "direction": "<"}),
        (7 - CALLED * 5, {"threshold": 2, "direction": ">"}),
        (pd.Categorical.from_codes(CALLED, ["low", "mid", "high"], True), {"threshold": "mid", "direction": "<"}),
        (pb.Rule(1, 1, direction="<", inclusive=False).predict(CALLED), {}),
    ],
)
def test_every_form_of_a_test_gives_the_table_of_its_counts(test, options):
    assert pb.diagnostic_accuracy(REF, test, **options).table.equals(pb.diagnostic_accuracy(**COUNTS).table)


def test_a_test_in_the_words_of_the_diagnosis_is_positive_by_the_same_word():
    result = pb.diagnostic_accuracy(*np.where([REF, CALLED], "ill", "well"), positive="ill")
    assert result.counts.to_numpy().ravel().tolist() == [36, 12, 9, 68] and "positive if 'ill'" in result.conclusion


def test_a_test_that_is_worse_than_chance_is_not_turned_around():
    assert pb.diagnostic_accuracy(REF, 1 - CALLED).table["estimate"][["sensitivity", "specificity"]].tolist() == [
        0.2,
        0.15,
    ]
    assert pb.diagnostic_accuracy(REF, CALLED, positive=0).table.loc["sensitivity", "estimate"] == 0.15


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (COUNTS | {"fp": -1}, "fp .* cannot be negative"),
        (COUNTS | {"fp": 1.5}, "fp must be a whole number"),
        (COUNTS | {"tn": None}, "tn not given"),
        (COUNTS | {"tp": 0, "fn": 0}, "no cases"),
        (COUNTS | {"ref": REF}, "either the four counts"),
        ({"ref": REF, "test": np.arange(125) % 3}, "3 values .* threshold"),
        ({"ref": REF, "test": CALLED + 1}, "labels 1, 2. Say which"),
        ({"ref": REF, "test": pd.Categorical.from_codes(CALLED, ["abnormal", "normal"], True)}, "Say which"),
        ({"ref": REF, "test": CALLED, "threshold": 1}, "Which side"),
        ({"ref": REF, "test": CALLED, "threshold": 1, "direction": "auto"}, "direction must be one of"),
        ({"ref": REF, "test": CALLED, "direction": ">"}, "goes with a threshold"),
        ({"ref": REF, "test": CALLED, "test_positive": "yes"}, "test_positive='yes' is not one of"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(pb.InputError, match=cause):
        pb.diagnostic_accuracy(**arguments)


def test_every_index_has_an_interval_whichever_cells_are_empty():
    for tp, fp, fn, tn in product((0, 1, 20), repeat=4):
        if tp + fn and fp + tn:
            result = pb.diagnostic_accuracy(tp=tp, fp=fp, fn=fn, tn=tn, prevalence=0.02)
            estimate, low, high = result.table[LIMITS].to_numpy().T
            assert (low < high).all() and not ((estimate < low) | (estimate > high)).any()
            assert not {"nan", "inf"} & set(repr(result).lower().replace("(", " ").split())


def test_predictive_values_at_another_prevalence_follow_bayes_rule():
    result = pb.diagnostic_accuracy(**COUNTS, prevalence=0.1)
    moved = result.table["estimate"][["ppv_at_prevalence", "npv_at_prevalence"]].tolist()
    assert moved == near([0.08 / (0.08 + 0.135), 0.765 / (0.765 + 0.02)])
    assert "At a prevalence of 10%, the positive predictive value was 37.2%" in result.conclusion


def test_the_methods_name_only_the_intervals_that_were_used():
    assert "Clopper" not in pb.diagnostic_accuracy(**COUNTS).methods_text
    sparse = COUNTS | {"fn": 0}
    assert all(word in pb.diagnostic_accuracy(**sparse).methods_text for word in ("Clopper", "MOVER", "0.5 added"))
    assert set(pb.diagnostic_accuracy(**sparse, interval="wilson").table["interval"]) == {"Wilson", "log"}


def test_a_bootstrap_lets_the_prevalence_vary():
    errors = pb.bootstrap(pb.diagnostic_accuracy, **COUNTS, n_resamples=400, rng=0).table["std_error"]
    assert errors["ppv"] == pytest.approx((0.75 * 0.25 / 48) ** 0.5, rel=0.1)


def test_a_score_on_a_cut_starts_the_upper_band():
    result = pb.interval_lr([0, 0, 0, 1, 1, 1], [1, 2, 3] * 2, [2, 3, 9], freq=[60, 30, 10, 5, 15, 30], prevalence=0.2)
    assert result.table["cases"].to_dict() == {"below 2": 5, "2 to below 3": 15, "3 to below 9": 30, "9 or higher": 0}
    assert result.table["estimate"].tolist() == near([1 / 6, 1, 6, None])
    assert result.table["post_test"].tolist() == near([0.04, 0.2, 0.6, None])
    assert "9 or higher" in result.notes[0] and "highest (3 to below 9)" in result.conclusion


def test_two_bands_are_a_yes_or_no_test():
    table = pb.diagnostic_accuracy(**COUNTS).table.loc[["lr_negative", "lr_positive"], LIMITS]
    assert pb.interval_lr(REF, CALLED).table[LIMITS].to_numpy() == near(table.to_numpy())


@pytest.mark.parametrize(("cuts", "cause"), [(None, "has 125"), ([3, 2], "ascending"), (range(600), "limit of 500")])
def test_bad_cuts_are_refused(cuts, cause):
    with pytest.raises(pb.InputError, match=cause):
        pb.interval_lr(REF, np.arange(125), cuts)


def test_two_tests_are_compared_by_the_people_on_whom_they_differ():
    ref, a, b = np.array(list(product((1, 0), repeat=3))).T
    people = [30, 12, 2, 6, 3, 5, 4, 88]
    result = pb.compare_tests(ref, a, b, freq=people)
    table, swapped = result.table, pb.compare_tests(ref, b, a, freq=people).table
    assert table["a"].tolist() == near([42 / 50, 92 / 100, 42 / 50, 92 / 100])
    assert table["b"].tolist() == near([32 / 50, 93 / 100, 32 / 39, 93 / 111])
    assert table["p_value"].tolist()[:2] == near([stats.binomtest(12, 14).pvalue, 1])
    assert table["ci_low"].tolist() == near((-swapped["ci_high"]).tolist())
    assert "sensitivity of test A was higher" in result.conclusion and "no evidence" in result.conclusion


def test_tests_that_never_differ_are_not_proved_equal():
    table = pb.compare_tests(REF, CALLED, CALLED).table
    assert (table["p_value"] == 1).all() and (table["ci_low"] < -0.02).all() and (table["ci_high"] > 0.02).all()


def test_each_test_of_a_pair_is_read_in_its_own_way():
    mixed = pb.compare_tests(REF, CALLED, 9 - CALLED, threshold=(None, 8), direction=(None, ">"))
    assert mixed.table.equals(pb.compare_tests(REF, CALLED, CALLED).table)


@pytest.mark.parametrize("size", claims.SIZES[:2])
def test_intervals_cover_for_a_near_perfect_test_in_a_small_sample(size):
    assert claims.table_coverage(600, *size, 0.99, 0.99)["table"].min() >= 0.92
    assert claims.band_coverage(200, *size, 0.99)["table"].min() >= 0.92
    assert claims.paired_tests(300, *size, (0.99, 0.8), (0.99, 0.95), 0.8)["table"].min() >= 0.92
