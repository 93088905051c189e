"""Seeded random calls of every function that has an R counterpart, across their options."""

import inspect

import numpy as np
import pandas as pd

import pybridge as pb
from r_reference import accuracy, agreement, markers, workflows
from r_reference.samples import cuts, direction, pick, sample, some, targets


def rpv(rng):
    ref, test = sample(rng, integer=True)
    options = some(
        rng,
        pretest_prob=[0.1, 0.5, 0.75],
        reliability=[0.6, 0.9, 1.0],
        extend=[False, True],
        decision_odds=[1, 1.5, 3, 0.55 / 0.45, 0.5],
        decision_use=["posttest.probability", "LR", "predictive.value"],
    )
    if rng.random() < 0.2:
        options["roll_length"] = pick(rng, 1, 3, 4, 5)
    if rng.random() < 0.12:
        options["preselected_thresholds"] = cuts(rng, test, 2)[:: pick(rng, 1, -1)]
    return (ref, test), options | some(rng, ordered=[True])


def quality_threshold(rng):
    ref, test = sample(rng)
    return (ref, test, *cuts(rng, test, pick(rng, 1, 2))), direction(rng)


def quality_threshold_uncertain(rng):
    ref, test = sample(rng)
    low, middle, high = cuts(rng, test, 3)
    models = ["binormal", "ordinal"] if np.array_equal(test, test.round(), equal_nan=True) else ["binormal"]
    return (ref, test, low, high), direction(rng) | some(rng, intersection=[middle], model=models, tests=[False])


def roc(rng):
    ref, test = sample(rng)
    cluster = [
        np.arange(len(ref)) // 2,
        rng.integers(pick(rng, 4, 40), size=len(ref)),
        np.argsort(np.argsort(test)) // 3,
    ]
    return (ref, test), direction(rng) | some(
        rng,
        alpha=[0.01, 0.2],
        interval=["delong", "newcombe"],
        cluster=cluster,
        partial=[(0.8, 1), (0.9, 0.55), (0, 1)],
    )


def rank_zones(rng):
    return sample(rng), direction(rng) | some(rng, decision_odds=[1, 1.5, 3, 0.55 / 0.45])


def two_cutoffs(rng):
    shares = [0.5, 0.7, 0.9, 0.99]
    options = some(rng, confidence_level=[0.5, 0.8]) | {"sensitivity": pick(rng, *shares)}
    return sample(rng), direction(rng) | some(rng, specificity=shares) | options


def youden(rng):
    return sample(rng), direction(rng)


def get_intersection(rng):
    model = pick(rng, "kernel", "kernel", "binormal", "ordinal")
    ref, test = sample(rng, integer=True if model == "ordinal" else None)
    return (ref, test), {"model": model} | some(rng, adjust=[0.5, 1, 3], bw=["nrd", float(np.nanstd(test)) / 3])


def ui_nonpar(rng):
    ref, test = sample(rng)
    options = some(rng, select=["limited"], intersection=cuts(rng, test, 1))
    if len(ref) <= 200 and rng.random() < 0.2:
        options["return_first"] = False
    return (ref, test), targets(rng) | options | pick(rng, {}, direction(rng))


def ui_ordinal(rng):
    ref, test = sample(rng, integer=True)
    return (ref, test), some(
        rng,
        select_max=["MCI.Sp+MCI.Se", "MCI.C", "MCI.Acc", "MCI.Se", "MCI.Sp", "MCI.n", ("MCI.C", "MCI.n")],
        constraints=[{"C": 0.7, "Acc": 0.7}, {"lower_ratio": 0.5, "upper_ratio": 2}, {"C": 1, "Acc": 1}],
        weights=[(1, 2, 1), (5, 1, 1)],
        intersection=["Youden", *cuts(rng, test, 1)],
        adjust=[1],
    )


def ui_binormal(rng):
    box_cox = pick(rng, False, False, False, True, 0, 0.5)
    ref, test = sample(rng, integer=False, positive=box_cox is not False)
    middle = (np.nanmean(test[ref == 0]) + np.nanmean(test[ref == 1])) / 2
    return (ref, test), {"box_cox": box_cox} | targets(rng) | pick(rng, {}, {}, {}, {"intersection": middle})


def nlopt_ui(rng):
    unit = pick(rng, 1, 1, 1, 20, 1e-6, 1e6)
    mu0, sd1 = rng.normal(), pick(rng, 1, 1 + 1e-12, *rng.uniform(0.5, 2.5, 4))
    mu1 = mu0 + pick(rng, 1, -1) * pick(rng, 0.2, 12, *rng.uniform(0.5, 4, 6))
    return (), {"mu0": mu0 * unit, "sd0": unit, "mu1": mu1 * unit, "sd1": sd1 * unit} | targets(rng)


def nlopt_ui_general(rng):
    a, b, c = rng.uniform(1, 3, 3)
    name, *pair = pick(
        rng,
        ("norm", (0, 1), (a, b / 1.5)),
        ("lnorm", (0, 0.5), (a / 2, b / 4)),
        ("gamma", (a + 1, 1), (a + 2 * b, c / 2)),
        ("weibull", (a + 1, 5), (b + 1, 5 + 2 * c)),
        ("logis", (0, 1), (a + b, c / 2)),
        ("beta", (a + 1, b + 3), (b + 3, c + 1)),
        ("chisq", (a + 2,), (a + 2 + 3 * b,)),
    )
    first, second = pair[:: pick(rng, 1, 1, 1, 1, -1)]
    return (), {"distribution": name, "parameters_d0": first, "parameters_d1": second} | targets(rng)


def tg_roc(rng):
    return sample(rng), some(rng, se_criterion=[0.75, 0.95], sp_criterion=[0.8, 0.99], model=["binormal"])


def greyzone(rng):
    return sample(rng), some(
        rng, pretest_prob=[0.2, 0.5], criterion_values=[(0.1, 0.9), (0.25, 0.7)], precision=[2, 15]
    )


def nomogram(rng):
    pre, a, b = rng.uniform(0.02, 0.98, 3)
    given = pick(
        rng,
        {"probs_post_test": (pre + a * (1 - pre), pre * b)},
        {"sesp": (0.5 + a / 2, 0.5 + b / 2)},
        {"lr": (1 / a, b)},
    )
    return (pre,), given


GENERATORS = {
    generator.__name__: generator
    for generator in (
        *(rank_zones, two_cutoffs),
        *(rpv, quality_threshold, quality_threshold_uncertain, roc, youden, get_intersection, ui_nonpar),
        *(ui_ordinal, ui_binormal, nlopt_ui, nlopt_ui_general, tg_roc, greyzone, nomogram),
        *markers.GENERATORS,
        *accuracy.GENERATORS,
        *agreement.GENERATORS,
        *workflows.GENERATORS,
    )
}


def generate(function, seed):
    """The arguments and options of one call."""
    args, options = GENERATORS[function](np.random.default_rng([seed, *function.encode()]))
    names = list(inspect.signature(getattr(pb, function)).parameters)
    if names[:2] != ["ref", "test"] or not args or options.keys() & {"positive", "freq"} or args[0].dtype.kind != "f":
        return args, options
    return as_users_have_it(np.random.default_rng([seed, 1]), args, options)


def as_users_have_it(rng, args, options):
    """The same people, now and then with text for their diagnosis, or as counts."""
    ref, test, *rest = args
    if rng.random() < 0.15 and "cluster" not in options and isinstance(test, np.ndarray):
        counted = pd.DataFrame({"ref": ref, "test": test}).value_counts(dropna=False).reset_index()
        ref, test, options = (
            counted["ref"].to_numpy(),
            counted["test"].to_numpy(),
            options | {"freq": counted["count"].to_numpy()},
        )
    if rng.random() < 0.3:
        well, ill = pick(rng, ("well", "ill"), ("no", "yes"), (2, 1), ("1", "0"))
        ref = pd.Series(ref).map({0: well, 1: ill}).astype(pick(rng, object, "category"))
        options = options | {"positive": ill}
    return (ref, test, *rest), options
