"""Seeded random calls of the methods of agreement."""

import numpy as np
import pandas as pd

from r_reference.samples import pick, size, some, with_missing

WORDS = np.array(["none", "slight", "Mild", "moderate", "marked", "severe", "extreme", "fatal"], dtype=object)


def in_long_form(rng, table):
    """Shuffled, with text for the raters, and some of the empty cells as rows."""
    rows = pd.DataFrame(table).rename_axis("who").reset_index().melt("who", var_name="by", value_name="rating")
    rows = rows[rows["rating"].notna() | (rng.random(len(rows)) < 0.5)].sample(frac=1, random_state=rng)
    return {"data": rows.astype({"by": str}), "subject": "who", "rater": "by", "score": "rating"}


def icc(rng):
    method = pick(rng, "reml", "reml", "anova")
    n, k = min(size(rng), 200 if method == "anova" else 20_000), pick(rng, 2, 2, 3, 5, 12)
    n = pick(rng, n, n, n, 4)
    ratings = rng.normal(size=(n, 1)) * pick(rng, 0, 0.5, 1, 3, 10) + rng.normal(size=k) * pick(rng, 0, 0.3, 2)
    ratings = ratings + rng.normal(size=(n, k)) * pick(rng, *[1] * 15, 0)
    ratings = pick(rng, ratings, ratings.round() + 10) * pick(rng, 1, 1, 1, 1e-6, 1e6)
    options = {"method": method} | some(rng, alpha=[0.1], missing=[False])
    if k > 2 and n > 10 and rng.random() < 0.15:
        ratings[:, -1] *= -1
        options["check_keys"] = True
    if rng.random() < 0.35:
        ratings[3:][rng.random((n - 3, k)) < pick(rng, 0.1, 0.4)] = np.nan
    form = pick(rng, "wide", "wide", "wide", "long", "repeated" if n <= 500 else "long")
    if form == "wide":
        return (ratings,), options
    options |= in_long_form(rng, ratings)
    if form == "repeated":
        rows = options["data"]
        rows = pd.concat([rows, rows.sample(frac=pick(rng, 1, 1, 0.3), random_state=rng)])
        noise = rng.normal(size=len(rows)) * (np.nanstd(ratings) or 1) * pick(rng, 0.1, 0.5, 1)
        options["data"] = rows.assign(rating=rows["rating"] + noise)
    return (), options


def categories(rng, raters, most=20_000):
    """From perfect to no agreement, with rare and unused levels, as numbers, text or ordered labels."""
    n, k = min(size(rng), most), pick(rng, 2, 2, 3, 5, 8)
    truth = rng.choice(k, n, p=rng.dirichlet(np.ones(k) * pick(rng, 0.3, 3)))
    noise = pick(rng, 0, 0.1, 0.3, 0.6, 1)
    columns = [np.where(rng.random(n) < noise, rng.integers(k, size=n), truth) + 1.0 for _ in range(raters)]
    matrix = np.where(np.eye(k), 1, rng.random((k, k)))
    weights = pick(rng, None, None, "linear", "quadratic", matrix, (matrix + matrix.T) / 2, 1 - matrix)
    listed, kind = np.ndim(weights) or rng.random() < 0.3, pick(rng, "numbers", "numbers", "text", "ordered")
    table = pd.DataFrame(dict(zip("abcdef", with_missing(rng, *columns), strict=False)))
    levels = list(range(1, k + 1)) if kind == "numbers" else list(WORDS[:k])
    if kind != "numbers":
        table = table.replace(dict(enumerate(levels, 1)))
        table = table.astype(pd.CategoricalDtype(levels, True)) if kind == "ordered" else table
    if np.ndim(weights) and rng.random() < 0.3:
        return table, {"weights": pd.DataFrame(weights, levels, levels).iloc[::-1]}
    return table, {"weights": weights, "levels": levels if listed or (kind == "text" and weights) else None}


def two_raters(rng):
    table, options = categories(rng, 2)
    form = pick(rng, "columns", "columns", "freq", "crosstab", "counts")
    if form == "crosstab":
        return options | {"table": pd.crosstab(table["a"], table["b"])}
    if form == "counts" and options.get("levels"):
        counts = pd.crosstab(table["a"], table["b"]).reindex(index=options["levels"], columns=options["levels"])
        return options | {"table": counts.fillna(0).to_numpy()}
    freq = {"freq": rng.integers(1, 5, len(table))} if form == "freq" else {}
    return options | {"a": "a", "b": "b", "data": table} | freq


def cohen_kappa(rng):
    return (), two_raters(rng) | some(rng, alpha=[0.01], interval=["wald", "score"])


def mi_agreement(rng):
    form, settings = (
        pick(rng, "pair", "pair", "groups", "cut", "two scales"),
        some(rng, alpha=[0.1], test=["chi2", "exact"]),
    )
    if form == "pair":
        return (), two_raters(rng) | settings
    table, options = categories(rng, 3, 500)
    table["score"], table["site"] = rng.normal(size=len(table)), rng.choice(["north", "South", None], len(table))
    if form == "groups":
        pairs = pick(rng, {"a": "a", "b": "b"}, {"pairs": [("a", "b"), ("a", "c")]})
        return (), options | settings | pairs | {"data": table, "by": pick(rng, "site", "site", None)}
    if form == "cut":
        table["b"] = np.where(table["score"] + rng.normal(size=len(table)) > 0, "ill", "well")
        return ("score", "b"), settings | {"data": table, "cuts_a": 0.2, "levels": ["well", "ill"]}
    weights = pd.DataFrame(rng.random((2, 3)).round(1), ["no", "yes"], ["low", "mid", "high"])
    return (rng.choice(weights.index, len(table)), rng.choice(weights.columns, len(table))), settings | {
        "weights": weights
    }


def panel_agreement(rng):
    table, options = categories(rng, pick(rng, 2, 3, 3, 4, 6), 2000)
    options |= some(rng, alpha=[0.1], interval=["wald"]) | {"test": pick(rng, "chi2", "chi2", "auto")}
    table = table.mask(rng.random(table.shape) < pick(rng, 0, 0, 0.35))
    form = pick(rng, "frame", "names", "long")
    if form == "long":
        return (), options | in_long_form(rng, table)
    freq = some(rng, freq=[rng.integers(1, 4, len(table))])
    return ((table,), options | freq) if form == "frame" else ((list(table)[::-1],), options | freq | {"data": table})


def bland_altman(rng):
    n, log = min(size(rng), 2000), rng.random() < 0.3
    subject = rng.integers(max(n // 3, 4), size=n) if rng.random() < 0.4 else np.arange(n)
    truth = 10 + rng.normal(size=n)[subject] * pick(rng, 0, 1, 3) + rng.normal(size=n) * 0.3
    a = truth + rng.normal(size=n) * pick(rng, 0.05, 0.5, 2) + rng.normal(size=n)[subject] * pick(rng, 0, 0.5)
    b = truth * pick(rng, 1, 1, 1.2) + rng.normal(size=n) * pick(rng, 0, 0.5) + pick(rng, 0, 1)
    a, b = np.exp(np.array([a, b]) / 3) if log else np.array([a, b]).round(pick(rng, 0, 9)) * pick(rng, 1, 1, 1e-6, 1e6)
    named = {"subject": subject.astype(str)} if len(set(subject)) < n or rng.random() < 0.2 else {}
    return with_missing(rng, a, b), named | {"log": log} | some(rng, alpha=[0.1], interval=["lin", "jackknife"])


GENERATORS = (icc, cohen_kappa, mi_agreement, panel_agreement, bland_altman)
