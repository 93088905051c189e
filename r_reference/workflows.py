"""Seeded random calls of `analyze`, on tables as users have them."""

import numpy as np
import pandas as pd

from r_reference.samples import direction, pick, sample, some, with_missing

_METHODS = ["auto"] * 6 + ["all", "two_cutoffs", "rank_zones", "ui_nonpar", "ui_binormal", "tg_roc", "greyzone"]


def analyze(rng):
    ref, test = (column[:500] for column in sample(rng, pick(rng, True, None)))
    n, (well, ill) = len(ref), pick(rng, (0, 1), ("well", "ill"), (2, 1))
    sites = pick(rng, ["North", "east", "South", "Zürich"], [10, 9, 100], [1.5, 2])
    table = pd.DataFrame({"dx": pd.Series(ref).map({0: well, 1: ill}), "score": test})
    table["site"] = pd.Series(rng.choice(sites, n)).where(rng.random(n) < 0.97).astype(pick(rng, object, "category"))
    table["again"] = with_missing(rng, test + rng.normal(size=n).round() * pick(rng, 1, np.nanstd(test) / 2))[0]
    table["patient"], table["count"] = np.arange(n) // pick(rng, 2, 5), rng.integers(1, 4, n)
    options = {"data": table, "ref": "dx", "test": "score", "positive": ill, "method": pick(rng, *_METHODS)}
    options |= pick(rng, {}, {"retest": "again"}, {"retest": "again"}, {"reliability": 0.85})
    options |= pick(rng, {}, {}, {}, {"cluster": "patient"}, {"freq": "count"})
    options |= some(rng, by=["site"], prevalence=[0.1], accuracy=[0.7]) | pick(rng, {}, {"by": "site"})
    if options["method"] in ("auto", "all"):
        options |= pick(rng, {}, {}, {}, {"decision_odds": 3}, direction(rng), {"cost_ratio": 2}, {"ui_se": 0.6})
    return (), options


GENERATORS = (analyze,)
