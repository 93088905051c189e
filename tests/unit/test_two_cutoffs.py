import numpy as np
import pytest
from scipy.stats import binom

import pybridge as pb
from benchmarks.claims import rules
from benchmarks.claims.rules import Design
from tests.support import near


def sample(n0, n1, apart=2.0):
    ref = np.repeat([0, 1], [n0, n1])
    return ref, np.random.default_rng(0).normal(size=n0 + n1) + apart * ref


@pytest.mark.parametrize(("kind", "auc"), [("skewed", 0.9), ("short scale", 0.9), ("skewed", 0.5)])
def test_both_promises_are_kept_where_plain_quantiles_fail(kind, auc):
    found = rules.promises_kept(600, Design(kind, 600, auc, 0.5))
    assert found["kept"] >= 0.95 and (found["plain"] < 0.3 or kind == "short scale")


@pytest.mark.parametrize("sign", [1, -1])
def test_one_more_error_on_a_side_would_break_the_guarantee(sign):
    ref, test = sample(500, 300)
    result = pb.two_cutoffs(ref, sign * test, specificity=0.9)
    errors = result.counts.cases.negative, result.counts.controls.positive
    for k, n, rate in zip(errors, (300, 500), (0.05, 0.1), strict=True):
        assert binom.sf(k, n, rate) >= 0.95**0.5 > binom.sf(k + 1, n, rate)
    plain = pb.tg_roc(ref, sign * test, se_criterion=0.95, sp_criterion=0.9)
    assert result.cost.share_uncertain.tolist() == near([result.share_uncertain, plain.share_uncertain], 1.01 / 800)
    assert result.cost.confidence.guaranteed >= 0.95 > 0.3 > result.cost.confidence["plain quantiles"]


def test_crossed_bounds_are_one_cut_that_keeps_both_promises():
    result = pb.two_cutoffs(*sample(300, 300, 5))
    assert result.lower == result.upper and not result.counts.loc["uncertain"].any()
    assert max(result.counts.cases.negative, result.counts.controls.positive) <= 7
    assert result.rule.predict([result.lower - 1e-9, result.lower]).tolist() == ["negative", "positive"]


def test_a_side_with_too_few_people_decides_nobody():
    short, enough = pb.two_cutoffs(*sample(200, 71)), pb.two_cutoffs(*sample(200, 72))
    assert np.isnan(short.lower) and short.rule.predict([-99, 99]).tolist() == ["uncertain", "positive"]
    assert short.conclusion.startswith(
        "Nobody is called negative: that guarantee takes 72 cases, and the sample has 71"
    )
    assert "new cases" not in short.conclusion and enough.rule.predict(-99).tolist() == ["negative"]


def test_a_direction_that_the_data_do_not_show_must_be_given():
    noise = sample(200, 200, 0)
    assert not pb.two_cutoffs(*noise).zones.cuts and "give the direction" in pb.two_cutoffs(*noise).conclusion
    assert len(pb.two_cutoffs(*noise, direction="<").zones.cuts) == 2


def test_it_is_a_method_of_analyze_for_independent_rows():
    ref, test = sample(300, 300)
    result = pb.analyze(ref=ref, test=test, method="two_cutoffs", sensitivity=0.9)
    assert result.rule == pb.two_cutoffs(ref, test, sensitivity=0.9).rule
    assert "at most 10% of new cases" in result.conclusion and "What the guarantee costs" in repr(result)
    with pytest.raises(pb.InputError, match="needs independent rows"):
        pb.analyze(ref=ref, test=test, method="two_cutoffs", cluster=np.arange(600) // 2)


def test_a_side_that_no_fold_has_people_for_is_not_called_validated():
    ref, test = sample(300, 73)
    result = pb.analyze(ref=ref, test=test, method="two_cutoffs")
    assert result.validated.estimate[["npv", "cases_missed"]].isna().all() and result.validated.estimate.ppv > 0.5
    assert "The negative results could not be validated" in result.conclusion
