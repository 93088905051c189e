"""Columns of `data=`: from pandas and mappings directly, from other engines through Narwhals."""

from __future__ import annotations

import sys
from collections.abc import Collection, Hashable, Mapping
from typing import Any

from pybridge.errors import InputError
from pybridge.inputs.columns import Column, Unchecked, as_column, on_scale
from pybridge.inputs.from_r import from_r
from pybridge.inputs.options import unknown_name
from pybridge.inputs.rows import check_paired, counts_of


def is_local(data: Any) -> bool:
    """Whether the rows are in a pandas DataFrame or a mapping, and so cost nothing to reach."""
    pd = sys.modules.get("pandas")
    return isinstance(data, Mapping) or bool(pd and isinstance(data, pd.DataFrame))


def column_names(data: Any) -> list[Any]:
    data = from_r(data)
    return list(data) if is_local(data) else _foreign(data).collect_schema().names()


def gather(data: Any, wanted: Mapping[str, Unchecked], *, grouped: bool = False) -> dict[str, Column]:
    """The wanted arguments as paired columns, leaving out a `freq` of None.

    With `grouped`, another engine counts the distinct rows itself, and the counts come back as `freq`.
    """
    wanted = {key: value for key, value in wanted.items() if value is not None or key != "freq"}
    data = from_r(data)
    if data is None:
        columns = {key: as_column(value, key) for key, value in wanted.items()}
    elif is_local(data):
        columns = {key: _local_column(data, key, value) for key, value in wanted.items()}
    else:
        columns = _collect(_foreign(data), wanted, grouped)
    check_paired(columns.values())
    return columns


def _describe(key: str, name: object) -> str:
    return key if key == f"column {name!r}" else f"{key} (column {name!r})"


def _local_column(data: Any, key: str, value: Unchecked) -> Column:
    if not isinstance(value, str | int):
        return as_column(value, key)
    if value not in data:
        raise unknown_name("column", value, data)
    cells = data[value]
    if getattr(cells, "ndim", 1) == 2 and not isinstance(data, Mapping):
        raise InputError(f"data has several columns named {value!r}. Rename them.")
    return as_column(cells, _describe(key, value))


def _foreign(data: Any) -> Any:
    import narwhals as nw

    frame = nw.from_native(data, pass_through=True)
    if not isinstance(frame, nw.DataFrame | nw.LazyFrame):
        raise InputError(
            "data must be a table (pandas, Polars, Arrow, DuckDB, Dask or PySpark) or a dict of columns, "
            f"not {type(data).__name__}. pybridge.read_file reads one from a file."
        )
    return frame


def _check_names(names: Collection[Hashable], wanted: Mapping[str, Unchecked]) -> None:
    for key, name in wanted.items():
        if not isinstance(name, str):
            raise InputError(f"With this kind of data, {key} must be a column name.")
        if name not in names:
            raise unknown_name("column", name, names)


def _by_position(frame: Any, width: int) -> Any:
    """With columns named _0, _1 and so on, where an engine would read * or ^x$ as a pattern, or a dot as a path."""
    native, engine, names = frame.to_native(), frame.implementation, [f"_{position}" for position in range(width)]
    if engine.is_polars():
        return native.select(sys.modules["polars"].nth(i).alias(name) for i, name in enumerate(names))
    if engine.is_duckdb():
        return native.project(", ".join(f"#{i} AS {name}" for i, name in enumerate(names, 1)))
    return native.toDF(*names) if engine.is_spark_like() else None


def _collect(frame: Any, wanted: Mapping[str, Unchecked], grouped: bool) -> dict[str, Column]:
    import narwhals as nw

    schema = frame.collect_schema()
    names = schema.names()
    _check_names(names, wanted)
    sources = dict(wanted)
    if (renamed := _by_position(frame, len(names))) is not None:
        frame, sources = nw.from_native(renamed), {key: f"_{names.index(name)}" for key, name in wanted.items()}
    # Plain aliases: the same column may be wanted twice.
    alias = {key: f"c{position}" for position, key in enumerate(wanted)}
    frame = frame.select(*(nw.col(name).alias(alias[key]) for key, name in sources.items()))
    if grouped:
        # freq is a key too, so that each distinct count is checked before it is added to any other.
        frame = frame.group_by(*alias.values(), drop_null_keys=False).agg(nw.len().alias("rows"))
    if isinstance(frame, nw.LazyFrame):
        frame = frame.collect()
    columns = {
        key: as_column(frame.get_column(alias[key]).to_native(), _describe(key, name)) for key, name in wanted.items()
    }
    for key, name in wanted.items():
        if schema[name] == nw.Enum and columns[key].levels and not columns[key].ordered:  # DuckDB's lose their order
            columns[key] = on_scale(columns[key], list(schema[name].categories))
    if grouped:
        rows = Column("data", frame.get_column("rows").to_numpy())
        if "freq" in columns:
            rows = Column(columns["freq"].name, rows.values * counts_of(columns["freq"]).astype(float))
        columns["freq"] = rows
    return columns
