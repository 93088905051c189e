"""Comparisons of areas under the ROC curve."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.multitest import multipletests

import pybridge as pb
from benchmarks.claims import accuracy as claims
from pybridge.accuracy.placements import ranking
from tests.support import near

MARKERS = ["score", "bmi", "normal", "uniform"]


def test_the_joint_test_is_delongs_by_its_definition(cohort):
    result = pb.compare_rocs("cvd", MARKERS, data=cohort, direction="<")
    scores, ill = cohort[MARKERS].to_numpy().T, cohort["cvd"] == 1
    in_order = (1 + np.sign(scores[:, ill, None] - scores[:, None, ~ill])) / 2
    covariance = np.cov(in_order.mean(1)) / (~ill).sum() + np.cov(in_order.mean(2)) / ill.sum()
    contrast = np.diff(np.eye(4), axis=0)
    apart = contrast @ in_order.mean((1, 2))
    assert result.chi_square == near(apart @ np.linalg.solve(contrast @ covariance @ contrast.T, apart), 1e-8)
    assert (result.df, result.method) == (3, "DeLong") and "p < 0.001" in result.conclusion
    assert result.pairs["p_holm"].tolist() == near(multipletests(result.pairs["p_value"], method="holm")[1].tolist())


@pytest.mark.parametrize("n", [30, 1200])
def test_the_functions_for_one_two_and_many_curves_agree(cohort, n):
    data = cohort[:n]
    many, two = pb.compare_rocs("cvd", MARKERS, data=data), pb.compare_auc("cvd", "score", "bmi", data=data)
    fields = ["difference", "ci_low", "ci_high", "p_value"]
    assert many.pairs.loc[0, fields].tolist() == near([getattr(two, name) for name in fields])
    one = pb.roc("cvd", "score", data=data)
    assert many.table.loc["score", ["ci_low", "ci_high"]].tolist() == near([one.ci_low, one.ci_high])


def test_markers_come_as_names_a_frame_a_dict_or_a_matrix(cohort):
    named = pb.compare_rocs("cvd", MARKERS, data=cohort)
    frame = cohort[MARKERS]
    for markers in (frame, frame.to_dict("list"), [frame[name] for name in MARKERS]):
        assert pb.compare_rocs(cohort["cvd"], markers).table.equals(named.table)
    assert pb.compare_rocs(cohort["cvd"], frame.to_numpy()).chi_square == named.chi_square


def test_counts_are_people(cohort):
    data = cohort[:90].assign(people=np.arange(90) % 3)
    for options in ({"markers": MARKERS}, {"markers": "score", "by": "income"}):
        counted = pb.compare_rocs("cvd", **options, data=data, freq="people")
        expanded = pb.compare_rocs("cvd", **options, data=data.loc[data.index.repeat(data.people)])
        pd.testing.assert_frame_equal(counted.pairs, expanded.pairs)


def test_a_copy_of_a_marker_adds_nothing_to_the_joint_test(cohort):
    data = cohort.assign(copy=-np.exp(cohort["bmi"] / 9))
    with_copy = pb.compare_rocs("cvd", ["score", "bmi", "copy"], data=data)
    assert with_copy.chi_square == near(pb.compare_auc("cvd", "score", "bmi", data=data).z ** 2, 1e-8)
    assert with_copy.df == 1 and with_copy.pairs["p_value"].iloc[-1] == 1
    assert pb.compare_rocs("cvd", ["bmi", "copy"], data=data, interval="delong").df == 0


def test_perfect_markers_in_a_small_sample_are_not_proved_equal_or_certain():
    ref, rank = np.repeat([0, 1], 15), np.arange(30)
    result = pb.compare_rocs(ref, {"a": rank, "b": ref})
    assert (result.table["ci_low"] < 0.9).all() and result.pairs.loc[0, "ci_low"] < -0.1 and result.p_value == 1
    assert 0 < pb.compare_auc(ref, rank, ref * 0).p_value < 0.01


def test_groups_share_the_direction_that_holds_within_them():
    """Across the groups cases score lower, since the group with most of them has low scores."""
    ref, group = np.repeat([0, 1, 0, 1, 0], [5, 40, 40, 5, 3]), np.repeat(["low", "high", "no cases"], [45, 45, 3])
    score = ref + 10 * (group == "high") + np.arange(93) % 3
    result = pb.compare_rocs(ref, score, by=group)
    assert pb.roc(ref, score).direction == ">" and set(result.table["direction"]) == {"<"}
    assert len(result.pairs) == 1 and "'no cases'" in result.notes[0] and "nan" not in repr(result).lower()


def test_each_curve_is_named_and_looks_different(cohort):
    ax = pb.compare_rocs(cohort["cvd"], cohort[MARKERS].rename(columns={"bmi": "_bmi $"})).plot()
    lines = ax.get_legend().get_lines()
    assert len({line.get_color() for line in lines}) == 4 == len({line.get_linestyle() for line in lines}) + 1
    assert ax.get_legend().get_texts()[1].get_text().startswith(r" _bmi \$: 0.6")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"markers": "score"}, "two markers or more"),
        ({"markers": ["score", "score"]}, "repeat a name"),
        ({"markers": MARKERS, "by": "income"}, "one marker across groups"),
        ({"markers": "score", "by": "normal"}, "from 2 to 100 groups"),
        ({"markers": MARKERS, "direction": ["<", ">"]}, "list of 4"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cohort, options, cause):
    with pytest.raises(pb.InputError, match=cause):
        pb.compare_rocs("cvd", **options, data=cohort)


def test_small_samples_keep_their_level_where_delongs_own_do_not():
    """Each pair of figures is ours, and then pROC's."""
    kinds = ({}, {"interval": "delong"})
    ours, plain = (claims.paired_curves(200, 15, 15, [0.99, 0.9], 2, 0.5, **kind) for kind in kinds)
    assert all(ours[name].min() >= 0.92 > plain[name].min() for name in ("table", "pairs"))
    ours, plain = (claims.paired_curves(200, 300, 15, [0.7] * 5, 2, 0.2, **kind)["p_value"] for kind in kinds)
    assert ours <= 0.065 < plain
    ours, plain = (claims.group_curves(200, claims.SIZES, [0.97] * 3, 2, **kind)["p_value"] for kind in kinds)
    assert ours <= 0.065 < plain


@given(st.lists(st.sampled_from([0.0, -0.0, 5e-324, 1e-30, 1.0, 1 + 2e-16, -3.0, 1e99]) | st.floats(-9, 9), min_size=1))
def test_rows_are_ranked_exactly_however_close_their_scores(scores):
    order, is_last = ranking(np.array(scores))
    ranked = [scores[row] for row in order]
    assert ranked == sorted(scores) and sorted(order) == list(range(len(scores)))
    assert is_last.tolist() == [a != b for a, b in zip(ranked, [*ranked[1:], None], strict=True)]
