"""Simulated studies to try things on. No real person is in them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from pybridge.core.docs import documented
from pybridge.inputs import options
from pybridge.inputs.forms import Seed

if TYPE_CHECKING:
    import pandas as pd

_MOST_PEOPLE = 50_000_000


@documented
def simulated_screening(n: int = 3000, *, rng: Seed = 1) -> pd.DataFrame:
    """A simulated screening study in twelve centres that differ in prevalence.

    Parameters
    ----------
    n
        The number of people.

    Returns
    -------
    DataFrame
        `impaired` is the diagnosis and `score` a test from 0 to 30 on which the impaired score lower. Four in ten
        people have a `retest`. `nurse`, `relative` and `doctor` are yes-or-no screens of the same people.

    References
    ----------
    The design resembles that of the vignette of the R package UncertainInterval.

    Examples
    --------

    >>> simulated_screening().shape
    (3000, 7)
    """
    import pandas as pd

    n, random = options.whole_number("n", n, 1, _MOST_PEOPLE), options.generator(rng)
    centre = random.integers(12, size=n)
    impaired = random.random(n) < np.linspace(0.15, 0.8, 12)[centre]
    ability = np.where(impaired, 25.3 - random.gamma(2.2, 2.4, n), 29.2 - random.gamma(3.0, 1.05, n))
    score, retest = np.clip(np.rint(ability + random.normal(0, 1.6, (2, n))), 0, 30)
    screens = {
        name: np.where(ability + random.normal(0, noise, n) < 23.5, "yes", "no")
        for name, noise in (("nurse", 2.0), ("relative", 4.0), ("doctor", 1.2))
    }
    columns = {
        "centre": np.array(list("ABCDEFGHIJKL"))[centre],
        "impaired": impaired.astype(int),
        "score": score.astype(int),
        "retest": np.where(random.random(n) < 0.4, retest, np.nan),
    }
    return _labelled(pd.DataFrame(columns | screens))


@documented
def simulated_cohort(n: int = 3971, *, prevalence: float = 0.44, rng: Seed = 3) -> pd.DataFrame:
    """A simulated cohort for the question whether a marker improves a model of `cvd`.

    Parameters
    ----------
    n, prevalence
        The number of people, and the share of them with the disease.

    Returns
    -------
    DataFrame
        `bmi` and `income` are base predictors, `score` is a strong marker and `education` a weak one. `uniform`,
        `normal`, `poisson`, `exponential`, `binomial_01` and `binomial_05` are pure noise.

    References
    ----------
    The design resembles that of Int. J. Environ. Res. Public Health 19(16), 10213.

    Examples
    --------

    >>> round(float(simulated_cohort()["cvd"].mean()), 2)
    0.44
    """
    import pandas as pd

    n, random = options.whole_number("n", n, 1, _MOST_PEOPLE), options.generator(rng)
    bmi, score = random.normal(27, 4.5, n), random.gamma(4, 1.2, n)
    income, education = random.choice(3, (2, n), p=[0.35, 0.45, 0.2])
    liability = 0.16 * bmi - 0.45 * income + 0.6 * score - 0.3 * education + random.logistic(size=n)
    columns = {
        "cvd": (liability > np.quantile(liability, 1 - options.probability("prevalence", prevalence))).astype(int),
        "bmi": bmi.round(1),
        "income": pd.Categorical.from_codes(income, ["low", "middle", "high"], ordered=True),
        "score": score.round(2),
        "education": pd.Categorical.from_codes(education, ["basic", "secondary", "higher"], ordered=True),
        "uniform": random.uniform(0, 100, n),
        "normal": random.normal(size=n),
        "poisson": random.poisson(4, n),
        "exponential": random.exponential(size=n),
        "binomial_01": random.binomial(1, 0.1, n),
        "binomial_05": random.binomial(1, 0.5, n),
    }
    return _labelled(pd.DataFrame(columns))


def _labelled(study: pd.DataFrame) -> pd.DataFrame:
    study.attrs["source"] = "Simulated by pybridge; not real patients."
    return study
