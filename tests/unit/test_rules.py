import json
import pickle
import sys

import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from tests.support import ROOT, rows

RULE = pb.Rule(22, 25, direction=">")


def test_predict_keeps_the_index_and_missing_scores():
    decisions = RULE.predict(pd.Series([19, None, 22, 25, 25.5, 99], list("abcdef"), dtype="Float64"))
    assert decisions.index.tolist() == list("abcdef")
    assert decisions.cat.codes.tolist() == [2, -1, 1, 1, 0, 0]
    assert decisions.dtype == pd.CategoricalDtype(["negative", "uncertain", "positive"], ordered=True)


def rules(study):
    for method in (pb.rpv, pb.ui_nonpar, pb.ui_binormal, pb.ui_ordinal, pb.tg_roc, pb.greyzone, pb.youden):
        yield method(study.impaired, study.score).rule
        yield method(study.impaired[:25], study.score[:25]).rule
    yield pb.rpv(*rows(range(1, 7), [40, 1, 30, 10, 5, 9], [5, 10, 5, 10, 60, 9])).rule
    yield pb.tg_roc([0, 0, 1, 1], [1, 2, 3, 4]).rule
    yield pb.nlopt_ui_general().rule
    yield pb.nlopt_ui(mu1=0).rule
    yield pb.rpv([0, 0, 1, 1], pd.Categorical(list("abbc"), ordered=True)).rule
    yield RULE


def test_every_kind_of_rule_survives_saving(study, tmp_path):
    scores = np.arange(-2, 33, 0.25)
    for rule in rules(study):
        rule.save(tmp_path / "rule.json")
        loaded = pb.Rule.load(tmp_path / "rule.json")
        assert loaded == rule == pickle.loads(pickle.dumps(rule))
        assert loaded.predict(rule.levels or scores).tolist() == rule.predict(rule.levels or scores).tolist()


def test_a_file_of_format_version_1_opens_whole():
    path = ROOT / "tests" / "cases" / "rule_v1.json"
    rule = pb.Rule.load(path)
    assert rule.predict([22, 23, 24, 25]).tolist() == ["positive", "uncertain", "uncertain", "negative"]
    assert (rule.origin["method"], rule.origin["options"]["reliability"]) == ("rpv", 0.86)
    assert rule.to_dict() == json.loads(path.read_text())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format_version": 1', '"format_version": 2', "newer pybridge"),
        ('"format": "pybridge-rule"', '"format": "other"', "not a rule"),
        ("}", "", "not valid JSON"),
        ('"zones"', '"zoned"', "'zones' is missing"),
        ('"to": 25.0', '"to": 21.0', "cover every score once"),
        ('"upper": 25.0', '"upper": 26.0', "contradict"),
        ('"direction": ">"', '"direction": "<"', "contradict"),
        ('"lower": 22.0', '"lower": "x"', "must be a number"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(tmp_path, old, new, message):
    path = tmp_path / "rule.json"
    RULE.save(path)
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(pb.InputError, match=message):
        pb.Rule.load(path)


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "rule.json"
    RULE.save(path)

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(pb.InputError, match="No space left"):
        pb.Rule(1, 2, direction="<").save(path)
    assert pb.Rule.load(path) == RULE and list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses to replace an open file")
@pytest.mark.parametrize("mode", [0o666, 0o444])
def test_a_file_that_is_open_is_kept_and_nothing_is_left_beside_it(tmp_path, mode):
    path = tmp_path / "rule.json"
    RULE.save(path)
    path.chmod(mode)
    with path.open("rb"), pytest.raises(pb.InputError, match="open in another program"):
        pb.Rule(1, 2, direction="<").save(path)
    assert pb.Rule.load(path) == RULE and list(tmp_path.iterdir()) == [path]
