"""Logistic models: their tests, their terms, and what they predict for other people."""

import pickle

import numpy as np
import pandas as pd
import polars
import pytest
import statsmodels.formula.api as smf
from statsmodels.stats.multitest import multipletests

import pybridge as pb
from benchmarks.claims import markers as claims
from tests.support import near

NOISE = ["uniform", "normal", "poisson", "exponential", "binomial_01", "binomial_05"]


@pytest.fixture(scope="module")
def others():
    return pb.simulated_cohort(700, prevalence=0.3, rng=8)


def logit(formula, data):
    return smf.logit(formula, data).fit(disp=0, tol=1e-12)


@pytest.mark.parametrize("formula", ["cvd ~ bmi + income", "cvd ~ np.log(bmi) * C(binomial_05)"])
def test_markers_agree_with_statsmodels_own_formulas(cohort, formula):
    data = cohort.assign(score=cohort.score.where(cohort.index % 7 > 0))
    result = pb.compare_markers(formula, ["score", "education"], data)
    for marker, row in result.table.iterrows():
        rows = data.dropna(subset=marker)
        base, extended = (logit(f, rows) for f in (formula, f"{formula} + {marker}"))
        wald = extended.wald_test_terms(scalar=True).table.loc[marker, "pvalue"]
        assert [row.n, row.lr_chi2, row.wald_p] == pytest.approx([len(rows), 2 * (extended.llf - base.llf), wald])
        assert row.nri_unit == near(pb.reclassification(rows.cvd, base.predict(), extended.predict(), step=0.01).nri)
        assert row.auc_extended == near(pb.roc(rows.cvd, extended.predict()).auc, 1e-5)
        model = result.results[marker].model()
        assert model.converged and model.llf == pytest.approx(extended.llf)
        assert model.predict() == near(extended.predict(), 1e-8)
    assert result.table.loc["education", "df"] == 2
    assert result.odds_ratios["odds_ratio"].iloc[-1] == pytest.approx(np.exp(extended.params["education[T.higher]"]))


def test_each_candidates_own_people_are_told(cohort):
    data = cohort.assign(score=cohort.score.where(cohort.index >= 200))
    result = pb.compare_markers("cvd ~ bmi", ["score", "education"], data, cuts=[0.075, 0.2])
    own = f"1,000 people with {data.cvd[200:].sum()} cases"
    assert all(own in text for text in (result.conclusion, result.methods_text, result.results["score"].conclusion))
    assert "cvd with the predictors bmi, in 1,200 people" in result.methods_text
    assert "cuts at 7.5% and 20%" in result.methods_text and "validation cohort" not in result.methods_text


def test_a_candidate_without_a_test_has_its_own_row(cohort):
    data = cohort.assign(one=1, twin=cohort.bmi * 2 - 1, empty=np.nan, ill=cohort.score.where(cohort.cvd == 1))
    result = pb.compare_markers("cvd ~ bmi", ["one", "twin", "empty", "ill", "score"], data)
    assert result.table["verdict"].tolist() == ["constant", "collinear", "constant", "one class", "useful"]
    assert len(result.notes) == 4 and "nan" not in repr(result).lower()


@pytest.mark.parametrize("alone", ["zebra", "aardvark"])
def test_one_person_alone_in_a_level_leaves_the_test_standing(cohort, alone):
    """The lone person's likelihood rises to 1, so the fit is that of the others."""
    data = cohort.assign(band=np.where(cohort.index == 0, alone, np.where(cohort.score > 5, "high", "low")))
    expected = 2 * (logit("cvd ~ bmi + band", data[1:]).llf - logit("cvd ~ bmi", data).llf)
    result = pb.compare_markers("cvd ~ bmi", ["band"], data)
    assert result.table.loc["band", ["lr_chi2", "df", "verdict"]].tolist() == [near(expected, 1e-7), 2, "useful"]
    assert f"the level {alone!r} of band has 1 c" in result.notes[0]
    assert result.odds_ratios["odds_ratio"].isna().tolist() == [alone == "aardvark", True]

    as_base = pb.compare_markers("cvd ~ band", ["bmi"], data)
    base, extended = (logit(formula, data[1:]) for formula in ("cvd ~ band", "cvd ~ band + bmi"))
    found = as_base.table.loc["bmi", ["lr_chi2", "wald_p"]].tolist()
    assert found == pytest.approx([2 * (extended.llf - base.llf), extended.pvalues["bmi"]], rel=1e-6)
    assert repr(alone) in as_base.notes[0]
    assert pb.select_predictors("cvd", ["band", "uniform"], data).selected == ("band",)


def test_a_marker_that_separates_wholly_gains_all_the_deviance(cohort):
    result = pb.compare_markers("cvd ~ bmi", ["leak"], cohort.assign(leak=cohort.cvd * 2 + cohort.uniform / 1000))
    assert result.table.loc["leak", "lr_chi2"] == near(-2 * logit("cvd ~ bmi", cohort).llf, 1e-6)
    assert "separate cases from controls" in result.notes[0]


def test_a_rare_strong_marker_does_not_throw_the_fit():
    data = pd.DataFrame({"y": [0, 1, 0, 1], "x": [0, 0, 1, 1]}).take(np.repeat(range(4), [50_000, 3, 1, 9]))
    odds = pb.compare_markers("y ~ 1", ["x"], data, folds=None).table.loc["x", "odds_ratio"]
    assert odds == pytest.approx(9 * 50_000 / 3)


def test_the_verdict_is_adjusted_and_the_plain_p_values_stay(cohort):
    table = pb.compare_markers("cvd ~ bmi", ["education", *NOISE], cohort, alpha=0.4).table
    assert table["holm_p"].tolist() == near(multipletests(table["lr_p"], method="holm")[1].tolist())
    assert (table["verdict"] == "useful").equals(table["holm_p"] <= 0.4)
    assert (table["lr_p"] <= 0.4).sum() > (table["verdict"] == "useful").sum()


def test_noise_is_rarely_called_useful():
    assert claims.noises_tested(300, 300)["table.verdict"] <= 0.08  # 5%, and the error of 300 runs


def test_many_sparse_levels_need_the_score_test_too():
    rng = np.random.default_rng(0)
    data = {"y": rng.integers(2, size=400), "site": pd.Categorical(np.arange(400) // 2)}
    result = pb.compare_markers("y ~ 1", ["site"], data, folds=None)
    assert result.table.loc["site", "lr_p"] < 0.001 and result.table.loc["site", "verdict"] == "too sparse"
    assert result.conclusion.startswith("There are too few people")
    assert pb.select_predictors("y", ["site"], data).selected == ()


def test_cross_validation_removes_the_optimism_and_the_conclusion_quotes_it(cohort):
    data = cohort.assign(noise=(cohort.uniform // 2.5).astype(int).astype("category"))
    result = pb.compare_markers("cvd ~ bmi", ["noise"], data)
    row = result.table.iloc[0]
    assert row.auc_gain > 0.02 and row.auc_gain_cv < 0
    assert f"cross-validated AUC goes from {row.auc_base_cv:.3f} to {row.auc_extended_cv:.3f}" in result.conclusion
    assert "flatter" in result.results["noise"].continuous.conclusion
    assert "which flatters" in pb.compare_markers("cvd ~ bmi", ["noise"], data, folds=None).conclusion


def test_a_held_out_risk_comes_from_a_fit_without_that_person():
    """Each of the three folds has one case and three controls, so the fit without it has two and six."""
    data = {"y": [1] * 3 + [0] * 9, "x": [1, 1, 0, *[1] * 4, *[0] * 5]}
    risks = pb.compare_markers("y ~ 1", ["x"], data).results["x"].risks()
    assert risks["base"].tolist() == near([0.25] * 12, 1e-8)
    assert risks.loc[2, "extended"] == 0  # no other case has x = 0


def test_cross_validation_does_not_let_noise_beat_a_base_of_few_categories():
    rng = np.random.default_rng(0)
    markers = [pb.compare_markers("y ~ sign", "m", claims.cohort(rng, 300)).results["m"] for _ in range(60)]
    pooled = [pb.compare_auc("ref", "extended", "base", data=m.risks(), direction="<").difference for m in markers]
    assert np.mean([m.cross_validated.loc["auc_gain", "estimate"] for m in markers]) < 0 < np.mean(pooled)
    assert pb.compare_markers("y ~ 1", "m", claims.cohort(rng, 303)).table["auc_base_cv"].item() == 0.5


def test_the_cross_validated_and_validated_gains_of_noise_are_covered():
    found = claims.gain_coverage(60, 300, 0.0)
    assert min(found["cross_validated"].mean(), found["validated"].mean()) >= 0.92


@pytest.mark.parametrize(
    ("formula", "candidate", "spelt_out"),
    [
        ("cvd ~ bmi + income", "score", "cvd ~ bmi + income + score"),
        ("cvd ~ log(bmi)", ["score", "education"], "cvd ~ np.log(bmi) + score + education"),
        ("cvd ~ scale(bmi)", "poly(score, 2)", "cvd ~ bmi + score + I(score**2)"),
        ("cvd ~ bmi", "score * income", "cvd ~ bmi + score * income"),
        ("cvd ~ bmi", "bs(score, df=3)", "cvd ~ bmi + score + I(score**2) + I(score**3)"),
        ("cvd ~ I(bmi^2)", "as.factor(binomial_05)", "cvd ~ I(bmi**2) + binomial_05"),
        ("cvd ~ bmi.clip(20, 30)", "I(income == 'low')", "cvd ~ bmi.clip(20, 30) + I(income == 'low')"),
        ("cvd ~ C(income, Treatment('high'))", "I(score / bmi)", "cvd ~ income + I(score / bmi)"),
    ],
)
def test_models_predict_for_new_people_by_column_name(cohort, others, formula, candidate, spelt_out):
    others = others.assign(score=others.score * 2)[::-1]
    marker = pickle.loads(pickle.dumps(pb.compare_markers(formula, {"m": candidate}, cohort).results["m"]))
    shuffled = others[others.columns[::-1]].astype({"income": str, "education": str})
    risks = marker.model().predict(shuffled)
    pd.testing.assert_series_equal(risks, logit(spelt_out, cohort).predict(others), atol=1e-7)
    assert marker.model().predict(polars.from_pandas(shuffled[:1])) == near(risks[:1].tolist())


def test_a_row_without_a_predictor_has_no_risk(cohort):
    marker = pb.compare_markers("cvd ~ 1", ["score * income"], cohort).results["score * income"]
    new = {"score": [5, None, 5], "income": ["low", "low", None]}
    assert np.isnan(marker.model().predict(new)).tolist() == [False, True, True]
    assert marker.base_model().predict(new) == near([cohort.cvd.mean()] * 3, 1e-8)


def test_validation_judges_both_models_as_they_were_fitted(cohort, others):
    others = others.assign(score=others.score.where(others.index >= 100))
    result = pb.compare_markers("cvd ~ bmi + income", ["score"], cohort, cuts=[0.2, 0.5], validation=others)
    rows, found = others[100:], result.results["score"].validated
    old, new = (logit(f"cvd ~ bmi + income{more}", cohort).predict(rows) for more in ("", " + score"))
    expected = {
        "auc_extended": pb.calibration(rows.cvd, new).table.loc["auc"],
        "nri_categories": pb.reclassification(rows.cvd, old, new, cuts=[0.2, 0.5]).table.loc["nri"],
        "intercept_base": pb.calibration(rows.cvd, old).table.loc["intercept"],
    }
    for name, row in expected.items():
        columns = ["estimate", "ci_low", "ci_high"]
        assert found.loc[name, columns].tolist() == near(row[columns].tolist(), 1e-7)
    assert f"validation cohort (600 people with {rows.cvd.sum()} cases)" in result.conclusion


def test_r_words_and_names_in_a_formula(cohort):
    data = cohort.rename(columns={"bmi": "lambda", "poisson": "n.visits", "normal": "lab value"})
    data = data[["cvd", "lambda", "n.visits", "lab value", "score"]]

    def gain(formula, rows=data):
        return pb.compare_markers(formula, ["score"], rows, folds=None).table.loc["score", "lr_chi2"]

    assert gain("cvd ~ log(lambda) + sqrt(n.visits)") == near(gain("cvd ~ np.log(bmi) + np.sqrt(poisson)", cohort))
    assert gain("cvd ~ .") == gain("cvd ~ lambda + n.visits + lab value")
    assert gain("cvd ~ . - `lab value`") == near(gain("cvd ~ bmi + poisson", cohort))
    terms = pb.compare_markers("cvd ~ 1", "as.factor(binomial_05)", cohort).odds_ratios.index
    assert terms.tolist() == ["binomial_05: 1 vs 0"]


def test_names_are_never_evaluated(cohort):
    names = {"cvd": "ref.1", "bmi": "body 'mass\" + ~", "score": "__import__('os').abort()"}
    data, (outcome, base, marker) = cohort.rename(columns=names), names.values()
    expected = pb.compare_markers("cvd ~ bmi", ["score"], cohort).table
    for formula in ((outcome, [base]), pb.select_predictors(outcome, [base], data).formula):
        pd.testing.assert_frame_equal(pb.compare_markers(formula, {"score": marker}, data).table, expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"candidates": ["print('x')"]}, "'print' is not allowed"),
        ({"candidates": ["score.to_csv('x')"]}, "not allowed"),
        ({"candidates": ["score / bmi"]}, r"write I\(score / bmi\)"),
        ({"candidates": ["log(scor)"]}, "Did you mean 'score'"),
        ({"candidates": ["log(poisson)"]}, r"log\(poisson\) is infinite or has no value in \d+ rows"),
        ({"candidates": ["factor(normal)"]}, "over the limit of 500"),
        ({"candidates": ["log(cvd)"]}, "is the outcome"),
        ({"formula": "cvd ~ rcs(bmi, 4)"}, r"rcs\(bmi, 4\)"),
        ({"formula": "cvd ~ log(income)"}, r"log\(income\)"),
        ({"formula": "cvd ~ bmi - 1"}, "needs its intercept"),
        ({"formula": "Surv(bmi, cvd) ~ income"}, "Times to an event"),
        ({"validation": {"cvd": [1, 2], "bmi": [1, 2], "score": [1, 2]}}, "Code the outcome alike"),
        ({"cuts": [10, 20]}, "Divide percentages"),
        ({"validation": {"cvd": [0, 1], "bmi": [1, 2]}}, "no validation column 'score'"),
        ({"validation": {"cvd": [0, 1], "bmi": ["a", "b"], "score": [1, 2]}}, "validation column 'bmi' must hold numb"),
    ],
)
def test_bad_input_names_its_cause(cohort, arguments, message):
    with pytest.raises(pb.InputError, match=message):
        pb.compare_markers(**{"formula": "cvd ~ bmi", "candidates": ["score"], "data": cohort} | arguments)


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ({"income": ["vast"], "binomial_05": [1]}, "the level 'vast', which nobody had"),
        ({"income": ["low"], "binomial_05": [7]}, "levels that nobody had .*7"),
        ({"income": ["low"], "binomial": [1]}, "no column 'binomial_05'"),
    ],
)
def test_what_a_model_cannot_predict_names_its_cause(cohort, new, message):
    model = pb.compare_markers("cvd ~ factor(binomial_05)", ["income"], cohort).results["income"].model()
    with pytest.raises(pb.InputError, match=message):
        model.predict(new)


def test_screening_and_forward_selection(cohort):
    result = pb.select_predictors("cvd", ["uniform", "income", "bmi", "score"], cohort, reference={"income": "high"})
    fit = logit("cvd ~ C(income, Treatment('high'))", cohort)
    row = result.table.loc["income: low vs high"]
    r2 = (1 - np.exp(2 * (fit.llnull - fit.llf) / fit.nobs)) / (1 - np.exp(2 * fit.llnull / fit.nobs))
    assert [row.odds_ratio, row.p_value, row.nagelkerke_r2] == pytest.approx(
        [np.exp(fit.params.iloc[1]), fit.pvalues.iloc[1], r2], rel=1e-5
    )
    assert result.selected == ("score", "bmi", "income")
    people = cohort.groupby("income", observed=True).cvd.agg(["size", "sum"])
    assert result.levels.to_numpy().tolist() == [[level, *people.loc[level]] for level in ("high", "low", "middle")]


def test_markers_are_drawn_by_what_they_add(cohort):
    data = cohort.assign(score=cohort.score * 1000)
    candidates = ["binomial_01", "score", "education"]
    for result in (pb.compare_markers("cvd ~ bmi", candidates, data), pb.select_predictors("cvd", candidates, data)):
        assert result.plot().get_yticklabels()[0].get_text() == "score"


def test_cross_validated_intervals_allow_for_picking_the_best_of_several_candidates(cohort):
    names = ["score", "uniform", "normal", "poisson", "exponential"]
    alone, among = (pb.compare_markers("cvd ~ bmi", own, cohort).results["score"] for own in (names[:1], names))
    widths = [(own.cross_validated["ci_high"] - own.cross_validated["ci_low"]) for own in (alone, among)]
    assert (widths[1] / widths[0])[["auc_base", "auc_gain", "idi"]].tolist() == near(
        [1, 2.5758 / 1.96, 2.5758 / 1.96], 1e-4
    )
    assert "all 5 candidates at once" in among.methods_text and "at once" not in alone.methods_text
