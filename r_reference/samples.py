"""The random columns and options that generated calls are made of."""

import numpy as np
import pandas as pd

SIZES = [10, 14, 20, 30, 50, 100, 200, 500, 2000, 20_000]
SIZE_WEIGHTS = np.array([8, 8, 12, 12, 14, 16, 14, 10, 5, 0.5]) / 99.5


def pick(rng, *choices):
    return choices[rng.integers(len(choices))]


def some(rng, **choices):
    """Each option is set one time in three, to one of its values."""
    return {name: pick(rng, *values) for name, values in choices.items() if rng.random() < 1 / 3}


def size(rng):
    return int(rng.choice(SIZES, p=SIZE_WEIGHTS))


def reference(rng, n):
    ref = (rng.random(n) < pick(rng, 0.03, 0.2, 0.5, 0.5, 0.85)).astype(float)
    ref[:6] = [0, 0, 0, 1, 1, 1]
    return ref


def with_missing(rng, *columns):
    if rng.random() < 0.2:
        for column in columns:
            column[6:][rng.random(len(column) - 6) < 0.1] = np.nan
    return columns


def sample(rng, integer=None, positive=False):
    """Rare and common disease, both directions, ties, gaps, skew, outliers, separation and odd units."""
    n = size(rng)
    ref = reference(rng, n)
    test = rng.normal(size=n) * np.where(ref, pick(rng, 1, 1, 0.7, 1.6), 1) + ref * pick(rng, 0.3, 1, 1, 2, 2, 4, 12)
    if positive or rng.random() < 0.2:
        test = np.exp(test / 3)
    if rng.random() < 0.08:
        test[0] = test.max() + pick(rng, 10, 30 if integer else 1e5)
    if not positive:
        test *= pick(rng, 1, -1)
    if integer or (integer is None and rng.random() < 0.3):
        test = np.round(test * pick(rng, 1, 2, 4)) * pick(rng, 1, 1, 1, 2) + pick(rng, 0, 20)
    elif not positive:
        test = pick(rng, test, test, test.round(1)) * pick(rng, 1, 1, 1, 1, 1e-9, 1e9)
    return with_missing(rng, ref, test)


def cuts(rng, test, count):
    levels = np.sort(rng.uniform(0.1, 0.9, count))
    return np.nanquantile(test, levels, method=pick(rng, "nearest", "linear")).tolist()


def targets(rng):
    return pick(rng, {}, {}, {"ui_se": 0.6, "ui_sp": 0.6}, {"ui_se": 0.7, "ui_sp": 0.7}, {"ui_se": 0.65, "ui_sp": 0.55})


def direction(rng):
    return pick(rng, {}, {}, {}, {}, {"direction": "<"}, {"direction": ">"})


def as_given(rng, ref):
    """The diagnosis as numbers or as words, and now and then the people in each row."""
    options = {"freq": rng.integers(1, 4, len(ref))} if rng.random() < 0.2 else {}
    if rng.random() < 0.7:
        return ref, options
    return pd.Series(ref).map({0: "well", 1: "ill"}), options | {"positive": "ill"}
