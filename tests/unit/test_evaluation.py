"""A rule in another cohort, beside its promise."""

import json

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.proportion import proportion_confint

import pybridge as pb
from benchmarks.claims import rules
from pybridge.cutpoints.evaluation import native
from tests.support import ROOT, near, rows

NAMES = {"ref": "impaired", "test": "score"}


@pytest.fixture(scope="module")
def other():
    return pb.simulated_screening(1500, rng=7)


def test_a_saved_rule_keeps_its_promise_and_its_rival(study, other, tmp_path):
    made = pb.analyze(study, **NAMES)
    made.rule.save(tmp_path / "rule.json")
    loaded = pb.Rule.load(tmp_path / "rule.json")
    assert loaded.to_dict() == made.rule.to_dict() and loaded.to_dict()["format_version"] == 1
    shifted = other.assign(score=other.score + 2)
    result = loaded.evaluate(**NAMES, data=shifted)
    promised = result.figures.loc[made.validated.index, ["promised", "promised_ci_low", "promised_ci_high"]]
    assert promised.to_numpy() == near(made.validated.iloc[:, :3].to_numpy()) and result.promise == "cross-validated"
    assert result.youden_threshold == made.youden.threshold != result.overall.own_youden_threshold.item()
    assert "Youden's in the rule's own sample" in repr(result)
    assert "More cases are called negative than was promised" in result.conclusion
    assert "not clearly worse" in loaded.evaluate(**NAMES, data=other).conclusion


def test_other_rules_promise_what_they_did_or_nothing(study, other):
    found = pb.rpv(**NAMES, data=study, reliability=0.86)
    result = found.rule.evaluate(**NAMES, data=other)
    assert (result.promise, result.figures.promised.ppv) == ("in-sample", near(found.summary.correct.positive))
    odd = found.rule.with_origin(counts="many")
    for rule in (pb.Rule(22, 25, direction=">"), odd, pb.Rule.load(ROOT / "tests" / "cases" / "rule_v1.json")):
        data = other if rule.levels is None else other.assign(score=np.take(rule.levels, other.score % 2))
        result = rule.evaluate(**NAMES, data=data)
        assert result.promise is None and "romised" not in repr(result) and "Youden's in these data" in repr(result)


def test_an_in_sample_promise_allows_for_the_choice_of_the_cut():
    found = rules.promise_called_broken(400, pb.youden, rules.Design("skewed", 100, 0.7, 0.4))
    assert np.nanmin(found["promised"]) >= 0.92


def test_a_guarantee_is_what_is_held_against_two_cutoffs(study, other):
    result = pb.two_cutoffs(**NAMES, data=study).rule.evaluate(**NAMES, data=other.assign(score=other.score + 3))
    assert result.conclusion.startswith("The rule is negative above") and "against at most 5%" in result.conclusion


def test_every_figure_of_a_site_is_counted_with_its_interval(other):
    rule = pb.Rule(22, 25, direction=">")
    result = rule.evaluate(**NAMES, data=other, by="centre")
    row, site = result.table.loc["F"], other.query("centre == 'F'")
    (tn, _, fp), (fn, _, tp) = table = pd.crosstab(site.impaired, rule.predict(site.score)).to_numpy()
    n0, n1 = table.sum(axis=1)
    for name, hits, people in (
        ("sensitivity", tp, tp + fn),
        ("specificity", tn, tn + fp),
        ("accuracy", tp + tn, tp + tn + fp + fn),
        ("share_uncertain", table[:, 1].sum(), n0 + n1),
        ("cases_found", tp, n1),
        ("cases_missed", fn, n1),
        ("controls_cleared", tn, n0),
        ("controls_flagged", fp, n0),
    ):
        method = "beta" if min(hits, people - hits) < 5 else "wilson"
        expected = [hits / people, *proportion_confint(hits, people, method=method)]
        assert row[[name, f"{name}_ci_low", f"{name}_ci_high"]].tolist() == near(expected), name
    assert (
        row.lr_negative_ci_low < row.lr_negative == near(fn / n1 / (tn / n0))
        and row.lr_negative < row.lr_negative_ci_high
    )
    assert row.own_youden_threshold == pb.youden(**NAMES, data=site).threshold
    wrong = (site.score <= result.youden_threshold) != site.impaired
    assert row.errors_inside == near(site.score[wrong].between(22, 25).mean())


def test_rare_errors_get_the_intervals_of_an_accuracy_study():
    ref, test = rows([0, 1], [41, 1], [0, 18])
    row = pb.Rule(0.4, 0.6, direction="<").evaluate(ref, test, prevalence=0.1).overall.iloc[0]
    assert row.controls_flagged_ci_low == near(1 - 0.975 ** (1 / 42))
    for name, expected in pb.diagnostic_accuracy(ref, test, prevalence=0.1).table.iterrows():
        if name not in ("prevalence", "dor"):
            assert row[[name, f"{name}_ci_low", f"{name}_ci_high"]].tolist() == near(expected.iloc[:3].tolist()), name
    assert pb.quality_threshold(ref, test, 1).intervals.ci_low.sensitivity == near(0.025 ** (1 / 18))


def test_clusters_widen_the_intervals(other):
    rule, copies = pb.Rule(22, 25, direction=">"), pd.concat([other.reset_index()] * 4, ignore_index=True)
    single, clustered = rule.evaluate(**NAMES, data=other), rule.evaluate(**NAMES, data=copies, cluster="index")
    columns = [name for name in single.overall if "_ci_" in name]
    assert clustered.overall[columns].to_numpy() == pytest.approx(single.overall[columns].to_numpy(), rel=0.02)


def test_a_cohort_without_cases_is_judged_by_its_controls(study, other):
    result = pb.analyze(study, **NAMES).rule.evaluate(**NAMES, data=other.query("impaired == 0"))
    assert "of all controls are called positive" in result.conclusion and "nan" not in repr(result).lower()
    json.dumps(result.to_dict())


def test_many_groups_are_left_out_in_batches(study, monkeypatch):
    monkeypatch.setattr(native, "_MOST_REFITS", 4)
    result = pb.analyze(study, **NAMES, by="centre", method="ui_binormal")
    others = study[~study.centre.isin(["B", "F", "J"])]
    assert near(pb.ui_binormal(**NAMES, data=others).lower) == result.sites.validation.lower.F
    assert "in 4 batches" in " ".join(result.notes)
