import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats import inter_rater

import pybridge as pb
from benchmarks.claims import agreement as claims
from r_reference.agreement import in_long_form
from tests.support import PAPERS, PITFALLS, ROOT, near

IRRCAC = json.loads((ROOT / "tests" / "cases" / "irrcac.json").read_text())["cases"]
HOLED = "111- 22-2 1-21 -222 11-1 212- -111 2-22 1212 2112"
COMPLETE = "111 222 332 121 223 333 112 222 131 333"


def table(rows):
    return np.array([[np.nan if cell == "-" else int(cell) for cell in row] for row in rows.split()], float)


@pytest.mark.parametrize("weights", ["identity", "linear", "quadratic"])
@pytest.mark.parametrize("case", IRRCAC, ids=range(len(IRRCAC)))
def test_estimates_errors_and_wald_intervals_are_irrcacs(case, weights):
    result = pb.panel_agreement(
        table(case["ratings"]), weights=None if weights == "identity" else weights, interval="wald"
    )
    for name, expected in case["expected"][weights].items():
        assert result.coefficients.loc[name].tolist()[: len(expected)] == near(expected, 1e-9), name


def test_every_rating_counts():
    result = pb.panel_agreement(table(HOLED))
    assert result.coefficients.loc[["fleiss", "krippendorff"], "estimate"].tolist() == near([0.4667, 0.4349], 5e-5)
    assert result.fleiss_kappa == near(7 / 15) and (result.n, result.n_ratings) == (10, 32)
    assert "8 were missing" in result.methods_text and "32 ratings of 10 subjects" in result.conclusion
    lone = pb.panel_agreement(table(f"{HOLED} 1--- ----"))
    assert (lone.n, lone.n_compared, lone.n_dropped) == (11, 10, 1) and lone.fleiss_kappa != result.fleiss_kappa
    assert "the 10 subjects with two ratings" in lone.methods_text


def test_weights_reach_fleiss_kappa_and_its_name():
    plain, weighted = (pb.panel_agreement(table(COMPLETE), weights=weights) for weights in (None, "linear"))
    assert plain.coefficients.loc["fleiss"].tolist()[:2] == near([0.4983, 0.1653], 5e-5)
    assert weighted.fleiss_kappa == near(0.5373, 5e-5)
    assert "weighted kappa with linear weights" in weighted.conclusion and "AC2" in weighted.methods_text
    assert "weighted" not in plain.conclusion and "all unweighted" in plain.methods_text


def test_the_papers_panel():
    case = PAPERS["mi_panel3"]
    cells = np.array(case["table"])
    rows = np.array(list(np.ndindex(cells.shape))).repeat(cells.ravel(), axis=0)
    result, pairs = pb.panel_agreement(rows), case["computed"]["pairs"].values()
    assert [result.agreement, result.disagreement] == near(
        [case["computed"][f"I_{part}agreement"] for part in ("", "dis")]
    )
    assert result.pairs["p_value"].tolist() == near([pair["exact_G_p"] for pair in pairs])
    assert result.light_kappa == near(np.mean([pair["kappa"] for pair in pairs]))
    assert result.fleiss_kappa == near(inter_rater.fleiss_kappa(inter_rater.aggregate_raters(rows)[0]))
    assert result.verdict == "agreement"
    mixed = pb.panel_agreement(np.column_stack([rows, np.arange(40) % 2]))
    assert mixed.verdict == "mixed" and "rater '4' agreed least" in mixed.conclusion
    assert pb.panel_agreement(PITFALLS["kappa_square_raw"]["input"]["ratings"]).pairs["kappa"].tolist() == [1, 1, 1]


@pytest.mark.parametrize("weights", [None, "linear", "quadratic"])
@pytest.mark.parametrize("levels", [None, range(7)])
def test_a_pair_is_cohen_kappa_of_that_pair(weights, levels):
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(
        {"x": rng.integers(7, size=60), "y": rng.choice([0, 1, 5], 60), "z": rng.choice([0, 1, 6], 60)}
    )
    frame = frame.mask(rng.random(frame.shape) < 0.2)
    for pair in pb.panel_agreement(frame, weights=weights, levels=levels, alpha=0.1).pairs.itertuples():
        alone = pb.cohen_kappa(pair.a, pair.b, weights, levels, alpha=0.1, data=frame)
        assert [pair.n, pair.kappa, pair.ci_low, pair.ci_high, pair.kappa_p_value] == near(
            [alone.n, alone.kappa, alone.ci_low, alone.ci_high, alone.p_value]
        )


def test_two_raters_get_cohens_kappa_and_the_same_gwet():
    rows = table(COMPLETE)[:, :2]
    found, alone = pb.panel_agreement(rows).coefficients.drop(columns="std_error"), pb.cohen_kappa(*rows.T)
    assert found.loc["conger"].tolist() == near([alone.kappa, alone.ci_low, alone.ci_high])
    assert found.loc["gwet"].tolist() == near([alone.gwet, alone.gwet_ci_low, alone.gwet_ci_high])


def test_perfect_agreement_has_wilsons_lower_limit():
    result = pb.panel_agreement([["a", "a"]] * 20)
    assert result.coefficients.loc["percent", "ci_low"] == near(
        stats.binomtest(20, 20).proportion_ci(method="wilson").low
    )
    assert (
        np.isnan(result.fleiss_kappa)
        and "not estimable" in result.conclusion
        and "nan" not in repr(result).lower().split()
    )


def test_long_counted_and_wide_forms_are_one():
    frame = pd.DataFrame(table(f"{HOLED} {HOLED} 1---")).replace({1: "no", 2: "yes"})
    wide = pb.panel_agreement(frame)
    counted = frame.value_counts(dropna=False).reset_index()
    for other in (
        pb.panel_agreement(**in_long_form(np.random.default_rng(0), frame)),
        pb.panel_agreement(counted, freq="count"),
        pb.panel_agreement(frame.assign(absent=np.nan)),
    ):
        pd.testing.assert_frame_equal(other.coefficients, wide.coefficients)
        assert other.n == 21 and other.raters_p_value == near(wide.raters_p_value)
    assert "rated nobody: absent" in other.notes[0]


def assert_same_figures(found, expected):
    pd.testing.assert_series_equal(pd.Series(found.plain_fields()), pd.Series(expected.plain_fields()), rtol=1e-10)
    for name in ("coefficients", "raters"):
        pd.testing.assert_frame_equal(getattr(found, name), getattr(expected, name), rtol=1e-10)


@pytest.mark.parametrize("raters", [3, 9])  # whose rows are counted by kind, and taken one by one
@pytest.mark.parametrize(
    ("lowest", "kind"),
    [(-128, np.int8), (252, np.uint8), (10**14, np.uint64), (-29_999, float), (32_766, float), (0.5, float)],
)
def test_an_array_of_any_numbers_is_read_as_its_columns_are(lowest, kind, raters):
    rng = np.random.default_rng(raters)
    codes = claims.copying(rng, 60, raters, [0.25] * 4, 0.5)
    if kind is float:
        codes[rng.random(codes.shape) < 0.2] = np.nan
    found = pb.panel_agreement((codes + lowest).astype(kind), weights="linear")
    assert found.categories.index.tolist() == [lowest + step for step in range(4)]
    assert_same_figures(
        found, pb.panel_agreement(pd.DataFrame(codes).rename(columns=lambda j: j + 1), weights="linear")
    )


@pytest.mark.parametrize(("raters", "categories"), [(4, 3), (2, 12)])
def test_a_study_in_many_blocks_equals_one_in_a_single_block(raters, categories, monkeypatch):
    rng = np.random.default_rng(raters)
    rows = claims.copying(rng, 200, raters, [1 / categories] * categories, 0.5)
    rows[rng.random(rows.shape) < 0.3] = np.nan
    whole = pb.panel_agreement(rows, weights="quadratic")
    monkeypatch.setattr("pybridge.inputs.blocks.BLOCK", 50)
    monkeypatch.setattr("pybridge.agreement.panel_agreement.pairs._CELLS_PER_BATCH", 70)
    assert_same_figures(pb.panel_agreement(rows, weights="quadratic"), whole)


@pytest.mark.parametrize("n", [2, 5, 49])
def test_perfect_agreement_has_no_rounding_error(n):
    result = pb.panel_agreement(np.arange(n).repeat(3).reshape(-1, 3) % 2, interval="wald")
    assert result.coefficients.to_numpy().tolist() == [[1, 0, 1, 1]] * 6


def test_raters_who_share_no_subject_leave_the_rest_defined():
    result = pb.panel_agreement(table("11- 22- 12- 11- -11 -22 -22"))
    assert result.pairs["n"].tolist() == [4, 0, 3] and result.light_kappa == near(0.75)
    assert "leaves out 1 pair" in result.notes[0] and result.raters_p_value is None


def test_raters_of_few_subjects_need_no_category_in_common():
    assert pb.panel_agreement(table("1-1 2-2 -33 -44")).fleiss_kappa == 1


def test_the_test_of_raters_is_friedmans_without_ranks():
    dissent = np.repeat(np.eye(4), [9, 2, 3, 2], axis=0)  # one rater differs from the three others
    rows = np.vstack([dissent, np.zeros((10, 4))])
    assert pb.panel_agreement(rows).raters_p_value == near(stats.friedmanchisquare(*rows.T).pvalue)


def test_teams_with_no_subject_in_common_add_their_statistics_and_degrees_of_freedom():
    teams = np.repeat(np.eye(3), [7, 2, 3], axis=0), np.repeat(np.eye(4), [1, 5, 2, 2], axis=0)
    rows = pd.concat([pd.DataFrame(teams[0], columns=list("ace")), pd.DataFrame(teams[1], columns=list("bdfg"))])
    statistic = sum(stats.friedmanchisquare(*team.T).statistic for team in teams)
    assert pb.panel_agreement(rows[sorted(rows)]).raters_p_value == near(stats.chi2.sf(statistic, 2 + 3))


def test_slight_agreement_is_given_as_a_figure():
    result = pb.panel_agreement(claims.copying(np.random.default_rng(0), 2800, 3, [1 / 6] * 6, 0.056))
    low, high = result.coefficients.loc["fleiss", ["ci_low", "ci_high"]]
    assert result.conclusion.endswith(f"kappa was {result.fleiss_kappa:.3f} (95% CI {low:.3f} to {high:.3f}).")


def test_like_raters_are_rarely_called_different():
    assert claims.raters_called_different(600, claims.THREE, 4, 40)["raters_p_value"] <= 0.07


@pytest.mark.parametrize("kappa", [0, 0.85])
def test_intervals_cover_with_a_rare_category_and_missing_ratings(kappa):
    assert claims.panel_coverage(400, claims.copying, kappa, claims.RARE, None, 3)["coefficients"].min() >= 0.92


def test_the_bootstrap_bears_out_the_standard_errors():
    rng = np.random.default_rng(2)
    rows = claims.copying(rng, 400, 4, claims.THREE, 0.5)
    rows[:, 2:][rng.random((400, 2)) < 0.4] = np.nan
    resampled = pb.bootstrap(pb.panel_agreement, rows, n_resamples=600, rng=0).table["std_error"]
    errors = pb.panel_agreement(rows).coefficients["std_error"]
    assert resampled[errors.index].tolist() == pytest.approx(errors.tolist(), rel=0.1)
    twice = pb.bootstrap(
        pb.panel_agreement, rows.repeat(2, axis=0), cluster=np.arange(800) // 2, n_resamples=600, rng=0
    )
    assert twice.table.loc["fleiss", "std_error"] == pytest.approx(errors["fleiss"], rel=0.1)


def test_pairs_are_drawn_against_their_information(study):
    result = pb.panel_agreement(["nurse", "doctor", "relative"], data=study)
    for kind, values in (("kappa", result.pairs["kappa"]), ("odds_ratio", np.log(result.pairs["odds_ratio"]))):
        x, y = result.plot(kind=kind).lines[0].get_data()
        assert [*x, *y] == near([*values, *result.pairs["mutual_information"]])


LONG = {"subject": [1, 1, 2, 2], "rater": list("abab"), "score": [0, 1, 1, 1]}
BAD_INPUT = {
    "Subject 2 has two ratings from rater 'a'": LONG | {"rater": list("abaa")},
    "No subject has two ratings": {"ratings": [[1, None], [None, 2]]},
    "freq counts subjects": LONG | {"freq": [1] * 4},
    "all of subject, rater and score": {"subject": [1], "score": [1]},
    "weights need an order": {"ratings": [list("ab"), list("cc")], "weights": "linear"},
    "rater 2 has an infinite value": {"ratings": np.array([[1, 1], [2, np.inf]])},
    "rater 1 .* and rater 3 .* have no category in common": {"ratings": np.array([[1, 1, 7], [2, 2, 8]])},
    "'id' looks like an identifier": {"ratings": {"id": range(1, 9), "a": [1, 2] * 4, "b": [1, 1, 2, 2] * 2}},
}


@pytest.mark.parametrize("message", BAD_INPUT)
def test_bad_input_names_its_cause(message):
    with pytest.raises(pb.InputError, match=message):
        pb.panel_agreement(**BAD_INPUT[message])
