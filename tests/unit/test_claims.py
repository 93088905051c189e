"""Every method has a claim in the docs' table, and the simulations can tell a miss."""

import numpy as np
import pytest

from benchmarks.claims.claim import COVERS, REJECTS, Claim, designs, simulate
from benchmarks.claims.table import CLAIMS
from benchmarks.docs import DOCS
from benchmarks.simulations import row, subject
from tests.methods import EXAMPLES


def test_every_method_that_takes_a_sample_has_a_claim():
    sampled = {function.__name__ for function, example in EXAMPLES.items() if example.needs_data}
    assert {name for claim in CLAIMS for name in claim.functions.split()} == sampled | {"bootstrap", "Rule.evaluate"}


def test_the_docs_have_every_claim():
    page = (DOCS / "claims.md").read_text(encoding="utf-8")
    assert not [claim.text for claim in CLAIMS if subject(claim) not in page], "Run: python -m benchmarks.simulations"


def coin(runs, chance):
    return np.mean(np.random.default_rng(0).random(runs) < chance)


@pytest.mark.parametrize(
    ("limit", "chances", "verdict"),
    [(COVERS, [0.99, 0.95], "met"), (COVERS, [0.99, 0.9], "**missed**"), (REJECTS, [0.01, 0.08], "**missed**")],
)
def test_the_worst_design_decides(limit, chances, verdict):
    claim = Claim("coin", "Heads", designs(coin, chances), limit)
    list(simulate([claim], 60))
    assert row(claim).endswith(f"| {verdict} |") and claim.simulations[1].runs > 100
