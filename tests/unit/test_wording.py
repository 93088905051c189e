"""What is printed is in words, says what it is about, and is true of what was run."""

import re

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from pybridge.core import paper
from pybridge.core.glossary import GLOSSARY, term
from pybridge.core.manuscript import analysed, methods_paragraph
from pybridge.core.readable import readable
from pybridge.core.text import table_text
from pybridge.cutpoints.zones import DECISIONS
from pybridge.workflows.analyze.comparison import inequalities
from tests.methods import EXAMPLES, arguments_of, people

CODE = re.compile(r"[a-z0-9]_[a-z]|[a-z]{2}\.[a-z]{2}|\bs[np]pv\b")
UNFIT = re.compile(r"\b(nan|NaN|inf|None)\b|\(s\)|\bp = 0(?![.\d])|\bp = \S*e-|not shown|\b0 (more|fewer)\b")
CALLS = [(function, False) for function in EXAMPLES] + [(f, True) for f, own in EXAMPLES.items() if own.resamples]
SAMPLES = {
    "sound": people(),
    "noise": people().assign(ref=np.random.default_rng(1).permutation(people().ref)),
    "separated": people().assign(a=lambda d: d.ref * 4 + d.a % 3 + 1, new=lambda d: d.a / 8),
}


def text_of(result):
    return " ".join([repr(result), methods_paragraph(result)[0], *(p.caption for p in result.pictures().values())])


def result_of(function, resampled, data=None):
    arguments = arguments_of(function, data)
    return pb.bootstrap(function, **arguments, n_resamples=20, rng=1) if resampled else function(**arguments)


every_call = pytest.mark.parametrize(
    ("function", "resampled"), CALLS, ids=[f.__name__ + "-bootstrap" * resampled for f, resampled in CALLS]
)


@every_call
def test_no_heading_column_or_row_is_a_code_name(function, resampled):
    result, own = result_of(function, resampled), set(people())
    for heading, table in readable(result):
        headings = [str(name) for name in table.with_labels()]
        labels = [str(label) for label in next(iter(table.with_labels().values()))]
        assert heading != "Table" and not [text for text in (heading, *headings, *labels) if CODE.search(text)]
        assert not {*headings, *labels} & {*GLOSSARY, *result.output_names()} - own
    for _, table in result.sections():  # what the glossary has to word, it must know
        names = list(table.with_labels())
        if all(re.fullmatch("[a-z][a-z0-9_]*", str(name)) for name in names):
            names += table["field"].tolist() if table.index == "field" else []
            unknown = [name for name in names if name not in GLOSSARY and term(name).form is paper.number]
            assert not set(unknown) - {"ci_low", "ci_high"}


@every_call
def test_numbers_are_written_as_a_journal_would(function, resampled):
    answered = 0
    for data in SAMPLES.values():
        try:
            result = result_of(function, resampled, data)
        except pb.InputError:
            continue
        answered += 1
        assert not UNFIT.findall(text_of(result)), text_of(result)
        assert not CODE.findall(methods_paragraph(result)[0])
    assert answered


@every_call
def test_the_methods_name_the_data_and_cite_each_source(function, resampled):
    result = result_of(function, resampled)
    text, sources = methods_paragraph(result)
    assert all(repr(name) in text for name in result.about.columns.values())
    numbers = [int(number) for group in re.findall(r"\[([\d, ]+)\]", text) for number in group.split(",")]
    assert sources and numbers == list(range(1, len(sources) + 1))
    for author, year in re.findall(r"([A-Z][a-z]+)(?: and [A-Z][a-z]+)?, (\d{4})\)", text):
        assert any(source.startswith(author) and year in source for source in sources), author


@pytest.mark.parametrize(
    ("p", "text"),
    [(0, "p < 0.001"), (0.00123, "p = 0.001"), (0.26, "p = 0.26"), (1, "p > 0.99"), (np.nan, "p not estimable")],
)
def test_p_values(p, text):
    assert paper.p_is(np.float64(p)) == text


def test_an_estimate_shares_a_cell_with_its_interval():
    result = pb.quality_threshold(**arguments_of(pb.quality_threshold), alpha=0.1)
    assert re.search(r"Estimate \(90% CI\)\n.*\nSensitivity +91\.7% \(76\.0% to 98\.5%\)\n", repr(result))
    assert "ci_low" in result.intervals and "snpv" in result.to_dict()


def test_the_opening_says_who_was_left_out_and_why():
    data = people().replace({"ref": {0: "well", 1: "ill"}}).astype({"a": float})
    data.loc[:2, "a"], data.loc[2:3, "ref"] = np.nan, None
    result = pb.analyze(data, ref="ref", test="a", positive="ill", prevalence=0.125)
    assert analysed(result.about) == {
        "Test": "'a'",
        "Reference standard": "'ref', in which 'ill' means diseased",
        "Sample": "76 people (38 cases and 38 controls)",
        "Left out": "4 of 80, for a missing value in 'ref' (2) or 'a' (3)",
        "Assumed prevalence": "12.5%",
    }
    assert repr(result).splitlines()[1].endswith("Left out: 4 of 80, for a missing value in 'ref' (2) or 'a' (3).")
    assert "Where 12.5% have the disease, the NPV is" in result.conclusion
    counted = pb.roc("ref", "a", data=data.assign(n=2), freq="n", positive="ill")
    assert "8 of 160, for a missing value in 'ref' (4) or 'a' (6)" in repr(counted)
    assert "3 of 80, for a missing value in 'a'." in repr(pb.cohen_kappa("a", "b", data=data))


def test_the_opening_names_the_base_model_the_weights_and_the_cuts():
    markers = analysed(pb.compare_markers("ref ~ b + site", ["a"], data=people(), cuts=[0.2, 0.5]).about)
    assert (markers["Base model"], markers["Candidates"], markers["Cuts"]) == ("b + site", "a", "0.2 and 0.5")
    assert analysed(pb.cohen_kappa("a", "b", data=people(), weights="linear").about)["Weights"] == "linear"


def test_rows_of_one_patient_are_not_called_people():
    data = people().assign(patient=np.arange(80) // 4)
    for result in (
        pb.roc("ref", "a", data=data, cluster="patient"),
        pb.bland_altman("a", "b", data=data, subject="patient"),
    ):
        assert analysed(result.about)["Sample"].startswith("80 observations")


def test_the_methods_count_what_was_used():
    data = people().astype({"a": float, "b": float})
    data.loc[:2, "b"], data.loc[3:22, "a"] = np.nan, np.nan
    text = methods_paragraph(pb.compare_markers("ref ~ b", ["a"], data=data))[0]
    assert "3 were left out for a missing value in 'b'" in text and "a, 57 people" in text and "in 77" not in text
    assert "217 ratings of 80 subjects" in methods_paragraph(pb.icc(["a", "b", "site"], data=data))[0]
    panel = methods_paragraph(pb.panel_agreement(["a", "b"], data=data))[0]
    assert "23 were missing" in panel and "the 57 subjects with two ratings" in panel
    text, sources = methods_paragraph(pb.cohen_kappa("a", "b", data=data, weights="quadratic"))
    assert "weighted kappa with quadratic weights" in text and "Cohen's kappa" not in text and "1968" in sources[0]


def test_predictive_values_by_score_say_their_prevalence_and_their_smoothing(study):
    rare = pd.concat([study[study.impaired == 0], study[study.impaired == 1][:60]])
    plain, smoothed = (pb.rpv("impaired", "score", data=rare, reliability=r) for r in (None, 0.86))
    captions = [result.pictures()["values"].caption for result in (plain, smoothed)]
    assert all("at a prevalence of 50%" in text for text in (*captions, plain.methods_text))
    assert all(f"{plain.prevalence:.0%} are cases" in text for text in captions) and plain.prevalence < 0.15
    assert not re.search("smooth|window", captions[0]) and "without smoothing" in plain.methods_text
    assert all(f"window of {smoothed.roll_length} scores" in text for text in (captions[1], smoothed.methods_text))
    assert "given, 22 and 25." in pb.rpv("impaired", "score", data=rare, preselected_thresholds=(22, 25)).methods_text


def test_reclassification_claims_nothing_from_noise():
    rng = np.random.default_rng(3)
    result = pb.reclassification(np.arange(400) % 2, rng.random(400), rng.random(400))
    assert result.p_value > 0.05 and re.match(r"There is no evidence .*\(95% CI -0\.\d+ to 0\.\d+\)", result.conclusion)


def test_every_method_has_an_aim_and_a_rule_and_one_is_recommended(study):
    result = pb.analyze(study, ref="impaired", test="score", reliability=0.86, method="all")
    tables = dict(readable(result))
    aims, rules = tables["What each method aims at"], tables["Each method's rule, for whole scores"]
    assert len(aims) == len(rules) == len(result.intervals) + 1
    assert [name for name in aims["Method"] if "recommended" in name] == [f"{result.interval.title} (recommended)"]
    for title, rule in zip(rules["Method"], [*result.intervals.values(), result.youden], strict=True):
        row = paper.rows_of(rules)[title]
        assert not re.search("[<>] ", " ".join(row.values()))
        assert_decides_alike(rule.rule, list(row.values()), range(31))


def assert_decides_alike(rule, texts, scores):
    code = [text.replace(" = ", " == ").replace("no score", "False").replace("every score", "True") for text in texts]
    for score in scores:
        said = [name for name, text in zip(DECISIONS, code, strict=True) if eval(text, {"score": score})]
        assert said == list(rule.predict([score])), (texts, score)


def test_inequalities_are_the_rule_on_its_bounds_too():
    data = people().assign(a=lambda d: d.a + d.b / 8)
    for own in pb.analyze(data, ref="ref", test="a", method="all").intervals.values():
        assert_decides_alike(own.rule, inequalities(own.rule, False), np.unique(data.a).tolist())


def test_notes_on_other_methods_do_not_stand_with_the_finding():
    result = pb.analyze(**arguments_of(pb.analyze))
    finding, _, tables = repr(result).partition("Expected in new patients")
    assert "that guarantee takes 72 cases" in tables and "guarantee" not in finding


def test_a_wrapped_table_repeats_all_of_a_rows_labels():
    names = ["General practitioner", "Consultant radiologist", "\u653e\u5c04\u79d1\u533b\u751f"]
    result = pb.panel_agreement(names, data=people().rename(columns=dict(zip(("a", "b", "site"), names, strict=True))))
    pairs = next(table for heading, table in readable(result) if heading.startswith("Pairs"))
    blocks = table_text(pairs, width=80).split("\n\n")
    assert len(blocks) > 1 and all(block.count(name) == 2 for block in blocks for name in names)
    intervals = dict(readable(pb.ui_ordinal(**arguments_of(pb.ui_ordinal))))["The intervals that qualify"]
    blocks = table_text(intervals).split("\n\n")
    assert len(blocks) > 1 and all(re.search("Lower bound +Upper bound", block) for block in blocks)


def test_a_cross_table_names_its_raters_and_leaves_their_categories_alone():
    data = pd.DataFrame({"nurse": ["n", "tp", "n"], "doctor": ["n", "tp", "tp"]})
    heading, table = readable(pb.cohen_kappa("nurse", "doctor", data=data))[-1]
    assert heading.endswith("(rows: nurse; columns: doctor)") and list(table.columns) == ["n", "tp"]
