import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import mutual_info_score
from statsmodels.stats import inter_rater

import pybridge as pb
from benchmarks.claims import agreement as claims
from tests.support import PAPERS, PITFALLS, near

MI_CASES = [name for name in PAPERS if name.startswith("mi_") and name != "mi_panel3"]
FIELDS = {
    "I_agreement": "agreement",
    "I_disagreement": "disagreement",
    "MI": "mutual_information",
    "G": "g",
    "df": "df",
    "po": "observed_agreement",
    "kappa": "kappa",
    "odds_ratio": "odds_ratio",
}


def ratings(table):
    cells = np.array(table)
    return np.array(list(np.ndindex(cells.shape))).repeat(cells.ravel(), axis=0).T


@pytest.mark.parametrize("name", MI_CASES)
def test_the_papers_tables(name):
    case = PAPERS[name]
    computed, given = case["computed"], {"table": case["table"], "weights": case["weights"]}
    result = pb.mi_agreement(**given, test="chi2", alpha=0.10)
    for theirs in FIELDS.keys() & computed.keys():
        expected = np.inf if computed[theirs] is None else float(computed[theirs])
        assert getattr(result, FIELDS[theirs]) == pytest.approx(expected, rel=1e-11, abs=1e-13), theirs
    for theirs in FIELDS.keys() & case["printed"].keys() - {"odds_ratio"}:
        assert getattr(result, FIELDS[theirs]) == near(float(case["printed"][theirs]), 5.1e-4), theirs
    assert result.p_value == pytest.approx(computed["p"], rel=1e-9)
    rule = computed["paper_rule_chi2_alpha_0.10"]
    assert result.verdict == (rule if computed["direction_guard_passes"] or rule == "inconclusive" else "associated")
    assert result.verdict == case["printed"].get("verdict", result.verdict)
    if "exact_G_p" in computed:
        assert pb.mi_agreement(**given).p_value == pytest.approx(computed["exact_G_p"], rel=1e-9)
        assert pb.cohen_kappa(table=case["table"]).p_value == pytest.approx(computed["kappa_p"], rel=1e-9)


def test_information_and_g_agree_with_other_libraries():
    table = [[20, 5, 0], [4, 15, 6], [1, 3, 16]]
    result = pb.mi_agreement(*ratings(table))
    assert result.mutual_information == near(mutual_info_score(*ratings(table)) / np.log(2))
    assert result.g == near(stats.chi2_contingency(table, lambda_="log-likelihood").statistic)
    assert result.local.to_numpy().sum() == near(result.mutual_information)


@pytest.mark.parametrize("table", [[[3, 1, 0], [1, 2, 1], [0, 1, 3]], [[9, 0, 0], [0, 8, 0], [0, 0, 9]]])
def test_the_conditional_p_value_against_full_enumeration(table):
    rows, columns = np.sum(table, 1), np.sum(table, 0)
    result, exact = pb.mi_agreement(table=table), 0.0
    for a, b, c, d in itertools.product(range(max(rows) + 1), repeat=4):
        top = np.array([[a, b, rows[0] - a - b], [c, d, rows[1] - c - d]])
        other = np.vstack([top, columns - top.sum(0)])
        if (
            other.min() >= 0
            and mutual_info_score(None, None, contingency=other) / np.log(2) >= result.mutual_information - 1e-9
        ):
            exact += stats.random_table(rows, columns).pmf(other)
    if result.test == "upper bound":
        assert exact <= result.p_value < 1e-4
    else:
        assert result.p_value == near(exact, 4 * (exact / 1000) ** 0.5)
    assert pb.mi_agreement(table=np.transpose(table)).p_value == result.p_value


@pytest.mark.parametrize(("size", "n"), [(2, 11), (3, 30), (5, 200)])
def test_independent_tables_are_rarely_rejected(size, n):
    assert claims.mi_rejections(1500, size, n)["verdict"] <= 0.06


@pytest.mark.parametrize("name", ["kappa_unused_level", "kappa_ordered_labels", "kappa_missing"])
def test_kappa_respects_the_scale(name):
    given, expected = PITFALLS[name]["input"], PITFALLS[name]["expected"]
    for weights in expected.keys() & {"unweighted", "linear", "quadratic"}:
        options = {"weights": None if weights == "unweighted" else weights}
        result = pb.cohen_kappa(**given, **options)
        assert (result.kappa, result.n) == (near(expected[weights]), expected["n"])
        if "levels" in given:
            a, b = (pd.Categorical(given[key], given["levels"], ordered=True) for key in "ab")
            assert pb.cohen_kappa(a, b, **options).kappa == result.kappa
            assert pb.cohen_kappa(table=pd.crosstab(a, b), **options).kappa == result.kappa
        if weights == "quadratic" and "quadratic_wald_ci" in expected:
            wald = pb.cohen_kappa(**given, **options, interval="wald")
            assert [wald.ci_low, wald.ci_high] == near(expected["quadratic_wald_ci"])


@pytest.mark.parametrize("weights", [None, "linear", "quadratic"])
def test_kappa_agrees_with_statsmodels(weights):
    table = np.array([[20, 5, 1], [10, 15, 4], [2, 8, 25]])
    ours, theirs = pb.cohen_kappa(table=table, weights=weights), inter_rater.cohens_kappa(table, wt=weights)
    assert [ours.kappa, ours.std_error, ours.z] == near([theirs.kappa, theirs.std_kappa, theirs.z_value])


def test_kappas_interval_at_the_edge():
    clipped, expected = (
        pb.cohen_kappa(**PITFALLS["kappa_ci_bound"]["input"], interval="wald"),
        PITFALLS["kappa_ci_bound"]["expected"],
    )
    assert [clipped.kappa, clipped.std_error, clipped.ci_high] == near([expected["kappa"], expected["se"], 1])
    perfect = pb.cohen_kappa(**PITFALLS["kappa_perfect_small"]["input"])
    assert [perfect.kappa, perfect.ci_high] == [1, 1]
    # Donner and Eliasziw's variance of kappa, at the lower limit and for shares of 0.4 and 0.6, just rules it out.
    low = perfect.ci_low
    variance = (1 - low) * ((1 - low) * (1 - 2 * low) + low * (2 - low) / 0.48) / 10
    assert (1 - low) / variance**0.5 == near(1.96, 0.01)


def test_constant_instruments():
    result = pb.cohen_kappa(**PITFALLS["kappa_constant"]["input"])
    assert np.isnan(result.kappa) and result.observed_agreement == 1 and "one category" in result.notes[0]
    information = pb.mi_agreement([1, 1, 1, 1], [1, 2, 1, 2])
    assert information.verdict == "inconclusive" and "constant" in information.notes[0]


def test_a_labelled_table_is_aligned_by_its_labels():
    a, b = ["x", "y", "z", "z", "y"], ["z", "y", "z", "z", "y"]
    shuffled = pd.crosstab(pd.Series(a), pd.Series(b)).iloc[::-1]
    assert pb.cohen_kappa(table=shuffled).to_dict() == pb.cohen_kappa(a, b).to_dict()


def test_a_zero_cell_makes_the_odds_ratio_infinite():
    result = pb.mi_agreement(table=[[8, 0], [1, 31]])
    assert result.odds_ratio == result.odds_ratio_ci_high == np.inf and 1 < result.odds_ratio_ci_low < np.inf
    plain = pb.mi_agreement(table=[[8, 1], [1, 31]])
    woolf = np.exp(np.log(248) + stats.norm.ppf([0.025, 0.975]) * (1 / 8 + 2 + 1 / 31) ** 0.5)
    assert [plain.odds_ratio_ci_low, plain.odds_ratio_ci_high] == pytest.approx(woolf)


def test_a_numeric_instrument_is_cut_first():
    scores = [3, 9, 10, 14, 2, 12]
    for other, levels in (([0, 0, 1, 1, 1, 1], None), ([1, 1, 2, 2, 2, 2], None), (list("nnyyyy"), ["n", "y"])):
        assert pb.mi_agreement(scores, other, cuts_a=10, levels=levels).counts.to_numpy().tolist() == [[2, 1], [0, 3]]


def test_different_scales_take_labelled_weights():
    case = PAPERS["mi_nonsquare"]
    a, b = ratings(case["table"])
    rows, columns = np.array(["no", "yes"]), np.array(["low", "mid", "high"])
    weights = pd.DataFrame(case["weights"], rows, columns)
    for options in (
        {"weights": weights.iloc[::-1]},
        {"weights": case["weights"], "levels": (list(rows), list(columns))},
    ):
        assert pb.mi_agreement(rows[a], columns[b], **options).agreement == near(case["computed"]["I_agreement"])


def test_groups_and_pairs_give_a_row_each(study):
    result = pb.mi_agreement(pairs=[("nurse", "doctor"), ("nurse", "relative")], by="centre", data=study)
    own = study.query("centre == 'C'")
    assert len(result.table) == 24
    assert result.results["nurse", "relative", "C"].to_dict() == pb.mi_agreement(own.nurse, own.relative).to_dict()


def test_a_rare_category_keeps_zero_in_the_interval_and_brings_in_gwet():
    result = pb.cohen_kappa(table=[[45, 2], [3, 0]])
    assert result.ci_low < 0 < result.ci_high and result.interval == "score" and "score interval" in result.methods_text
    assert result.gwet == near(0.8895, 5e-5)
    for conclusion in (result.conclusion, pb.mi_agreement(table=[[45, 2], [3, 0]]).conclusion):
        assert "One category holds 95.0%" in conclusion and "is 0.890 (95% CI" in conclusion
    even = pb.cohen_kappa(table=[[20, 5], [5, 20]])
    assert even.interval == "wald" and "Gwet" not in even.conclusion and "Wald's" in even.methods_text


@pytest.mark.parametrize("kappa", [0, 0.4, 0.85])
def test_kappas_interval_covers_with_a_rare_category(kappa):
    found = claims.kappa_coverage(800, claims.copying, kappa, claims.RARE, None, 50)
    assert min(found["ci_low"], found["gwet_ci_low"]) >= 0.92


def test_kappas_test_keeps_its_level_with_a_rare_category():
    assert claims.kappa_coverage(2000, claims.copying, 0, claims.RARE, None, 100)["p_value"] <= 0.06
    result = pb.cohen_kappa(table=[[91, 4], [4, 1]])
    assert result.p_value == near(stats.chi2_contingency(result.counts, correction=True).pvalue)
    assert "continuity correction" in result.methods_text


def test_weights_follow_the_values_of_numbers_unless_levels_are_given():
    a, b = [1, 1, 2, 2, 5, 5, 4, 1, 2, 4], [1, 2, 2, 4, 5, 4, 4, 2, 1, 2]
    result = pb.cohen_kappa(a, b, "quadratic")
    assert result.kappa == near(0.7156, 5e-5) and "uneven steps between 1, 2, 4, 5" in result.notes[0]
    assert "weighted kappa with quadratic weights" in result.conclusion and "quadratic weights" in result.methods_text
    assert pb.cohen_kappa(a, b, "quadratic", range(1, 6)).kappa == near(result.kappa)
    assert pb.cohen_kappa(table=pd.crosstab(a, b), weights="quadratic").kappa == near(result.kappa)
    assert pb.mi_agreement(a, b, weights="quadratic").kappa == near(result.kappa)
    steps = pb.cohen_kappa(a, b, "quadratic", [1, 2, 4, 5])
    assert steps.kappa == near(0.7030, 5e-5) and not steps.notes


def test_many_pairs_are_drawn_against_their_information():
    cells = [[9, 1, 1, 9], [5, 5, 5, 5], [8, 0, 2, 10]]
    a, b, site = np.array([(cell // 2, cell % 2, site) for site in range(3) for cell in range(4)]).T
    result = pb.mi_agreement(a, b, by=site, freq=np.ravel(cells))
    beyond, within, infinite = (line.get_xydata() for line in result.plot(kind="odds_ratio").lines[:3])
    bits = result.table["mutual_information"]
    assert [*beyond[0], *within[0], infinite[0, 1]] == near([np.log(81), bits[0], 0, 0, bits[2]])
    assert "kappa ranged from 0.000 (95% CI" in result.conclusion


TEXT = ["low", "mid", "high"]
BAD_INPUT = {
    "whole numbers, not negative. It has -1": {"table": [[1, -1], [2, 3]]},
    "It has 0.5": {"table": [[0.5, 1], [2, 3]]},
    "2 rows and 3 columns": {"table": [[1, 2, 3], [4, 5, 6]]},
    "includes its totals": {"table": pd.crosstab(pd.Series(TEXT), pd.Series(TEXT), margins=True)},
    "shape": {"a": [1, 2, 3], "b": [1, 2, 3], "weights": np.eye(2)},
    "from 0 to 1": {"a": [1, 2], "b": [1, 2], "weights": [[1, 2], [0, 1]]},
    "weights need an order": {"a": TEXT, "b": TEXT, "weights": "linear"},
    "levels does not list": {"a": TEXT, "b": TEXT, "levels": TEXT[:2]},
    "no category in common": {"a": ["yes", "no"], "b": [1, 0]},
    "looks continuous": {"a": np.linspace(0, 1, 3000), "b": np.linspace(0, 1, 3000)},
    "either two columns": {"a": [[1, 2], [3, 4]]},
}


@pytest.mark.parametrize("function", [pb.cohen_kappa, pb.mi_agreement])
@pytest.mark.parametrize("message", BAD_INPUT)
def test_bad_input_names_its_cause(function, message):
    with pytest.raises(pb.InputError, match=message):
        function(**BAD_INPUT[message])
