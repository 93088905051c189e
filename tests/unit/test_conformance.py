"""What every statistic must do: answer on sound input, serve every interface, and meet hostile input calmly."""

import copy
import dataclasses
import inspect
import io
import json
import pickle
import typing

import duckdb
import matplotlib
import numpy as np
import polars
import pyarrow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pybridge as pb
from benchmarks.docs import FUNCTIONS, RESULTS
from pybridge.core.docs import explained
from pybridge.core.output import strict_json
from tests.methods import EXAMPLES, arguments_of, people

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
FRAMES = {
    "dict": lambda d: d.to_dict("list"),
    "polars": polars.from_pandas,
    "arrow": pyarrow.table,
    "duckdb": duckdb.from_df,
}


def each(functions):
    return pytest.mark.parametrize("function", functions, ids=lambda function: function.__name__)


every_method = each(EXAMPLES)
with_data = each([function for function, example in EXAMPLES.items() if example.needs_data])


def test_every_statistic_is_listed():
    assert {function for function in FUNCTIONS.values() if hasattr(function, "in_r")} == EXAMPLES.keys()


@each(FUNCTIONS.values())
def test_help_explains_a_function(function):
    doc, parameters = inspect.getdoc(function), inspect.signature(function).parameters
    assert explained(doc, "Parameters").keys() == parameters.keys()
    assert all(f"\n{heading}\n---" in doc for heading in ("Returns", "References", "Examples"))
    assert not any(str(parameter.annotation) == "Any" for parameter in parameters.values())


@each(RESULTS.values())
def test_help_explains_a_result(function):
    fields = {field.name for field in dataclasses.fields(function) if field.name[0] != "_"}
    assert explained(function.__doc__, "Attributes").keys() == fields


@every_method
def test_the_result_is_the_annotated_frozen_dataclass(function):
    result = function(**arguments_of(function))
    assert type(result) is typing.get_type_hints(function)["return"] is getattr(pb, type(result).__name__)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.notes = ()
    with pytest.raises(TypeError, match="misspelt"):
        result.replace(misspelt=1)
    with pytest.raises((TypeError, pb.InputError), match="misspelt"):
        function(**arguments_of(function), misspelt=1)


def assert_serves(result):
    fields = json.loads(strict_json(result.to_dict()))
    assert strict_json(pickle.loads(pickle.dumps(result)).to_dict()) == strict_json(fields)
    assert result.title in repr(result) and result.title in result._repr_html_().replace("&#x27;", "'")
    assert len(result.to_frame().columns) and result.methods_text.endswith(".")
    assert vars(result).keys() == {field.name for field in dataclasses.fields(result)}, "replace would copy a cache"
    for name in SHARES & fields.keys():
        assert fields[name] is None or 0 <= fields[name] <= 1, name
    if any(value is None and getattr(result, name) is not None for name, value in fields.items()):
        assert result.notes, "a NaN needs its reason"
    if hasattr(result, "rule"):
        assert len(result.rule.predict([0, 1, np.nan])) == 3


@every_method
def test_sound_input_is_answered_printed_drawn_and_reported(function, tmp_path):
    result, style = function(**arguments_of(function)), dict(matplotlib.rcParams)
    assert_serves(result)
    assert "nan" not in result.conclusion.lower().split() and result.about.function == function.__name__
    assert result.pictures()
    for kind in result.pictures():
        ax = result.plot(kind=kind)
        ax.figure.savefig(io.BytesIO(), format="raw", dpi=30)
        assert ax.has_data()
    result.report(tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("<figure") == len(result.pictures())
    assert dict(matplotlib.rcParams) == style


@with_data
def test_the_result_knows_what_it_is_about(function):
    data = people().replace({"ref": {0: "well", 1: "ill"}})
    labelled = {"positive": "ill"} if "positive" in inspect.signature(function).parameters else {}
    result = function(**arguments_of(function, data), **labelled)
    assert result.n == len(data) and len(set(result.about.columns.values()) & set(data)) >= 2
    assert (result.about.positive, result.about.n_cases) == (("ill", 40) if labelled else (None, None))
    assert all(repr(name) in repr(result) for name in result.about.columns.values())


@with_data
@pytest.mark.parametrize("frame", FRAMES)
def test_every_kind_of_frame_gives_the_same_text(function, frame):
    assert repr(function(**arguments_of(function, FRAMES[frame](people())))) == repr(function(**arguments_of(function)))


@every_method
def test_bootstrap_resamples_it_or_says_that_it_cannot(function):
    if not EXAMPLES[function].resamples:
        with pytest.raises(pb.InputError, match="bootstrap"):
            pb.bootstrap(function, **arguments_of(function))
        return
    result = pb.bootstrap(function, **arguments_of(function), n_resamples=40, rng=1)
    assert_serves(result)
    assert (result.table["std_error"] > 0).any() and result.plot().has_data()


@st.composite
def hostile_tables(draw):
    n = draw(st.integers(0, 12))
    kinds = [draw(st.sampled_from([st.integers(0, 1)] * 6 + CELLS)), *(draw(st.sampled_from(CELLS)) for _ in "ab")]
    lists = [draw(st.lists(cells, min_size=n, max_size=n)) for cells in kinds]
    numeric = all(isinstance(cell, int | float) for column in lists for cell in column)
    ref, a, b = [np.array(column) for column in lists] if numeric and draw(st.booleans()) else lists
    return {name: ref if name == "ref" else b if name in ("b", "new", "site") else a for name in people(2)}


def assert_calm(function, arguments):
    """A sound result or an InputError, with no warning and no change to the input."""
    before = copy.deepcopy(arguments.get("data"))
    try:
        result = function(**arguments)
    except pb.InputError as error:
        assert len(str(error)) > 15
    else:
        assert_serves(result)
    assert repr(arguments.get("data")) == repr(before)


def bootstrap_of_youden(**arguments):
    return pb.bootstrap(pb.youden, **{"n_resamples": 5, "rng": 0} | arguments)


@with_data
@settings(max_examples=120)
@given(data=hostile_tables())
def test_hostile_data(function, data):
    assert_calm(function, arguments_of(function, data))


@given(data=hostile_tables())
def test_hostile_data_in_a_bootstrap(data):
    assert_calm(bootstrap_of_youden, arguments_of(pb.youden, data))


@each([*EXAMPLES, pb.bootstrap])
def test_hostile_options(function):
    call, listed = (bootstrap_of_youden, pb.youden) if function is pb.bootstrap else (function, function)
    arguments = arguments_of(listed, people(40).to_dict("list"))
    parameters = inspect.signature(function).parameters.values()
    for option in (p.name for p in parameters if p.kind in (p.KEYWORD_ONLY, p.POSITIONAL_OR_KEYWORD)):
        for value in ODD_VALUES:
            try:
                assert_calm(call, arguments | {option: value})
            except Exception as error:
                error.add_note(f"with {option}={value!r}"[:80])
                raise
