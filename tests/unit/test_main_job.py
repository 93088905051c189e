"""The default rule of `analyze`, and whether its figures hold."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import isotonic_regression

import pybridge as pb
from benchmarks.claims import accuracy, rules
from benchmarks.claims.rules import Design
from pybridge.cutpoints.folds import held_out, plan
from pybridge.inputs.sample import read_sample
from tests.support import near, rows

MAIN = ("accuracy", "npv", "ppv")
NOISE = {"ref": np.arange(100) % 2, "test": np.random.default_rng(0).integers(0, 31, 100)}
tables = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=2, max_size=25).filter(
    lambda people: min(np.sum(people, axis=0)) > 0
)


def drawn(kind="whole-number laboratory value", n=200, auc=0.8, prevalence=0.4, rows=1):
    return pd.DataFrame(Design(kind, n, auc, prevalence, rows).draw(np.random.default_rng(0)))


def analysis(data, **options):
    return pb.analyze(data, ref="ref", test="test", **options)


@pytest.mark.parametrize("options", [{}, {"reliability": 0.9}, {"method": "all"}])
def test_noise_gives_no_rule(options):
    result = pb.analyze(**NOISE, **options)
    assert not result.informative and result.conclusion.startswith("There is no evidence that the test separates")
    assert set(result.rule.predict(np.arange(-5, 40))) == {"uncertain"} and np.isnan([result.lower, result.upper]).all()
    assert result.validated.loc["share_uncertain"].tolist() == [1] * 4 and result.validated.loc["npv"].isna().all()
    assert result.counts.loc["uncertain"].sum() == 100


def test_a_named_method_keeps_its_rule_on_noise_and_validation_exposes_it():
    result = pb.analyze(**NOISE, method="rpv")
    accuracy = result.validated.loc["accuracy"]
    assert result.rule == pb.rpv(**NOISE).rule and "no evidence" in result.conclusion
    assert accuracy.apparent == near(0.87, 0.005) and accuracy.ci_low < 0.5 < accuracy.ci_high < accuracy.apparent
    assert "no evidence" in pb.rank_zones(**NOISE).conclusion


@pytest.mark.parametrize("change", [lambda x: x / 18.016, np.log, lambda x: 1000 - x, lambda x: 1000 * x])
def test_the_unit_changes_no_decision_and_no_figure(change):
    data = drawn()
    first, second = analysis(data), analysis(data.assign(test=change(data.test)))
    assert first.method == second.method == "rank_zones" and {first.lower, first.upper} <= set(data.test)
    assert first.rule.predict(data.test).tolist() == second.rule.predict(change(data.test)).tolist()
    pd.testing.assert_frame_equal(first.validated, second.validated)


@pytest.mark.parametrize("cluster", [None, "cluster"])
def test_rows_in_any_order_and_counts_give_one_answer(cluster):
    import duckdb

    data = drawn("short scale", 80, rows=3)
    counts = data.value_counts().reset_index()
    expected = analysis(data, cluster=cluster).validated
    for form, options in (
        (data.sample(frac=1, random_state=1), {}),
        (data.assign(cluster="p" + (500 - data.cluster).astype(str)), {}),
        (counts, {"freq": "count"}),
        (duckdb.from_df(data), {}),
    ):
        pd.testing.assert_frame_equal(analysis(form, cluster=cluster, **options).validated, expected)
    assert not analysis(data, cluster=cluster, rng=1).validated.equals(expected)


@pytest.mark.parametrize(("times", "clustered"), [(1, False), (10**6, False), (1, True)])
def test_each_repeat_holds_everyone_out_once(times, clustered):
    data = drawn(rows=2)
    sample = read_sample("ref", "test", data, np.full(len(data), times), None, "cluster" if clustered else None)
    folds = np.array(list(held_out(sample, ">", np.random.default_rng(0))))
    for repeat in folds.reshape(*plan(sample)[::-1], 2, -1):
        assert repeat.sum(axis=0).tolist() == [sample.controls.tolist(), sample.cases.tolist()]
        assert repeat[:, 1].sum(axis=1) / sample.n1 == near([0.1] * 10, 0.001)


@pytest.mark.parametrize(
    "design",
    [
        Design("whole-number laboratory value", 60, 0.8, 0.4),
        Design("skewed", 200, 0.8, 0.1),
        Design("short scale", 60, 0.8, 0.4, rows=5),
    ],
    ids=str,
)
def test_validated_figures_hold(design):
    found = rules.validated_figures(120, design)
    assert found["in_order"] == 1 and not found["called_small"]
    assert abs(found["bias"]).max() <= 0.03 and found["validated"].min() >= 0.9


def test_copies_of_a_patient_add_nothing_if_they_are_clustered():
    patients = drawn("short scale").rename_axis("patient").reset_index()
    copies = pd.concat([patients] * 5, ignore_index=True)

    def widths(result):
        return [*(result.validated.ci_high - result.validated.ci_low)[list(MAIN)], result.roc.std_error]

    # The folds differ, and with them the corrections that the intervals span.
    single = np.array(widths(analysis(patients)))
    assert widths(analysis(copies, cluster="patient")) == pytest.approx(single, rel=0.25)
    assert (widths(analysis(copies)) < 0.6 * single).all()


@pytest.mark.parametrize(
    "design", [Design(kind, 60, 0.5, 0.1, n) for kind in ("skewed", "short scale") for n in (1, 5)]
)
def test_noise_is_seldom_informative_even_with_six_cases(design):
    assert rules.noise_called_informative(1000, design)["informative"] <= 0.07


def test_a_rare_finding_that_no_case_happens_to_have_is_no_evidence():
    rare = {"ref": [0, 0, 1], "test": [0, 1, 0], "freq": [285, 15, 30]}
    assert pb.roc(**rare, interval="delong").informative and not pb.analyze(**rare).informative


def test_few_cases_are_too_few_however_many_rows_they_have():
    small = "too small to judge the rule: it has 19 "
    assert small + "cases" in analysis(drawn(n=190, prevalence=0.1)).conclusion
    assert small + "controls" in analysis(drawn(n=190, prevalence=0.9)).conclusion
    assert small + "independent cases" in analysis(drawn(n=190, prevalence=0.1, rows=5), cluster="cluster").conclusion
    assert "too small" not in analysis(drawn(n=200, prevalence=0.1)).conclusion


def test_the_choice_of_method_is_stated():
    scale = drawn("short scale")
    for data, options, method, reason in (
        (scale, {}, "rank_zones", "no reliability"),
        (scale, {"reliability": 0.8}, "rpv", "known reliability"),
        (drawn("skewed"), {"reliability": 0.8}, "rank_zones", "no short scale"),
        (scale, {"ui_se": 0.6}, "ui_nonpar", "settings given"),
        (scale, {"method": "tg_roc"}, "tg_roc", "asked for"),
    ):
        result = analysis(data, **options)
        assert result.method == method and reason in result.reason and reason in repr(result).lower()
    assert analysis(drawn(), reliability=0.999).zones.is_ordered()


def test_a_direction_against_the_data_gives_no_rule():
    result = analysis(drawn(), direction=">")
    assert not result.informative and not result.zones.cuts and "cases do not score lower" in result.conclusion


def test_validated_predictive_values_at_another_prevalence():
    result = analysis(drawn(n=2000), prevalence=0.05)
    assert result.at_prevalence.apparent.tolist() == near(
        result.sites.overall.loc["all", ["npv_at_prevalence", "ppv_at_prevalence"]].tolist()
    )
    assert "PPV if 5% have the disease" in repr(result)
    same = analysis(drawn(n=2000), prevalence=0.4)
    assert same.at_prevalence.to_numpy() == near(same.validated.loc[["npv", "ppv"]].to_numpy())


@given(tables, st.sampled_from([1, 3]), st.sampled_from([1, 2, 3]))
def test_ordered_rpv_is_isotonic_regression_and_leaves_ordered_zones_alone(people, window, odds):
    controls, cases = np.array([(1, 0), *people, (0, 1)]).T
    ref, test = rows(range(len(cases)), controls, cases)
    plain, ordered = (pb.rpv(ref, test, roll_length=window, decision_odds=odds, ordered=x) for x in (False, True))
    assert ordered.zones.is_ordered() and ordered.counts.to_numpy().sum() == len(ref)
    assert plain.conclusion.startswith("The decisions alternate") != plain.zones.is_ordered()
    if plain.zones.is_ordered() and plain.direction == pb.roc(ref, test).direction:
        assert ordered.rule == plain.rule
    if window == 1 and pb.roc(ref, test).direction == ordered.direction == "<":
        weights = (controls / controls.sum() + cases / cases.sum())[held := controls + cases > 0]
        fitted = isotonic_regression(plain.values.sppv[held], weights=weights).x
        expected = np.sign(fitted - 0.5) * (abs(fitted - 0.5) > odds / (odds + 1) - 0.5 + 1e-12) + 1
        assert ordered.zones.classify(np.flatnonzero(held)).tolist() == expected.tolist()


def test_rank_zones_finds_the_scores_whose_likelihood_ratio_is_between_a_half_and_two():
    ref = np.arange(400_000) % 4 == 0
    result = pb.rank_zones(ref, np.random.default_rng(0).normal(size=len(ref)) + 1.5 * ref)
    assert [result.lower, result.upper] == near(0.75 + np.log([0.5, 2]) / 1.5, 0.03)


@pytest.mark.parametrize("auc", [0.95, 0.99])
def test_a_high_auc_is_covered_in_a_small_sample(auc):
    assert accuracy.roc_coverage(600, 15, 15, auc, 1)["ci_low"] >= 0.92


def test_the_interval_of_the_auc_is_named():
    small, large = (drawn(n=n, auc=0.9) for n in (40, 600))
    assert [pb.roc(x.ref, x.test).interval for x in (small, large)] == ["newcombe", "delong"]
    forced = pb.roc(small.ref, small.test, interval="delong")
    assert forced.ci_low == near(forced.auc - 1.959964 * forced.std_error, 1e-6) and "DeLong" in forced.methods_text
    alone = pb.roc(large.ref, large.test, cluster=np.arange(600))
    assert (alone.interval, alone.ci_low) == ("obuchowski", near(pb.roc(large.ref, large.test).ci_low))


@pytest.mark.parametrize(("cluster", "message"), [([1, 2, 3, None], "cluster is missing"), ([1] * 4, "one value only")])
def test_bad_clusters(cluster, message):
    with pytest.raises(pb.InputError, match=message):
        pb.analyze(ref=[0, 0, 1, 1], test=[1, 2, 3, 4], cluster=cluster)


def test_the_bootstrap_covers_predictive_values():
    ref, test = rows([0, 1], [98, 32], [18, 52])
    table = pb.bootstrap(pb.quality_threshold, ref, test, 1, rng=0).table
    binomial = [(p * (1 - p) / n) ** 0.5 for p, n in ((98 / 116, 116), (52 / 84, 84))]
    assert table.std_error[["npv", "ppv"]].tolist() == pytest.approx(binomial, rel=0.05)


def test_a_normal_model_that_does_not_fit_is_not_offered():
    skewed = drawn("skewed", 600)
    assert pb.ui_binormal(skewed.ref, skewed.test).conclusion.startswith("The normal model does not fit")
    assert pb.ui_binormal(skewed.ref, np.log(skewed.test)).fits
    assert analysis(skewed, method="ui_binormal").interval.box_cox == near(0, 0.2)
    shifted = skewed.assign(test=skewed.test - 1)
    assert "ui_binormal" not in analysis(shifted, method="all").intervals
    with pytest.raises(pb.InputError, match="does not fit"):
        analysis(shifted, method="ui_binormal")
    assert analysis(shifted, method="ui_binormal", box_cox=False).conclusion.startswith("The normal model does not")


def test_samples_of_one_size_do_not_share_their_folds():
    """Or the same ranks would always be held out together, and no number of studies would average that out."""

    def first_fold(shift):
        sample = read_sample(np.arange(60) % 2, np.arange(60) + shift * (np.arange(60) % 2), None, None, None)
        return next(held_out(sample, "<", np.random.default_rng(0)))[1][sample.cases > 0].tolist()

    assert first_fold(0.5) == first_fold(0.7) != first_fold(4.5)


def test_a_test_that_only_just_passes_gets_ranges_that_take_in_chance():
    design, rng = Design("skewed", 60, 0.5, 0.4), np.random.default_rng(1)
    lucky = [sample for sample in (design.draw(rng) for _ in range(1200)) if pb.roc(**sample).informative]
    found = [result for sample in lucky if (result := pb.analyze(**sample)).zones.cuts]
    ranged = [result for result in found if "so these ranges take in" in result.conclusion]
    assert len(ranged) > 0.85 * len(found) > 30
    for result in ranged:
        chance = result.validated.loc[["npv", "ppv"]].assign(chance=[0.6, 0.4]).dropna()
        assert (chance["ci_low"] <= chance["chance"] + 1e-12).all()
        assert " (95% CI) of " in result.conclusion and "figures of an uninformative test" in result.methods_text


def test_a_clear_test_and_a_named_method_keep_their_estimates(study):
    narrow = Design("skewed", 60, 0.68, 0.4).draw(np.random.default_rng(2))
    assert "these ranges" in pb.analyze(**narrow).conclusion
    assert "these ranges" not in pb.analyze(**narrow, method="rank_zones").conclusion
    assert "these ranges" not in pb.analyze(study, ref="impaired", test="score").conclusion


def test_each_method_of_the_comparison_has_the_interval_that_it_has_alone(study):
    columns = {"ref": "impaired", "test": "score"}
    row = pb.analyze(study, **columns, method="all").comparison.loc["tg_roc"]
    alone = pb.analyze(study, **columns, method="tg_roc").validated.loc["ppv"]
    assert row[["validated_ppv_ci_low", "validated_ppv_ci_high"]].tolist() == alone[["ci_low", "ci_high"]].tolist()


@pytest.mark.parametrize("method", [pb.rank_zones, pb.youden, pb.tg_roc, pb.greyzone, pb.ui_nonpar, pb.ui_binormal])
def test_every_method_says_so_when_its_rule_comes_from_noise(cohort, method):
    noise, marker = (method("cvd", name, data=cohort).conclusion for name in ("normal", "bmi"))
    assert noise.startswith("There is no evidence that the test separates") and "no evidence" not in marker


def test_a_zone_beyond_the_top_of_a_scale_is_not_offered_as_a_decision():
    people = [40, 20, 10, 5, 5, 5, 10, 15, 20, 30]
    said = pb.two_cutoffs([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, freq=people).conclusion
    assert "Nobody in this sample is positive, which would take a score above 5." in said and "are positive" not in said
