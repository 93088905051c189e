"""The native engine against what plain Rscript returned. No R is needed, yet the adapters' readers run."""

import re

import numpy as np
import pytest

import pybridge as pb
from benchmarks.docs import COUNTERPARTS
from pybridge.core.job import Job
from pybridge.core.table import Frame
from pybridge.cutpoints.zones import UNCERTAIN, Zones
from pybridge.parity.case import flatten
from pybridge.r import session
from tests.recorded.recordings import CASES, RECORDINGS, our_call, recorded_reply
from tests.support import plant, spoil


@pytest.fixture
def replay(monkeypatch):
    def check(name):
        monkeypatch.setattr(session, "package_version", RECORDINGS["versions"].get)
        monkeypatch.setattr(session, "call", lambda program, arguments: recorded_reply(name))
        function, arguments = our_call(name)
        return pb.crosscheck(function, **arguments)

    return check


@pytest.mark.parametrize("name", CASES)
def test_native_equals_recorded_r(replay, name):
    result = replay(name)
    assert result.ok, result.table.query("status == 'mismatch'")
    assert (result.table["status"] == "equal").sum() >= 3 or result.differences


def test_every_adapter_has_recordings():
    assert {case["program"] for case in CASES.values()} == COUNTERPARTS.keys() - {"analyze"}  # its steps have them


@pytest.mark.parametrize(("factor", "ok"), [(0.9, True), (1.1, False)])
@pytest.mark.parametrize(("name", "field", "tolerance"), [("roc-1", "auc", 1e-12), ("cohen_kappa-1", "kappa", 1e-12)])
def test_a_nudge_just_past_the_tolerance_is_a_mismatch(replay, monkeypatch, name, field, tolerance, factor, ok):
    plant(monkeypatch, field, lambda value: value + factor * tolerance)
    result = replay(name)
    assert result.ok == ok
    assert result.table.loc[field, "status"] == ("equal" if ok else "mismatch")


@pytest.mark.parametrize("name", CASES)
def test_a_planted_fault_is_caught_in_every_field_even_under_a_known_difference(replay, monkeypatch, name):
    check = replay(name)
    case, rows = check.cases[""]
    compared = {row.field.partition("[")[0] for row in rows if row.status != "not compared"}
    known = {row.field.partition("[")[0] for row in rows if row.status == "known difference"}
    numeric = [
        field
        for field in sorted(compared)
        if field != "rule" and case.ours[field].dtype.kind != "O" and len(case.ours[field])
    ]
    for field in dict.fromkeys([*(field for field in numeric if field in known), *numeric[:3]]):
        with monkeypatch.context() as patch:
            plant(patch, field, spoil)
            assert not replay(name).ok, field


@pytest.mark.parametrize("name", ["rpv-2", "ui_nonpar-1", "youden-1", "quality_threshold-1", "ui_binormal-1"])
def test_a_rule_that_does_not_follow_from_its_bounds_is_a_mismatch(replay, monkeypatch, name):
    assert replay(name).table.loc["rule", "status"] == "equal"
    run = Job.run
    monkeypatch.setattr(Job, "run", lambda *arguments: run(*arguments).replace(zones=Zones((), (UNCERTAIN,))))
    assert replay(name).table.loc["rule", "status"] == "mismatch"


def test_what_r_does_not_return_is_not_filled_in(replay, monkeypatch):
    replay("roc-1")
    values = {name: value for name, value in recorded_reply("roc-1").values.items() if name != "std_error"}
    monkeypatch.setattr(session, "call", lambda program, arguments: session.Reply(values, []))
    function, arguments = our_call("roc-1")
    in_r = function(**arguments, engine="r")
    assert type(in_r) is type(function(**arguments)) and in_r.engine == "r"
    assert np.isnan(in_r.std_error) and in_r.not_returned == ("std_error",)
    assert "Not checked: the standard error (R has no" in pb.crosscheck(function, **arguments).conclusion


@pytest.mark.parametrize("name", CASES)
def test_results_from_r_print_and_have_the_native_columns(replay, name):
    replay(name)
    function, arguments = our_call(name)
    in_r, native = function(**arguments, engine="r"), function(**arguments)
    assert in_r.title in repr(in_r) and flatten(in_r).keys() <= flatten(native).keys()
    for field in native.output_names():
        if isinstance(getattr(type(native), field, None), Frame) and getattr(type(native), field).columns:
            assert list(getattr(in_r, field)) == list(getattr(native, field))


def test_known_differences_are_well_formed():
    for counterpart in COUNTERPARTS.values():
        assert len({difference.name for difference in counterpart.differences}) == len(counterpart.differences)
        for difference in counterpart.differences:
            assert counterpart.oracle and (difference.fields or re.compile(difference.failure))
