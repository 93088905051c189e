"""The adapters against the recordings, and against the native engine on generated input."""

from dataclasses import replace

import numpy as np
import pytest

import pybridge as pb
from pybridge.core.job import Job, traced
from pybridge.parity.case import Case, flatten
from pybridge.parity.compare import allowance, gaps
from r_reference.generated import GENERATORS, generate
from tests.methods import EXAMPLES, arguments_of
from tests.recorded.recordings import CASES, our_call, recorded_reply
from tests.support import FAULTS, fault_call, needs, our_name


@pytest.mark.parametrize("name", [pytest.param(name, marks=needs(case["program"])) for name, case in CASES.items()])
def test_adapter_equals_recorded_r(name):
    function, arguments = our_call(name)
    result, (job,) = traced(function, **arguments, engine="r")
    live, recorded = flatten(result), flatten(function.in_r.read(recorded_reply(name), job))
    assert live.keys() == recorded.keys()
    for field, values in recorded.items():
        assert (gaps(live[field], values) <= allowance(Case(job, live, recorded), field, values)).all(), field


@pytest.mark.parametrize("function", [pytest.param(name, marks=needs(name)) for name in GENERATORS])
def test_a_slice_of_the_generated_cases(function):
    checked = 0
    for seed in range(25):
        args, options = generate(function, seed)
        if args and np.size(args[0]) > 5000:
            continue
        try:
            result = pb.crosscheck(getattr(pb, function), *args, **options)
        except pb.InputError:
            continue
        assert result.ok, (seed, result.table.query("status == 'mismatch'"))
        checked += 1
    assert checked >= 18


@pytest.mark.parametrize("function", [pytest.param(x, marks=needs(x.__name__), id=x.__name__) for x in EXAMPLES])
def test_r_computes_every_number_that_is_not_resampled(function):
    result = pb.crosscheck(function, **arguments_of(function))
    unchecked = result.table.query("status == 'not compared' and cause != 'resampled'")
    assert result.ok and {field.rpartition(": ")[2] for field in unchecked.index} <= {"status", "message"}


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=needs(our_name(case["function"]).replace("simple_auc", "roc")))
        for name, case in FAULTS.items()
        if name != "rpv-window-too-long"
    ],
)
def test_each_fault_of_r_is_avoided_or_explained(name):
    function, arguments = fault_call(name)
    result = pb.crosscheck(function, **arguments)
    assert result.ok, result.table.query("status == 'mismatch'")


@pytest.mark.r("UncertainInterval", "psych", "lme4", "pROC", "Hmisc", "irr")
def test_the_adapters_work_without_the_native_engine(monkeypatch):
    run = Job.run
    monkeypatch.setattr(Job, "run", lambda job, engine: run(replace(job, fit=None), engine))
    for name in GENERATORS.keys() - {"analyze"}:
        function, arguments = our_call(f"{name}-1")
        assert function(**arguments, engine="r").engine == "r"
    assert pb.analyze(pb.simulated_screening(), ref="impaired", test="score", retest="retest", engine="r").lower == 23
