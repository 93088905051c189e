"""Fresh random data for the speed benchmark."""

import numpy as np

rng = np.random.default_rng()


def scores(n, whole=False):
    ref = (rng.random(n) < 0.4).astype(int)
    test = rng.normal(ref * 1.3, 1 + 0.2 * ref)
    return {"ref": ref, "test": np.clip(np.rint(14 + 4 * test), 0, 30).astype(int) if whole else test}


def wide_scale(n, width):
    ref, test = scores(n).values()
    return {"ref": ref, "test": np.clip(np.rint(width * (0.45 + test / 10)), 0, width - 1).astype(int)}


def risks(n, *names):
    """An outcome, with the risks of an old and a new model, or those that are named."""
    ref, test = scores(n).values()
    logits = {"old": test - 1, "new": test - 1 + rng.normal(ref * 0.3)}
    return {"ref": ref} | {name: 1 / (1 + np.exp(-logits[name])) for name in names or logits}


def markers(n, k):
    """The names of k models' risks, and the data with their outcome."""
    ref, test = scores(n).values()
    models = {f"model{i}": 1 / (1 + np.exp(1 - test - rng.normal(size=n))) for i in range(k)}
    return list(models), {"ref": ref, **models}


def candidates(n, k):
    """The names of k predictors, of which up to ten matter, and the data with `age` and the outcome `ill`."""
    age, values = rng.normal(size=n), rng.normal(size=(k, n))
    ill = (rng.logistic(size=n) < age + 0.3 * values[:10].sum(axis=0)).astype(int)
    columns = {f"x{i}": own for i, own in enumerate(values)}
    return list(columns), {"ill": ill, "age": age, **columns}


def with_gaps(values, missing=0.1):
    return np.where(rng.random(values.shape) < missing, np.nan, values)


def measurements(n, raters):
    return rng.normal(0, 2, (n, 1)) + rng.normal(0, 0.5, raters) + rng.normal(size=(n, raters))


def panel(n, raters, categories, missing=0.0):
    truth, guess = rng.integers(categories, size=(n, 1)), rng.integers(categories, size=(n, raters))
    return with_gaps(np.where(rng.random(guess.shape) < 0.6, truth, guess), missing)


def three_of_500_raters(n):
    """Subjects, raters and scores in long form."""
    subject = np.arange(n) // 3
    rater = (rng.integers(500, size=n)[subject] + np.arange(n) % 3 * rng.integers(1, 250, n)[subject]) % 500
    score = rng.normal(size=n)[subject] + rng.normal(size=500)[rater] + rng.normal(size=n)
    return {"subject": subject, "rater": rater, "score": score}
