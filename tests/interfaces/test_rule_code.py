"""A rule's code, run where it is meant to run, decides as `predict` does."""

import sqlite3
from contextlib import closing

import duckdb
import formulas
import numpy as np
import pandas as pd
import pytest

import pybridge as pb
from tests.support import rows

HOSTILE = "a\"b'c`d]\\ \u00e9; --\n*"
LABELS = ["low", HOSTILE.replace("\n", ""), "=1+1", "h?gh"]
RULES = {
    "interval": pb.Rule(22, 25, direction=">"),
    "open interval": pb.Rule(-0.1, 0.1 + 0.2, direction="<", inclusive=False),
    "one uncertain score": pb.Rule(1e-9, 1e-9, direction="<"),
    "one cut": pb.youden([0, 0, 1, 1], [4, 3, 2, 1]).rule,
    "one side": pb.tg_roc([0, 0, 1, 1], [1, 3, 2, 3]).rule,
    "nobody decided": pb.nlopt_ui(mu1=0).rule,
    "sixty zones": pb.rpv(*rows(range(60), [9, 1] * 30, [1, 9] * 30)).rule,
    "labels": pb.quality_threshold(
        [0, 0, 1, 1], pd.Categorical(LABELS, LABELS, ordered=True), 2, 3, direction="<"
    ).rule,
}
every_rule = pytest.mark.parametrize("rule", RULES.values(), ids=RULES)


def scores_for(rule):
    """Each bound, the numbers next to it, far values and a missing one."""
    cuts = np.array(rule.zones.cuts)
    return [
        *(rule.levels or np.concatenate([cuts, np.nextafter(cuts, 99), np.nextafter(cuts, -99), [-1e6, 1e6]]).tolist()),
        None,
    ]


def predicted(rule, scores):
    return [None if decision != decision else decision for decision in rule.predict(scores).tolist()]


@every_rule
@pytest.mark.parametrize("engine", [sqlite3, duckdb], ids=["sqlite", "duckdb"])
def test_sql(rule, engine):
    scores, name = scores_for(rule), HOSTILE.replace('"', '""')
    with closing(engine.connect(":memory:")) as database:
        database.execute(f'CREATE TABLE people (id INTEGER, "{name}" {"TEXT" if rule.levels else "DOUBLE"})')
        database.executemany("INSERT INTO people VALUES (?, ?)", list(enumerate(scores)))
        found = database.execute(f"SELECT {rule.to_code('sql', HOSTILE)} FROM people ORDER BY id").fetchall()
    assert [decision for (decision,) in found] == predicted(rule, scores)


@pytest.mark.r
@every_rule
@pytest.mark.parametrize("column", ["score", "if", HOSTILE])
def test_r(rule, column):
    from rpy2 import robjects

    scores = scores_for(rule)
    missing = robjects.NA_Character if rule.levels else robjects.NA_Real
    vector = (robjects.StrVector if rule.levels else robjects.FloatVector)([*scores[:-1], missing])
    found = robjects.r("function(code, data) eval(str2lang(code), data)")(
        rule.to_code("r", column), robjects.ListVector({column: vector})
    )
    assert [None if text is robjects.NA_Character else text for text in found] == predicted(rule, scores)


@every_rule
def test_excel(rule):
    formula = formulas.Parser().ast(rule.to_code("excel", "B2"))[1].compile()
    scores = scores_for(rule)
    found = [np.ravel(formula("" if score is None else score))[0] or None for score in scores]
    assert found == predicted(rule, scores)
    assert str(np.ravel(formula("unknown"))[0]) == "#N/A"


def test_a_name_in_excel_is_a_column_of_the_table():
    assert pb.Rule(1, 2, direction="<").to_code("excel", "a]#b").startswith("=IF([@[a']'#b]]=")


def test_apply_prints_the_code(cli, tmp_path):
    RULES["interval"].save(tmp_path / "rule.json")
    run = cli("apply", tmp_path / "rule.json", "--test", "moca", "--code", "sql")
    assert run.out == RULES["interval"].to_code("sql", "moca") + "\n"
    assert "either a FILE" in cli("apply", tmp_path / "rule.json", "--test", "moca").err


@pytest.mark.parametrize(("arguments", "message"), [(("sas",), "language must be"), (("r", ""), "column's name")])
def test_bad_arguments(arguments, message):
    with pytest.raises(pb.InputError, match=message):
        RULES["interval"].to_code(*arguments)
