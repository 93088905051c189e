import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from benchmarks.claims import resampling
from benchmarks.claims.agreement import FIVE, copying
from benchmarks.claims.rules import Design
from pybridge.cutpoints.replicates import RuleReplicates
from pybridge.cutpoints.youden.result import YoudenCuts
from pybridge.workflows.bootstrap.bound_limits import bound_limits
from pybridge.workflows.bootstrap.own_limits import own_limits
from tests.methods import arguments_of
from tests.support import near, rows

NAMES = {"ref": "impaired", "test": "score"}


def test_analyze_is_its_steps(study):
    result = pb.analyze(study, **NAMES, retest="retest")
    reliability = pb.icc(study[["score", "retest"]].dropna()).table.loc["ICC2", "icc"]
    interval = pb.rpv(**NAMES, data=study, reliability=reliability)
    assert (result.method, result.reliability, result.rule) == ("rpv", near(reliability), interval.rule)
    pd.testing.assert_frame_equal(result.counts, interval.counts)
    assert result.comparison.loc["youden", "lower"] == pb.youden(**NAMES, data=study).threshold


def test_all_methods_that_suit_continuous_scores_get_their_options(cohort):
    result = pb.analyze(cohort, ref="cvd", test="score", method="all", ui_se=0.6)
    assert list(result.intervals) == ["rank_zones", "ui_nonpar", "ui_binormal", "tg_roc", "greyzone", "two_cutoffs"]
    assert result.comparison.loc["ui_nonpar", "lower"] == pb.ui_nonpar(cohort.cvd, cohort.score, ui_se=0.6).lower


def test_the_comparison_counts_what_each_rule_does(study):
    result = pb.analyze(study, **NAMES, method="all")
    by_youden = (result.youden.rule.predict(study.score) == "positive") == study.impaired
    for name, found in result.intervals.items():
        decisions = found.rule.predict(study.score)
        inside, right = decisions == "uncertain", (decisions == "positive") == study.impaired
        row = result.comparison.loc[name, ["share_uncertain", "accuracy_inside", "accuracy_outside"]]
        assert row.tolist() == near([inside.mean(), by_youden[inside].mean(), right[~inside].mean()])


def test_a_rule_with_several_ranges_is_measured_too():
    ref, test = rows(range(1, 6), [40, 10, 30, 10, 5], [5, 10, 5, 10, 60])
    result = pb.analyze(ref=ref, test=test, method="rpv")
    pd.testing.assert_frame_equal(result.counts, result.interval.counts)
    assert result.conclusion.startswith("The decisions alternate along the scale, in 5 zones")
    assert "Scores of 2 and of 4 are uncertain, and 22%" in result.conclusion


def test_each_site_equals_its_own_analysis(study):
    table = pb.Rule(22, 25, direction=">").evaluate(**NAMES, data=study, by="centre", prevalence=0.1).table
    own = pb.quality_threshold(**NAMES, threshold=22, threshold_upper=25, data=study.query("centre == 'F'"))
    row = table.loc["F"]
    assert row[["prevalence", "npv", "snpv", "sppv"]].tolist() == near([own.prevalence, own.npv, own.snpv, own.sppv])
    assert row[["ppv", "ppv_ci_low", "ppv_ci_high"]].tolist() == near(own.intervals.loc["ppv"].tolist())
    assert row.ppv_at_prevalence == near(own.lr_positive / (own.lr_positive + 9))
    assert row.npv_at_prevalence == near(9 / (own.lr_negative + 9))
    assert row.sppv_ci_low < row.sppv < row.sppv_ci_high


def test_a_site_with_one_class_gets_a_reason(study):
    result = pb.analyze(study.query("centre != 'A' or impaired == 0"), **NAMES, by="centre").sites
    assert result.table.loc["A", "reason"] == "no cases" and np.isnan(result.table.loc["A", "npv"])
    assert result.table["npv"].notna().sum() == 11


def test_leaving_one_site_out(study):
    validation = pb.analyze(study, **NAMES, by="centre", method="ui_binormal").sites.validation
    found = pb.ui_binormal(**NAMES, data=study.query("centre != 'D'"))
    held_out = found.rule.evaluate(**NAMES, data=study.query("centre == 'D'")).table.iloc[0]
    assert validation.loc["D", ["lower", "npv", "ppv"]].tolist() == near([found.lower, held_out.npv, held_out.ppv])


@pytest.mark.parametrize(
    "method", [pb.rpv, pb.ui_nonpar, pb.ui_binormal, pb.ui_ordinal, pb.tg_roc, pb.greyzone, pb.youden]
)
def test_bootstrap_of_a_rule(study, method):
    first, second = (pb.bootstrap(method, **NAMES, data=study, n_resamples=100, rng=5) for _ in range(2))
    pd.testing.assert_frame_equal(first.table, second.table)
    accuracy = first.table.loc["accuracy"]
    assert first.table.loc["share_positive", ["ci_low", "estimate", "ci_high"]].is_monotonic_increasing
    assert first.out_of_bag.loc["accuracy", "out_of_bag"] == near(accuracy.estimate, 0.04)


@pytest.mark.parametrize("test", ["bmi", "poisson", "normal"])
@pytest.mark.parametrize(("n", "direction"), [(60, "auto"), (60, ">"), (9, "<")])
def test_youdens_batches_equal_the_plain_function(cohort, monkeypatch, test, n, direction):

    def run():
        return pb.bootstrap(pb.youden, "cvd", test, data=cohort[:n], direction=direction, n_resamples=100, rng=1).table

    batched = run()
    monkeypatch.setattr(YoudenCuts, "decide", RuleReplicates.decide)
    pd.testing.assert_frame_equal(run(), batched)


def test_standard_errors_are_near_the_analytic_ones(study, cohort):
    risks = {"ref": cohort.cvd, "old": cohort.bmi / 60, "new": cohort.score / 30}
    pair = {"a": study.nurse, "b": study.doctor}
    for function, arguments, field, expected in [
        (pb.roc, NAMES | {"data": study}, "auc", pb.roc(**NAMES, data=study).std_error),
        (pb.cohen_kappa, pair, "kappa", pb.cohen_kappa(**pair).std_error),
        (pb.mi_agreement, pair, "kappa", pb.cohen_kappa(**pair).std_error),
        (pb.reclassification, risks | {"step": 0.1}, "idi", pb.reclassification(**risks).table.std_error.idi),
        (pb.reclassification, {"table": [[20, 5], [5, 5], [5, 10]]}, "nri", 0.232),
        (
            pb.compare_auc,
            {"ref": cohort.cvd, "a": cohort.bmi, "b": -cohort.score},
            "difference",
            pb.compare_auc(*risks.values()).std_error,
        ),
    ]:
        table = pb.bootstrap(function, **arguments, n_resamples=600, rng=1).table
        assert table.loc[field, "std_error"] == pytest.approx(expected, rel=0.1), function


def test_alpha_sets_the_level_of_a_bootstrap(study):
    wide, narrow = (pb.bootstrap(pb.roc, **NAMES, data=study, rng=1, alpha=alpha) for alpha in (0.05, 0.5))
    widths = [result.table.ci_high.auc - result.table.ci_low.auc for result in (wide, narrow)]
    assert widths[1] / widths[0] == near(0.674 / 1.96, 0.04) and "50% CI" in narrow.conclusion


@pytest.mark.parametrize("alpha", [0.05, 0.2])
def test_a_bootstrap_does_not_collapse_where_no_raters_share_the_rare_category(alpha):
    ratings = np.vstack([np.eye(3), np.zeros((27, 3))])
    own = pb.panel_agreement(ratings, alpha=alpha).coefficients.loc["fleiss"]
    row = pb.bootstrap(pb.panel_agreement, ratings, n_resamples=99, rng=1, alpha=alpha).table.loc["fleiss"]
    assert row.ci_high == own.ci_high > 0.2


def test_a_bootstrap_does_not_call_a_rule_without_errors_certain():
    table = pb.bootstrap(pb.quality_threshold, [0] * 20 + [1] * 20, range(40), 20, rng=1).table
    assert table.loc[["sensitivity", "npv"], "ci_low"].tolist() == near([0.025 ** (1 / 20)] * 2)
    assert table.loc["sppv", "ci_low"] < 0.9 and table.loc["share_uncertain", "ci_high"] == 0
    assert table.loc["auc", "ci_low"] == pb.roc([0] * 20 + [1] * 20, range(40)).ci_low < 1


def test_a_bootstrap_does_not_call_a_perfect_area_or_agreement_certain():
    ref = [0] * 10 + [1] * 10
    areas = pb.bootstrap(pb.compare_auc, ref, range(20), np.arange(20) % 13, n_resamples=50, rng=1).table
    assert areas.loc["auc_a", "ci_low"] == pb.roc(ref, range(20)).ci_low < 1
    agreement = pb.bootstrap(pb.cohen_kappa, ref, ref, n_resamples=50, rng=1).table
    assert agreement.loc["observed_agreement", "ci_low"] == near(0.025 ** (1 / 20))


@pytest.mark.parametrize("b", [[1] * 20, [1, 2] * 10])
@pytest.mark.parametrize("a", [[1] * 20, [1, 2] * 10])
def test_a_bootstrap_does_not_call_the_information_of_a_table_with_empty_cells_certain(a, b):
    table = pb.bootstrap(pb.mi_agreement, a, b, n_resamples=50, rng=1).table.iloc[:3]
    assert (table.ci_high - table.ci_low > 0.1).all() and table.estimate.between(table.ci_low, table.ci_high).all()


def test_a_bootstrap_does_not_find_information_between_independent_raters():
    found = resampling.table_coverage(60, pb.mi_agreement, copying, 0, FIVE, None, 50)
    assert found["estimates"][1:4].min() >= 0.92


@pytest.mark.parametrize("sign", [1, -1])
def test_a_bound_has_the_limits_of_a_quantile_and_none_beyond_the_sample(sign):
    sample = {"ref": np.arange(200) % 2, "test": sign * (np.arange(200) // 2 + 30.5 * (np.arange(200) % 2))}
    limits = bound_limits(pb.cutpoint(**sample, min_sensitivity=0.8), 0.05)["threshold"]
    # Wilson's interval lies below a fifth up to 12 of 100, and above it from 28.
    assert sorted(sign * np.array(limits)) == [30.5 + 12, 30.5 + 27]
    limits = bound_limits(pb.tg_roc(**sample, se_criterion=0.99, sp_criterion=0.8), 0.05)
    rule_out, rule_in = (sorted(sign * np.array(limits[end])) for end in ("lower", "upper")[::sign])
    assert rule_out[0] == -np.inf and rule_in == [72.5, 87.5]


def test_a_bootstrap_allows_for_the_optimism_of_a_weak_markers_cut():
    assert np.nanmin(resampling.rule_coverage(400, pb.youden, Design("skewed", 100, 0.6, 0.4))["performance"]) >= 0.92


def test_a_bootstrap_allows_for_what_kernels_do_to_skewed_scores():
    assert resampling.rule_coverage(50, pb.get_intersection, Design("skewed", 600, 0.85, 0.4))["estimates"] >= 0.92


def test_a_bound_that_may_lie_beyond_the_sample_is_open():
    sample = Design("skewed", 100, 0.7, 0.15).draw(np.random.default_rng(0))
    assert "CI minus infinity to " in pb.bootstrap(pb.rank_zones, **sample, n_resamples=200, rng=1).conclusion
    clear = pb.rank_zones("impaired", "score", data=pb.simulated_screening())
    assert np.isfinite(list(bound_limits(clear, 0.05).values())).all()


def test_few_people_cannot_place_the_bounds_of_ui_nonpar_apart():
    design, rng = Design("skewed", 100, 0.85, 0.4), np.random.default_rng(0)
    few, many = (pb.ui_nonpar(**design._replace(n=n).draw(rng)) for n in (100, 20_000))
    assert bound_limits(few, 0.05)["upper"] == (few.lower, few.upper) and not bound_limits(many, 0.05)


def test_clustered_copies_without_errors_count_once():
    ref, test = np.repeat([0, 1], 40), np.r_[np.arange(40) % 2, np.full(40, 2)]
    options = {"threshold": 1, "threshold_upper": 1, "direction": "<", "n_resamples": 400, "rng": 1}
    once = pb.bootstrap(pb.quality_threshold, ref, test, **options).table
    copies = pb.bootstrap(pb.quality_threshold, ref.repeat(4), test.repeat(4), cluster=np.arange(320) // 4, **options)
    assert copies.table.ci_low.sensitivity == near(once.ci_low.sensitivity, 0.04)


def test_a_bootstrap_gives_no_interval_where_nothing_varies():
    same = pb.bootstrap(pb.icc, [[i, i] for i in range(12)], n_resamples=20, rng=1)
    assert "ICC2: 1.000 (no interval)" in same.conclusion and "same in every resample" in same.notes[-1]
    shifted = pb.bootstrap(pb.bland_altman, range(12), range(1, 13), n_resamples=20, rng=1).table
    assert np.isnan(shifted.ci_low.bias) and shifted.ci_low.ccc < shifted.ci_high.ccc


def test_percentiles_are_not_drawn_as_the_interval_that_reaches_further(cohort):
    result = pb.bootstrap(pb.greyzone, "cvd", "score", data=cohort[:80], n_resamples=50, rng=1)
    assert "infinity" in result.conclusion and "A limit is infinite where" in result.methods_text
    assert "middle 95% of resamples" in result.plot().get_legend_handles_labels()[1]


WITH_INTERVALS = """bland_altman calibration compare_rocs compare_tests diagnostic_accuracy icc interval_lr net_benefit
panel_agreement reclassification roc"""


@pytest.mark.parametrize("function", [getattr(pb, name) for name in WITH_INTERVALS.split()])
def test_a_bootstrap_finds_the_statistics_own_intervals(function):
    result = function(**arguments_of(function))
    found = own_limits(result, 0.05)
    assert all(found[name][0] <= value <= found[name][1] for name, value in result.estimates().items())


def test_bootstrap_of_the_icc(study):
    analytic = pb.icc(study[["score", "retest"]].dropna()).table.loc["ICC3"]
    row = pb.bootstrap(pb.icc, study[["score", "retest"]].dropna(), n_resamples=500, rng=1).table.loc["ICC3"]
    assert [row.estimate, row.ci_low, row.ci_high] == near([analytic.icc, analytic.ci_low, analytic.ci_high], 0.02)


@pytest.mark.parametrize(
    ("function", "names"),
    [(pb.roc, ("impaired", "score")), (pb.cohen_kappa, ("nurse", "doctor")), (pb.icc, (["score", "retest"],))],
)
def test_copies_of_a_patient_add_nothing_if_they_are_clustered(study, function, names):
    patients = study.dropna()[:200].rename_axis("patient").reset_index()
    copies = pd.concat([patients] * 4, ignore_index=True)

    def error(data, **options):
        return pb.bootstrap(function, *names, data=data, n_resamples=400, rng=1, **options).table["std_error"].iloc[0]

    assert error(copies, cluster="patient") == pytest.approx(error(patients), rel=0.15)
    assert error(copies) == pytest.approx(error(patients) / 2, rel=0.15)


def test_out_of_bag_shows_a_useless_test_for_what_it_is():
    ref, test = np.arange(100) % 2, np.random.default_rng(3).normal(size=100)
    for options in ({}, {"cluster": np.arange(100)}):
        row = pb.bootstrap(pb.youden, ref, test, rng=1, **options).out_of_bag.loc["accuracy"]
        assert row.out_of_bag < row.in_sample - 0.04


def test_resamples_without_an_interval_are_counted():
    result = pb.bootstrap(pb.rpv, *rows(range(1, 6), [20, 9, 6, 3, 1], [1, 3, 6, 9, 20]), n_resamples=300, rng=1)
    assert 0 < result.n_failed == 300 - result.table.loc["lower", "n_resamples"]
    assert result.scores["chance_uncertain"].idxmax() == 3


def test_binormal_intervals_cover_with_clusters():
    assert resampling.bound_coverage(100, pb.ui_binormal, 600, per_cluster=3)["bounds"][:2].mean() >= 0.92


@pytest.mark.parametrize(
    ("message", "function", "options"),
    [
        ("cluster has 3", pb.youden, {"cluster": [1, 2, 3]}),
        ("cluster is missing", pb.youden, {"cluster": [1, 2, 3, None]}),
        ("native engine only", pb.youden, {"engine": "r"}),
        ("one of pybridge's statistics", np.mean, {}),
    ],
)
def test_bad_bootstrap_calls(message, function, options):
    with pytest.raises(pb.InputError, match=message):
        pb.bootstrap(function, [0, 0, 1, 1], [1, 2, 3, 4], **options)
