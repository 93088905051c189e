import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import pybridge as pb
from benchmarks.simulations import icc_coverage
from tests.support import PITFALLS, SHROUT_FLEISS, near

COLUMNS = {"icc": "icc", "df1": "df1", "df2": "df2", "lower": "ci_low", "upper": "ci_high"}


def assert_table(result, expected, tolerance=1e-10):
    for theirs in COLUMNS.keys() & expected.keys():
        assert result.table[COLUMNS[theirs]].tolist() == near(expected[theirs], tolerance)


def long_form(ratings):
    return pd.DataFrame(ratings).rename_axis("who").reset_index().melt("who", var_name="by", value_name="score")


@pytest.mark.parametrize("method", ["reml", "anova"])
@pytest.mark.parametrize("case", ["icc_shrout_fleiss", "icc_empty_rows"])
def test_shrout_and_fleiss(case, method):
    ratings = PITFALLS[case]["input"]["ratings"]
    result = pb.icc(ratings, method=method)
    assert_table(result, PITFALLS[case]["expected"])
    assert (result.n_subjects, result.n_dropped) == (6, len(ratings) - 6)


def test_missing_cells_by_reml_and_listwise():
    case = PITFALLS["icc_missing_cells"]
    assert_table(pb.icc(case["input"]["ratings"]), case["expected"]["reml"], case["expected"]["tolerance_reml"])
    listwise = pb.icc(case["input"]["ratings"], method="anova")
    assert_table(listwise, case["expected"]["listwise"])
    assert listwise.n_dropped == 2


def test_perfect_and_negative_agreement():
    assert (pb.icc(PITFALLS["icc_perfect"]["input"]["ratings"]).table[["icc", "ci_low", "ci_high"]] == 1).all(axis=None)
    ratings = PITFALLS["icc_negative"]["input"]["ratings"]
    assert pb.icc(ratings, method="anova").table.loc[["ICC3", "ICC2", "ICC2k"], "icc"].tolist() == near(
        [-0.8, -1.25, None]
    )
    assert pb.icc(ratings).table.loc["ICC3", "icc"] == 0


def test_long_form_equals_wide_in_any_row_order():
    ratings = np.array(PITFALLS["icc_missing_cells"]["input"]["ratings"], dtype=float)
    rows = long_form(ratings).dropna().sample(frac=1, random_state=1).astype({"who": str})
    pd.testing.assert_frame_equal(
        pb.icc(data=rows, subject="who", rater="by", score="score").table, pb.icc(ratings).table
    )


def test_two_ratings_for_one_cell_are_refused():
    rows = pd.concat([long_form(SHROUT_FLEISS), pd.DataFrame({"who": [0], "by": [0], "score": [1]})])
    with pytest.raises(pb.InputError, match="Subject 0 has two ratings from rater 0"):
        pb.icc(data=rows, subject="who", rater="by", score="score")


def test_check_keys_reverses_an_opposed_rater():
    opposed = pd.DataFrame(SHROUT_FLEISS, columns=list("abcd")).assign(c=lambda frame: 11 - frame.c)
    result = pb.icc(opposed, check_keys=True)
    assert result.reversed_raters == ("c",)
    pd.testing.assert_frame_equal(result.table, pb.icc(SHROUT_FLEISS).table)


@pytest.mark.parametrize("shape", [(25, 4), (5, 12)])
def test_reml_agrees_with_statsmodels(shape):
    rng = np.random.default_rng(1)
    ratings = rng.normal(0, 2, (shape[0], 1)) + rng.normal(0, 1.5, shape[1]) + rng.normal(size=shape)
    ratings[rng.random(shape) < 0.15] = np.nan
    rows = long_form(ratings).dropna().assign(everyone=1)
    components = {"a": "0 + C(who)", "b": "0 + C(by)"}
    fit = smf.mixedlm("score ~ 1", rows, groups="everyone", vc_formula=components).fit(method="bfgs", gtol=1e-6)
    assert pb.icc(ratings).variances["variance"].tolist() == pytest.approx([*fit.vcomp, fit.scale], rel=1e-4)


def test_an_exact_fit_with_missing_cells_has_no_residual():
    ratings = np.add.outer(np.arange(6.0), [0, 2, 7])
    ratings[1, 1] = np.nan
    assert pb.icc(ratings).variances["variance"].tolist() == near([3.5, 13, 0])


def test_intervals_cover_with_missing_cells():
    assert icc_coverage(1500).min() >= 0.93
