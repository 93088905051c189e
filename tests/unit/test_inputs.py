import pickle
import sys

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from tests.support import python, without

REF, TEST = [0, 0, 0, 0, 1, 1, 1, 1], [1, 2, 3, 4, 3, 4, 5, 6]
LABELS = ["none", "slight", "mild", "moderate", "severe", "extreme"]
WORDS = ["well"] * 4 + ["ill"] * 4


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        np.array,
        lambda x: np.array(x, np.uint8),
        lambda x: np.array(x, np.float32),
        lambda x: np.array(x, object),
        lambda x: np.array(x)[:, None],
        pd.Series,
        pd.Index,
        pd.Categorical,
        *(
            lambda x, dtype=dtype: pd.Series(x, dtype=dtype)
            for dtype in ("Int64", "Float32", "category", "int64[pyarrow]")
        ),
    ],
)
def test_every_container_gives_the_same_result(form):
    assert pb.roc(form(REF), form(TEST)).to_dict() == pb.roc(REF, TEST).to_dict()


@pytest.mark.parametrize(
    "form",
    [
        list,
        lambda x: np.array(x, float),
        lambda x: np.ma.masked_invalid(np.array(x, float)),
        *(
            lambda x, dtype=dtype: pd.Series(x, dtype=dtype)
            for dtype in ("Int64", "category", object, "float64[pyarrow]")
        ),
    ],
)
def test_incomplete_rows_are_dropped_and_counted(form):
    result = pb.roc(form([*REF, None, 1]), form([*TEST, 9, None]))
    assert (result.auc, result.n, result.n_dropped) == (pb.roc(REF, TEST).auc, 8, 2)


@pytest.mark.parametrize(
    ("ref", "positive"),
    [
        (np.array(REF, bool), None),
        (pd.array(REF, dtype="boolean"), None),
        (pd.Categorical(WORDS, ["well", "ill"], ordered=True), None),
        (WORDS, "ill"),
        (pd.Series(WORDS), " ILL"),
        ([2, 2, 2, 2, 1, 1, 1, 1], 1),
        ([1, 1, 1, 1, 0, 0, 0, 0], "0"),
    ],
)
def test_who_is_a_case(ref, positive):
    assert pb.roc(ref, TEST, positive=positive, direction="<").auc == 0.875


def test_ordered_labels_are_a_scale():
    test = pd.Categorical.from_codes(np.array(TEST) - 1, LABELS, ordered=True)
    result = pb.rpv(REF, test)
    assert "Scores mild to moderate are uncertain" in result.conclusion
    assert result.rule.predict(["Severe", "none", None]).codes.tolist() == [2, 0, -1]
    with pytest.raises(pb.InputError, match="Did you mean 'severe'"):
        result.rule.predict(["sever"])


def test_freq_stands_for_repeated_rows():
    freq = [3, 0, 2, 1, 1, 4, 2, 5]
    for test in (TEST, np.array(TEST) / 7):
        assert pb.roc(REF, test, freq=freq).to_dict() == pb.roc(np.repeat(REF, freq), np.repeat(test, freq)).to_dict()


FRAME = pd.DataFrame({"impaired": REF, "moca_1": TEST})
BAD_INPUT = {
    "only one class": lambda: pb.rpv([1] * 8, TEST),
    "only one class in the complete rows": lambda: pb.rpv(REF, [1, 2, 3, 4] + [None] * 4),
    "two classes, but has 3": lambda: pb.rpv([0, 1, 2, 0, 1, 2, 0, 1], TEST),
    "Say which means diseased": lambda: pb.rpv(WORDS, TEST),
    "labels 1, 2": lambda: pb.rpv(np.array(REF) + 1, TEST),
    "positive='sick' is not one of": lambda: pb.rpv(WORDS, TEST, positive="sick"),
    "ref has 8 values and test has 7": lambda: pb.rpv(REF, TEST[1:]),
    "different indexes": lambda: pb.rpv(pd.Series(REF), pd.Series(TEST)[::-1]),
    "infinite": lambda: pb.roc(REF, [np.inf, *TEST[1:]]),
    "has 1.5. For continuous scores use ui_nonpar": lambda: pb.rpv(REF, [1.5, *TEST[1:]]),
    "'<5' at position 2": lambda: pb.rpv(REF, [1, 2, "<5", *TEST[3:]]),
    "reliability must be a number from 0 to 1": lambda: pb.rpv(REF, TEST, reliability=1.2),
    "Did you mean 'moca_1'": lambda: pb.rpv("impaired", "moca1", data=FRAME),
    "pass data= too": lambda: pb.rpv("impaired", "moca_1"),
    "several columns named": lambda: pb.rpv("impaired", "moca_1", data=pd.concat([FRAME, FRAME], axis=1)),
    "freq must hold counts": lambda: pb.rpv(REF, TEST, freq=[0.5] * 8),
    "engine must be": lambda: pb.rpv(REF, TEST, engine="R4"),
    "ui_se must be above 0.5": lambda: pb.ui_nonpar(REF, TEST, ui_se=0.4),
    "box_cox needs scores above zero": lambda: pb.ui_binormal(REF, np.array(TEST) - 1, box_cox=True),
    "at least two subjects": lambda: pb.icc([[1, 2]]),
    "either retest or reliability": lambda: pb.analyze(ref=REF, test=TEST, retest=TEST, reliability=0.9),
    "Did you mean 'decision_odds'": lambda: pb.analyze(ref=REF, test=TEST, decision_ods=3),
}


@pytest.mark.parametrize("message", BAD_INPUT)
def test_bad_input_names_its_cause(message):
    with pytest.raises(pb.InputError, match=message):
        BAD_INPUT[message]()


PAST_A_LIMIT = [
    "pb.rpv([0, 1], [0, 10**12])",
    "pb.roc([0, 1], [0, 1], freq=[10**10, 1])",
    "pb.roc([0, 1], [0, 1e200])",
    "pb.ui_ordinal(ref, many)",
    "pb.ui_nonpar(ref, many + 0.5, select='limited', return_first=False, intersection=50_000, ui_se=0.9, ui_sp=0.9)",
    "pb.cohen_kappa(many, many)",
    "pb.mi_agreement(many / 7, many / 7)",
    "pb.mi_agreement(many.astype(str), many.astype(str))",
    "pb.mi_agreement(ref, ref, by=many)",
    "pb.panel_agreement(np.ones((3, 5000)))",
    "pb.icc(subject=many, rater=many, score=ref)",
    "pb.icc(np.where(np.eye(600), np.nan, 1))",
    "pb.compare_markers('y ~ 1', ['x'], {'y': ref, 'x': np.char.add('id', many.astype(str))})",
    "pb.bootstrap(pb.youden, ref, many, n_resamples=10**9)",
    "pb.quality_threshold(ref, many, 5, engine='r')",
    "pb.ui_nonpar(ref, many, engine='r')",
    "pb.icc(many.reshape(-1, 2), method='anova', engine='r')",
    "pb.rpv([0, 1], [0, 1], freq=[10**9, 10**9], engine='r')",
]


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory and processor time as Linux does")
def test_input_past_a_limit_is_refused_under_a_cap_on_memory_and_time():
    code = f"""
import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import numpy as np, pandas, pybridge as pb
resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
many, ref = np.arange(100_000), np.arange(100_000) % 2
for call in {PAST_A_LIMIT!r}:
    try:
        eval(call)
    except pb.InputError as error:
        print(error)
"""
    done = python(code)
    messages = done.stdout.splitlines()
    assert len(messages) == len(PAST_A_LIMIT), done.stderr
    assert all("limit" in text or "too large" in text or "from 2 to" in text for text in messages), messages


def test_results_are_immutable_and_picklable():
    result = pb.rpv(REF, TEST)
    with pytest.raises(AttributeError, match="cannot assign"):
        result.lower = 0
    frame = result.counts
    frame.iloc[0, 0] = 99
    assert result.counts.iloc[0, 0] == 2
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_a_result_does_not_follow_later_changes_to_its_input():
    table, risks = np.array([[5, 1], [2, 7]]), np.linspace(0.1, 0.9, 8)
    results = pb.cohen_kappa(table=table), pb.roc(REF, risks)
    table[:], risks[:] = 1, 0
    assert (results[0].counts.iloc[0, 0], results[1].table.index[0]) == (5, 0.1)


def test_labels_stay_text_in_a_notebook_and_a_terminal():
    result = pb.cohen_kappa(["<script>", "\x1b[2J"] * 2, ["<script>", "\x1b[2J"] * 2)
    assert "&lt;script&gt;" in result._repr_html_() and "<script>" not in result._repr_html_()
    assert "\x1b" not in repr(result)


def test_import_and_help_load_no_heavy_library():
    blocked = without("numpy", "pandas", "scipy", "statsmodels", "matplotlib", "rpy2")
    assert "cutpoints" in python(blocked + "import pybridge.cli; pybridge.cli.main()", "--help").stdout
