"""Rows, counts and every data frame engine give the same results."""

import os
import shutil

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

import pybridge as pb
from pybridge.inputs import frames


@pytest.fixture(scope="module")
def table(study):
    """With nulls in every column, NaN beside them, and a name that needs quoting in SQL."""
    row, labels = np.arange(len(study)), ["nurse", "doctor", "relative", "centre"]
    return pa.table({
        "ref.1": pa.array(study.impaired, mask=row % 31 == 0),
        "the score": pa.array(np.where(row % 17 == 0, np.nan, study.score), mask=row % 19 == 0),
        "retest": pa.array(study.retest),
        **{name: pa.array(study[name].tolist(), mask=row % 23 == i) for i, name in enumerate(labels)},
        "people": row % 3,
    })  # fmt: skip


@pytest.fixture(scope="module", params=["polars", "polars lazy", "arrow", "duckdb", "dask", "spark"])
def foreign(request, table, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("frames") / "study.parquet")
    parquet.write_table(table, path, row_group_size=200)
    if request.param == "arrow":
        yield table
    elif request.param.startswith("polars"):
        import polars

        yield polars.scan_parquet(path) if "lazy" in request.param else polars.read_parquet(path)
    elif request.param == "duckdb":
        import duckdb

        yield duckdb.read_parquet(path)
    elif request.param == "dask":
        import dask.dataframe

        yield dask.dataframe.read_parquet(path, split_row_groups=True)
    else:
        if not shutil.which("java"):
            pytest.skip("Spark needs Java.")
        os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
        from pyspark.sql import SparkSession

        builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", False)
        spark = builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
        yield spark.read.parquet(path)
        spark.stop()


CALLS = [
    lambda data: pb.rpv("ref.1", "the score", data=data, reliability=0.86),
    lambda data: pb.ui_nonpar("ref.1", "the score", data=data, freq="people"),
    lambda data: pb.cohen_kappa("nurse", "doctor", data=data),
    lambda data: pb.mi_agreement("nurse", "doctor", data=data, by="centre"),
    lambda data: pb.panel_agreement(["nurse", "doctor", "relative"], data=data),
    lambda data: pb.analyze(data, ref="ref.1", test="the score", retest="retest", by="centre").sites,
    lambda data: pb.compare_auc("ref.1", "the score", "retest", data=data),
    lambda data: pb.icc(["the score", "retest"], data=data, method="anova"),
    lambda data: pb.bootstrap(pb.youden, "ref.1", "the score", data=data, cluster="people", n_resamples=20, rng=1),
]


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::FutureWarning:pyspark")
def test_each_engine_equals_pandas(foreign, table):
    for call in CALLS:
        ours, expected = call(foreign), call(table.to_pandas())
        pd.testing.assert_frame_equal(ours.to_frame(), expected.to_frame())
        assert (ours.n, ours.n_dropped) == (expected.n, expected.n_dropped)


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::FutureWarning:pyspark")
def test_only_counts_come_back(foreign, monkeypatch):
    lengths, convert = [], frames.as_column
    monkeypatch.setattr(frames, "as_column", lambda values, name: lengths.append(len(values)) or convert(values, name))
    result = pb.rpv("ref.1", "the score", data=foreign)
    assert max(lengths) <= 3 * 33 < result.n


def test_counts_from_elsewhere_equal_rows(table):
    rows = table.to_pandas()
    counts = rows.groupby(["ref.1", "the score"], dropna=False).size().rename("n").reset_index()
    assert repr(pb.rpv("ref.1", "the score", data=counts, freq="n")) == repr(pb.rpv("ref.1", "the score", data=rows))


def test_a_polars_enum_is_an_ordered_scale():
    import polars

    scale = polars.Enum(["low", "mid", "unused", "high"])
    data = polars.DataFrame(
        {"a": ["low", "mid", "high", "low"], "b": ["mid", "high", "high", "low"]}, dict.fromkeys("ab", scale)
    )
    assert (
        pb.cohen_kappa("a", "b", "linear", data=data).kappa
        == pb.cohen_kappa([0, 1, 3, 0], [1, 3, 3, 0], "linear", range(4)).kappa
    )
