"""Inputs on which R is wrong, fails or follows a convention, with their right answers."""

import numpy as np
import pytest

import pybridge as pb
from tests.support import FAULTS, fault_call, near


def run(name, **changes):
    function, arguments = fault_call(name)
    return function(**arguments | changes)


def bounds(result):
    return [result.lower, result.upper]


def people(result):
    return {"n": result.counts.sum(axis=1).tolist()}


def search(r):
    return {"cp.l": r.lower, "cp.h": r.upper, "UI.Se": r.ui_se, "UI.Sp": r.ui_sp}


def limits(r):
    return {"intersection": getattr(r, "intersection", None), "L": r.lower, "U": r.upper}


def crossings(r):
    return {"count": len(r.points), "main": r.point, "follow": r.point}


def kappas(r):
    return {"weighted": r.kappa, "variance": r.std_error**2, "n": r.n}


def icc3(r):
    row = r.table.loc["ICC3"]
    return {"n": r.n_subjects, "p": row.p_value, "lower": row.ci_low, "F": row.f, "df2": row.df2}


def single_iccs(r):
    return r.table["icc"].tolist()[:3]


# How to read each right answer off a result, and how precisely that answer is given.
READERS = {
    **dict.fromkeys(["rpv-tie-double", "rpv-preselected", "rpv-roll-only", "rpv-odds-half"], (people, 0)),
    "rpv-roll-formula": (lambda r: {"roll.length": r.roll_length}, 0),
    "missing-quality.threshold": (lambda r: {"Sp": r.specificity, "Se": r.sensitivity}, 1e-15),
    **dict.fromkeys(["missing-TG.ROC", "tgroc-boundary", "tgroc-short", "tgroc-crossed"], (limits, 0)),
    **dict.fromkeys(["ordered-test", "ordinal-unobserved"], (bounds, 0)),
    "qtu-means-negated": (lambda r: [r.mean_controls, r.mean_cases], 0),
    "qtu-constant": (lambda r: {"means": [r.mean_controls, r.mean_cases], "t": r.t}, 0),
    "qtu-no-cases": (lambda r: r.auc, 0),
    **dict.fromkeys(["greyzone-neg", "greyzone-unreached"], (lambda r: {"neg": r.neg, "pos": r.pos}, 0)),
    "auc-flip": (lambda r: r.auc, 0),
    **{name: (search, 1e-15) for name in FAULTS if name.startswith("nonpar")},
    "kernel-noise-tail": (crossings, 99 / 2047 / 2),  # half a step of R's grid
    **dict.fromkeys(["kernel-noise-gap", "kernel-coarse-grid"], (crossings, 1e-9)),
    **dict.fromkeys(["kernel-old-coords-false", "kernel-old-coords-true"], (crossings, 1e-9)),
    **dict.fromkeys(["binormal-near-equal-sd", "nlopt-far-apart", "nlopt-bounds"], (limits, 1e-10)),
    "nlopt-large-scale": (limits, 1e-10 * 1e6),
    **dict.fromkeys(["general-collapse", "general-reversed"], (limits, 1e-10)),
    "ordinal-weights-youden": (lambda r: r.youden_loss, 1e-14),
    "ordinal-weights-reversed": (lambda r: r.intervals.query("lower == 2 and upper == 4")["loss"].item(), 1e-14),
    "ordinal-c-flip": (lambda r: r.intervals.query("lower == 2 and upper == 3")["ui_c"].item(), 1e-14),
    **dict.fromkeys(["icc-offset", "icc-constant"], (single_iccs, 1e-14)),
    "icc-empty-rows": (icc3, 1e-12),
    "icc-missing-aov": (icc3, 5e-5),
    **{name: (kappas, 1e-14) for name in FAULTS if name.startswith("kappa") and "two-rows" not in name},
    "kappa-pair-with-two-rows": (lambda r: r.kappa, 0),
}


@pytest.mark.parametrize("name", READERS)
def test_right_answer(name):
    read, tolerance = READERS[name]
    found, right = read(run(name)), FAULTS[name]["right"]
    if not isinstance(right, dict):
        found, right = {"value": found}, {"value": right}
    if "kappa" in right:
        found["kappa"] = run(name, weights=None).kappa
    for key in right.keys() - {"unbinned"}:
        assert found[key] == near(right[key], tolerance), key


def test_rpv_without_uncertain_scores():
    result = run("rpv-empty-uncertain")
    assert bounds(result) == near([None, None])
    assert result.ranges.to_numpy().tolist() == [["negative", 1, 2], ["positive", 3, 4]]


def test_rpv_with_a_score_that_nobody_has():
    result = run("rpv-unobserved-score")
    assert result.ranges.query("decision == 'uncertain'")[["lower", "upper"]].to_numpy().tolist() == [[2, 2], [4, 4]]
    assert np.isnan(result.values.loc[3, "ppv"])
    assert result.rule.predict([3]).tolist() == ["uncertain"]


def test_rpv_window_longer_than_the_scale():
    with pytest.raises(pb.InputError, match="longer than the scale"):
        run("rpv-window-too-long")


def test_threshold_keeps_its_sign_when_cases_score_lower():
    result = run("qt-cut-sign")
    assert (result.threshold, result.counts.loc["positive"].tolist()) == (3, [30, 85])


def test_greyzone_takes_continuous_scores():
    assert bounds(run("greyzone-continuous")) == [2.2, 2.5]


def test_ordinal_interval_with_one_class_is_no_candidate():
    result = run("ordinal-one-group-cell")
    assert result.intervals["ui_c"].isna().any()
    assert len(result.candidates) and result.candidates["ui_c"].notna().all()


def test_ordinal_without_a_candidate_says_so():
    result = run("ordinal-no-candidate")
    assert result.candidates.empty and np.isnan(result.lower)
    assert "No interval meets the constraints." in result.notes


def test_ordinal_youden_tie():
    assert run("ordinal-youden-tie").youden_threshold == 5


def test_reml_clips_where_anova_goes_negative():
    right = FAULTS["icc-clipped"]["right"]
    assert single_iccs(run("icc-clipped")) == near(right["lmer"])
    assert single_iccs(run("icc-clipped", method="anova")) == near(right["anova"])


def test_average_icc_past_its_pole_is_undefined():
    result = run("icc-2k-pole")
    assert result.table.loc["ICC2k", ["icc", "ci_low", "ci_high"]].isna().all()
    assert "ICC2k" in result.notes[0]


def test_every_case_is_tested():
    with open(__file__) as file:
        source = file.read()
    assert [name for name in FAULTS if name not in READERS and f'run("{name}"' not in source] == []
