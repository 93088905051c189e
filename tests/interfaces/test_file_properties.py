"""A random table, in any format and dialect, is read as it was written or refused; and `apply` keeps all of it."""

import csv
import gzip
import io
import random

import pandas as pd
import pyreadstat
import pytest
import rdata

import pybridge as pb
from tests.interfaces.test_files import objects

RULE = pb.Rule(22, 25, direction=">")
NOTES = [
    "",
    "ok",
    "a, b",
    "a;b",
    "a\tb",
    'said "no"',
    '5" tall',
    "two\nlines",
    "x\n\ny",
    "D\u00e9mence",
    "007",
    "1.10",
    "<&>",
]
BLANKS = ["", " ", "\u00a0", "\u3000", '" "', '""', "\u200b"]
ODD = ["a remark", 'P99{0}20{0}"open', "P99{0}20{0}x{0}y{0}z"]


def table(rng):
    n = rng.randint(1, 12)
    columns = {
        "id": [f"P{i}" for i in range(n)],
        "score": [rng.choice([None, rng.randint(15, 30), rng.randint(60, 120) / 4]) for _ in range(n)],
        "note": rng.choices(NOTES, k=n),
    }
    return pd.DataFrame(columns).astype({"score": float})[rng.sample(list(columns), 3)]


def write_text(data, path, rng):
    """Returns whether a row was put in that is no person."""
    separator, ending = "\t" if ".tsv" in path.name else rng.choice(",;\t|"), rng.choice(["\n", "\r\n", "\r"])
    mark, quoting = rng.choice(".,"), rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    lines, is_odd = rng.choice([[], ["Clinic"], ["Clinic, wave 2", ""]]), rng.random() < 0.2
    scores = data.score.map(lambda x: rng.choice(["", "NA"]) if pd.isna(x) else f"{x:g}".replace(".", mark))
    for cells in [list(data), *data.assign(score=scores).to_numpy()]:
        csv.writer(out := io.StringIO(), delimiter=separator, quoting=quoting).writerow(cells)
        lines.append(out.getvalue()[:-2])
        while rng.random() < 0.25:
            lines.append(separator.join(rng.choices(BLANKS, k=rng.randint(1, 4))))
    if is_odd:
        lines.insert(len(lines) - rng.randint(0, len(data) - 1), rng.choice(ODD).format(separator))
    content = (ending.join(lines) + rng.choice(["", ending])).encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return is_odd


def write_sheet(data, path, rng):
    rows = [*rng.choice([[], [["Clinic"], []]]), list(data)]
    for cells in data.to_numpy().tolist():
        rows += [cells, *([[rng.choice(BLANKS[:4])]] if rng.random() < 0.25 else [])]
    pd.DataFrame([row + [None] * (data.shape[1] - len(row)) for row in rows]).to_excel(
        path,
        index=False,
        header=False,
        startrow=rng.randint(0, 2),
        startcol=rng.randint(0, 2),
        engine={".ods": "odf"}.get(path.suffix),
    )


WRITERS = {
    **dict.fromkeys(["csv", "txt", "tsv", "csv.gz"], write_text),
    **dict.fromkeys(["xlsx", "ods"], write_sheet),
    "parquet": lambda d, path, _: d.to_parquet(path),
    "rds": lambda d, path, _: rdata.write_rds(path, objects(d)),
    "rda": lambda d, path, _: rdata.write_rda(path, {"d": objects(d)}),
    "sav": lambda d, path, _: pyreadstat.write_sav(d, path),
    "dta": lambda d, path, _: pyreadstat.write_dta(d, path),
    "xpt": lambda d, path, _: pyreadstat.write_xport(d, path),
}


def cells(data):
    return data.astype(object).fillna("").to_dict("list")


def read(path):
    return cells(pb.read_file(path, numeric=["score"], text=["note"]))


@pytest.mark.parametrize("kind", WRITERS)
def test_random_tables(cli, tmp_path, kind):
    RULE.save(tmp_path / "rule.json")
    for seed in range(100 if WRITERS[kind] is write_text else 12):
        rng = random.Random(f"{kind} {seed}")
        data, path = table(rng), tmp_path / f"in.{kind}"
        data = data.replace("a\tb", "a b") if kind == "ods" else data  # odfpy does not escape a tab
        is_odd = WRITERS[kind](data, path, rng)
        own = kind if kind in ("csv", "txt", "csv.gz", "xlsx", "ods", "parquet") else "csv"
        out = tmp_path / f"{seed}.{rng.choice([own, own, 'tsv'])}"
        run = cli("apply", tmp_path / "rule.json", path, "--test", "score", "-o", out)
        if is_odd:
            with pytest.raises(pb.InputError):
                read(path)
            assert run.code == 2 and not out.exists(), seed
        else:
            assert read(path) == cells(data), seed
            assert read(out) == cells(data.assign(decision=RULE.predict(data.score))), seed
