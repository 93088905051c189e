"""Percentile intervals for any statistic, and the out-of-bag performance of a rule."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from pybridge.core.docs import documented
from pybridge.core.draws import Clusters, draws_of
from pybridge.core.job import traced
from pybridge.core.progress import watched, working
from pybridge.core.result import Result
from pybridge.core.table import from_rows
from pybridge.errors import InputError
from pybridge.inputs import options
from pybridge.inputs.columns import Array, Column
from pybridge.inputs.forms import Seed, Vector
from pybridge.inputs.frames import column_names, gather
from pybridge.inputs.labels import label_codes
from pybridge.inputs.rows import check_paired
from pybridge.limits import MAX_RESAMPLES
from pybridge.workflows.bootstrap.biases import optimism, smoothing
from pybridge.workflows.bootstrap.bound_limits import SCORES, Limits, opened
from pybridge.workflows.bootstrap.own_limits import for_clusters, own_limits
from pybridge.workflows.bootstrap.result import Bootstrap

_CELLS_PER_BATCH = 150_000
_FITS_PER_BATCH = 100


@working("bootstrap")
@documented
def bootstrap(
    function: Callable[..., Result],
    /,
    *args: object,
    n_resamples: int = 2000,
    rng: Seed = None,
    cluster: Vector | None = None,
    alpha: float = 0.05,
    **kwargs: object,
) -> Bootstrap:
    """Resample the data of `function(*args, **kwargs)`, and give an interval for each estimate.

    Where the statistic's own interval reaches further, as it does with few people or a rare event, its limit is taken.
    The limits also allow for a rule's optimism, and are infinite for a bound that the sample is too small to place.
    The prevalence varies from draw to draw, as predictive values need. The direction stays that of the whole sample.

    Parameters
    ----------
    function
        One of pybridge's statistics.
    *args, **kwargs
        Its arguments.
    n_resamples
        How often to draw.
    cluster
        A label per row, or a column name. Rows with one label, such as one patient's, are drawn together.

    Returns
    -------
    Bootstrap
        The intervals and, for a rule, its performance on the people whom each resample left out.

    References
    ----------
    How the draws are made: docs/methods.md.

    Examples
    --------

    >>> from pybridge import rpv, simulated_screening
    >>> result = bootstrap(rpv, "impaired", "score", data=simulated_screening(), reliability=0.86, rng=1)
    >>> result.table.loc["upper", ["estimate", "ci_low", "ci_high"]].tolist()
    [24.0, 24.0, 24.0]
    """
    n_resamples = options.whole_number("n_resamples", n_resamples, 2, MAX_RESAMPLES)
    alpha, random = options.probability("alpha", alpha), options.generator(rng)
    if kwargs.get("engine", "native") != "native":
        raise InputError("bootstrap runs the native engine only.")
    clusters = None
    if cluster is not None:
        clusters, kwargs = _read_clusters(cluster, args, kwargs)
    estimate, jobs = traced(function, *args, **kwargs)
    if len(jobs) != 1 or jobs[0].data is None:
        raise InputError(f"bootstrap cannot resample {function.__name__}. It takes one statistic of a sample.")
    job, cells = jobs[0], jobs[0].data.cells()
    settings = {**job.options, **estimate.held_options()}

    def refit(people: Array) -> Result | None:
        try:
            data = cells.rebuild(people)
            return data and job.fit(data, **settings)
        except InputError:
            return None

    def limits_at(level: float) -> Limits:
        same = job.options.get("alpha", level) == level
        return own_limits(estimate if same else job.fit(job.data, **{**job.options, "alpha": level}), level)

    draws = draws_of(cells, clusters)
    batch = max(1, _CELLS_PER_BATCH // draws.width)
    with np.errstate(all="ignore"):
        replicates = estimate.replicates(refit)
        sizes = _batches(n_resamples, batch if replicates.vectorised else min(batch, _FITS_PER_BATCH))
        batches = [replicates.compute(draws.draw(random, size), draws) for size in sizes]
        observed, unseen = replicates.observed, replicates.out_of_bag()
        values = {name: np.concatenate([own[name] for own in batches]) for name in observed}
        errors = {name: _std_error(own) for name, own in values.items()}
        least = limits_at(alpha)
        if isinstance(draws, Clusters):
            least = limits_at(for_clusters(least, errors, alpha, draws.n_clusters))
        biases = optimism(observed, unseen) | smoothing(estimate, job)
    rows = []
    for name, own in values.items():
        found, value = np.sort(own[~np.isnan(own)]), float(observed[name])
        low, high = _limits(value, found, alpha / 2, least.get(name, ()))
        if abs(bias := biases.get(name, 0)) > 0:
            moved = np.clip([low - bias, high - bias], *((-np.inf, np.inf) if name in SCORES else (0, 1)))
            low, high = np.minimum(low, moved[0]), np.maximum(high, moved[1])
        if name in SCORES:
            low, high = opened(low, high, estimate)
        row = {"estimate": value, "ci_low": low, "ci_high": high, "std_error": errors[name], "n_resamples": len(found)}
        rows.append({"field": name, **row})
    n_failed = n_resamples - min(row["n_resamples"] for row in rows[: estimate.n_headline])
    notes = [f"Of the whole sample: {note}" for note in (getattr(estimate, "caveat", ""), *estimate.notes) if note]
    if n_failed and any(not np.isnan(row["ci_low"]) for row in rows[: estimate.n_headline]):
        notes.append(f"{n_failed:,} resamples gave no estimate, or no single interval. The limits rest on the others.")
    alike = [row for row in rows if row["ci_high"] == row["ci_low"]]
    # A rule can fix a share, and a bound on a short scale can be sure. Other figures never are.
    if alike and (not hasattr(estimate, "zones") or not any(row["ci_high"] > row["ci_low"] for row in rows)):
        notes.append("A figure that is the same in every resample has no interval: nothing shows how far it can vary.")
        for row in alike:
            row["ci_low"] = row["ci_high"] = np.nan
    return Bootstrap(
        function=job.name,
        n_resamples=n_resamples,
        n_failed=n_failed,
        confidence_level=1 - alpha,
        table=from_rows(rows),
        out_of_bag={
            "field": list(unseen),
            "in_sample": [observed[name] for name in unseen],
            "out_of_bag": list(unseen.values()),
        },
        scores=replicates.by_score(),
        notes=tuple(notes),
        _estimate=estimate,
        _finding=dict(list(values.items())[: estimate.n_headline]),
        about=replace(estimate.about, function="bootstrap", options={"alpha": alpha, "clustered": cluster is not None}),
    )


def _read_clusters(cluster: Vector, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Array, dict[str, Any]]:
    """A code per row, -1 for missing, and the arguments with `data` as the same rows in the same order."""
    if "subject" in kwargs:
        raise InputError("With cluster, give the ratings in wide form: a row, and so one cluster, per subject.")
    data, given = kwargs.get("data"), [*args, *(value for name, value in kwargs.items() if name != "data")]
    if data is not None:
        known = column_names(data)
        listed = [item for value in given for item in (value if isinstance(value, list | tuple) else [value])]
        names = [name for name in listed if isinstance(name, str | int) and name in known]
        # With no column named, every column is a rater, but the clusters are not.
        names = names or [name for name in known if not (isinstance(cluster, str) and name == cluster)]
        columns = gather(data, {f"column {name!r}": name for name in names} | {"cluster": cluster})
        kwargs = kwargs | {"data": {name: columns[f"column {name!r}"] for name in names}}
        column, beside = columns["cluster"], []
    else:
        column = gather(None, {"cluster": cluster})["cluster"]
        beside = [*args[:1], *(kwargs[name] for name in ("ref", "a", "ratings") if name in kwargs)][:1]
        beside = list(beside[0].values()) if beside and isinstance(beside[0], Mapping) else beside
    for value in (*beside, *(value for value in given if hasattr(value, "iloc"))):
        index = value.index if hasattr(value, "iloc") else None
        check_paired([Column("the data", np.empty(len(value), bool), index=index), column])
    missing = column.missing()
    present = np.arange(len(column.values)) if missing is None else np.flatnonzero(~missing)
    codes = np.full(len(column.values), -1)
    if len(present):
        codes[present] = label_codes(column.take(present))[0]
    return codes, kwargs


def _batches(total: int, size: int) -> Iterator[int]:
    sizes = [min(size, total - done) for done in range(0, total, size)]
    return watched(sizes, total, "bootstrap", "resamples", int)


def _std_error(values: Array) -> float:
    values = values[~np.isnan(values)]
    return values.std(ddof=1) if len(values) > 1 and np.isfinite(values).all() else np.nan


def _limits(estimate: float, values: Array, tail: float, own: tuple[float, ...]) -> tuple[Any, Any]:
    """The percentiles of sorted values are order statistics, so that those of a score are scores."""
    if not len(values) or np.isnan(estimate):
        return np.nan, np.nan
    rank = max(int((len(values) + 1) * tail + 1e-9) - 1, 0)
    spanned = [values[rank], values[-1 - rank], estimate, *own]
    return np.nanmin(spanned), np.nanmax(spanned)
