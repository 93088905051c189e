"""Logistic models: which markers improve one, and which predictors make one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pybridge.api.job import Engine, Job, public
from pybridge.inputs import options
from pybridge.inputs.design import read_study
from pybridge.results.reclassification import MarkerComparison, PredictorSelection


@public
def compare_markers(
    formula: str | tuple[str, Sequence[str]],
    candidates: str | Sequence[str],
    data: Any,
    *,
    step: float = 0.01,
    folds: int | None = None,
    rng: Any = 0,
    reference: Mapping[str, Any] | None = None,
    alpha: float = 0.05,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[MarkerComparison]:
    """What each candidate adds to a logistic model. R: `glm`, `pROC::roc.test`, `Hmisc::improveProb`.

    The likelihood-ratio test alone gives the verdict: "useful", "not shown", or "constant", "collinear" or
    "separates" where there is no estimate. Both models use the rows that have the candidate. `results` holds
    each candidate's coefficients, AUC comparison, reclassifications and statsmodels model.

    - `formula`: a statsmodels formula such as "cvd ~ bmi + np.log(income)", which is code; or
      `(outcome, [predictors])`, which are names.
    - `candidates`: column names. A categorical one is tested as a whole, against its first level or the one
      that `reference` gives for it.
    - `step`: the size of a move in the unit form.
    - `folds`, `rng`: compare risks cross-validated over this many folds, drawn within classes.

    >>> from pybridge import simulated_cohort
    >>> compare_markers("cvd ~ bmi + income", ["score", "uniform"], simulated_cohort()).table["verdict"].tolist()
    ['useful', 'not shown']
    """
    study = read_study(formula, candidates, data, positive, reference)
    assignment = None
    if folds is not None:
        n = len(study.is_case)
        folds = options.whole_number("folds", folds, 2, min(n, 100))
        order = np.lexsort((options.generator(rng).random(n), study.is_case))
        assignment = order.argsort() % folds
    settings = {
        "step": options.number("step", step, 0, 1),
        "folds": assignment,
        "alpha": options.probability("alpha", alpha),
    }
    return Job("markers.compare_markers", study, settings, engine)


@public
def select_predictors(
    outcome: str,
    predictors: Sequence[str],
    data: Any,
    *,
    p_enter: float = 0.05,
    reference: Mapping[str, Any] | None = None,
    alpha: float = 0.05,
    positive: Any = None,
    engine: Engine = "native",
) -> Job[PredictorSelection]:
    """Each predictor alone, and a base model by forward selection. R: `glm`.

    `table` has odds ratios (against the first level, or the one in `reference`), Wald p-values and
    Nagelkerke's R2. Each step adds the predictor with the smallest likelihood-ratio p-value below `p_enter`.
    `formula` is ready for `compare_markers`.

    >>> from pybridge import simulated_cohort
    >>> select_predictors("cvd", ["bmi", "income", "uniform"], simulated_cohort()).formula
    'cvd ~ bmi + income'
    """
    settings = {"p_enter": options.probability("p_enter", p_enter), "alpha": options.probability("alpha", alpha)}
    return Job(
        "selection.select_predictors",
        read_study((outcome, ()), predictors, data, positive, reference),
        settings,
        engine,
    )
