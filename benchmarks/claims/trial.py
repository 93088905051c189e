"""A trial draws one sample from a known truth, and says by name what came of each claim about it."""

import zlib
from collections import defaultdict
from functools import wraps

import numpy as np


def trial(one_run):
    """Turns `one_run(rng, *arguments)` into a function of the number of runs, which gives the mean of each outcome.

    An outcome is a number or a row of them, and NaN or absent where a sample gives none. It is named after the field
    of the result that it tries, if there is one: `gwet_ci_low`, `table` for a table's intervals, or `table.p_value`.
    """

    @wraps(one_run)
    def means(runs, *arguments, **options):
        found = tally(means, 0, runs, *arguments, **options)
        return {name: (sums / np.where(counts, counts, np.nan)).squeeze() for name, (sums, counts) in found.items()}

    return means


def tally(function, done, runs, *arguments, **options):
    """For each outcome of further runs, its sums over the number of samples that had it."""
    rng, found = np.random.default_rng([zlib.crc32(function.__name__.encode()), done]), defaultdict(list)
    with np.errstate(all="ignore"):
        for _ in range(runs):
            for name, outcome in function.__wrapped__(rng, *arguments, **options).items():
                found[name].append(np.array(outcome, float).ravel())
    return {name: np.array([np.nansum(rows, 0), np.isfinite(rows).sum(0)]) for name, rows in found.items()}


def covers(fields, truth, prefix=""):
    """Whether the intervals of a table, or of a result's `vars`, hold the truth. NaN where there is none."""
    low, high = (np.array(fields[f"{prefix}ci_{end}"], float) for end in ("low", "high"))
    truth = np.array(truth, float)
    return np.where(np.isnan(low) | np.isnan(truth), np.nan, (low <= truth + 1e-12) & (truth - 1e-12 <= high))


def covers_rows(table, truth):
    """For the rows of a stored table that `truth` has by name, in its order."""
    names = list(table.labels)
    held = dict(zip(names, covers(table, [truth.get(name, np.nan) for name in names]), strict=True))
    return [held.get(name, np.nan) for name in truth]


def rejects(p_values):
    """A test that gives no p-value rejects nothing."""
    return np.array(p_values, float) <= 0.05
