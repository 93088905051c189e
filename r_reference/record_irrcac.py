"""Record irrCAC's coefficients for made-up panels, from the project's root.

irrCAC pins an old NumPy, so run this in an environment of its own, with `pip install irrCAC`.
"""

import json
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
from irrCAC.raw import CAC

METHODS = {
    "fleiss": "fleiss",
    "conger": "conger",
    "gwet": "gwet",
    "krippendorff": "krippendorff",
    "brennan_prediger": "bp",
}
# Subjects, raters, the categories' values, and the share of missing ratings.
PANELS = (
    (12, 4, [1, 2, 3, 4, 5], 0.2),
    (30, 2, [0, 1], 0),
    (25, 3, [1, 2, 4, 7], 1 / 3),
    (20, 6, [1, 2, 3], 0.5),
    (30, 2, [1, 2, 3], 0.2),
)

rng, cases = np.random.default_rng(0), []
for n, k, values, missing in PANELS:
    ratings = np.where(rng.random((n, k)) < 0.7, rng.choice(values, (n, 1)), rng.choice(values, (n, k)))
    frame = pd.DataFrame(np.where(rng.random((n, k)) < missing, np.nan, ratings)).dropna(how="all")
    expected = {}
    for weights in ("identity", "linear", "quadratic"):
        found = {ours: getattr(CAC(frame, weights, digits=12), name)()["est"] for ours, name in METHODS.items()}
        expected[weights] = {
            name: [x["coefficient_value"], x["se"], *x["confidence_interval"]] for name, x in found.items()
        }
        expected[weights]["percent"] = [found["gwet"]["pa"]]
    rows = " ".join("".join("-" if x != x else str(int(x)) for x in row) for row in frame.to_numpy())
    cases.append(json.dumps({"ratings": rows, "expected": expected}))
lines = ",\n".join(cases)
Path("tests/cases/irrcac.json").write_text(f'{{"irrCAC": "{version("irrCAC")}", "cases": [\n{lines}\n]}}\n')
