"""R starts from the user's columns, so a fault anywhere between them and the result is a mismatch."""

import inspect
import io

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from pybridge.cutpoints import figures, indices
from pybridge.cutpoints.evaluation import native as evaluation
from pybridge.inputs import sample
from pybridge.workflows.analyze import steps
from tests.support import needs, rscript

pytestmark = needs("analyze")
workflow = inspect.getmodule(pb.analyze)


@pytest.fixture(scope="module")
def clinic(study):
    labelled = study.assign(impaired=study.impaired.map({0: "well", 1: "ill"}), centre=study.centre.astype(str))
    return labelled.mask(np.random.default_rng(0).random(study.shape) < 0.02)


def check(clinic, **options):
    named = {"ref": "impaired", "test": "score", "retest": "retest", "by": "centre", "positive": "ill"}
    return pb.crosscheck(pb.analyze, clinic, **named | options)


def classes_swapped(sound, *given):
    return ~sound(*given)


def positive_inverted(sound, ref, positive):
    return sound(ref, "well")


def half_the_rows_dropped(sound, columns):
    test = columns["test"]
    return sound(
        columns | {"test": type(test)(test.name, np.where(np.arange(len(test.values)) % 2, np.nan, test.values))}
    )


def icc2k_for_icc2(sound, *given):
    result = sound(*given)
    return result.replace(table=result.stored("table").columns | {"icc": np.roll(result.stored("table")["icc"], 3)})


def retest_misaligned(sound, people, retest, engine):
    return sound(people, retest.take(np.r_[1, 0, 2:900]), engine)


def bound_off_by_one(sound, ref, test, first, *second, **options):
    return sound(ref, test, first + 1, *second, **options)


def npv_and_ppv_swapped(sound, *given):
    table = sound(*given)
    return table | {"npv": table["ppv"], "ppv": table["npv"]} if len(table["npv"]) > 1 else table


def group_alone_for_the_others(sound, people, held):
    return sound(people, np.array([people.controls, people.cases]) - held)


def interval_halved(sound, hits, people, alpha):
    found = sound(hits, people, alpha)
    return found._replace(ci_low=(found.ci_low + found.estimate) / 2, ci_high=(found.ci_high + found.estimate) / 2)


FAULTS = [
    (sample, "case_indicator", classes_swapped),
    (sample, "case_indicator", positive_inverted),
    (sample, "complete_rows", half_the_rows_dropped),
    (workflow, "retest_icc", icc2k_for_icc2),
    (workflow, "retest_icc", retest_misaligned),
    (steps, "quality_threshold", bound_off_by_one),
    (evaluation, "_table", npv_and_ppv_swapped),
    (evaluation, "without", group_alone_for_the_others),
    (figures, "proportions", interval_halved),
    (indices, "proportions", interval_halved),
]


def test_without_a_fault_all_but_the_resampled_is_compared(clinic):
    result = check(clinic, prevalence=0.1)
    unchecked = result.table.query("status == 'not compared'")
    assert result.verdict == "agrees" and set(unchecked["cause"]) == {"resampled"}
    assert result.table.loc["analyze: n_dropped", "r"] == clinic[["impaired", "score"]].isna().any(axis=1).sum()
    assert "Not checked: part of the cross-validated" in result.conclusion and len(repr(result).splitlines()) < 20


@pytest.mark.parametrize(("module", "step", "fault"), FAULTS, ids=[fault.__name__ for *_, fault in FAULTS])
def test_a_fault_in_the_main_job_is_a_mismatch(clinic, module, step, fault, monkeypatch):
    sound = getattr(module, step)
    monkeypatch.setattr(module, step, lambda *given, **options: fault(sound, *given, **options))
    assert check(clinic).verdict == "mismatch"


@pytest.mark.parametrize("options", [{"cluster": np.arange(900) // 3}, {"min_sensitivity": 0.9}])
def test_r_refits_the_rule_without_each_group(clinic, options):
    result = check(clinic, retest=None, **options)
    assert result.verdict == "agrees"
    assert any(field.startswith("analyze: sites.validation.ppv") for field in result.table.index)


def test_the_chain_goes_on_past_a_step_that_r_gets_wrong(clinic):
    result = check(clinic, method="greyzone", by=np.arange(900) % 3)
    assert result.ok and "greyzone-negative-bound" in result.differences
    assert result.table.loc["analyze: lower", "status"] == "equal"


@pytest.mark.parametrize("made_by", [pb.analyze, pb.youden, pb.two_cutoffs])
def test_a_rules_evaluation_is_compared_in_full(clinic, made_by, tmp_path):
    named = {"ref": "impaired", "test": "score", "positive": "ill"}
    rule = made_by(data=clinic[::2], **named).rule
    result = pb.crosscheck(rule.evaluate, data=clinic[1::2], by="centre", prevalence=0.2, **named)
    assert set(result.table["status"]) == {"equal"}
    assert made_by is not pb.analyze or " 0 mismatches" in rscript(result.export(tmp_path)).stdout


def test_a_rule_for_labels_is_evaluated_on_its_own_scale():
    ref, grade = np.arange(60) % 2, np.random.default_rng(0).choice(["mild", "moderate", "severe"], 60)
    rule = pb.youden(ref, pd.Categorical(grade, ["severe", "mild", "moderate"], ordered=True)).rule
    assert pb.crosscheck(rule.evaluate, ref, grade).verdict == "agrees"


@pytest.mark.r("MASS")
def test_the_grey_zone_has_the_three_digits_of_the_plain_r_call(tmp_path):
    biopsy = pd.read_csv(io.StringIO(rscript("write.csv(na.omit(MASS::biopsy))", tmp_path).stdout))
    found = pb.crosscheck(pb.greyzone, "class", "V7", data=biopsy, positive="malignant")
    assert found.ok and found.table.loc["pos", ["native", "r"]].tolist() == [5, 5]


@pytest.mark.parametrize("labels", [["North", "north", "South"], [0, 100_000, 2.5], [True, False, None]])
def test_r_keeps_the_same_groups_apart(study, labels):
    rule = pb.Rule(22, 25, direction=">")
    assert pb.crosscheck(rule.evaluate, study.impaired[:300], study.score[:300], by=labels * 100).ok
