"""Each known difference really occurs, and excuses no fault of ours in the fields that it covers."""

import inspect

import numpy as np
import pytest

import pybridge as pb
from benchmarks.docs import COUNTERPARTS
from pybridge.r import session
from r_reference.generated import generate
from tests.support import fault_call, needs, plant, spoil

LARGE = {"ref": [0, 0, 0, 1, 1, 1], "test": [1, 2, 3] * 2, "freq": [210_000, 9_000, 1, 5_000, 9_000, 50_000]}
# The function, and the seed of a generated case or else the arguments.
EXAMPLES = {
    "direction-by-means": ("quality_threshold", 35),
    "rpv-tie": ("rpv", 108),
    "rpv-preselected": ("rpv", 4),
    "rpv-odds-below-one": ("rpv", 88),
    "rpv-one-score": ("rpv", 2429),
    "youden-tie": ("youden", 18),
    "uncertain-degenerate": ("quality_threshold_uncertain", 2),
    "tg-roc-boundary": ("tg_roc", 11),
    "greyzone-negative-bound": ("greyzone", 0),
    "greyzone-positive-bound": ("greyzone", 37),
    "kernel-noise": ("get_intersection", 6),
    "kernel-noise-centre": ("quality_threshold_uncertain", 16),
    "kernel-coarse-grid": ("get_intersection", 52),
    "optimiser-missed": ("nlopt_ui", 1),
    "general-rough-intersection": ("nlopt_ui_general", 1103),
    "general-cases-lower": ("nlopt_ui_general", 9),
    "nonpar-on-the-limit": ("ui_nonpar", 261),
    "nonpar-tie": ("ui_nonpar", 51),
    "nonpar-single-matches": ("ui_nonpar", 2),
    "nonpar-unequal-targets": ("ui_nonpar", 73),
    "nonpar-no-solution": ("ui_nonpar", 4),
    "nonpar-no-overlap": ("ui_nonpar", 12),
    "ordinal-weights": ("ui_ordinal", 81),
    "ordinal-youden-tie": ("ui_ordinal", 31),
    "ordinal-youden-centre": ("ui_ordinal", 670),
    "ordinal-tie": ("ui_ordinal", 177),
    "ordinal-one-class": ("ui_ordinal", 5),
    "ordinal-no-candidate": ("ui_ordinal", 32),
    "ordinal-intersection-at-the-end": ("ui_ordinal", 266),
    "ordinal-unobserved-intersection": ("ui_ordinal", 2),
    "kappa-asymmetric-weights": ("cohen_kappa", 0),
    "kappa-closed-gaps": ("cohen_kappa", 451),
    "kappa-cancellation": ("cohen_kappa", 112),
    "icc-missing-cells": ("icc", 15),
    "icc-missing-anova": ("icc", 137),
    "icc-zero-residual": ("icc", 9),
    "icc-negative-denominator": ("icc", 88),
    "icc-lme4-stopped-early": ("icc", 24),
    "binormal-cancellation": ("ui_binormal", fault_call("binormal-near-equal-sd")[1]),
    "nonpar-near-duplicates": ("ui_nonpar", fault_call("nonpar-near-duplicates")[1]),
    "rpv-overflow": ("rpv", LARGE | {"decision_use": "LR"}),
    "auc-overflow": ("roc", LARGE),
    "greyzone-cancellation": ("greyzone", LARGE),
}


@needs("nlopt_ui")
def test_options_that_we_misread_do_not_pass_for_a_fault_of_r(monkeypatch):
    module = inspect.getmodule(pb.nlopt_ui)
    read = module.targets
    monkeypatch.setattr(module, "targets", lambda ui_se, ui_sp: read(ui_sp, ui_se))
    assert pb.crosscheck(pb.nlopt_ui, ui_se=0.65, ui_sp=0.55).verdict == "mismatch"


def test_every_known_difference_has_an_example():
    assert EXAMPLES.keys() == {difference.name for in_r in COUNTERPARTS.values() for difference in in_r.differences}


@pytest.mark.parametrize("name", [pytest.param(name, marks=needs(example[0])) for name, example in EXAMPLES.items()])
def test_a_fault_planted_under_a_known_difference_is_caught(name, monkeypatch):
    function, case = EXAMPLES[name]
    args, options = generate(function, case) if isinstance(case, int) else ((), case)

    def check():
        return pb.crosscheck(getattr(pb, function), *args, **options)

    result = check()
    assert result.ok and name in result.differences
    ours = result.cases[""][0].ours
    excused = dict.fromkeys(row.partition("[")[0] for row in result.table.query("status == 'known difference'").index)
    fields = [field for field in excused if ours[field].dtype.kind != "O" and len(ours[field])]
    assert fields
    for field in fields[:2] + fields[2:][-2:]:
        with monkeypatch.context() as patch:
            plant(patch, field, spoil)
            assert not check().ok, field


@pytest.mark.parametrize("name", [pytest.param(name, marks=needs(example[0])) for name, example in EXAMPLES.items()])
def test_a_known_difference_excuses_no_other_value_or_error_of_r(name, monkeypatch):
    function, case = EXAMPLES[name]
    args, options = generate(function, case) if isinstance(case, int) else ((), case)
    call, program = session.call, getattr(pb, function).in_r.program

    def check(stand_in):
        monkeypatch.setattr(
            session, "call", lambda own, arguments: (stand_in if own == program else call)(own, arguments)
        )
        return pb.crosscheck(getattr(pb, function), *args, **options)

    def out_of_memory(*_):
        raise pb.RError("R stopped: cannot allocate vector of size 7.5 Gb")

    failed = check(out_of_memory)
    assert (failed.ok, failed.verdict) == (False, "R failed") and "R agrees" not in failed.conclusion
    result = check(call)
    if result.verdict == "R failed":
        assert result.ok and "by a known fault" in result.conclusion
        return
    reply = call(program, getattr(pb, function).in_r.arguments(result.cases[""][0].job))
    excused = {row.partition("[")[0] for row in result.table.query("status == 'known difference'").index}
    fields = [
        field
        for field in sorted(excused)
        if isinstance(reply.values.get(field), np.ndarray) and len(reply.values[field])
    ]
    for field in fields[:2] + fields[2:][-2:]:
        wrong = reply._replace(values=reply.values | {field: spoil(reply.values[field]) + 999})
        assert not check(lambda *_, wrong=wrong: wrong).ok, field
