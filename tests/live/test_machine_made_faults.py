"""A few of the faults that `python -m r_reference.faults` plants, in methods whose R packages CI has."""

import random

import pytest

from r_reference import faults


@pytest.mark.r("psych", "pROC")
def test_those_that_change_a_number_are_caught():
    with faults.r_remembered():
        calls = [trial for name in ("two_cutoffs", "youden", "cohen_kappa") for trial in faults.trials(name, 3)]
        possible = [fault for own in faults.faults(calls).values() for fault in own]
        outcomes = {str(fault): faults.outcome(fault, calls)[0] for fault in random.Random(0).sample(possible, 40)}
    survivors = [fault for fault, found in outcomes.items() if found == faults.SURVIVED]
    assert list(outcomes.values()).count(faults.CAUGHT) >= 5
    assert all(fault.startswith(tuple(faults.EXPLAINED)) for fault in survivors), survivors
