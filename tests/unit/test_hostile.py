"""Degenerate and hostile values give a sound result or an InputError, with no warning and no change to the input."""

import copy
import inspect
import json
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pybridge as pb
from pybridge.results.output import strict_json

ODD_NUMBERS = [0.0, -0.0, 1.0, 2.0, -1.0, 0.5, 1e-300, 5e-324, 1e99, -1e99, 1e300, 2.0**53, np.nan, np.inf]
ODD_VALUES = [*ODD_NUMBERS, None, True, "", "x", [], [1, 2], (0.9, 0.1), [[1]], {}, 10**400, -3, 1j, b"1", object]
CELLS = [
    st.integers(0, 3),
    st.sampled_from(ODD_NUMBERS),
    st.sampled_from(ODD_NUMBERS[:10]),
    st.floats(0, 1),
    st.sampled_from([0, 1, None, "a", "1"]),
    st.just(1),
]
SHARES = {
    "auc",
    "sensitivity",
    "specificity",
    "npv",
    "ppv",
    "snpv",
    "sppv",
    "p_value",
    "observed_agreement",
    "post_pos",
}

# Each function, and how to call it with a reference and two more columns.
CALLS = {
    **dict.fromkeys(["rpv", "roc", "youden", "get_intersection", "ui_nonpar", "ui_binormal"], lambda r, a, b: (r, a)),
    **dict.fromkeys(["ui_ordinal", "tg_roc", "greyzone"], lambda r, a, b: (r, a)),
    **dict.fromkeys(["quality_threshold", "quality_threshold_uncertain"], lambda r, a, b: (r, a, 0.5, 2)),
    **dict.fromkeys(["cohen_kappa", "mi_agreement"], lambda r, a, b: (a, b)),
    **dict.fromkeys(["icc", "panel_agreement"], lambda r, a, b: ({"r": r, "a": a, "b": b},)),
    **dict.fromkeys(["reclassification", "compare_auc"], lambda r, a, b: (r, a, b)),
    "compare_markers": lambda r, a, b: ("r ~ a", ["b"], {"r": r, "a": a, "b": b}),
    "select_predictors": lambda r, a, b: ("r", ["a", "b"], {"r": r, "a": a, "b": b}),
    "analyze": lambda r, a, b: ({"r": r, "a": a, "b": b},),
    "bootstrap": lambda r, a, b: (pb.youden, r, a),
    **dict.fromkeys(["nlopt_ui", "nlopt_ui_general", "nomogram"], lambda r, a, b: ()),
}
FIXED = {
    "analyze": {"ref": "r", "test": "a", "by": "b", "method": "all"},
    "bootstrap": {"n_resamples": 5, "rng": 0},
    "nomogram": {"sesp": (0.9, 0.8)},
}


@st.composite
def columns(draw):
    n = draw(st.integers(0, 12))
    ref = draw(st.sampled_from([st.integers(0, 1)] * 6 + CELLS))
    lists = [
        draw(st.lists(cells, min_size=n, max_size=n)) for cells in (ref, *(draw(st.sampled_from(CELLS)) for _ in "ab"))
    ]
    numeric = all(isinstance(cell, int | float) for column in lists for cell in column)
    return [np.array(column) for column in lists] if numeric and draw(st.booleans()) else lists


def assert_sound(function, arguments, options):
    before = copy.deepcopy(arguments)
    try:
        result = function(*arguments, **options)
    except pb.InputError as error:
        assert len(str(error)) > 15
        return
    finally:
        assert repr(arguments) == repr(before)
    fields = json.loads(strict_json(pickle.loads(pickle.dumps(result)).to_dict()))
    assert result.title in repr(result) and result.title in result._repr_html_().replace("&#x27;", "'")
    assert len(result.to_frame().columns)
    for name in SHARES & fields.keys():
        assert fields[name] is None or 0 <= fields[name] <= 1, name
    if any(value is None and getattr(result, name) is not None for name, value in fields.items()):
        assert result.notes, "a NaN needs its reason"
    if hasattr(result, "rule"):
        assert len(result.rule.predict([0, 1, np.nan])) == 3


@pytest.mark.parametrize("name", CALLS)
@settings(max_examples=120)
@given(data=columns())
def test_hostile_data(name, data):
    assert_sound(getattr(pb, name), CALLS[name](*data), FIXED.get(name, {}))


@pytest.mark.parametrize("name", CALLS)
def test_hostile_options(name):
    rng = np.random.default_rng(0)
    ref = np.arange(40) % 2
    a, b = (rng.integers(1, 5, (2, 40)) + ref) / (10 if name == "reclassification" else 1)
    function, arguments = getattr(pb, name), CALLS[name](ref, a, b)
    parameters = list(inspect.signature(function).parameters.values())[len(arguments) :]
    for option in (p.name for p in parameters if p.kind in (p.KEYWORD_ONLY, p.POSITIONAL_OR_KEYWORD)):
        for value in ODD_VALUES:
            try:
                assert_sound(function, arguments, FIXED.get(name, {}) | {option: value})
            except Exception as error:
                error.add_note(f"with {option}={value!r}"[:80])
                raise
