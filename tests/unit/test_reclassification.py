import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import pybridge as pb
from benchmarks.simulations import noise_called_useful
from tests.support import PAPERS, PITFALLS, near


@pytest.mark.parametrize("name", [name for name in PAPERS if name.startswith("k_")])
def test_the_papers_tables(name):
    result, computed = pb.reclassification(table=PAPERS[name]["table"]), PAPERS[name]["computed"]
    found = {"x": result.excess_correct, "x_pct": 100 * result.excess_share, "kappa_p": result.p_value_v0}
    found |= {"nri_events": result.nri_events, "nri_nonevents": result.nri_nonevents}
    found["E"] = result.expected.loc["down", "controls"] + result.expected.loc["up", "cases"]
    for statistic in ("kappa", "nri"):
        row = result.table.loc[statistic]
        found |= {statistic: row.estimate, f"{statistic}_se": row.std_error}
        found |= {f"{statistic}_lo": row.ci_low, f"{statistic}_hi": row.ci_high}
    found["nri_p"] = result.table.loc["nri", "p_value"]
    for key, value in found.items():
        if computed[key] is not None and computed[key] == computed[key]:
            assert value == near(computed[key], 1e-9), key


def test_the_worked_example():
    result = pb.reclassification(table=[[20, 5], [5, 5], [5, 10]])
    assert [result.nri, result.excess_correct, result.kappa] == near([0.75, 9, 9 / 29])
    assert result.kappa == near(pb.cohen_kappa(table=[[20, 0, 5], [5, 0, 5], [5, 0, 10]]).kappa)
    assert pb.reclassification(table=result.counts.iloc[::-1, ::-1]).kappa == result.kappa


def test_a_risk_on_a_cut_is_in_the_higher_category():
    given, expected = PITFALLS["nri_on_boundary"]["input"], PITFALLS["nri_on_boundary"]["expected"]
    risks = given["y"], given["old"], given["new"]
    result = pb.reclassification(*risks, cuts=given["cuts"])
    found = [result.nri, result.nri_events, result.nri_nonevents, result.table.loc["nri", "std_error"]]
    found += [pb.reclassification(*risks, step=0).nri, result.idi, result.table.loc["idi", "std_error"]]
    assert found == near(list(expected.values()))
    assert result.categories_cases.to_numpy().tolist() == [[0, 2, 0], [0, 0, 1], [0, 1, 0]]


def test_a_change_of_exactly_the_step_is_no_move():
    result = pb.reclassification([0, 0, 1, 1], [0.31, 0.5, 0.3, 0.3], [0.3, 0.48, 0.31, 0.32], step=0.01)
    assert result.counts.to_numpy().tolist() == [[1, 0], [1, 1], [0, 1]]


def test_the_default_cut_is_the_event_rate():
    result = pb.reclassification([0, 0, 0, 1], [0.3, 0.2, 0.1, 0.2], [0.2, 0.2, 0.2, 0.25])
    assert (result.cuts, result.counts.to_numpy().tolist()) == ((0.25,), [[1, 0], [2, 0], [0, 1]])


@pytest.mark.parametrize("name", ["delong_same_ranks", "delong_sign"])
def test_delong(name):
    (ref, a, b), expected = PITFALLS[name]["input"].values(), PITFALLS[name]["expected"]
    result = pb.compare_auc([*ref, 1], [*a, None], [*b, 1], interval="delong")
    found = [result.auc_a, result.auc_b, result.z, result.p_value, result.ci_low, result.ci_high]
    assert found == near([*expected["auc"], expected["z_a_minus_b"], expected["p"], *expected["ci"]])
    assert pb.compare_auc(ref, b, a).z == -result.z


@pytest.mark.parametrize("function", [pb.compare_auc, pb.reclassification])
def test_freq_stands_for_repeated_rows(function):
    rng = np.random.default_rng(1)
    columns, freq = [np.arange(60) % 2, *rng.random((2, 60)).round(1)], rng.integers(4, size=60)
    repeated = function(*(column.repeat(freq) for column in columns))
    pd.testing.assert_frame_equal(function(*columns, freq=freq).to_frame(), repeated.to_frame())


@pytest.mark.parametrize("formula", ["cvd ~ bmi + income", "cvd ~ np.log(bmi) * C(binomial_05)"])
def test_markers_agree_with_statsmodels(cohort, formula):
    data = cohort.assign(score=cohort.score.where(cohort.index % 7 > 0))
    result = pb.compare_markers(formula, ["score", "education"], data)
    for marker, row in result.table.iterrows():
        rows = data.dropna(subset=marker)
        base, extended = (smf.logit(f, rows).fit(disp=0, tol=1e-12) for f in (formula, f"{formula} + {marker}"))
        wald = extended.wald_test_terms(scalar=True).table.loc[marker, "pvalue"]
        assert [row.n, row.lr_chi2, row.wald_p] == pytest.approx([len(rows), 2 * (extended.llf - base.llf), wald])
        assert row.nri_unit == near(pb.reclassification(rows.cvd, base.predict(), extended.predict(), step=0.01).nri)
        assert row.auc_extended == near(pb.roc(rows.cvd, extended.predict()).auc, 1e-5)
        assert result.results[marker].model().llf == pytest.approx(extended.llf)
    assert result.table.loc["education", "df"] == 2
    assert result.odds_ratios["odds_ratio"].iloc[-1] == pytest.approx(np.exp(extended.params["education[T.higher]"]))


def test_a_candidate_without_an_estimate_has_its_own_row(cohort):
    rare = (cohort.cvd == 1) & (cohort.index < 20)
    data = cohort.assign(
        leak=cohort.cvd * 2 + cohort.uniform / 1000, rare=rare, one=1, twin=cohort.bmi * 2 - 1, empty=np.nan
    )
    result = pb.compare_markers("cvd ~ bmi", ["leak", "rare", "one", "twin", "empty", "score"], data)
    assert result.table["verdict"].tolist() == ["separates", "separates", "constant", "collinear", "constant", "useful"]
    assert len(result.notes) == 5


def test_cross_validation_removes_the_optimism(cohort):
    data = cohort.assign(noise=(cohort.uniform // 2.5).astype(int).astype("category"))
    inside, outside = (pb.compare_markers("cvd ~ bmi", ["noise"], data, folds=k).table.iloc[0] for k in (None, 5))
    assert inside.auc_extended > inside.auc_base + 0.02 and outside.auc_extended < outside.auc_base
    assert inside.lr_p == outside.lr_p


def test_names_are_never_evaluated(cohort):
    names = {"cvd": "ref.1", "bmi": "body 'mass\" + ~", "score": "__import__('os').abort()"}
    data, (outcome, base, marker) = cohort.rename(columns=names), names.values()
    expected = pb.compare_markers("cvd ~ bmi", ["score"], cohort).table.to_numpy().tolist()
    for formula in ((outcome, [base]), pb.select_predictors(outcome, [base], data).formula):
        assert pb.compare_markers(formula, [marker], data).table.to_numpy().tolist() == expected


def test_screening_and_forward_selection(cohort):
    result = pb.select_predictors("cvd", ["uniform", "income", "bmi", "score"], cohort, reference={"income": "high"})
    fit = smf.logit("cvd ~ C(income, Treatment('high'))", cohort).fit(disp=0, tol=1e-12)
    row = result.table.loc["income: low vs high"]
    r2 = (1 - np.exp(2 * (fit.llnull - fit.llf) / fit.nobs)) / (1 - np.exp(2 * fit.llnull / fit.nobs))
    assert [row.odds_ratio, row.p_value, row.nagelkerke_r2] == pytest.approx(
        [np.exp(fit.params.iloc[1]), fit.pvalues.iloc[1], r2], rel=1e-5
    )
    assert result.selected == ("score", "bmi", "income")


@pytest.mark.parametrize("prevalence", [0.1, 0.44])
def test_noise_is_rarely_called_useful(prevalence):
    assert noise_called_useful(1800, 800, prevalence) <= 0.065


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"new": [10, 20]}, "risks from 0 to 1, but has 20"),
        ({"cuts": [0.5, 0.2]}, "ascending"),
        ({"cuts": [0.5], "step": 0}, "two ways"),
        ({"table": [[1, 2]] * 3}, "either"),
    ],
)
def test_bad_input_names_its_cause(options, message):
    with pytest.raises(pb.InputError, match=message):
        pb.reclassification(**{"ref": [0, 1], "old": [0.1, 0.2], "new": [0.1, 0.3]} | options)
