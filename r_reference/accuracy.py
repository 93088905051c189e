"""Seeded random calls of the methods of an accuracy study."""

import numpy as np
import pandas as pd

from r_reference.samples import as_given, cuts, direction, pick, reference, sample, size, some, with_missing


def _verdict(rng, ref):
    """A yes-or-no test, from useless to perfect, in one of its forms; and the options that say how to read it."""
    called = rng.random(len(ref)) < np.where(ref, pick(rng, 0, 0.3, 0.8, 0.8, 1), pick(rng, 0, 0.1, 0.3, 0.3, 1))
    (called,) = with_missing(rng, called * 1.0)
    words = pd.Series(called).map
    return pick(
        rng,
        (called, {}),
        (called, {"test_positive": 0}),
        (words({0: "Negative", 1: "Positive"}), {}),
        (
            words({0: "normal", 1: "abnormal"}).astype(pd.CategoricalDtype(["abnormal", "normal"])),
            {"test_positive": "abnormal"},
        ),
        (called * 2 + rng.integers(0, 3, len(ref)), {"threshold": pick(rng, 2, 2.5), "direction": pick(rng, "<", ">")}),
    )


def _table_options(rng):
    return some(rng, prevalence=[0.01, 0.4], interval=["wilson"], alpha=[0.01, 0.1])


def diagnostic_accuracy(rng):
    if rng.random() < 0.3:
        counts = (rng.integers(0, pick(rng, 6, 30, 10**5), 4) + np.array([0, 0, 1, 1])).tolist()
        return (), dict(zip(("tp", "fp", "fn", "tn"), counts, strict=True)) | _table_options(rng)
    ref = reference(rng, size(rng))
    (test, reading), (ref, given) = _verdict(rng, ref), as_given(rng, *with_missing(rng, ref))
    return (ref, test), reading | given | _table_options(rng)


def compare_tests(rng):
    ref = reference(rng, size(rng))
    (a, first), (b, second), (ref, given) = _verdict(rng, ref), _verdict(rng, ref), as_given(rng, ref)
    reading = {name: (first.get(name), second.get(name)) for name in first | second}
    return (ref, a, b), reading | given | some(rng, alpha=[0.01])


def interval_lr(rng):
    ref, test = sample(rng)
    starts = sorted(set(cuts(rng, test, pick(rng, 1, 2, 5))))
    if rng.random() < 0.3:
        test = pd.cut(test, 4, labels=["none", "mild", "moderate", "severe"])
        starts = pick(rng, None, ["mild", "severe"])
    ref, given = as_given(rng, ref)
    return (ref, test, starts), given | _table_options(rng)


def cutpoint(rng):
    ref, test = sample(rng)
    least, costs = pick(rng, 0.5, 0.8, 0.9, 1), {"cost_ratio": pick(rng, 0.1, 1, 4, 1 / 3)}
    aim = pick(rng, {"min_sensitivity": least}, {"min_specificity": least / 1.1}, costs, costs | {"prevalence": 0.2})
    ref, given = as_given(rng, ref)
    return (ref, test), aim | given | direction(rng) | some(rng, alpha=[0.1])


def _another(rng, marker):
    return marker * pick(rng, 1, 1, 2, -1) + rng.normal(size=len(marker)) * np.nanstd(marker) * pick(rng, 0, 0.3, 1, 1)


def _curve_options(rng):
    return direction(rng) | some(rng, interval=["delong"], alpha=[0.1])


def compare_auc(rng):
    ref, a = sample(rng)
    ref, given = as_given(rng, ref)
    return (ref, a, _another(rng, a)), given | _curve_options(rng)


def compare_rocs(rng):
    ref, first = sample(rng)
    ref, given = as_given(rng, ref)
    if rng.random() < 0.6:
        markers = {f"m{number}": _another(rng, first) for number in range(pick(rng, 1, 2, 4))}
        return (ref, {"first": first, **markers}), given | _curve_options(rng)
    (by,) = with_missing(rng, rng.permutation(len(ref)) % pick(rng, 2, 2, 3) * 1.0)
    names = pd.Series(by).map({0: "north", 1: "South", 2: "east"})
    return (ref, first), {"by": pick(rng, by, names, names.astype("category"))} | given | _curve_options(rng)


GENERATORS = (diagnostic_accuracy, interval_lr, cutpoint, compare_tests, compare_auc, compare_rocs)
