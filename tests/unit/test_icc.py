import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats

import pybridge as pb
from benchmarks.claims import measurements as claims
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


def test_the_error_of_measurement():
    result = pb.icc(SHROUT_FLEISS)
    assert result.sem == near(SHROUT_FLEISS.var(axis=1, ddof=1).mean() ** 0.5)
    assert result.mdc == near(1.96 * 2**0.5 * result.sem)
    assert result.error.loc[["sem", "mdc"], "estimate"].tolist() == near([result.sem, result.mdc])
    exact = np.sqrt(result.variances.loc["residual", "variance"] * 15 / stats.chi2.ppf([0.975, 0.025], 15))
    assert result.error.loc["sem_consistency"].tolist()[1:] == near(list(exact))


def test_few_unlike_raters_get_an_interval_that_covers():
    found = claims.measurement_coverage(1000, 200, 3, (4, 3, 0, 1))
    assert found["icc2"] < 0.92 <= min(found["reliability"], *found["error"])
    result = pb.icc(SHROUT_FLEISS)
    assert "was {:.3f} to {:.3f}.".format(*result.reliability.iloc[0, 1:]) in result.conclusion
    assert "a rater's bias counts as error" in repr(result)


REPEATED = {"subject": np.arange(20) // 4, "rater": list("aabb") * 5, "score": list(map(int, "23224454121154553342"))}


def test_repeated_ratings_are_not_averaged():
    result = pb.icc(**REPEATED)
    assert result.table.loc["ICC2", "icc"] == near(0.855, 5e-4) and result.n_ratings == 20
    assert result.reliability["estimate"].tolist() == near([0.855, 0.855], 5e-4)
    assert "within a rater" in result.conclusion and "their interaction" in result.methods_text
    assert pb.bootstrap(pb.icc, **REPEATED, n_resamples=20, rng=0).table.loc["ICC2", "std_error"] > 0


@pytest.mark.parametrize("shape", [(12, 3, 2), (6, 8, 3)])
def test_uneven_repeats_agree_with_statsmodels(shape):
    rng, (n, k, _) = np.random.default_rng(3), shape
    scores = (
        rng.normal(0, 2, (n, 1, 1)) + rng.normal(0, 2, (k, 1)) + rng.normal(size=(n, k, 1)) + rng.normal(size=shape)
    )
    who, by, _ = np.indices(shape).reshape(3, -1)
    rows = pd.DataFrame({"who": who, "by": by, "cell": who * k + by, "score": scores.ravel(), "everyone": 1})
    rows = rows.sample(frac=0.8, random_state=0)
    components = {"a": "0 + C(who)", "b": "0 + C(by)", "c": "0 + C(cell)"}
    fit = smf.mixedlm("score ~ 1", rows, groups="everyone", vc_formula=components).fit(method="bfgs", gtol=1e-6)
    result = pb.icc(rows, subject="who", rater="by", score="score")
    assert result.variances["variance"].tolist() == pytest.approx([*fit.vcomp, fit.scale], rel=1e-3)
    assert result.reliability["estimate"].tolist() == near(
        list(fit.vcomp.cumsum()[::2] / (fit.vcomp.sum() + fit.scale)), 1e-4
    )


def test_intervals_cover_with_repeats():
    found = claims.measurement_coverage(500, 30, 3, (4, 0.3, 0.5, 1), 2)
    assert min(found["icc3"], *found["reliability"], *found["error"]) >= 0.92


def test_duplicated_rows_are_pointed_out_and_change_no_estimate():
    result = pb.icc(pd.concat([long_form(SHROUT_FLEISS / 10)] * 3), subject="who", rater="by", score="score")
    assert result.table["icc"].tolist() == near(pb.icc(SHROUT_FLEISS).table["icc"].tolist())
    assert "duplicated rows" in result.notes[0]
    with pytest.raises(pb.InputError, match="pass the occasion as the rater"):
        pb.icc(**REPEATED | {"rater": ["a"] * 20})


@pytest.mark.parametrize("options", [{}, {"method": "anova", "missing": False}])
def test_few_of_many_raters_need_no_table(options):
    rng, who = np.random.default_rng(4), np.arange(20_000).repeat(2)
    by = (rng.integers(100, size=20_000)[who] + np.tile([0, 1], 20_000) * rng.integers(1, 100, 40_000)) % 100
    scores = rng.normal(size=20_000)[who] + rng.normal(size=100)[by] + rng.normal(size=40_000)
    table = np.full((20_000, 100), np.nan)
    table[who, by] = scores
    expected = pb.icc(table, **options).table
    pb.icc(subject=who[:999], rater=by[:999], score=scores[:999])  # loads what it needs
    tracemalloc.start()
    found, peak = pb.icc(subject=who, rater=by, score=scores, **options).table, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    pd.testing.assert_frame_equal(found, expected, rtol=1e-6)
    assert peak < table.nbytes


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
    assert claims.icc_coverage(1500)["table"].min() >= 0.93


@pytest.mark.parametrize("spreads", [(30, 30, 100), (1, 100, 0.3)])
def test_repeats_that_all_but_agree_leave_the_variances_of_their_means(spreads):
    rng = np.random.default_rng(3)
    means = sum(rng.normal(0, sd, shape) for sd, shape in zip(spreads, [(40, 1), 4, (40, 4)], strict=True))
    means[rng.random(means.shape) < 0.3] = np.nan
    subject, rater = np.indices(means.shape).reshape(2, -1).repeat(rng.integers(1, 4, means.size), axis=1)
    found = pb.icc(subject=subject, rater=rater, score=rng.normal(means[subject, rater], 1e-5))
    assert found.variances["variance"][:3].tolist() == pytest.approx(pb.icc(means).variances["variance"], rel=1e-4)


def test_a_long_table_has_the_mean_squares_of_the_definition():
    rng = np.random.default_rng(4)
    x = 1e6 + np.linspace(-50, 50, 30_000)[:, None] + rng.normal([0, 1, 3], 1, (30_000, 3))
    subjects, raters = x.mean(axis=1, keepdims=True), x.mean(axis=0)
    residual = ((x - subjects - raters + x.mean()) ** 2).sum() / (29_999 * 2)
    expected = [3 * subjects.var(ddof=1), 30_000 * raters.var(ddof=1), residual]
    assert pb.icc(x).variances["mean_square"].tolist() == pytest.approx(expected, rel=1e-7)
