"""A column is typed by its role, and what is ambiguous stops and asks."""

import json

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from pybridge.inputs.missing_codes import stray_code
from tests.support import rscript


@pytest.fixture
def run(cli, tmp_path):
    """A command on these columns: its result as JSON, or else its error."""

    def on(columns, command):
        pd.DataFrame(columns).to_csv(tmp_path / "a.csv", index=False)
        name, *rest = command.split()
        done = cli(name, tmp_path / "a.csv", *rest, "--format", "json")
        return done.err if done.code else json.loads(done.out)

    return on


@pytest.mark.parametrize(("code", "count"), [(999, 1), (888, 1), (-9, 1), (99, 60), (-4, 60), (99.9, 1)])
def test_a_code_among_scores_stops_until_the_user_says_what_it_is(run, code, count):
    study = pb.simulated_screening()[["score", "retest"]].astype(float)
    coded, emptied = study.copy(), study.copy()
    coded.iloc[5 : 5 + count, 0], emptied.iloc[5 : 5 + count, 0] = code, np.nan
    assert f"Row 7 of column 'score' has the code {code}, " in run(coded, "icc") and "--missing" in run(coded, "icc")
    for option in (f"--missing {code}", f"--missing SCORE={code}"):
        assert run(coded, f"icc {option}")["table"] == run(emptied, "icc")["table"]
    assert "has the code" in run(coded, f"icc --missing retest={code}")
    assert run(coded, f"icc --real {code}")["table"] == pb.icc(coded).to_dict()["table"]


def test_read_file_stops_for_a_code_once_the_column_is_asked_for(study, tmp_path):
    study.assign(score=[999, *study.score[1:]]).to_csv(path := tmp_path / "a.csv", index=False)
    whole = pb.read_file(path)
    uses = [
        lambda: pb.read_file(path, ["score"]),
        lambda: pb.read_file(path, numeric=["score"]),
        lambda: pb.roc("impaired", "score", data=whole),
        lambda: pb.icc(whole[["score", "retest"]]),
        lambda: pb.compare_markers("impaired ~ 1", ["score"], data=whole),
    ]
    for use in uses:
        with pytest.raises(pb.InputError, match="Row 2 of column 'score' has the code 999"):
            use()
    assert pb.roc("impaired", "score", data=whole[1:]).n == len(study) - 1
    for missing in (999, [999.0], {"score": "999"}):
        assert pb.read_file(path, numeric=["score"], missing=missing)["score"].isna().sum() == 1
    assert pb.read_file(path, numeric=["score"], real=999)["score"][0] == 999


@pytest.mark.parametrize(
    "scores",
    [
        [*np.exp(np.linspace(0, 6.5, 200)).round(), 999],
        [*np.exp(np.linspace(0, 3, 200)).round(1), 2500],
        [*range(18, 86), 99],
        [*range(10)] * 20,
        [1, 3, 5, 7, 9] * 20,
        [*range(-4, 5)] * 20,
        [-1, 1] * 20,
        [-2, -1, 1, 2] * 20,
        [-1, 0, 1] * 20,
    ],
)
def test_an_outlier_or_the_end_of_a_scale_is_no_code(tmp_path, scores):
    pd.DataFrame({"score": scores}).to_csv(tmp_path / "a.csv", index=False)
    assert pb.read_file(tmp_path / "a.csv", numeric=["score"])["score"].tolist() == scores


@pytest.mark.parametrize(
    "scores", [[*range(5)] * 6, [*range(1, 6)] * 4, [*range(11)] * 9, [*range(31)] * 4, [0] * 9 + [1] * 4 + [2, 2, 3]]
)
@pytest.mark.parametrize("code", [-1, -4, -9])
def test_a_negative_code_beside_a_whole_number_scale_is_asked_about(run, scores, code):
    assert f"has the code {code}," in run({"a": [code, *scores], "b": [1, *scores]}, "icc")


def test_rounded_normal_samples_that_cross_zero_are_seldom_doubted():
    rng = np.random.default_rng(0)
    samples = [
        rng.normal(sd * rng.uniform(0, 2.5), sd, n).round(digits)
        for n in (15, 30, 100)
        for sd in (1, 2, 5, 10)
        for digits in (0, 1)
        for _ in range(100)
    ]
    assert np.mean([stray_code(x, (), (), ()) is not None for x in samples if x.min() < 0]) < 0.05


@pytest.mark.r("MASS", "survival", "UncertainInterval")
def test_of_real_columns_only_the_one_with_a_code_is_doubted(tmp_path):
    sets = ["MASS::Pima.tr", "MASS::birthwt", "survival::pbc", "survival::flchain", "psa2b"]
    code = [f"write.csv({name}, '{i}.csv')" for i, name in enumerate(sets)]
    rscript("; ".join(["data(psa2b, package = 'UncertainInterval')", *code]), tmp_path)
    found = [pb.read_file(tmp_path / f"{i}.csv").attrs["suspects"] for i in range(len(sets))]
    assert {name: code for one in found for name, (code, _) in one.items()} == {"fpsa": 99.999}


def test_a_missing_code_spares_subjects_and_counts(run):
    long = {"who": [1, 1, 2, 2, 99, 99, 4, 4], "by": list("abababab"), "x": [1, 2, 3, 3, 5, 4, 2, 99]}
    assert run(long, "icc --subject who --rater by --score x --missing 99")["n"] == 4
    assert run({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "n": [5, 1, 2, 99]}, "agreement a b --freq n")["n"] == 107


SITES = ["1.1", "1.10", "1.2", "1.20", "007", "7"]


def test_sites_stay_as_they_were_written(run, study, tmp_path):
    data = study.assign(centre=np.resize(SITES, len(study)))
    assert sorted(run(data, "agreement nurse doctor --by centre")["table"]["group"]) == sorted(SITES)
    for sites in (SITES[:4], SITES[4:], ["12345678901234567", "12345678901234568"]):
        pd.DataFrame({"site": sites}).to_csv(tmp_path / "a.csv", index=False)
        assert pb.read_file(tmp_path / "a.csv")["site"].tolist() == sites


def test_codes_that_differ_by_a_zero_do_not_agree(run):
    codes = ["250.1", "250.10"] * 10
    assert run({"a": codes, "b": codes[::-1]}, "agreement a b")["kappa"] == -1


@pytest.mark.parametrize("b", [["1.0", "2.0", "unclear"], ["1", "2", "unclear"]])
def test_whole_numbers_are_one_category_beside_words(run, b):
    assert run({"a": ["1", "2", "unclear"] * 9, "b": b * 9}, "agreement a b")["kappa"] == 1
    found = run({"a": ["1", "2", "2"] * 9, "b": b * 9}, "agreement a b --level 1 --level 2 --level unclear")
    assert found["kappa"] == pytest.approx(0.5)


def test_letter_case_that_may_matter_is_asked_about(run, tmp_path):
    data = {"a": ["AA", "Aa", "aa", "?"] * 9, "b": ["AA", "aa", "Aa", "?"] * 9}
    assert "Does letter case matter?" in run(data, "agreement a b")
    assert run(data, "agreement a b --spellings keep")["kappa"] == pytest.approx(1 / 3)
    assert run(data, "agreement a b --spellings merge")["kappa"] == 1
    assert pb.read_file(tmp_path / "a.csv").to_dict("list") == data


def test_every_merge_is_reported_and_can_be_turned_off(run):
    data = {"a": ["yes", "no", "Yes"] * 9, "b": ["yes", "no", "yes"] * 9}
    found = run(data, "agreement a b")
    assert found["kappa"] == 1 and "column 'a'" in found["notes"][0] and "'Yes' as 'yes'" in found["notes"][0]
    assert run(data, "agreement a b --spellings keep")["kappa"] == pytest.approx(0.5)


def test_a_level_that_looks_missing_is_kept_if_it_is_named(run):
    data = {"a": ["yes", "no", "N/A", "N/A"] * 9, "b": ["yes", "no", "no", "N/A"] * 9}
    assert "'N/A' counted as missing" in run(data, "agreement a b")["notes"][0]
    for options in ("--level yes --level no --level N/A", "--real N/A"):
        assert run(data, f"agreement a b {options}")["kappa"] == pytest.approx(7 / 11)


@pytest.mark.parametrize("form", ["{:.1f}%", "${:.0f},000", "{:.1f} mg/l"])
def test_a_marker_with_a_unit_is_not_taken_for_categories(run, cohort, form):
    data = cohort.assign(bmi=cohort.bmi.map(form.format))
    assert "Row 2 of column 'bmi'" in run(data, "markers --ref cvd --candidate bmi")
    with pytest.raises(pb.InputError, match="must hold numbers"):
        pb.compare_markers("cvd ~ 1", ["bmi"], data=data)


@pytest.mark.parametrize("n", [8, 30, 500])
@pytest.mark.parametrize("kind", ["counted", "shuffled", "hospital", "gaps"])
def test_an_identifier_is_known_by_its_values(run, n, kind):
    rng = np.random.default_rng(1)
    truth = rng.normal(50, 10, n)
    raters = {name: (truth + rng.normal(0, 2, n)).round() for name in ("David", "Enid", "case manager")}
    assert run(raters, "icc")["table"] == pb.icc(pd.DataFrame(raters)).to_dict()["table"]
    numbers = {
        "counted": np.arange(n) + 1,
        "shuffled": rng.permutation(n) + 101,
        "hospital": rng.choice(10**6, n, replace=False),
        "gaps": rng.integers(1, 40, n).cumsum(),
    }
    data = pd.DataFrame({"nr": numbers[kind], **raters})
    assert "'nr' looks like an identifier" in run(data, "icc")
    with pytest.raises(pb.InputError, match="'nr' looks like an identifier"):
        pb.icc(data)
    assert pb.icc(["nr", "David"], data=data).n == n


def test_rankings_and_sorted_ratings_are_no_identifiers():
    assert pb.icc({"a": [1, 2, 3, 4, 5, 6], "b": [4, 1, 6, 2, 3, 5]}).n == 6
    assert pb.icc({"a": [1, 2, 3, 4, 5, 6], "b": [2, 2, 4, 5, 5, 8]}).n == 6


@pytest.mark.parametrize("name", ["*", "^re.*$"])
def test_a_name_is_no_pattern(study, name):
    import duckdb
    import polars as pl

    data = study.rename(columns={"score": name})
    for frame in (duckdb.from_df(data), pl.from_pandas(data), pl.from_pandas(data).lazy()):
        assert pb.roc("impaired", name, data=frame).auc == pb.roc(study.impaired, study.score).auc
