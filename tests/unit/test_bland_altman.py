import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

import pybridge as pb
from benchmarks.claims import measurements as claims
from tests.support import near

rng = np.random.default_rng(0)
TRUTH = rng.normal(100, 15, 40)
A, B = TRUTH + rng.normal(2, 4, 40), TRUTH + rng.normal(0, 4, 40)


def test_the_bias_and_the_limits():
    result, d = pb.bland_altman(A, B), A - B
    assert result.table["estimate"].tolist() == near(list(d.mean() + np.array([0, -1.96, 1.96]) * d.std(ddof=1)))
    assert result.table.loc["bias"].tolist()[1:] == near(list(stats.ttest_rel(A, B).confidence_interval()))
    exact = d.mean() + stats.nct.ppf([0.025, 0.975], 39, 1.96 * 40**0.5) * stats.sem(d)
    assert result.table.loc["upper_limit"].tolist()[1:] == near(list(exact), np.ptp(exact) / 20)  # an approximation
    assert result.n_outside == (np.abs(d - d.mean()) > 1.96 * d.std(ddof=1)).sum()
    assert result.ccc == near(2 * np.cov(A, B, ddof=0)[0, 1] / (A.var() + B.var() + d.mean() ** 2))
    assert result.ratios.empty and "every level" not in result.conclusion


def test_the_trend_is_least_squares_with_robust_errors():
    fit = sm.OLS(1.3 * A - B, sm.add_constant((1.3 * A + B) / 2)).fit(cov_type="HC3")
    result = pb.bland_altman(1.3 * A, B)
    changes = fit.get_influence().dfbeta[:, 1]
    margin = stats.t.ppf(0.975, 2 * (changes**2).sum() ** 2 / (changes**4).sum()) * fit.bse[1]
    assert result.trends.loc["difference"].tolist()[:3] == near(list(fit.params[1] + np.array([0, -margin, margin])))
    assert "the difference rose (p = 0.003)" in result.conclusion


def test_the_log_scale_gives_ratios_in_any_unit():
    result = pb.bland_altman(A, B, log=True)
    assert result.table.to_numpy() == near(pb.bland_altman(np.log(A), np.log(B)).table.to_numpy())
    assert result.ratios.loc["bias", "estimate"] == near(stats.gmean(A / B))
    assert pb.bland_altman(18 * A, 18 * B, log=True).conclusion == result.conclusion
    assert "geometric mean ratio" in result.conclusion and result.plot().get_yscale() == "log"


def test_repeated_pairs_do_not_pass_for_more_subjects():
    once, thrice = pb.bland_altman(A, B), pb.bland_altman(np.tile(A, 3), np.tile(B, 3), np.tile(np.arange(40), 3))
    assert thrice.table.to_numpy() == near(once.table.to_numpy()) and (thrice.n, thrice.n_subjects) == (120, 40)
    assert thrice.trends.to_numpy() == near(once.trends.to_numpy())
    assert "120 pairs of measurements of 40 subjects" in thrice.conclusion
    groups = (A - B).reshape(10, 4)
    between, within = 4 * groups.mean(axis=1).var(ddof=1), groups.var(axis=1, ddof=1).mean()
    assert pb.bland_altman(A, B, np.arange(40) // 4).sd ** 2 == near((between - within) / 4 + within)


def test_skewed_values_get_a_wider_interval_for_the_concordance():
    assert pb.bland_altman(A, B).ccc_interval == "lin"
    a, b = np.exp(TRUTH / 12) + 100 * (np.array([A, B]) - TRUTH)
    result, lin, jackknife = (pb.bland_altman(a, b, interval=kind) for kind in ("auto", "lin", "jackknife"))
    z = np.arctanh(result.ccc)
    changes = np.arctanh([pb.bland_altman(np.delete(a, i), np.delete(b, i)).ccc for i in range(40)]) - z
    t, error = stats.t.ppf(0.975, 2 * (changes**2).sum() ** 2 / (changes**4).sum()), (39 * changes.var()) ** 0.5
    both = np.hypot(error, (np.arctanh(lin.ccc_ci_high) - z) / stats.norm.ppf(0.975))
    for found, margin in ((jackknife, t * error), (result, t * both)):
        assert np.arctanh([found.ccc_ci_low, found.ccc_ci_high]) == near(z + np.array([-margin, margin]))
    assert result.ccc_interval == "widened" and "that of a jackknife." in result.methods_text
    assert min(claims.skewed_levels(600, *design)["ccc_ci_low"] for design in ((30, True), (10, False))) >= 0.92


def test_the_bootstrap_draws_whole_subjects():
    repeated = np.tile(A, 3), np.tile(B, 3), np.tile(np.arange(40), 3)
    found = pb.bootstrap(pb.bland_altman, *repeated, n_resamples=500, rng=0).table.loc["bias", "std_error"]
    assert found == pytest.approx(stats.sem(A - B), rel=0.1)


def test_a_constant_difference_claims_no_trend():
    result = pb.bland_altman(A + 0.1, A)
    assert result.sd == 0 and result.n_outside == 0 and result.trends["p_value"].isna().all()
    assert result.table["estimate"].tolist() == near([0.1] * 3) and "do not vary" in result.notes[0]


def test_measurements_that_never_differ_get_no_interval_without_width():
    same = [1, 2, 3, 4, 7, 9]
    for result in (pb.bland_altman(same, same), pb.icc(np.array([same, same]).T)):
        assert "no interval" in result.conclusion and " to " not in repr(result)


def test_the_picture_has_the_pairs_and_the_limits():
    result = pb.bland_altman("new", "old", data={"new": A, "old": B})
    ax = result.plot()
    assert np.array(ax.lines[0].get_data()) == near(np.array([(A + B) / 2, A - B]))
    assert [line.get_ydata()[0] for line in ax.lines[2:]] == near(result.table["estimate"].tolist())
    assert ax.get_ylabel() == "Difference, new minus old"


@pytest.mark.parametrize("most_pairs", [1, 6])
def test_intervals_cover_and_trends_are_rarely_claimed(most_pairs):
    found = claims.limits_coverage(800, 30, most_pairs)
    assert min(*found["table"], *found["trends"], found["ccc_ci_low"]) >= 0.92 and found["claimed"] <= 0.07


def test_a_far_subject_does_not_make_even_errors_look_uneven():
    assert claims.skewed_levels(2000, 30, False)["spread_trend"] <= 0.025
    assert claims.skewed_levels(200, 100, True)["spread_trend"] >= 0.75


BAD_INPUT = {
    "has -1 at position 2": {"a": [1, None, -1, 2, 3], "b": [1] * 5, "log": True},
    "at least 3 subjects": {"a": A, "b": B, "subject": np.arange(40) % 2},
    "must hold numbers": {"a": list("abc"), "b": [1, 2, 3]},
    "infinite": {"a": [1, 2, np.inf], "b": [1, 2, 3]},
}


@pytest.mark.parametrize("message", BAD_INPUT)
def test_bad_input_names_its_cause(message):
    with pytest.raises(pb.InputError, match=message):
        pb.bland_altman(**BAD_INPUT[message])
