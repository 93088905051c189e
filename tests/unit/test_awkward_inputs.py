"""Input that looks like something it is not: numbers as labels, labelled tables, narrow types, formulas."""

import json

import duckdb
import numpy as np
import pandas as pd
import polars
import pyarrow as pa
import pytest

import pybridge as pb

MOVES = {"Cases": [10, 5, 5], "Controls": [5, 5, 20]}
GRADES = pd.Categorical(["low", "mid", "high", "low", "high", "mid"], ["low", "mid", "high"], ordered=True)


def test_an_ordered_factor_of_numbers_is_those_numbers(study):
    factor = pd.Categorical(study.score, ordered=True).rename_categories(str)
    assert (
        pb.rpv(study.impaired.astype(str).astype("category"), factor).rule == pb.rpv(study.impaired, study.score).rule
    )


def test_an_order_that_chooses_the_cases_says_so():
    result = pb.roc(pd.Categorical(["impaired", "normal"] * 2, ordered=True), [1, 2, 3, 4])
    assert "Cases are those with 'normal'" in result.notes[0]


def test_single_precision_decimals_are_the_decimals():
    values = [0.1, 0.2, 0.3] * 2
    assert pb.cohen_kappa(np.float32(values), values).kappa == 1
    assert pb.Rule(0.1, 0.3, direction="<").predict(pd.array([0.3, None], "Float32"))[0] == "uncertain"


def test_long_identifiers_do_not_merge():
    subjects = pd.array([10**17 + i // 2 for i in range(8)] + [None], "Int64")
    assert pb.icc(subject=subjects, rater=[1, 2] * 4 + [1], score=[1, 2, 4, 4, 6, 8, 9, 9, 0]).n_subjects == 4


def test_ordered_labels_keep_their_order_in_other_engines():
    frame = pd.DataFrame({"y": [0, 0, 1, 0, 1, 1], "grade": GRADES})
    for data in (duckdb.from_df(frame), pa.table(frame), pa.table(frame).to_pandas(types_mapper=pd.ArrowDtype)):
        assert pb.youden("y", "grade", data=data).rule == pb.youden("y", "grade", data=frame).rule


def test_a_table_of_moves_is_read_by_its_labels():
    upside_down = pd.DataFrame(MOVES, ["Up", "Unchanged", "Down"])
    for table in (upside_down, polars.DataFrame({name: column[::-1] for name, column in MOVES.items()})):
        assert pb.reclassification(table=table).nri == 0.75


def test_weights_are_laid_out_as_their_table():
    cells, weights = [[30, 5, 1], [2, 8, 40]], [[1, 0.5, 0], [0, 0, 1]]
    expected = pytest.approx(pb.mi_agreement(table=cells, weights=weights).agreement)
    assert pb.mi_agreement(table=pd.DataFrame(cells, [0, 1], [2, 1, 0]), weights=weights).agreement == expected
    assert pb.mi_agreement(table=cells, weights=weights, levels=[list("ab"), list("cde")]).agreement == expected


def test_formulas_drop_missing_values_and_do_not_overflow(cohort):
    age = (cohort.bmi * 2).astype("int8")
    data = cohort.assign(
        age=age, gappy=age.mask(cohort.index < 100), group=cohort.income.astype("string").mask(age > 70)
    )

    def base_auc(formula, rows):
        return pb.compare_markers(formula, ["score"], rows).table.loc["score", ["n", "auc_base"]].tolist()

    assert base_auc("cvd ~ I(age**2)", data) == base_auc("cvd ~ age", data)
    assert base_auc("cvd ~ I(gappy > 55)", data) == base_auc("cvd ~ I(age > 55)", data[100:])
    assert base_auc("cvd ~ log(bmi) * factor(group)", data)[0] == (age <= 70).sum()


def test_the_cluster_column_is_no_rater(study):
    data = study[["score", "retest"]].assign(site=study.index % 30)
    table = pb.bootstrap(pb.icc, data=data, cluster="site", n_resamples=5).table
    assert table.loc["ICC2", "estimate"] == pb.icc(data[["score", "retest"]]).table.loc["ICC2", "icc"]


def test_unusual_labels_become_plain_values(study):
    bands = pd.cut(study.score, 3)
    assert len(json.loads(json.dumps(pb.cohen_kappa(bands, bands).to_dict()))["counts"]) == 4


def test_an_empty_written_interval_saves_and_loads(tmp_path):
    rule = pb.Rule(2, 2, direction=">", inclusive=False)
    rule.save(tmp_path / "rule.json")
    assert pb.Rule.load(tmp_path / "rule.json") == rule


REF, TEST = pd.Series([0, 0, 1, 0, 1, 1]), pd.Series([1, 2, 10, 3, 11, 12])
REFUSED = {
    "as if sorted as text": lambda: pb.rpv(REF, pd.Categorical(TEST.astype(str), ordered=True)),
    "holds numbers, but the rule is for": lambda: pb.youden(REF, GRADES).rule.predict([1, 2]),
    "Rename them": lambda: pb.reclassification(table=pd.DataFrame(MOVES, list("abc"))),
    "one axis only": lambda: pb.cohen_kappa(table=pd.DataFrame([[8, 1], [1, 9]], columns=[1, 2])),
    "its totals": lambda: pb.cohen_kappa(table=pd.crosstab(REF, REF, margins=True, margins_name="n")),
    "go with the 3 classes": lambda: pb.mi_agreement(TEST, REF + 1, cuts_a=[10, 20]),
    "different indexes": lambda: pb.bootstrap(pb.roc, REF.to_numpy(), TEST, cluster=TEST[::-1]),
    r"'n/a\?' at position 5": lambda: pb.compare_markers("y ~ 1", ["z"], {"y": REF, "z": [*"12121", "n/a?"]}),
    "For columns, pass a DataFrame": lambda: pb.icc([REF, TEST]),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_could_be_misread_is_refused(message):
    with pytest.raises(pb.InputError, match=message):
        REFUSED[message]()
