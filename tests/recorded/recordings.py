"""The recorded cases as calls of ours, translated by the naming rule and not by the adapters."""

import json

import numpy as np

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
    elif program == "compare_markers":  # `draws` are those of our default seed
        given |= {"formula": f"y ~ {given.pop('base')}", "candidates": given.pop("added")}
        given["folds"] = given.get("folds") if given.pop("draws", None) else None
    elif program == "select_predictors":
        given |= {"outcome": "y", "predictors": list(given["data"])[1:]}
    return getattr(pb, program), given
