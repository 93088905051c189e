"""The recorded cases as calls of ours, translated by the naming rule and not by the adapters."""

import json

import numpy as np
import pandas as pd

import pybridge as pb
from pybridge.r.session import Reply
from tests.support import ROOT, our_name

CASES = json.loads((ROOT / "r_reference" / "cases.json").read_text())
RECORDINGS = json.loads((ROOT / "r_reference" / "recordings.json").read_text())


def recorded_reply(name):
    recording = RECORDINGS["results"][name]
    numbers = {key: np.array(text.replace("NA", "NaN").split(), float) for key, text in recording["numbers"].items()}
    return Reply(numbers | dict(recording["text"]), [])


def our_call(name):
    program = CASES[name]["program"]
    given = {our_name(key): value for key, value in CASES[name]["arguments"].items()}
    if program == "compare_rocs":
        given["markers"] = np.array(given["markers"], float)
    elif "markers" in given:
        owners, terms = np.array(given.pop("owner")), np.array(given.pop("markers"), float)
        data = {"y": given.pop("ref")}
        for owner in np.unique(owners):
            own = terms[:, owners == owner]
            data[f"m{owner}"] = own[:, 0] if own.shape[1] == 1 else pd.Categorical(own @ np.arange(1, own.shape[1] + 1))
        candidates = list(data)[1:]
        base = {f"b{j}": column for j, column in enumerate(np.array(given.pop("base", [[1]])).T[1:])}
        names = {"outcome": "y", "predictors": candidates}
        given |= {"formula": ("y", list(base)), "candidates": candidates} if program == "compare_markers" else names
        given["data"] = data | base
    return getattr(pb, program), given
