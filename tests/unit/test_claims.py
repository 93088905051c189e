"""Whatever a result claims has a simulation in the docs' table, and the simulations can tell a miss."""

import re

import pytest

import pybridge as pb
from benchmarks.claims.claim import COVERS, LEAST_RUNS, REJECTS, Claim, Simulation, simulate
from benchmarks.claims.table import CLAIMS
from benchmarks.claims.trial import trial
from benchmarks.docs import DOCS
from benchmarks.simulations import subject
from pybridge.core.table import Table
from tests.methods import EXAMPLES, SCORES, arguments_of, people

SAMPLED = {function.__name__: function for function, example in EXAMPLES.items() if example.needs_data}
INTERVAL, TEST = re.compile("ci_low$"), re.compile("p_value|^p_|_p$|verdict|informative")


def claimed_by(result):
    """Its intervals, tests and verdicts, by the names that a trial gives them."""
    for name, value in result.outputs().items():
        if isinstance(value, Table):
            columns = list(map(str, value.columns))
            yield from [name] * any(map(INTERVAL.search, columns))
            yield from (f"{name}.{column}" for column in filter(TEST.search, columns))
        elif INTERVAL.search(name) or TEST.search(name):
            yield name


def tried(name, resampled=False):
    own = (x for x in CLAIMS if name in x.functions.split() and ("bootstrap" in x.functions) == resampled)
    return {outcome for claim in own for outcome in claim.outcomes.split()}


@pytest.mark.parametrize("name", SAMPLED)
def test_every_interval_test_and_verdict_has_a_claim(name):
    function = SAMPLED[name]
    result = function(**arguments_of(function) | ({"prevalence": 0.1} if function is pb.analyze else {}))
    parts = [result, *getattr(result, "results", {}).values()]
    assert {field for part in parts for field in claimed_by(part)} - tried(name) == set()
    assert bool(tried(name, resampled=True)) == EXAMPLES[function].resamples


def test_so_has_all_that_is_said_of_a_rule_in_another_cohort():
    result = pb.Rule(3, 4, direction="<").evaluate(**SCORES, by="site", prevalence=0.1, data=people())
    assert {"figures", "table"} <= set(claimed_by(result)) <= tried("Rule.evaluate")


def test_the_docs_have_every_claim():
    page = (DOCS / "claims.md").read_text(encoding="utf-8")
    assert not [claim.text for claim in CLAIMS if subject(claim) not in page], "Run: python -m benchmarks.simulations"


@trial
def coin(rng, chance):
    return {"heads": rng.random() < chance}


def judged(limit, chances, seconds=60, jobs=1):
    claim = Claim("coin", "Heads", [Simulation(coin, (chance,)) for chance in chances], "heads", limit)
    list(simulate([claim], seconds, jobs))
    return claim


@pytest.mark.parametrize(
    ("limit", "chances", "verdict"),
    [(COVERS, [0.99, 0.928], "met"), (COVERS, [0.99, 0.91], "**missed**"), (REJECTS, [0.01, 0.075], "**missed**")],
)
def test_the_worst_design_decides_and_gets_the_runs(limit, chances, verdict):
    claim, shared = judged(limit, chances), judged(limit, chances, jobs=2)
    clear, close = claim.simulations
    assert claim.verdict == verdict and clear.runs == LEAST_RUNS < close.runs
    assert shared.worst(shared.simulations[1]) == claim.worst(close)


def test_too_few_runs_call_no_claim_missed():
    assert judged(COVERS, [0.9], seconds=0).verdict == "**in doubt**"
