"""Files as people save them give the clean file's result, or a message that names the cause."""

import csv
import gzip
import json
import re
import unicodedata

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import rdata

import pybridge as pb

COMMANDS = [
    "cutpoints --ref dx --positive d\u00e9mence --test score --retest retest --by centre",
    "cutpoints --ref impaired --test lab",
    "icc score retest",
    "agreement nurse relative doctor",
    "reclassify --ref impaired --old old --new new",
    "markers --ref impaired --base lab --candidate relative",
]


def text(data, encoding="utf-8", before="", edit=str, **options):
    return (before + edit(data.to_csv(**{"index": False} | options))).encode(encoding)


def careless(data):
    typed = data.copy()
    typed.loc[::7, "dx"] = typed.dx.str.upper() + " "
    typed.loc[::5, ["nurse", "relative"]] = " " + typed[["nurse", "relative"]].map(str.title)
    return typed


TEXT_VARIANTS = {
    "semicolons and decimal commas": lambda d: text(d, sep=";", decimal=","),
    "tabs and decimal commas": lambda d: text(d, sep="\t", decimal=","),
    "quoted decimal commas": lambda d: text(d, decimal=","),
    "byte-order mark": lambda d: text(d, "utf-8-sig"),
    "utf-16": lambda d: text(d, "utf-16", sep="\t", lineterminator="\r\n"),
    "windows": lambda d: text(d, "cp1252", sep=";", lineterminator="\r\n"),
    "old mac line ends": lambda d: text(d, lineterminator="\r"),
    "decomposed accents": lambda d: text(d, edit=lambda t: unicodedata.normalize("NFD", t)),
    "title": lambda d: text(d, before="Memory clinic, wave 2\nExported;2024\n\n"),
    "padded title": lambda d: text(d, before="sep=;\nMemory clinic;;;;;;;;;;\n;;;;;;;;;;\n", sep=";"),
    "empty rows": lambda d: text(d, edit=lambda t: t.replace("\nC,", "\n\n,,,,,,,,,,\n \nC,") + ",,,,,,,,,,\n\n"),
    "stray spaces": lambda d: text(d, edit=lambda t: t.replace(",", " , ")),
    "trailing separators": lambda d: text(d, edit=lambda t: t.replace("\n", ",\n")),
    "write.csv": lambda d: text(d, index=True, na_rep="NA", quoting=csv.QUOTE_NONNUMERIC),
    "write.table": lambda d: text(d, index=True, index_label=False, na_rep="NA", sep="\t"),
    "write.table's default": lambda d: text(
        d.rename(index=str), index=True, index_label=False, sep=" ", quoting=csv.QUOTE_NONNUMERIC
    ),
    "whole numbers with a point": lambda d: text(d.astype({"impaired": float, "score": float})),
    "upper-case header": lambda d: text(d.rename(columns=str.upper)),
    "end-of-file mark": lambda d: text(d) + b"\x1a",
    "utf-16 without its mark": lambda d: text(d, "utf-16-le"),
    "quoted title": lambda d: text(d, before='"Memory clinic" 2024\n'),
    "careless labels": lambda d: text(careless(d)),
}


def workbook(data, path):
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"About": ["wave 2"]}).to_excel(book, sheet_name="notes", index=False)
        careless(data).to_excel(book, sheet_name="data", index=False, startrow=3, startcol=1)
        book.sheets["data"]["A1"] = "Memory clinic"


def objects(data):
    return data.astype({name: object for name in data if data[name].dtype.kind not in "if"}).set_axis(
        data.columns.astype(object), axis=1
    )


TYPED_VARIANTS = {
    "xlsx": workbook,
    "ods": lambda d, path: d.to_excel(path, index=False, engine="odf"),
    "csv.gz": lambda d, path: path.write_bytes(gzip.compress(text(d))),
    "parquet": lambda d, path: careless(d).to_parquet(path),
    "rds": lambda d, path: rdata.write_rds(path, objects(d)),
    "rda": lambda d, path: rdata.write_rda(path, {"clinic": objects(d), "note": "wave 2"}),
    "sav": pyreadstat.write_sav,
    "dta": pyreadstat.write_dta,
    "xpt": pyreadstat.write_xport,
}


def results(cli, path):
    """Each command's exit code and output, without the notes on repairs."""
    runs = [cli(name, path, *rest) for name, *rest in map(str.split, COMMANDS)]
    return [
        (run.code, run.err, re.sub(r"Note: (In column|The file is not|The header is one name short).*\n", "", run.out))
        for run in runs
    ]


@pytest.mark.parametrize("variant", [*TEXT_VARIANTS, *TYPED_VARIANTS])
def test_a_variant_gives_the_clean_files_result(cli, clinic, sample, variant):
    path = sample.with_name(f"variant.{variant if variant in TYPED_VARIANTS else 'csv'}")
    if variant in TYPED_VARIANTS:
        TYPED_VARIANTS[variant](clinic, path)
    else:
        path.write_bytes(TEXT_VARIANTS[variant](clinic))
    clean = results(cli, sample)
    assert [code for code, *_ in clean] == [0] * len(COMMANDS)
    assert results(cli, path) == clean


@pytest.mark.parametrize("variant", TEXT_VARIANTS)
def test_the_header_is_found_without_being_told_its_names(clinic, sample, variant):
    clean = pb.read_file(sample)
    sample.write_bytes(TEXT_VARIANTS[variant](clinic))
    found = pb.read_file(sample).rename(columns=str.lower)
    pd.testing.assert_frame_equal(found.drop(columns="dx"), clean.drop(columns="dx"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Title\n\nref,score\n0,1\n\n1,<5\n", "Row 6 of column 'score' has '<5'"),
        ("ref,score\n0,1\n1,n/a?\n", r"Row 3 of column 'score' has 'n/a\?'"),
        ("ref,score\n0,1.5\n1,0x1F\n", "has '0x1F'"),
        ("ref;score\n0;1.234\n1;12\n", "Row 2 of column 'score' has '1.234', which could have decimals or thousands"),
        ('ref,score\n0,"1,234"\n1,12\n', "decimals or thousands"),
        ("ref;score\n0;1,5\n1;2.5\n", "not a number like the others"),
        ("ref,score\n0,1\n0,2\n1,2,5\n", "Row 4 has 3 cell"),
        ("ref,score\n0,1,5\n0,2,5\n1,2,5\n", "more cells than the header"),
        ("ref,score\n1,19,5\n2,28,5\n3,19,5\n", "more cells than the header"),
        ("ref,score\nP1,19,5\nP2,28,5\n", "more cells than the header"),
        ("ref;score\n0;19;3\n1;28;4\n", "more cells than the header"),
        ('"ref" "score" "at"\n0 19 2020-01-02 10:00\n1 28 2020-01-02 11:00\n', "more cells than the header"),
        pytest.param(
            "ref,score,note\n" + "0,1,x\n" * 300 + '0,2,"open\n' + "1,3,x\n" * 400_000, "Row 302 opens", id="long"
        ),
        ("ref,score\n" + "0,1\n1,2\n" * 4 + ",12\n,1.5\n", "Row 10 holds the sums"),
        ('ref,score,note\n0,1,x\n0,2,"open\n1,3,x\n1,4,"too\n1,5,x\n', "Row 3 opens a quote"),
        ('ref,score,note\n0,1,x\n0,2,"\n1,3,x\n1,4,"\n1,5,x\n', "Row 3 opens a quote"),
        ('ref,score,note\n0,1,x\n0,2,"open', "Row 3 opens a quote"),
        ('ref,score,note\n0,1,"two\nlines"\n0,x,\n', "Row 4 of column 'score' has 'x'"),
        ("ref,score\n0,TRUE\n1,12\n1,13\n", "Row 2 of column 'score' has 'TRUE'"),
        ("ref,score\n0,39.9%\n1,12%\n", "has '39.9%'. Scores are numbers without a unit"),
        ('ref,score,note\n0,1,"open\n1,2,x\n1,3,y\n', "Row 2 opens a quote"),
        ("id,ref,score\na,0,1\nb,1,2\nTotal,1,3\n", "labelled 'total'"),
        ("id,ref,score\na,0,1\nb,1,2\n\nMean,1,3\nSD,1,1\nSource: clinic,,\n", "labelled 'mean'"),
        ("ref,score\n0,1\n1,2\n0,3\n1,4\n2,10\n", "sums of the others"),
        ("ref,score,score\n0,1,2\n", "2 columns named 'score'"),
        ("ref,scores\n0,1\n", "Did you mean 'scores'"),
        ("\n\n", "empty"),
    ],
)
def test_an_ambiguous_or_faulty_file_names_the_cause(tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(pb.InputError, match=message):
        pb.read_file(tmp_path / "a.csv", ["ref", "score"], numeric=["score"])


@pytest.mark.parametrize(
    ("cells", "decimal", "numbers"),
    [
        (["1.234", "12"], ",", [1234, 12]),
        (["1.234", "12"], ".", [1.234, 12]),
        (["1.234,5", "\u22122"], None, [1234.5, -2]),
    ],
)
def test_decimal_marks(tmp_path, cells, decimal, numbers):
    (tmp_path / "a.csv").write_text("ref;score\n" + "".join(f"0;{cell}\n" for cell in cells), encoding="utf-8")
    assert pb.read_file(tmp_path / "a.csv", decimal=decimal)["score"].tolist() == numbers


@pytest.mark.parametrize("extension", TYPED_VARIANTS)
def test_a_damaged_file_is_bad_input(tmp_path, extension):
    (tmp_path / f"a.{extension}").write_bytes(b"not this kind of file" * 9)
    with pytest.raises(pb.InputError, match="cannot be read"):
        pb.read_file(tmp_path / f"a.{extension}")


def test_an_encoding_other_than_unicode_is_in_the_notes(cli, clinic, sample, caplog):
    sample.write_bytes(text(clinic, "cp1252"))
    assert "Windows-1252" in json.loads(cli("icc", sample, "score", "retest", "--format", "json").out)["notes"][0]
    assert "Windows-1252" in pb.read_file(sample).attrs["notes"][0] and "Windows-1252" in caplog.text
    assert not pb.read_file(sample, encoding="cp1252").attrs["notes"]


@pytest.mark.parametrize("last", ["SD,1,3", "SD,1,3\nAB,0,4", "Sum,1,3\nAB,0,4"])
def test_initials_near_the_end_are_a_person(tmp_path, last):
    (tmp_path / "a.csv").write_text(f"who,ref,score\nJK,0,1\nLM,1,2\n{last}\n")
    assert pb.read_file(tmp_path / "a.csv")["score"].tolist()[:3] == [1, 2, 3]


def test_ratings_that_spell_the_header_are_data(tmp_path):
    (tmp_path / "a.csv").write_text("a,b\nb,a\na,b\na,a\n")
    assert pb.read_file(tmp_path / "a.csv", ["a", "b"]).to_dict("list") == {"a": list("baa"), "b": list("aba")}


@pytest.mark.parametrize("name", ["name", "full name"])
def test_the_spaces_of_a_lone_column_divide_nothing(tmp_path, name):
    (tmp_path / "a.csv").write_text(f"{name}\nJo Ann\nAl Lee\n")
    assert pb.read_file(tmp_path / "a.csv").iloc[:, 0].tolist() == ["Jo Ann", "Al Lee"]


def test_row_names_that_nothing_marks_are_in_the_notes(tmp_path):
    (tmp_path / "a.txt").write_text("ref score\n7 0 19\n3 1 28\n")
    found = pb.read_file(tmp_path / "a.txt")
    assert found.to_dict("list") == {"ref": [0, 1], "score": [19, 28]} and "row names" in found.attrs["notes"][0]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_remark_over_several_lines_is_one_cell(tmp_path, ending):
    remark = "Flat 1, 12, High St\nTown, 3, 4"
    data = pd.DataFrame({"id": range(9000), "score": 19, "remark": ["none"] * 8998 + [remark, "none"]})
    data.to_csv(tmp_path / "a.csv", index=False, lineterminator=ending, quoting=csv.QUOTE_NONNUMERIC)
    assert pb.read_file(tmp_path / "a.csv").to_dict("list") == data.to_dict("list")


def test_a_header_among_the_ratings_is_refused(cli, sample):
    sample.write_text("nurse,doctor\nyes,no\nno,no\nyes,yes\n" * 2)
    assert "The header stands again" in cli("agreement", sample, "nurse", "doctor").err


@pytest.mark.parametrize("scores", [[0, 0, 1, 0, 1, 0, 2], [-3, 1, 1, 1, 1, 1, 1, 3], [1, 1, 1, 1, 1, 1, 1, 6]])
def test_a_last_score_is_no_total_by_chance(tmp_path, scores):
    pd.DataFrame({"score": scores}).to_csv(tmp_path / "a.csv", index=False)
    assert pb.read_file(tmp_path / "a.csv")["score"].tolist() == scores


def test_a_column_that_is_left_out_or_kept_as_text_is_in_the_notes(tmp_path):
    (tmp_path / "a.csv").write_text("a,b,,\n1.5,1,2,\n1.50,Inf,3,\n")
    found = pb.read_file(tmp_path / "a.csv")
    left_out, kept = found.attrs["notes"]
    assert "Column 3 has no name" in left_out and "'a' was kept as text" in kept
    assert found.to_dict("list") == {"a": ["1.5", "1.50"], "b": [1, np.inf]}


def test_many_identifiers_stay_as_they_were_written(tmp_path):
    names = [f"{letter}{i:04}" for i in range(400) for letter in "pP"]
    pd.DataFrame({"who": names, "x": 1}).to_csv(tmp_path / "a.csv", index=False)
    assert pb.read_file(tmp_path / "a.csv")["who"].tolist() == names


def test_only_the_needed_columns_are_read(tmp_path):
    pd.DataFrame({"a": [1, 2], "b": np.array([1.5, 2])}).to_parquet(tmp_path / "a.parquet")
    (tmp_path / "a.csv").write_text("a;b\n1;1.234\n2;1.500\n")
    for name in ("a.parquet", "a.csv"):
        assert pb.read_file(tmp_path / name, ["a"]).to_dict("list") == {"a": [1, 2]}
    whole = pb.read_file(tmp_path / "a.csv")
    assert whole["b"].tolist() == ["1.234", "1.500"] and "--decimal" in whole.attrs["notes"][0]
