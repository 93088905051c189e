import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from benchmarks.claims.risks import moves_coverage
from tests.support import PAPERS, PITFALLS, near


@pytest.mark.parametrize("name", [name for name in PAPERS if name.startswith("k_")])
def test_the_papers_tables(name):
    result, computed = pb.reclassification(table=PAPERS[name]["table"], interval="wald"), PAPERS[name]["computed"]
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


@pytest.mark.parametrize("of_cases", [(0.01, 0.1), (0.0, 0.13), (0.2, 0.8)])
def test_the_intervals_cover_with_twenty_cases(of_cases):
    assert moves_coverage(1000, 20, 180, of_cases, (0.03, 0.01))["table"][:6].min() >= 0.92


def test_few_moves_switch_the_interval_and_the_result_names_it():
    auto, wald = (pb.reclassification(table=[[0, 0], [180, 17], [0, 3]], interval=name) for name in ("auto", "wald"))
    assert (auto.interval, wald.interval) == ("Bonett-Price", "Wald") and "Bonett-Price" in auto.methods_text
    row = auto.table.loc["nri_events"]
    assert [row.estimate, row.ci_low] == near([0.15, (3 - 1.959964 * (5 - 9 / 22) ** 0.5) / 22], 1e-7)
    assert pb.reclassification(table=[[20, 5], [5, 5], [5, 10]]).interval == "Wald"


@pytest.mark.parametrize(
    ("table", "start"),
    [
        ([[60, 10], [200, 60], [20, 40]], "The new model moves more"),
        ([[20, 40], [200, 60], [60, 10]], "The new model moves fewer"),
        ([[60, 20], [200, 60], [50, 26]], "There is no evidence"),
        ([[0, 0], [200, 60], [0, 0]], "Nobody moves"),
    ],
)
def test_the_conclusion_claims_only_what_its_interval_shows(table, start):
    result = pb.reclassification(table=table)
    low, high = result.table.loc["nri", ["ci_low", "ci_high"]]
    assert result.conclusion.startswith(start) and f"(95% CI {low:.3f} to {high:.3f})" in result.conclusion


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


def test_the_excess_is_covered_where_the_number_of_cases_decides_it():
    assert moves_coverage(1000, 20, 180, (0.2, 0.8), (0.6, 0.4))["table"][1:3].min() >= 0.92
