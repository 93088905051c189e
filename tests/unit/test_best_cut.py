"""`cutpoint`, against a search of every cut."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pybridge as pb
from benchmarks.claims import accuracy as claims

SCORES = st.lists(st.integers(0, 8), min_size=1, max_size=12)
SIGNS = st.sampled_from([1, -1])


def every_cut(controls, cases):
    """The threshold, sensitivity and specificity of each, and last of calling nobody positive."""
    return [
        (
            cut,
            Fraction(sum(x >= cut for x in cases), len(cases)),
            Fraction(sum(x < cut for x in controls), len(controls)),
        )
        for cut in [*sorted({*controls, *cases}), np.inf]
    ]


def threshold(controls, cases, sign, **aim):
    ref, test = [0] * len(controls) + [1] * len(cases), sign * np.array(controls + cases)
    return sign * pb.cutpoint(ref, test, direction="<" if sign > 0 else ">", **aim).threshold


@given(SCORES, SCORES, SIGNS, st.integers(1, 10))
def test_no_cut_that_meets_the_target_is_better(controls, cases, sign, tenths):
    cuts, least = every_cut(controls, cases)[:-1], Fraction(tenths, 10)
    best = max((sp, se, cut) for cut, se, sp in cuts if se >= least)
    assert threshold(controls, cases, sign, min_sensitivity=tenths / 10) == best[2]
    if reaching := [(se, sp, cut) for cut, se, sp in cuts if sp >= least]:
        assert threshold(controls, cases, sign, min_specificity=tenths / 10) == max(reaching)[2]
    else:
        with pytest.raises(pb.InputError, match="No cut reaches a specificity"):
            threshold(controls, cases, sign, min_specificity=tenths / 10)


@given(SCORES, SCORES, SIGNS, st.integers(1, 30), st.integers(0, 9))
def test_no_cut_is_cheaper(controls, cases, sign, thirds, tenths):
    ill = Fraction(tenths, 10) or Fraction(len(cases), len(controls + cases))
    costs = [(ill * (1 - se) * thirds / 3 + (1 - ill) * (1 - sp), cut) for cut, se, sp in every_cut(controls, cases)]
    assert threshold(controls, cases, sign, cost_ratio=thirds / 3, prevalence=tenths / 10 or None) == min(costs)[1]


def test_even_costs_at_even_odds_give_youdens_cut(study):
    found = pb.cutpoint("impaired", "score", data=study, cost_ratio=1, prevalence=0.5)
    assert found.zones == pb.youden("impaired", "score", data=study).zones


@pytest.mark.parametrize("aim", [{"min_specificity": 0.9}, {"cost_ratio": 0.001}])
def test_the_rule_is_saved_and_decides_as_was_counted(cohort, tmp_path, aim):
    result = pb.cutpoint("cvd", "normal", data=cohort.assign(normal=cohort["normal"].round()), **aim)
    result.rule.save(tmp_path / "rule.json")
    decisions = pb.Rule.load(tmp_path / "rule.json").predict(cohort["normal"].round())
    assert (decisions == "positive").sum() == result.counts.loc["positive"].sum()


def test_a_test_that_is_not_worth_its_false_alarms_says_so():
    result = pb.cutpoint([0, 1, 0, 1, 0], [1, 2, 3, 4, 5], cost_ratio=0.1)
    assert result.threshold == np.inf and "calls no case positive" in result.conclusion


@pytest.mark.parametrize(
    ("aim", "cause"),
    [
        ({}, "exactly one"),
        ({"min_sensitivity": 0.9, "cost_ratio": 2}, "exactly one"),
        ({"min_sensitivity": 90}, "from 0 to 1"),
        ({"min_sensitivity": 0.9, "prevalence": 0.1}, "goes with cost_ratio"),
        ({"min_specificity": 1}, "The strictest, at 5, gives 0.6667"),
    ],
)
def test_a_bad_aim_is_refused_with_its_cause(aim, cause):
    with pytest.raises(pb.InputError, match=cause):
        pb.cutpoint([0, 1, 0, 1, 0], [1, 2, 3, 4, 5], direction="<", **aim)


@pytest.mark.parametrize("aim", [{"min_sensitivity": 0.9}, {"cost_ratio": 1}])
def test_the_intervals_hold_for_a_cut_chosen_on_noise(aim):
    assert claims.cut_coverage(400, 40, 40, 0.5, **aim)["table"].min() >= 0.92


@pytest.mark.parametrize("method", ["cutpoint", "auto"])
def test_analyze_validates_the_cut(cohort, method):
    study = {"ref": "cvd", "test": "score", "data": cohort[:120], "min_sensitivity": 0.9}
    result = pb.analyze(**study, method=method)
    assert result.method == "cutpoint" and result.zones == pb.cutpoint(**study).zones
    assert result.validated.loc["sensitivity", "estimate"] < result.validated.loc["sensitivity", "apparent"]
    assert "at least 90%" in result.methods_text and "in the same sample" not in result.methods_text


def test_analyze_weighs_costs_at_the_prevalence_that_it_was_given(cohort):
    study = {"ref": "cvd", "test": "score", "data": cohort, "cost_ratio": 3}
    assert pb.analyze(**study, prevalence=0.1).zones == pb.cutpoint(**study, prevalence=0.1).zones
    assert pb.analyze(**study).zones == pb.cutpoint(**study).zones != pb.cutpoint(**study, prevalence=0.1).zones


def test_all_methods_include_the_cut_only_if_it_has_an_aim(cohort):
    study = {"ref": "cvd", "test": "score", "data": cohort[:200], "method": "all"}
    assert "cutpoint" in pb.analyze(**study, min_specificity=0.9).intervals
    assert "cutpoint" not in repr(pb.analyze(**study))


def test_a_cut_on_noise_opens_by_saying_so(cohort):
    noise, marker = (pb.cutpoint("cvd", name, data=cohort, cost_ratio=1).conclusion for name in ("uniform", "score"))
    assert noise.startswith("There is no evidence that the test separates") and "no evidence" not in marker


def test_youdens_cut_has_the_intervals_of_the_cheapest_cut_at_even_odds(cohort):
    youden = pb.youden("cvd", "score", data=cohort, alpha=0.1)
    even = pb.cutpoint("cvd", "score", data=cohort, cost_ratio=1, prevalence=0.5, alpha=0.1)
    assert youden.table.equals(even.table) and "For new patients, the 90% CI is" in youden.conclusion
    assert pb.analyze(cohort, ref="cvd", test="score", cost_ratio=1).title == "Single cut, validated"
